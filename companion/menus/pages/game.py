"""The menu of a game in play."""

from dataclasses import fields, replace

from companion.menus import Outcome, Page, Visit, Who, command, link, page, path, run
from companion.rules.engine import record
from companion.rules.text.message import News, Refusal, msg
from companion.rules.view import Choice, Prompt
from companion.store.record_files import save_record
from companion.table.snapshot import GameShot, Notice

from .tables import way_to_tables


def _open_game(visit: Visit) -> GameShot:
    if (shot := visit.table.snapshot.game) is None:
        raise Refusal("no_game", msg("No game is open."))
    return shot


def _of_the_game(choice: Choice) -> Choice:
    return replace(choice, opens=path("game.own", choice.opens)) if choice.opens else choice


@page(Who.SEAT)
def game(visit: Visit) -> Page:
    shot = _open_game(visit)
    view = shot.view
    extras = [control for control in view.controls if view.countdown and not control.primary]
    is_paused = shot.paused and shot.lead_in_end is None
    label, icon, action = (msg("Resume"), "play", "resume") if is_paused else (msg("Pause"), "pause", "pause")
    # What every game has comes first, greyed out where it is of no use, so that each keeps its place.
    choices = [
        run(label, "" if view.ending else path("game.press", action), icon),
        run(msg("Redo"), "game.press redo" if shot.can_redo else "", "redo"),
        link(msg("Log"), "log", "log"),
        link(msg("Game night"), "night", "trophy"),
        link(msg("Phones"), "phones", "phone"),
        link(msg("Settings"), "settings", "screen"),
        *way_to_tables(visit),
        # A player's phone must not put a game away under the others.
        *[run(msg("Home"), "leave", "home", msg("This game is kept"))] * (visit.who >= Who.HOST or bool(view.ending)),
        run(msg("Save as a record"), "game.save", "save"),
        *[run(msg("Throw this game away"), "" if view.ending else "false_start.discard", "erase")]
        * (visit.who >= Who.HOST),
        *(replace(_of_the_game(choice), key="own") for choice in (*extras, *view.menus)),
    ]
    return Page(visit.path, view.title, msg("Round {n}", n=view.round), choices=tuple(choices), kind="game")


@page(Who.SEAT)
def own(visit: Visit, game_path: str, amends: str = "") -> Page:
    """One of the menus that the game's rules make. A front end that draws games has its own way to work these.

    With `amends`, its answer corrects that step of the log. A counter or a cell only adjusts, and strikes nothing out.
    """
    prompt = _open_game(visit).menu(game_path)
    visit.amends = int(amends) if amends else None
    shown = Page(**{field.name: getattr(prompt, field.name) for field in fields(Prompt)})
    choices, tabs = (tuple(map(_of_the_game, each)) for each in (prompt.choices, prompt.tabs))
    return replace(shown, id=visit.path, choices=choices, tabs=tabs)


@command(Who.SEAT)
def press(visit: Visit, action: str) -> Outcome:
    visit.table.apply_as_meant((action,))
    return Outcome(back=1)


@command(Who.HOST)
def save(visit: Visit) -> Outcome | None:
    match = visit.table.match
    if visit.courier:
        from .saving import send_to_phone

        name = f"{match.setup.game.replace(':', '-')}.txt"
        return send_to_phone(visit.courier, name, lambda file: file.write_text(record.export(match), "utf-8"))
    saved = save_record(record.export(match), match.setup.game, visit.equipment.data / "records", "")
    visit.table.publish(Notice((News(msg("Saved as {path}", path=str(saved)), "save"),)))
    return None
