"""The formula language: what it means, how mistakes are named, and its limits."""

import random
import re
from fractions import Fraction

import pytest

from companion.rules import Refusal
from companion.rules.games.catalogue import defined
from companion.rules.games.pad import reckoning
from companion.rules.games.pad.examples import run_examples
from companion.rules.games.pad.formula.functions import ARGUMENTS

from .sitting import on_pad, on_shipped, scores

FIELDS = """\
fields = [
    { name = "Card points", min = -9, max = 9 },
    { name = ["Bid", "Five of a kind", "Raven’s steps"], max = 3 },
    { name = "House", choices = { Wood = 0, "Red clay" = 5 } },
]
tables = { steps = { -1 = 7, 2 = 0.5 }, podium = [9, 4] }
"""
ENTRIES = "set Ada card-points 5; set Bo card-points 5; set Cy card-points -2; set Ada bid 2; set Bo house red-clay"


def with_formula(formula, more=""):
    return f"{more}\n{FIELDS}[points]\nIt = '''{formula}'''"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1 + 2 * 3 - 4 / 8", [6.5] * 3),
        ("-2^2 + 2^(-1) + 3²", [5.5] * 3),
        ("1 / 3 * 3 + 0.1 + 0.2", [1.3] * 3),
        ("card-points-bid", [3, 5, -2]),
        ("=CARD POINTS − [Bid] × 2 + five of a kind + Raven's steps", [1, 5, -2]),
        ("6 / bid + mod(7, bid)", [4, 0, 0]),
        ("if bid then 1 else if house then 2", [1, 2, 0]),
        ("IF(bid > 0; 4; 1) + if (bid) then 1", [5, 1, 1]),
        ("not bid and card-points > 0 or card-points in (-2, 9)", [0, 1, 1]),
        ("(bid not in (0)) + (bid <> 2) * 10 + yes", [2, 11, 11]),
        ('(house is red clay) + 10 * (house is not "Wood") + 100 * (house = wood) + house', [100, 16, 100]),
        ("round(card-points / 2) + 10 * floor(card-points / 4) + 100 * ceil(card-points / 4)", [213, 213, -11]),
        ("min(bid, 1, 5) + max(card-points, 0) + abs(card-points)", [11, 10, 2]),
        ("total(card-points) + 10 * count(bid) + 100 * highest(bid) + lowest(card-points)", [216] * 3),
        ("others(card-points)", [3, 3, 10]),
        ("most(card-points) + 10 * least(card-points) + 100 * most(five-of-a-kind)", [1, 1, 10]),
        ("10 * rank(card-points) + tied(card-points)", [11, 11, 30]),
        ("prizes(card-points, 5, 2)", [3.5, 3.5, 0]),
        ("steps(card-points) + podium(bid) + podium(3)", [8.5, 4.5, 4]),
        ("best(card-points * five-of-a-kind, bid, card-points, five-of-a-kind)", [10, 0, 0]),
        ("players + turn + round", [5] * 3),
    ],
)
def test_what_a_formula_means(formula, expected):
    assert scores(on_pad(with_formula(formula), ENTRIES)) == expected


def test_a_third_is_kept_exactly_and_only_shown_rounded():
    game = on_pad('rounds = true\nfields = { name = "A", points = "a / 3" }', "set Ada a 1; next")
    assert (scores(game)[0], game.match.state.total(0)) == (0.33, Fraction(1, 3))
    assert scores(game.play("set Ada a 2; next"))[0] == 1


def test_players_points_add_up_in_a_team_and_the_teams_count_once():
    fields = 'teams = 2\nfields = [{ name = "Own", points = 1 }, { name = "Ours", of = "team", points = 10 }]'
    game = on_pad(
        f'{fields}\npoints = {{ Lead = "100 * most(team(own))" }}', "set Ada own 1; set Cy own 2; set Cy ours 1"
    )
    assert scores(game) == [113, 0, 113]


def test_a_choice_made_at_set_up_and_a_field_of_the_whole_game_reach_every_round():
    pad = """rounds = true
    choices = { name = "Stakes", answers = ["Low", "High"] }
    fields = [{ name = "Rate", of = "table", once = true }, { name = "Won", points = "won * rate * (1 + stakes)" }]"""
    assert scores(on_pad(pad, "set rate 2; set Ada won 3; next; set rate 5", "Ada stakes=high")) == [30]


@pytest.mark.parametrize(
    ("formula", "problem"),
    [
        ("bids * 2", "“bids” is not a number or a name of this pad. Did you mean bid?"),
        ("flor(bid)", "Did you mean floor?"),
        ("bid +", "stops where a number or a name of this pad should come"),
        ("(bid", "stops where “)” should come"),
        ("bid 2", "“2” stands where a sign such as + or * should"),
        ("1 < bid < 3", "“<” stands where"),
        ("if bid 1", "“1” stands where “then” should"),
        ("house is stone", "Use one of: wood, red-clay"),
        ("min(bid)", "Write: min(a, b…)"),
        ("previous(bid + 1)", "Write: previous(NAME)"),
        ("previous(bid)", "“previous” has no value here"),
        ("score + 1", "“score” has no value here"),
        ("target", "needs a target"),
        ("this", "“this” is not"),
        ("__import__('os')", "is not a function or a table"),
        ("bid.real", "“.” stands where"),
        ("best(bid, bid, house, house)", "Give best a field"),
        ("9999999", "within ±1,000,000"),
        ("(" * 21 + "1" + ")" * 21, "nested 20 deep"),
        ("1" + "*1" * 100, "60 steps deep"),
        ("1+" * 250 + "1", "500 characters"),
        ("+".join(["best(bid" + "+1" * 40 + ", card-points, bid, five-of-a-kind)"] * 2), "2,000 steps"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line_when_the_pad_is_read(formula, problem):
    with pytest.raises(Refusal, match=f"^line 9: It: .*{re.escape(problem)}"):
        defined("pad:x", with_formula(formula, 'title = "X"'))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('[formulas]\nA = "b"\nB = "1 + a"', "line 3: A: This goes round in a circle: a → b → a"),
        ('[points]\nA = """\n1 +\n2 +\nnope"""', "line 6: A: “nope”"),
        ('fields = [\n{ name = "A", values = [1, 2] }, # [\n\n{ name = "B", points = "c" },\n]', "line 5: points:"),
        ('fields = [\n"A",\n{ name = "B", kind = "yes-no", max = 1 },\n]', "line 4: max: This is only for"),
        ('fields = "A"\nrounds = "a"', "line 3: rounds: The number of rounds cannot"),
        ('fields = "A"\n[formulas]\nA = "1"', "line 4: A: The name “A” is taken"),
        ('rounds = true\n[points]\nA = "points"', "line 4: A: “points” has no value here"),
        ('[[examples]]\nplay = """\nnext\nset Ana x 1"""\nscores = { Ana = 0 }', "line 5: “x” is not on this pad"),
        ('[[examples]]\nplay = "score Ana 2"\nscores = { Ana = 3 }', "line 4: Ana: the pad gives 2, and this example"),
        ('[[examples]]\nscores = { Ana = 0 }\nwinners = ["Ana"]', "line 3: Who wins: the pad gives none"),
    ],
    ids=range(10),
)
def test_the_line_is_found_inside_lists_long_texts_and_examples(text, problem):
    with pytest.raises(Refusal, match=f"^{re.escape(problem)}"):
        run_examples(defined("pad:x", f'title = "X"\n{text}'))


def test_a_number_that_would_grow_without_end_refuses_the_action_that_leads_to_it():
    pad = 'rounds = true\nfields = "A"\n[formulas]\nBig = "previous(big)^2 + a"\n[points]\nIt = "big > 0"'
    game = on_pad(pad, "set Ada a 1000000; next; next; next")
    assert "more than 30 digits" in str(game.refusal("next"))
    assert game.menu("round").grid
    assert "30 digits" in str(
        on_pad(with_formula("card-points ^ (99999 * bid)"), "set Ada bid 1").refusal("set Ada card-points 2")
    )


def test_a_game_that_would_take_too_long_to_score_again_refuses_the_correction(monkeypatch):
    game = on_shipped("wizard", "next; next")
    monkeypatch.setattr(reckoning, "MOST_WORK", 100)
    assert "too long for this pad" in str(game.refusal("set Ada round 1 bid 1"))
    assert (explained(game, "why @1 1"), game.play("next")["round"]) == ([("Total", None, "20")], 4)


def explained(game, path):
    rows = game.menu(path).grid.rows
    return [
        (
            game.text(row.label),
            row.detail and game.text(row.detail),
            *(getattr(cell, "value", None) or game.text(cell) for cell in row.cells),
        )
        for row in rows
    ]


def test_a_total_shows_its_working():
    game = on_shipped(
        "seven-wonders", "set Ada coins 14; set Ada compasses 2; set Ada gears 1; set Ada wilds 1; score Ada 1"
    )
    assert explained(game, game.view.panels[0].scores[0].opens) == [
        ("Coins", "floor(14 ÷ 3)", "4"),
        ("Science", "2² + 1² + 1² + 7 × min(2, 1, 1)", "13"),
        ("Other points", None, "1"),
        ("Total", None, "18"),
    ]


def test_a_round_shows_the_formulas_that_it_rests_on():
    game = on_shipped("french-tarot", "set taker Bo; set contract garde; set card-points 50.5; next; next; end")
    assert explained(game, game.menu("why @1").grid.rows[0].cells[0].opens) == [
        ("Margin", "50.5 − 56 = −5.5"),
        ("Stake", "(25 + ceil(abs(−5.5))) × 2 = 62"),
        ("Defence", "−(−62)", "62"),
        ("Total", None, "62"),
    ]


PLAYED = "set Ada bid 2; set Ada card-points -3; next; join Di; next; set Ada round 1 bid 1; end"
WORDS = [
    *("bid", "card-points", "Card points", "house", "wood", "a", "b", "score", "points", "round", "turn", "players"),
    *("if", "then", "else", "and", "or", "not", "is", "in", "yes", "this", "0", "1", "2.5", "999999", "steps("),
    *"+-*/^(),<>=²[]\"'.#\\{\n\0é",
    *(f"{name}(" for name in ARGUMENTS),
]


def sound_formula(rng, depth=3):
    def part():
        return sound_formula(rng, depth - 1)

    if not depth or rng.random() < 0.2:
        return rng.choice(["bid", "card-points", "house", "a", "previous(b)", "score", "0", "3", "house is wood"])
    name = rng.choice([name for name in ARGUMENTS if name not in ("best", "previous")])
    return rng.choice(
        [
            f"({part()}) {rng.choice(['+', '-', '*', '/', '^', '<', 'and'])} ({part()})",
            f"if {part()} then {part()} else {part()}",
            f"{name}({', '.join(part() for _ in range(ARGUMENTS[name][0]))})",
        ]
    )


def test_any_text_is_refused_with_a_line_or_plays_without_a_fault():
    rng, outcomes = random.Random(1), set()
    for _ in range(400):
        words = [sound_formula(rng)] if rng.random() < 0.8 else []
        for _ in range(rng.choice([0, 0, 1, 8])):
            words = " ".join(words).split(" ")
            words.insert(rng.randrange(len(words) + 1), rng.choice(WORDS))
        text = repr(" ".join(words))[1:-1].replace('"', '\\"').replace("\\x00", "\\u0000").replace("\\'", "'")
        uses = rng.choice(
            ['[points]\nP = "b"', '[checks]\nC = "b"', 'out_when = "b"', 'tie_breaks = "b"', 'show = "b"']
        )
        top = rng.choice(["rounds = true", 'each = "turn"', "rounds = 2\nteams = 2"])
        try:
            game = on_pad(f'{top}\n{FIELDS}formulas = {{ A = "bid + 1", B = "{text}" }}\n{uses}')
        except Refusal as refusal:
            outcomes.add(refusal.line > 0 and "refused")
            continue
        for line in [
            "set Ada bid 2",
            " set Ada card-points -3",
            " next",
            " join Di",
            " next",
            " set Ada round 1 bid 1",
            " end",
        ]:
            try:
                game.play(line)
            except Refusal:
                outcomes.add("an action refused")
            assert all((game.view, game.menu("why @1 1"), game.menu("round"), game.match.report()))
        outcomes.add("played")
    assert outcomes == {"refused", "played", "an action refused"}
