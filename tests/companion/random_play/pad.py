from companion.rules.games.pad.game import Pad
from companion.store.pad_files import SHIPPED, load

PADS = [load(path) for path in sorted(SHIPPED.glob("*.toml"))]
MOVES = 70
NAMES = ["Ada", "Score", "Round", "Turns", "2", '"Zoé L"', "None", "Poison", "Bo", "Cy", "Di", "Ed"]
MUST_SEE = {
    *("score", "round", "add", "set", "next", "turn", "roll", "end"),
    *("win", "tie", "won", "lost", "teams", "categories", "counters", "shared", "an earlier round", "ended itself"),
}
PLAIN_OPTIONS = [
    *("title=Uno", "wins=lowest", "target=40", "start=15", "rounds=3", "teams=1", "turns=on", "chess=5:00"),
]


def game_line(rng, pad=None):
    pad = pad or rng.choice([*PADS, *[Pad()] * 4])
    names = rng.sample(NAMES, rng.choice([*pad.players[:3], *pad.players[:3], pad.players[-1]]))
    if pad.definition:
        options = [f"{key}={rng.choice(setting.presets)[0]}" for key, setting in pad.settings.items()]
    else:
        options = rng.sample(PLAIN_OPTIONS, 3)
    return " ".join([pad.id, *names, f"first={rng.choice(names)}", *options])


def action(rng, match):
    sheet, pick = match.game.sheet, rng.choice
    who, other = (f"@{rng.randrange(len(match.names)) + 1}" for _ in range(2))
    count, die = pick([sheet.score, *sheet.counters, *sheet.categories]), pick([*sheet.dice, None])
    value = pick([*count.values, "none", 0, 3, 10])
    weights = {
        f"score {who} {rng.randint(-6, 9):+}": 10,
        f"score {who} -20 {other} {pick([-20, 45])}": 2,
        f"round {who} {rng.randint(0, 26)} {other} 0": 4,
        f"set {who} {count.key} {value}": 6,
        f"add {who} {count.key} {rng.randint(-2, 4)}": 6,
        f"{pick(['set', 'add'])} {who} round {rng.randint(1, match.state.round)} 7": 3,
        f"add {pick([*sheet.shared, sheet.score]).key} {rng.randint(-1, 3)}": 3,
        f"roll {die.key if die else 'action'} {rng.randint(1, 7)}": 2,
        f"enter {who} {rng.randint(0, 9)}": 4,
        "next": 6,
        pick([f"turn {who}", "set turns on", "set turns off", "cancel"]): 2,
        pick(["end", f"end {who}", f"end {who} {other}", "won", "lost"]): 1,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def check_state(match):
    state, sheet, view = match.report(), match.game.sheet, match.view()
    for seat, player in enumerate(state["players"]):
        assert view.panel_of(seat).scores[0].value == player["score"]
        assert sheet.score.low <= player["score"] <= sheet.score.high
        assert all(count.low <= player["counters"][count.key] <= count.high for count in sheet.counters)
        assert len(player["rounds"]) in ((state["round"] - 1, state["round"]) if match.state.terms.by_rounds else (0,))
    if not state["over"]:
        assert sum(not panel.out for panel in view.panels) >= min(2, len(view.panels))
        assert state["round"] <= (match.state.terms.last_round or state["round"])
    elif match.result.ranks:
        assert all(match.result.ranks[seat] == 1 for seat in match.result.winners)
    assert len(view.controls) <= 2
    assert sum(choice.primary for choice in view.controls) <= 1


def _points(side):
    return side.points + sum(side.rounds)


def check_step(before, step):
    """A number changes only for a side that the action names, and `score` changes it by just what it says."""
    verb, *words = step.action.split()
    for place, (was, now) in enumerate(zip(before.sides, step.state.sides, strict=True)):
        named = [index for index, word in enumerate(words) if word in {f"@{s + 1}" for s in before.seats_of(place)}]
        if verb == "score":
            assert _points(now) - _points(was) == sum(int(words[index + 1]) for index in named)
        if not named or verb not in ("score", "round", "add", "set", "enter"):
            assert (_points(was), was.counters, was.categories) == (_points(now), now.counters, now.categories)
    assert step.state.round - before.round in ((0, 1) if verb in ("next", "round", "enter") else (0,))


def sights(before, step):
    verb, after = step.action.split()[0], step.state
    yield verb
    for was, now in zip(before.sides, after.sides, strict=True):
        yield from (part for part in ("categories", "counters") if getattr(was, part) != getattr(now, part))
        yield from ["an earlier round"] * (was.rounds != now.rounds[: len(was.rounds)])
    yield from ["shared"] * (before.shared != after.shared)
    yield from ["teams"] * (len(after.sides) < after.players)
    yield from ["ended itself"] * bool(after.result and verb not in ("end", "won", "lost"))
