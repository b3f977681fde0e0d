"""What can be typed at any prompt, tried through a pipe."""

from helpers import movies_here

MONEY = ("play", "official", "--players", "Ann,Bo", "--seed", 5)
PITCH = ("play", "official-pitch", "--players", "Ann,Bo", "--seed", 3)
BUDGETS_AND_QUIRKS = ["5 5 5 0", "1 2 3 4", *(f"zq{number}" for number in range(8))]


def typing(arguments, *lines):
    done = movies_here(*arguments, typed="".join(f"{line}\n" for line in lines))
    assert done.returncode == 0, done.stderr
    return done


def test_commands_answer_and_then_the_question_is_asked_again():
    done = typing(MONEY, "help", "BOARD", "rules", "hint", "undo", "y", "why", "quit", "y")
    for expected in ("At any prompt:", "E5 ?", "SET-UP", "Hint: ", "no answer to take back"):
        assert expected in done.stderr
    assert done.stderr.count("Ann: Buy the face-down card on B1") == 6
    assert "card price" in done.stderr.replace("_", " ").partition("Bo: Buy")[2].lower()
    assert "Bo buys" not in done.stdout
    assert "movies resume " in done.stderr


def test_undo_keeps_the_dice():
    done = typing(MONEY, "y", "Ann: undo", "n")
    before, _, after = done.stdout.partition("Undo: Ann takes back an answer")
    assert "Ann buys B1" in before
    assert "Ann leaves B1 face down.\nBo throws 5 and B." in after
    assert "Bo throws 5 and B." in before


def test_a_choice_can_be_given_by_its_number():
    assert "Ann buys C5" in typing(MONEY, "y", "y", "y", "y", "3", "y").stdout


def test_an_offer_can_be_made_in_steps():
    done = typing(MONEY, "y", "offer", "lots", "25k", "b1", "", "y")
    assert "Bo offers Ann $25,000 for B1 (Fox and Fiddle).\nAnn accepts." in done.stdout


def test_a_command_word_in_quotes_is_text():
    lines = ["props a phone", "y", "y", '"help"', "actors a goat", "y", "y", "why me"]
    done = typing(PITCH, *BUDGETS_AND_QUIRKS, *lines)
    assert "changes it to: help\n" in done.stdout
    assert "changes it to: why me\n" in done.stdout
    assert "At any prompt:" not in done.stderr


def test_escape_codes_in_a_story_do_nothing():
    done = typing(PITCH, *BUDGETS_AND_QUIRKS, "props \x1b[31mred", "n", "board", "props [b]:star:")
    assert "\x1b" not in done.stdout + done.stderr
    assert "[b]:star:" in done.stdout


def test_real_dice_and_a_corrected_card_replay_and_resume(tmp_path):
    log = tmp_path / "game.json"
    # The seed deals The Long Applause to A1, and Fox and Fiddle to B1.
    lines = ["5", "1", "1", "a", "y", "fox", "1", "b", "y", "moth"]
    done = typing((*MONEY, "--dice", "ask", "--log", log), *lines)
    bought = ["Ann buys A1 for $10,000: Fox and Fiddle", "Bo buys B1 for $10,000: Moth Men"]
    replayed = typing(("replay", log))
    for line in bought:
        assert done.stdout.count(line) == replayed.stdout.count(line) == 1
    resumed = typing(("resume", log), "1", "b")
    assert "Ann lands on B1, Moth Men, and owes Bo $10,000." in resumed.stdout
    assert typing(("replay", log)).stdout.count("Ann pays $10,000") == 1


def test_an_offer_that_the_rules_forbid_is_not_noted():
    never = typing((*MONEY, "--set", "negotiation=no"), "offer Bo give 5k").stderr
    assert "no one a chance to use `offer`" in never and "Noted" not in never
    too_much = typing(MONEY, "help", "offer Bo give 900000k").stderr
    assert "do not allow that. The cash" in too_much and "Noted" not in too_much
    assert "Noted: Ann says `offer`" in typing(MONEY, "help", "offer Bo give 5k").stderr


def test_an_offer_that_has_become_legal_by_its_time_is_made():
    done = typing(MONEY, "help", "offer Bo give B1", "y", "y")
    assert "Ann offers Bo B1" in done.stdout


def test_a_piped_person_is_prompted_before_every_line_that_is_waited_for():
    lines = [*BUDGETS_AND_QUIRKS, "props a phone"]
    assert ": Set or add to the title" in typing(PITCH, *lines).stderr
    assert ": Call a Script Re-Write?" in typing(PITCH, *lines, "", "n").stderr
