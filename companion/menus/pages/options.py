"""A game's options and clocks, before it starts."""

from collections.abc import Iterator
from dataclasses import replace

from companion.menus import Outcome, Page, Visit, Who, command, go, link, page, run
from companion.menus.draft import SEATS, Draft
from companion.rules.engine.game import Setting
from companion.rules.engine.setup import all_settings
from companion.rules.text import MAX_NUMBER, is_integer
from companion.rules.text.message import Message, msg, plain
from companion.rules.view import Choice
from companion.rules.view.forms import Entry, Field, Typed

_LIST = "options"
_BESIDE_THE_SEATS = 3


def summary(draft: Draft) -> Iterator[Choice]:
    """For the seating: the game's first options, and the way to all of them."""
    shown, settings = list(draft.game.settings)[:_BESIDE_THE_SEATS], all_settings(draft.game)
    yield from (_cycling(draft, key, SEATS) for key in shown)
    others = tuple(settings[key].label for key, _ in draft.options if key not in shown)
    yield link(msg("Options and clocks"), draft.at(_LIST), detail=plain(others) if others else None, key="option")


def _default(setting: Setting) -> str:
    return next((value for value, _ in setting.presets), "")


def _value(draft: Draft, key: str) -> str:
    return dict(draft.options).get(key, _default(all_settings(draft.game)[key]))


def _shown(draft: Draft, key: str) -> Message:
    value = _value(draft, key)
    return dict(all_settings(draft.game)[key].presets).get(value, plain(value or "…"))


def _is_numeric(setting: Setting) -> bool:
    return any(value[:1].isdigit() for value, _ in setting.presets)


def _cycling(draft: Draft, key: str, origin: str) -> Choice:
    """It moves to the next preset, or with none asks for the value."""
    setting, now = all_settings(draft.game)[key], _value(draft, key)
    if len(values := [value for value, _ in setting.presets]) < 2:
        return link(setting.label, draft.at("options.typed", key, origin), detail=_shown(draft, key), key="option")
    after = values[(values.index(now) + 1) % len(values) if now in values else 0]
    return run(setting.label, _setting(draft, key, origin, after), detail=_shown(draft, key), key="option")


def _setting(draft: Draft, key: str, origin: str, value: str) -> str:
    return draft.at("options.choose", key, origin, value)


@page(Who.PLAYER)
def options(visit: Visit, *words: str) -> Page:
    draft, choices = Draft.read(visit, words), []
    for key, setting in all_settings(draft.game).items():
        listing = link(setting.label, draft.at("options.presets", key), detail=_shown(draft, key))
        choice = listing if _is_numeric(setting) and setting.presets[1:] else _cycling(draft, key, _LIST)
        choices.append(replace(choice, selected=key in dict(draft.options)))
    return Page(visit.path, msg("Options and clocks"), choices=tuple(choices))


@page(Who.PLAYER)
def presets(visit: Visit, key: str, *words: str) -> Page:
    draft = Draft.read(visit, words)
    setting, now = all_settings(draft.game)[key], _value(draft, key)
    choices = [
        run(label, _setting(draft, key, _LIST, value), selected=value == now) for value, label in setting.presets
    ]
    choices.append(run(msg("Other…"), go(draft.at("options.typed", key, _LIST))))
    return Page(visit.path, setting.label, choices=tuple(choices))


@page(Who.PLAYER)
def typed(visit: Visit, key: str, origin: str, *words: str) -> Page:
    draft = Draft.read(visit, words)
    setting, template = all_settings(draft.game)[key], draft.at("options.enter", key, origin) + " {}"
    if setting.is_number:
        now = _value(draft, key)
        field = Field(setting.label, "{}", int(now) if is_integer(now) else 0, -MAX_NUMBER, left_out=None)
        usual = run(msg("As usual"), _setting(draft, key, origin, ""))
        entry = Entry(template, (field,), msg("Done"))
        return Page(visit.path, setting.label, choices=(usual,) * (key in dict(draft.options)), entry=entry)
    asked = Typed(template, dict(draft.options).get(key, ""), digits=_is_numeric(setting))
    return Page(visit.path, setting.label, typed=asked)


@command(Who.PLAYER)
def enter(visit: Visit, key: str, origin: str, *words: str) -> Outcome:
    """The last word is the value."""
    return choose(visit, key, origin, words[-1], *words[:-1])


@command(Who.PLAYER)
def choose(visit: Visit, key: str, origin: str, value: str, *words: str) -> Outcome:
    """A default, or no value, is left out of the game's record."""
    draft = Draft.read(visit, words)
    setting, values = all_settings(draft.game)[key], dict(draft.options)
    if value in ("", _default(setting)):
        values.pop(key, None)
    else:
        setting.read(value)
        values[key] = value
    draft = replace(draft, options=tuple(values.items()))
    return Outcome(go=draft.at(SEATS), opens=draft.at(_LIST) if origin == _LIST else "")
