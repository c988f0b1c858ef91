from fractions import Fraction

from companion.rules.games.pad.formula.tree import Owner
from companion.rules.games.pad.game import Pad
from companion.rules.games.pad.reckoning import scored_again
from companion.store.pad_files import SHIPPED, load

PADS = [load(path) for path in sorted(SHIPPED.glob("*.toml"))]
MOVES = 70
NAMES = ["Ada", "Score", "Round", "Turns", "2", '"Zoé L"', "None", "Poison", "Bo", "Cy", "Di", "Ed"]
MUST_SEE = {
    *("score", "round", "add", "set", "next", "turn", "roll", "end"),
    *("win", "tie", "won", "lost", "teams", "game", "current", "join", "leave", "an earlier round", "ended itself"),
}
PLAIN_OPTIONS = [
    *("title=Uno", "wins=lowest", "target=40", "start=15", "rounds=3", "teams=1", "turns=on", "chess=5:00"),
]


def game_line(rng, pad=None):
    pad = pad or rng.choice([*PADS, *[Pad()] * 10])
    names = rng.sample(NAMES, rng.choice([*pad.players[:3], *pad.players[:3], pad.players[-1]]))
    if pad.definition:
        options = [
            f"{key}={rng.choice(setting.presets)[0]}"
            for key, setting in pad.settings.items()
            if setting.presets and key != "teams" and rng.random() < 0.4
        ]
        options += ["teams=2"] * (len(names) > 2 and rng.random() < 0.2)
    else:
        options = rng.sample(PLAIN_OPTIONS, 3)
    return " ".join([pad.id, *names, f"first={rng.choice(names)}", *options])


def _value(rng, count, who):
    if count.kind == "number":
        return rng.choice([*count.values, "none", 0, 3, 10, "1+1", min(count.high, 60)])
    return rng.choice(["-", who, "yes", "no", *(choice.key for choice in count.choices)])


def action(rng, match):
    sheet, state, pick = match.game.sheet, match.state, rng.choice
    who, other = (f"@{rng.randrange(len(match.names)) + 1}" for _ in range(2))
    count, die = pick([sheet.score, *sheet.fields.values()]), pick([*sheet.dice, None])
    whose = "" if count.owner is Owner.TABLE else f"@{state.turn + 1}" if sheet.by_turns else who
    key, number = f"{count.key} {other * count.per_opponent}", rng.randint(1, state.round)
    weights = {
        f"score {who} {rng.randint(-6, 9):+}{pick(['', '', '.5'])}": 10,
        f"score {who} -20 {other} {pick([-20, 45])}": 2,
        f"round {who} {rng.randint(0, 26)} {other} 0": 4,
        f"set {whose} {key} {_value(rng, count, other)}": 16,
        f"set {whose and who} round {number} {key} {_value(rng, count, other)}": 5,
        f"add {whose} {key} {rng.randint(-2, 4)}": 8,
        f"{pick(['set', 'add'])} {who} round {number} 7": 3,
        f"roll {die.key if die else 'action'} {rng.randint(1, 7)}": 2,
        f"enter {who} {pick(['', 4])}": 4,
        "next": 8,
        pick([f"join {who}", f"join New{rng.randrange(3)}", f"leave {who}"]): 3,
        pick(["set target 30", "set target off", "set wins lowest", "roll tray 2 2 3 3 3"]): 1,
        pick([f"turn {who}", "set turns on", "set turns off", "cancel"]): 2,
        pick(["end", f"end {who}", f"end {who} {other}", "won", "lost"]): 1,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def check_state(match):
    state, sheet, view = match.report(), match.game.sheet, match.view()
    for seat, player in enumerate(state["players"]):
        assert view.panel_of(seat).scores[0].value == player["score"]
        assert sheet.score.low <= player["score"] <= sheet.score.high
        for count in sheet.counters:
            assert count.per_opponent or count.low <= player["counters"][count.key] <= count.high
        assert len(player["rounds"]) in ((state["round"] - 1, state["round"]) if match.state.terms.by_rounds else (0,))
        assert (player["place"] is not None) == state["over"]
    if not state["over"]:
        assert any(not panel.out for panel in view.panels)
        assert not match.state.terms.turns or match.state.turn not in match.state.left
    elif match.result.ranks:
        assert all(match.result.ranks[seat] == 1 for seat in match.result.winners)
    if sheet.scores_rounds:
        assert scored_again(sheet, match.state).totals == match.state.totals, "round by round, or all at once"
    assert len(view.controls) <= 2
    assert sum(choice.primary for choice in view.controls) <= 1


def check_step(before, step):
    """Typed points change only for a side that the action names, and `score` changes them by just what it says."""
    verb, *words = step.action.split()
    for place, (was, now) in enumerate(zip(before.sides, step.state.sides, strict=False)):
        named = [index for index, word in enumerate(words) if word in {f"@{s + 1}" for s in before.seats_of(place)}]
        if verb == "score" and before.round == step.state.round and not step.state.result:
            assert now.points - was.points == sum(Fraction(words[index + 1]) for index in named)
        if not named and not before.book:
            assert was.points + was.adjusted + sum(was.rounds) == now.points + now.adjusted + sum(now.rounds)
        assert now.ended == sum(now.rounds)
    assert step.state.round - before.round in ((0, 1) if verb != "end" else (0,))


def sights(before, step):
    verb, after = step.action.split()[0], step.state
    yield verb
    yield from ["an earlier round"] * any(
        was.rounds != now.rounds[: len(was.rounds)] for was, now in zip(before.sides, after.sides, strict=False)
    )
    if after.book:
        yield from (part for part in ("game", "current") if getattr(before.book, part) != getattr(after.book, part))
    yield from ["teams"] * (len(after.sides) < after.players)
    yield from ["ended itself"] * bool(after.result and verb not in ("end", "won", "lost"))
