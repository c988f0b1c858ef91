"""The formulas of a pad that is being made."""

from companion.menus import Outcome, Page, Visit, Who, command, link, page, path
from companion.menus.pad_draft import asking_a_formula, change, pad_of, with_preview
from companion.rules.text.message import Refusal, msg, plain
from companion.rules.view.forms import Typed
from companion.store.pad_editing import PadFile, get, put

_SECTIONS = {
    "points": msg("Add points by a formula"),
    "formulas": msg("Name a formula for others to use"),
    "checks": msg("Add a check"),
}
_KEYS = {"tie_breaks": msg("Tie-breaks"), "out_when": msg("Out when"), "wins_when": msg("Wins when")}
_BETWEEN = " | "  # several tie-breaks on one line


def _at_the_top(file: PadFile, key: str) -> str:
    value = get(file.top, key) or ""
    return _BETWEEN.join(map(str, value)) if isinstance(value, list) else str(value)


@page(Who.HOST)
def pad_formulas(visit: Visit, game_id: str) -> Page:
    file = PadFile((pad := pad_of(visit, game_id)).definition)
    choices = [
        link(plain(name), path("pad_formulas.formula", game_id, section, name), detail=plain(text))
        for section in _SECTIONS
        for name, text in file.formulas(section)
    ]
    choices += [
        link(label, path("pad_formulas.name", game_id, section), "plus") for section, label in _SECTIONS.items()
    ]
    choices += [
        link(label, path("pad_formulas.formula", game_id, "", key), detail=plain(_at_the_top(file, key) or msg("none")))
        for key, label in _KEYS.items()
    ]
    detail = msg("A formula that is left empty is taken out")
    return with_preview(visit, pad, Page(visit.path, msg("Formulas"), detail, choices=tuple(choices)))


@page(Who.HOST)
def name(visit: Visit, game_id: str, section: str) -> Page:
    is_a_check = section == "checks"
    typed = Typed(path("pad_formulas.named", game_id, section) + " {}", longest=120 if is_a_check else 40)
    return Page(visit.path, msg("What must hold, in words") if is_a_check else msg("The formula’s name"), typed=typed)


@command(Who.HOST)
def named(visit: Visit, game_id: str, section: str, new: str) -> Outcome:
    if not new:
        raise Refusal("name", msg("A name cannot be empty."))
    return Outcome(back=1, opens=path("pad_formulas.formula", game_id, section, new))


@page(Who.HOST)
def formula(visit: Visit, game_id: str, section: str, key: str) -> Page:
    """With no section, `key` is one of those at the top of the file."""
    file, template = (
        PadFile((pad := pad_of(visit, game_id)).definition),
        path("pad_formulas.enter", game_id, section, key),
    )
    now = get(get(file.top, section) or {}, key) if section else _at_the_top(file, key)
    return asking_a_formula(visit, pad, plain(key) if section else _KEYS[key], template, now)


@command(Who.HOST)
def enter(visit: Visit, game_id: str, section: str, key: str, text: str) -> Outcome:
    value = [part.strip() for part in text.split("|")] if key == "tie_breaks" and not section else text
    return change(
        visit,
        game_id,
        lambda file: put(file.section(section) if section else file.top, key, value if text else None),
        back=1,
    )
