"""A line plays the same from its text as it did in memory, while it was being learned."""

from contextlib import closing
from random import Random

from helpers import rules_from

from moviesdsl.engine.core.policy_vm import Count, Mode
from moviesdsl.players.learning import policy, topics
from moviesdsl.players.learning.game_pool import GamePool, PolicyJob
from moviesdsl.players.learning.lesson import strategy_text
from moviesdsl.players.learning.mutations import Mutations
from moviesdsl.players.learning.policy import Policy, PolicyLine
from moviesdsl.players.learning.profile import Profile
from moviesdsl.players.learning.topics import Topic
from moviesdsl.players.learning.wording import written

# Its state has the names that the learner would give to things of its own.
EVERY_SHAPE = """
game "Shapes"
players 3
choice area: props, actors
table has:
    other = roll d6
    option = [1, 2]
player has:
    cash = roll d20 * $1
question split(player):
    prompt "Split?"
    answer money from $0 to $60 in steps of $5 for each area
optional form deal(player) gives offer:
    prompt "Deal?"
    giver = player
    friend: one of others(player)
    loud: yes or no
    extras: several of [1, 2, 3]
    price: money from $1 to 90 + abs(friend.cash) in steps of $2
rule aim(player, target):
    let most = 40 + roll d6
    player.cash += ask left_of(player) aim number from 5 to most in steps of 5 "At {target}?"
phase play:
    if ask player take "Take?": player.cash += other
    (ask player rob one of others(player) "Whom?").cash -= 3
    let dice = [roll d6 - 3 for n in 1 to 4]
    player.cash += sum(ask player keep several of dice "Which?")
    aim(player, roll d20)
    let split = ask player split
    player.cash += split[props] - split[actors]
    let offer = ask player deal
    if offer != none:
        offer.friend.cash += offer.price * sum(offer.extras) * (1 if offer.loud else -1)
ends when round > 2
scoring:
    cash: player.cash
strategy bot:
    deal: offer(friend: left_of(player), extras: [2], price: $3) when round == 1
"""


def practice_of(rules, seats, needs_features):
    """Features take most of the time to compile."""
    every = [Topic(rules, number) for number in range(len(rules.ruleset.questions))]
    for topic in filter(needs_features, every):
        topic.find_features()
    return closing(GamePool(rules, every, ["Ann", "Bo", "Cy"][:seats], 1, 1))


def some_lines(pool, topic, players, random, moves):
    profile = Profile(topic)
    profile.update(pool, players, 8)
    mutations = Mutations(profile, random)
    found = mutations.plain()[:2]
    for changes in range(0 if mutations.is_yes_or_no else moves):
        move = mutations.made_up()
        for _ in range(changes % 4):
            move = mutations.changed(move)
        found.append(move)
    for move in dict.fromkeys(found):
        feature = random.choice([each for each in profile.conditions if profile.ladders[each]])
        rung = random.choice(profile.ladders[feature])
        ends = {"lowest": rung}, {"highest": rung - 1}, {"lowest": rung, "highest": rung}
        yield PolicyLine(
            move, random.choice([(), (), *((policy.Test(feature, **it),) for it in ends)])
        )


def assert_played_as_written(text, on, seats, is_wanted, moves):
    def played(pool, strategy):
        pool.opponents, pool.last_turn = [bot], 60
        (games,) = pool.play(PolicyJob(strategy, range(12), Mode.WATCH))
        return games.rows.tolist(), games.counts[
            :, [Count.ASKED, Count.TAKEN_UP, Count.TOTAL]
        ].tolist()

    random = Random(1)
    with practice_of(rules_from(text, on=on), seats, is_wanted) as pool:
        nothing = ((),) * len(pool.topics)
        players = bot, _ = Policy("bot", nothing), Policy("random", nothing)
        usual = played(pool, bot)
        cases = [
            (topic, (line,))
            for topic in filter(is_wanted, pool.topics)
            for line in some_lines(pool, topic, players, random, moves)
        ]
        held = [played(pool, bot.with_lines(topic.number, lines)) for topic, lines in cases]
    assert sum(each != usual for each in held) > len(cases) / 3
    texts = [strategy_text(written(*case), f"s{n}") for n, case in enumerate(cases)]
    with practice_of(rules_from(text, "".join(texts), on=on), seats, lambda _: False) as pool:
        for n, expected in enumerate(held):
            assert played(pool, Policy(f"s{n}", nothing)) == expected, texts[n]


def test_lines_of_every_shape():
    assert_played_as_written(EVERY_SHAPE, None, 3, lambda _: True, 8)


def test_the_forms_of_the_official_game(monkeypatch):
    monkeypatch.setattr(topics, "_MOST_OF_A_QUESTION", 10)
    monkeypatch.setattr(topics, "_MOST_OF_A_PIECE", 10)
    assert_played_as_written('variant "Same"', "official", 2, lambda topic: topic.is_form, 8)
