KINDS = ("fire", "water", "earth", "metal", "plant", "wood", "colourless")
MOVES = 100
MUST_SEE = {"resource", "cast", "retract", "combat", "formation", "out", "back in", "new packs", "won", "draw"}


def game_line(rng):
    mode = rng.choice(["ffa", "ffa", "teams", "shared"])
    count = rng.choice([2, 2, 2, 3, 3, 5] if mode == "ffa" else [2, 4, 4, 4, 4, 8])
    names = rng.sample(["Ada", "Life", "Round", "2", '"Zoé L"', "Fire", "Bo", "Cy"], count)
    rules, life = rng.choice(["draft", "published"]), rng.choice([5, 30])
    return f"algomancy {' '.join(names)} first={rng.choice(names)} mode={mode} rules={rules} life={life}"


def _creature(rng):
    marks = rng.sample(["tough", "sluggish", "flying", "verdant", "deadly", "+1", "-1"], rng.randint(0, 2))
    return " ".join([f"{rng.randint(0, 4)}/{rng.randint(1, 4)}", *marks])


def action(rng, match):
    state, pick = match.state, rng.choice
    who, other = (f"@{pick(state.seats) + 1}" for _ in range(2))
    stack = " ".join(_creature(rng) for _ in range(rng.randint(1, 2)))
    weights = {
        f"life {who} {rng.randint(-9, 4):+}": 10,
        f"life {who} {rng.randint(-12, 2):+} {other} {rng.randint(-12, 2):+}": 4,
        "life " + " ".join(f"@{seat + 1} -99" for seat in state.seats): 0.5,
        f"set {who} life {rng.randint(-1, 20)}": 3,
        "next": 10,
        "step": 6,
        pick(["combat", "combat", "combat 3", "cancel"]): 4,
        f"resource {who} {pick(KINDS)}": 12,
        f"retract {who} {pick(KINDS)}": 3,
        f"cast {who} {rng.randint(0, 3)} {pick(['', *KINDS])}": 4,
        f"set {who} {pick([*KINDS, 'played', 'spent'])} {rng.randint(0, 3)}": 3,
        pick([f"set initiative {who}", f"set round {rng.randint(1, 20)}", f"set phase {pick(state.steps)}"]): 3,
        f"formation attack {stack} | {_creature(rng)}": 5,
        f"formation block {rng.randint(1, 2)} {stack}": 5,
        f"formation remove {pick(['attacker', 'blocker'])} 1 {pick(['front', 'back'])}": 2,
        f"formation damage {pick(['', who])}": 3,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def check_state(match):
    report, state = match.report(), match.state
    players = {player["name"]: player for player in report["players"]}
    side = {name: state.side(seat) for seat, name in enumerate(players)}
    for name, player in players.items():
        enemies = {other for other in players if side[other] != side[name] and not players[other]["out"]}
        assert player["out"] == (player["life"] <= 0)
        assert set(player["targets"]) <= enemies
        assert len(player["targets"]) == (0 if player["out"] else min(2, len(enemies)))
        assert player["mana"] == sum(player["resources"].values()) + player["resources"].get("colourless", 0)
        assert 0 <= player["mana_left"] <= player["mana"]
        assert enemies or player["out"] or report["over"]
    assert all(0 <= player.played <= 2 for player in state.players)
    assert all(len({state.players[mate].life for mate in state.pool(seat)}) == 1 for seat in state.seats)
    assert len({side[name] for name in report["initiative"]}) == (state.published or state.two_sided)
    for column in report["formation"]["columns"] if report["formation"] else ():
        assert all(creature["health"] > 0 for creature in column["attackers"] + column["blockers"])


def check_step(before, step):
    """Life moves by exactly what was entered, and mana only when a resource is named."""
    verb, *words = step.action.split()
    changes = list(zip(words[::2], words[1::2], strict=True)) if verb == "life" else []
    for seat, (was, now) in enumerate(zip(before.players, step.state.players, strict=True)):
        entered = sum(int(amount) for who, amount in changes if int(who[1:]) - 1 in before.pool(seat))
        assert verb in ("set", "formation") or now.life - was.life == entered
        assert verb in ("set", "resource", "retract") or now.mana == was.mana
    assert verb == "set" or 0 <= step.state.round - before.round <= (verb in ("next", "step"))


def sights(before, step):
    after = step.state
    yield step.action.split()[0]
    if len(after.living) != len(before.living):
        yield "out" if len(after.living) < len(before.living) else "back in"
    if after.new_packs:
        yield "new packs"
    if after.result and after.result.winners:
        yield "won"
