"""Seeds for streams that must be unrelated, from numbers that are not."""

from __future__ import annotations

from moviesdsl.engine.core.form import Value, apply
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import INT
from moviesdsl.engine.lower.builder import Builder, helper


@helper(INT)
def mixed(b: Builder, number: Value) -> Value:
    """Luck from any number. The generator alone would keep neighbours a fixed distance apart."""
    b.do(Op.RESEED, number, 0)
    luck = b.let(apply(Op.THROW), "luck")
    b.do(Op.RESEED, luck % 2**26 * (luck // 2**27) + luck, 0)
    return b.let(apply(Op.THROW))
