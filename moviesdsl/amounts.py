"""Numbers and money, as people type them and as we print them."""

import re

from moviesdsl import limits

SCALES = {"": 1, "k": 1_000, "m": 1_000_000}
_AMOUNT = re.compile(r"([-+−–]?)\$?([-−]?)(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d+)(?=[km]))?([km]?)")


def read_amount(typed: str) -> int | None:
    """The whole number meant by `25000`, `$25,000`, `25k` or `-1.5m`; None for anything else."""
    found = _AMOUNT.fullmatch(typed.strip().lower()) if len(typed) < 40 else None
    if found is None:
        return None
    sign, inner_sign, whole, decimals, scale = found.groups("")
    amount, left_over = divmod(
        int(whole.replace(",", "") + decimals) * SCALES[scale], 10 ** len(decimals)
    )
    if left_over or amount > limits.NUMBER or (sign and inner_sign):
        return None
    return int(amount if sign + inner_sign in ("", "+") else -amount)


def money(amount: int) -> str:
    return f"-${-amount:,}" if amount < 0 else f"${amount:,}"
