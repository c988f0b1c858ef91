NAMES = ("Guard", "Scout", "Taren", '"Old Zoé"', "3", "persona")
MOVES = 100
MUST_SEE = {"recruit", "replace", "prime", "duel", "damage", "trash", "reveal", "watch", "tie", "defeat", "won"}


def game_line(rng):
    names = rng.sample(["Ada", "Turn", "Prestige", "2", '"Zoé L"', "Bo"], rng.choice([2, 2, 2, 3, 4, 6]))
    return f"primes {' '.join(names)} first={rng.choice(names)} goal={rng.choice([8, 25])}"


def action(rng, match):
    state, pick = match.state, rng.choice
    seat, other = pick(state.seats), f"@{pick(state.seats) + 1}"
    who, name, might, place = f"@{seat + 1}", pick(NAMES), rng.randint(0, 4), pick(["1", "2", "5", *NAMES])
    to_goal = " ".join(f"@{each + 1} {state.goal - state.players[each].prestige:+}" for each in (0, 1))
    weights = {
        f"prestige {who} {rng.randint(-3, 6):+}": 8,
        f"prestige {who} {rng.randint(-3, 6):+} {other} +2": 2,
        f"prestige {to_goal}": 0.7,
        "next": 8,
        "step": 3,
        f"recruit {who} {name} {might} {pick(['front', 'back'])} {pick(['', '', '', 'token', 'unique'])}": 25,
        f"replace {who} {place} {name} {might} {pick(['', 'token', 'unique'])}": 12
        if len(state.players[seat].followers) == 5
        else 1,
        f"prime {who} {name} {pick(['', 'unique'])}": 3,
        f"duel {other}": 8,
        f"damage {who} {place} 1": 4,
        f"{pick(['trash', 'exhaust', 'refresh'])} {who} {place}": 5,
        f"{pick(['hide', 'reveal'])} {who}": 4,
        f"{pick(['watch', 'watch', 'unwatch'])} {who} {rng.randint(1, 9)}": 3,
        f"set {who} {pick(['house wren', 'house none', f'persona {name}', 'hidden 2', 'prestige 4'])}": 3,
        f"set {who} {pick(['might', 'damage', 'place'])} {place} {might}": 3,
        pick(["card", "cancel", "set duels 0", "set cards 0", f"set turn {who}", "set round 3", "set phase end"]): 3,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def check_state(match):
    report = match.report()
    scores = [player["prestige"] for player in report["players"]]
    assert min(scores) >= 0
    assert report["threshold"] == max(scores)
    assert report["over"] or max(scores) < match.state.goal or scores.count(max(scores)) > 1
    for player in match.state.players:
        assert len(player.followers) <= 5
        assert player.hidden >= 0
        assert all(not each.damage or each.damage < each.might for each in player.followers)
        uniques = [each.name for each in player.party if each.unique]
        assert len(uniques) == len(set(uniques))


def check_step(before, step):
    """Prestige moves only when it is named, and the Followers who stay keep their order."""
    verb, after = step.action.split()[0], step.state
    for was, now in zip(before.players, after.players, strict=True):
        assert verb in ("set", "prestige") or now.prestige == was.prestige
        assert verb == "set" or now.persona.name == was.persona.name
        assert abs(len(now.followers) - len(was.followers)) <= 1
        if verb not in ("set", "recruit", "replace"):
            earlier = iter(each.name for each in was.followers)
            assert all(each.name in earlier for each in now.followers)
        assert verb != "next" or not any(each.damage for each in now.followers)
    if after.result and verb != "end":
        scores = sorted(player.prestige for player in after.players)
        assert after.players[after.result.winners[0]].prestige == scores[-1] > scores[-2]
        assert scores[-1] >= after.goal
    assert verb != "duel" or (after.duelled and not before.duelled)


def sights(before, step):
    verb, after = step.action.split()[0], step.state
    yield verb
    if after.tied_at_goal:
        yield "tie"
    if verb == "duel" and any(news.icon == "skull" for news in step.news):
        yield "defeat"
    if after.result and after.result.winners:
        yield "won"
