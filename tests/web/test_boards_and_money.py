"""What a page works out for itself: where a board's spaces go, and how money is grouped."""

GAME = """\
game "Gaps"
players 1
money shown as "₹1,00,000"
grid field: 3 by 3
phase main once:
    let bid = ask player bid money from $1,234,567 to $9,000,000 "More than {$1,234,567}?"
show "Field" for space in field - B2 - A1:
    mark "X" when space == C3
"""


def test_a_board_with_gaps_and_money_in_lakhs(hosting, browse, tmp_path):
    (tmp_path / "gaps.rules").write_text(GAME, encoding="utf-8")
    page = browse(hosting("gaps.rules", "--players", "Ann").host_address, 1280, 720)
    page.get_by_role("button", name="Start the game", exact=True).press("Enter")
    page.get_by_role("button", name="Play as Ann", exact=True).press("Enter")
    form = page.locator("form[data-question=bid]")
    form.get_by_role("button", name="₹12,34,567", exact=True).wait_for()
    assert form.locator("input").input_value() == "₹12,34,567"
    assert " ".join(page.locator(".space .name").all_inner_texts()) == "A2 A3 B1 B3 C1 C2 C3"
    left, right, below = (
        page.locator(f'[data-key="space {name}"]').bounding_box() for name in ("B1", "B3", "C3")
    )
    assert (right["y"], right["x"]) == (left["y"], below["x"])
