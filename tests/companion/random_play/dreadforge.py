MUST_SEE = {
    *("defeat", "rebuild", "quest", "steal", "strike", "engrave", "magma", "step", "set"),
    *("glyph passed", "glyphs dropped", "third moon", "ended in clean-up", "power", "glyphs", "declared"),
}
ROOMS = ["Throne", '"Black Rose"', "sacrificial altar", "Forge", "Sanctuary", "4/2/1"]


def game_line(rng):
    (mages,) = rng.choices([1, 2, 3, 6], [8, 8, 3, 1])  # the menus of defeats grow with the square of this
    names = rng.sample(["Ada", "Moon", "Cubes", "Magma", "2", '"Zoé L"', "Power", "By"], mages)
    variant = rng.choice(["", "avatar=on", "avatar=on etna_drops=off", "scenario=catastrophe", "scenario=catastrophe"])
    return f"dreadforge {' '.join(names)} first={rng.choice(names)} {variant} {rng.choice(['', 'moons=3,9,15'])}"


def action(rng, match):
    state, pick = match.state, rng.choice
    who, other, *rest = (f"@{seat + 1}" for seat in rng.sample(state.seats, len(state.parties)))
    carriers = [f"@{seat + 1}" for seat in state.seats if state.parties[seat].glyphs] or [who]
    cubes = " ".join(f"{party} {rng.randint(0, 3)}" for party in (other, *rest))
    ranking = pick([f"cubes {cubes}", f"order {other} {' '.join(rest[:2])}"])
    field = pick(["quests", "trophies", "etna_trophies", "glyphs_active", "glyphs_exhausted", "health", "power"])
    weights = {
        f"power {who} {rng.randint(-4, 3):+} {pick(['', f'{other} -2'])}": 8,
        f"steal {who} {rng.randint(1, 5)} from {other}": 2,
        f"defeat {who} by {other} {pick(['', '', '', 'exhausted'])} {ranking}": 6,
        f"rebuild {pick(ROOMS)} {ranking}": 2,
        f"quest {who} {rng.randint(0, 3)}": 2,
        f"crown {who}": 1,
        f"glyph {pick([who, who, 'Etna'])}": 14,
        f"strike {pick(carriers)}": 3,
        "engrave": 4,
        pick(["magma defeated", "magma activates", "defeat Magma", "cancel"]): 2,
        "step": 5,
        "next": 3,
        f"set {who} {field} {rng.randint(0, 3)}": 3,
        pick(["set moon 1", "set moons 4,12,20", "set phase clean-up", "set engraved 4", "set round 7"]): 1,
        pick(["end", f"end {who}"]): 0.5,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def check_state(match):
    state, parties = match.report(), match.report()["players"]
    *mages, rose = parties
    carried = sum(party["glyphs_active"] + party["glyphs_exhausted"] for party in parties)
    assert rose["name"] == "Black Rose"
    assert state["crown"] in [mage["name"] for mage in mages]
    assert all(value >= 0 for party in parties for key, value in party.items() if key != "name")
    assert all(party["etna_trophies"] <= party["trophies"] for party in parties)
    assert carried + state["engraved"] <= (6 if match.state.avatar else 0)
    assert state["magma_strength"] == (2 + state["engraved"] if match.state.avatar else None)
    assert state["over"] == bool(state["winners"])
    assert state["over"] or state["engraved"] < 6
    if state["outcome"] in ("power", "tie"):
        best = max(party["power"] for party in parties)
        assert all(party["power"] == best for party in parties if party["name"] in state["winners"])


def check_step(before, step):
    verb, after = step.action.split()[0], step.state
    gains = [now.power - then.power for then, now in zip(before.parties, after.parties, strict=True)]
    trophies = sum(now.trophies - then.trophies for then, now in zip(before.parties, after.parties, strict=True))
    if verb == "set":
        return
    assert before.moon <= after.moon
    assert max(gains) <= 0 or after.moon >= 1 + sum(after.lead >= mark for mark in after.thresholds[:2])
    assert trophies == (verb == "defeat" and "magma" not in step.action.split()[:2])
    assert verb == "crown" or after.crown == before.crown
    assert verb in ("power", "steal") or min(gains) >= 0
    assert verb != "steal" or sum(gains) == 0
    assert verb != "defeat" or max(gains) <= 5
    if verb in ("step", "next"):
        assert sum(gains) == 2 * (before.carried - after.carried)
    elif verb != "defeat":
        assert before.in_rooms - after.in_rooms == (verb == "glyph")
    if verb == "next":
        assert (after.result is not None) == (after.lead >= after.thresholds[2])
    elif after.result:
        assert verb in ("step", "end") or after.engraved == 6


def sights(before, step):
    verb, after = step.action.split()[0], step.state
    yield verb
    if verb == "defeat" and [party.glyphs for party in before.parties] != [party.glyphs for party in after.parties]:
        yield "glyph passed"
    if verb == "next" and after.carried < before.carried:
        yield "glyphs dropped"
    if verb == "next" and after.result:
        yield "ended in clean-up"
    if after.moon == 3:
        yield "third moon"
