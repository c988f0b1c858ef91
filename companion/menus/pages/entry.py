"""Enters a game that was played without the device, or corrects one.

Nothing is stored before Save: the draft is the first word of each of these pages' paths, where its commands find it.
"""

import json
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from datetime import date

from companion.history import entering
from companion.history.roster import seat_colours
from companion.history.wording import day_text, length_text, title_text
from companion.menus import Outcome, Page, Visit, Who, command, link, page, path, run
from companion.menus.paths import words_of
from companion.rules.games.catalogue import PAD
from companion.rules.text import MAX_NUMBER, fold
from companion.rules.text.amounts import amount, shown
from companion.rules.text.message import Message, Refusal, msg, plain
from companion.rules.view import Choice
from companion.rules.view.forms import Entry, Field, Typed
from companion.store import Finish, LoggedPlay, guest_name
from companion.store.history import Scope
from companion.store.players import check_player_name

from .dates import date_page
from .names import names_page
from .play import stored_play

_TEAMS = ("", "1", "2", "3", "4")
_LONGEST = 6000  # minutes


@dataclass(frozen=True, slots=True)
class _Draft:
    play: LoggedPlay
    is_new: bool
    by_score: bool  # scores decide the winner until someone says otherwise

    def shown(self, play: LoggedPlay) -> Outcome:
        """Back at the entry, with this play in it."""
        return Outcome(go=path("entry", json.dumps([self.is_new, self.by_score, *astuple(play)])))

    def rescored(self, play: LoggedPlay) -> Outcome:
        return self.shown(entering.by_score(play) if self.by_score else play)


def _draft(visit: Visit) -> tuple[_Draft, LoggedPlay]:
    is_new, by_score, *columns, seats = json.loads(words_of(visit.path)[0])
    play = replace(LoggedPlay(*columns), seats=tuple(Finish(*seat) for seat in seats))
    return _Draft(play, is_new, by_score), play


@page(Who.HOST)
def new(visit: Visit) -> Outcome:
    play = entering.new_play()
    return _Draft(play, True, True).shown(play)


@page(Who.HOST)
def correct(visit: Visit, uuid: str) -> Outcome:
    play = stored_play(visit.history, uuid)
    return _Draft(play, False, entering.by_score(play).winners == play.winners).shown(play)


@page(Who.HOST)
def entry(visit: Visit, spelt: str) -> Page:
    draft, play = _draft(visit)
    scoring = (
        msg("All win or lose") if play.cooperative else msg("Lowest wins") if play.lowest_wins else msg("Highest wins")
    )
    length = length_text(play.length) if play.length else None
    day = day_text(play) if play.date else msg("Just now")
    choices = (
        link(
            msg("Which game"),
            path("entry.games", spelt),
            "",
            title_text(play.title) if play.title else None,
            primary=not play.title,
        ),
        run(scoring, "entry.cycle_scoring"),
        link(msg("Date"), path("entry.day", spelt, play.date[:10] or date.today()), "", day),
        link(msg("Length"), path("entry.length", spelt), "", length),
        *_seats(play, seat_colours(visit.history, play), spelt),
        link(msg("Add a player"), path("entry.people", spelt, len(play.seats)), "plus"),
    )
    return Page(
        visit.path,
        msg("Add a game") if draft.is_new else msg("Correct a game"),
        msg("Give the scores, or touch the crown of whoever won") if visit.touchscreen else None,
        choices=choices,
        action=run(msg("Save"), "entry.save", primary=True),
        kind="entry",
    )


def _seats(play: LoggedPlay, colours: tuple[str, ...], spelt: str) -> Iterator[Choice]:
    for number, (seat, colour) in enumerate(zip(play.seats, colours, strict=True)):
        team = msg("Team {team}", team=seat.team) if seat.team else msg("Alone")
        cycling = "" if play.cooperative else path("entry.cycle_team", number)
        score = plain(seat.shown_score) if seat.shown_score else None
        yield link(plain(seat.name), path("entry.people", spelt, number), colour=colour, key="seat")
        yield run(msg("{name}’s team", name=seat.name), cycling, "", team, key="team")
        yield link(msg("{name}’s score", name=seat.name), path("entry.score", spelt, number), "", score, key="score")
        yield run(msg("{name} won", name=seat.name), path("entry.toggle_win", number), selected=seat.winner, key="won")


@command(Who.HOST)
def save(visit: Visit) -> Outcome:
    draft, play = _draft(visit)
    if not play.title:
        raise Refusal("play", msg("Choose the game first."))
    if draft.is_new and not play.seats:
        raise Refusal("play", msg("Add who played."))
    visit.change(lambda history: history.put(play))
    return Outcome(back=1)


@command(Who.HOST)
def cycle_scoring(visit: Visit) -> Outcome:
    draft, play = _draft(visit)
    together = play.lowest_wins and not play.cooperative
    play = replace(play, cooperative=together, lowest_wins=not play.lowest_wins and not play.cooperative)
    return replace(draft, by_score=True).rescored(entering.with_winners(play, [together] * len(play.seats)))


@command(Who.HOST)
def cycle_team(visit: Visit, number: str) -> Outcome:
    draft, play = _draft(visit)
    seat = play.seats[int(number)]
    team = _TEAMS[(_TEAMS.index(seat.team) + 1) % len(_TEAMS)] if seat.team in _TEAMS else ""
    return draft.rescored(entering.with_seat(play, int(number), replace(seat, team=team)))


@command(Who.HOST)
def toggle_win(visit: Visit, number: str) -> Outcome:
    draft, play = _draft(visit)
    side, wins = entering.side_of(play, int(number)), not play.seats[int(number)].winner
    won = [wins if place in side else seat.winner for place, seat in enumerate(play.seats)]
    return replace(draft, by_score=False).shown(entering.with_winners(play, won))


@page(Who.HOST)
def games(visit: Visit, spelt: str) -> Page:
    played = [title for title, _ in visit.history.titles()]
    titles = dict.fromkeys([*played, *(game.title.render() for game in visit.shelf.games.values() if game.id != PAD)])
    choices = (
        link(msg("Another game…"), path("entry.new_game", spelt), "edit"),
        *(run(title_text(title), path("entry.pick_game", title)) for title in titles),
    )
    return names_page(visit, msg("Which game"), choices)


@page(Who.HOST)
def new_game(visit: Visit, spelt: str) -> Page:
    return Page(visit.path, msg("Which game"), typed=Typed("entry.name_game {}", longest=entering.LONGEST_TITLE))


@command(Who.HOST)
def name_game(visit: Visit, title: str) -> Outcome:
    draft, play = _draft(visit)
    return _as_usual(visit, draft, entering.titled(play, title))


def _as_usual(visit: Visit, draft: _Draft, play: LoggedPlay) -> Outcome:
    """A new result is won as this game's last was, or else as its pad says."""
    if not draft.is_new:
        return draft.shown(play)
    pad = next((game for game in visit.shelf.games.values() if fold(game.title.render()) == fold(play.title)), None)
    if last := next(iter(visit.history.newest(1, scope=Scope(play.title))), None):
        lowest, together = last.lowest_wins, last.cooperative
    elif pad and pad.definition:
        wins = pad.settings["wins"].presets[0][0]
        lowest, together = wins == "lowest", wins == "together"
    else:
        return draft.shown(play)
    if together != play.cooperative:
        play = entering.with_winners(play, [together] * len(play.seats))
    return draft.rescored(replace(play, lowest_wins=lowest, cooperative=together))


@command(Who.HOST)
def pick_game(visit: Visit, title: str) -> Outcome:
    draft, play = _draft(visit)
    try:
        play = entering.titled(play, title)
    except Refusal:  # an imported name may be longer than one that is typed
        play = replace(play, title=title, game="")
    return _as_usual(visit, draft, play)


@page(Who.HOST)
def day(visit: Visit, spelt: str, shown: str) -> Page:
    return date_page(visit, msg("When was it played?"), "entry.set_day")


@command(Who.HOST)
def set_day(visit: Visit, chosen: str) -> Outcome:
    draft, play = _draft(visit)
    return draft.shown(replace(play, date=chosen + play.date[10:]))


def _number_page(visit: Visit, title: Message, done: str, low: int, high: int) -> Page:
    field = Field(title, "{}", 0, low, high, left_out=None, decimals=low < 0)
    return Page(visit.path, title, entry=Entry(done + " {}", (field,), msg("Enter")), kind="number")


@page(Who.HOST)
def length(visit: Visit, spelt: str) -> Page:
    return _number_page(visit, msg("Minutes"), "entry.set_length", 0, _LONGEST)


@command(Who.HOST)
def set_length(visit: Visit, minutes: str) -> Outcome:
    draft, play = _draft(visit)
    return draft.shown(replace(play, length=int(amount(minutes)) * 60_000))


@page(Who.HOST)
def score(visit: Visit, spelt: str, number: str) -> Page:
    name = _draft(visit)[1].seats[int(number)].name
    return _number_page(visit, plain(name), path("entry.set_score", number), -MAX_NUMBER, MAX_NUMBER)


@command(Who.HOST)
def set_score(visit: Visit, number: str, points: str) -> Outcome:
    draft, play = _draft(visit)
    seat = replace(play.seats[int(number)], score=shown(amount(points)), score_text="")
    return draft.rescored(entering.with_seat(play, int(number), seat))


def _others(play: LoggedPlay, number: str) -> list[str]:
    return [seat.name for place, seat in enumerate(play.seats) if place != int(number)]


@page(Who.HOST)
def people(visit: Visit, spelt: str, number: str) -> Page:
    play = _draft(visit)[1]
    others = _others(play, number)
    taken, guest = set(map(fold, others)), guest_name(others, visit.equipment.say(msg("Guest")))
    choices = [
        link(msg("Someone new…"), path("entry.newcomer", spelt, number), "edit"),
        run(msg("A guest"), path("entry.seat", number, guest), "turn"),
    ]
    if int(number) < len(play.seats):
        choices.append(run(msg("Nobody"), path("entry.unseat", number), "close"))
    choices += [
        run(plain(player.name), path("entry.seat", number, player.name, player.id), colour=player.colour)
        for player in visit.history.players.all()
        if fold(player.name) not in taken
    ]
    return names_page(visit, msg("Who played?"), choices)


@page(Who.HOST)
def newcomer(visit: Visit, spelt: str, number: str) -> Page:
    return Page(visit.path, msg("New player"), typed=Typed(path("entry.seat", number) + " {}"))


@command(Who.HOST)
def seat(visit: Visit, number: str, name: str, player: str = "") -> Outcome:
    draft, play = _draft(visit)
    name = name if player else check_player_name(name, _others(play, number))
    joining = Finish(name, winner=play.cooperative and bool(play.winners))
    taken = [*play.seats, joining][int(number)]
    seated = replace(taken, name=name, player=player or None, is_party=False, is_bot=False)
    return draft.shown(entering.with_seat(play, int(number), seated))


@command(Who.HOST)
def unseat(visit: Visit, number: str) -> Outcome:
    draft, play = _draft(visit)
    return draft.rescored(entering.with_seat(play, int(number), None))
