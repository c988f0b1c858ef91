"""Reads what a pad's file says is entered: its score, counters, categories and fields."""

from dataclasses import replace

from ...text import MAX_NUMBER, key_of
from ...text.message import msg
from ...text.words import unknown
from .file_values import Value
from .formula.tree import Owner
from .sheet import CATEGORY, CHOICE, COUNTER, FIELD, NUMBER, PLAYER, SCORE, YES_NO, Answer, Bonus, Count, Terms

ICONS = (
    *("pad", "star", "heart", "skull", "shield", "crown", "trophy", "flag", "card", "die", "people", "home", "quest"),
    *("treasure", "stone", "metal", "plant", "fire", "water", "air", "earth", "moon", "rose", "dragon", "combat"),
    *("move", "eye", "book", "clock", "globe"),
)
KEYS = (
    *("format", "title", "blurb", "icon", "players", "wins", "target", "rounds", "teams", "turns", "translate"),
    *("checklist", "score", "counters", "categories", "bonuses", "dice", "choices", "notes", "each", "ask_for"),
    *("plays_on", "out_when", "wins_when", "tie_breaks", "show", "tray", "fields", "tables", "formulas", "points"),
    *("checks", "examples"),
)
SCORE_KEYS = ("name", "start", "min", "max", "loses_at", "icon")
COUNTER_KEYS = (*SCORE_KEYS, "wins_at", "points", "shared", "unique", "per_opponent")
CATEGORY_KEYS = ("name", "min", "max", "values", "points", "once", "tray")
FIELD_KEYS = (*CATEGORY_KEYS, "label", "of", "kind", "choices", "step", "quick", "optional", "when", "unique")
MOST_QUICK = 25  # values that a screen offers as one touch
_OWNERS = {"player": Owner.PLAYER, "team": Owner.TEAM, "table": Owner.TABLE}
_MOST_POINTS = 1000


def _with_marks(table: dict[str, Value], count: Count, lowest: int) -> Count:
    marks = {name: table[name].number() for name in ("start", "max", "wins_at", "loses_at") if table.get(name)}
    low = table["min"].number(min((lowest, *marks.values())))
    high = table["max"].number(MAX_NUMBER, low)
    start = table["start"].number(max(low, min(high, 0)), low, high)
    for name in marks.keys() & {"wins_at", "loses_at"}:
        if table[name].number(0, low, high) == start:
            raise table[name].mistake(msg("It starts there, so the game would be over at once."))
    icon = table["icon"].one_of(ICONS, "") if table["icon"] else ""
    wins_at, loses_at = marks.get("wins_at"), marks.get("loses_at")
    return replace(count, start=start, low=low, high=high, wins_at=wins_at, loses_at=loses_at, icon=icon)


def read_score(value: Value, names: set[str]) -> Count:
    table = value.table(SCORE_KEYS, KEYS)
    is_named = (name := table["name"]) and key_of(name.words()) != SCORE.key
    return _with_marks(table, replace(SCORE, key=name.key(names), label=name.shown()) if is_named else SCORE, SCORE.low)


def _switched(table: dict[str, Value], key: str) -> bool:
    return key in table and table[key].switch()


def _counter(table: dict[str, Value], count: Count, terms: Terms) -> Count:
    shared = table["shared"].switch()
    if shared and table["points"]:
        raise table["points"].mistake(msg("A shared counter is nobody’s, so it scores no points."))
    if shared and table["wins_at"] and not terms.together:
        raise table["wins_at"].mistake(msg('A shared counter can win the game only with wins = "together".'))
    if table["per_opponent"].switch() and (shared or table["start"] or table["unique"]):
        raise table["per_opponent"].mistake(msg("This does not go with {keys}.", keys=("shared", "start", "unique")))
    count = replace(count, owner=Owner.TABLE if shared else Owner.TEAM, per_opponent=table["per_opponent"].switch())
    return _with_marks(table, count, 0)


def _with_range(table: dict[str, Value], count: Count, lowest: int) -> Count:
    low = table["min"].number(lowest)
    high = table["max"].number(MAX_NUMBER, low)
    values = tuple(dict.fromkeys(part.number(0, low, high) for part in table["values"].items(12)))
    return replace(count, low=low, high=high, values=values, quick=high if high - low < MOST_QUICK else None)


def _choices(value: Value) -> tuple[Answer, ...]:
    """In a list they count as 0, 1, 2 and so on."""
    taken = set[str]()
    if isinstance(value.raw, dict):
        choices = [Answer(name.key(taken), name.shown(), worth.amount()) for name, worth in value.pairs(12)]
    else:
        choices = [Answer(name.key(taken), name.shown(), place) for place, name in enumerate(value.items(12))]
    if len(choices) < 2:
        raise value.mistake(msg("A choice needs two answers or more."))
    return tuple(choices)


def _field(table: dict[str, Value], count: Count) -> Count:
    kind = CHOICE if table["choices"] else table["kind"].one_of((NUMBER, YES_NO, PLAYER), NUMBER)
    owner = _OWNERS[table["of"].one_of(_OWNERS, "table" if kind == PLAYER else "player")]
    if kind == PLAYER and owner is not Owner.TABLE:
        raise table["of"].mistake(msg("A field that names a player belongs to the table."))
    count = replace(count, kind=kind, owner=owner, optional=table["optional"].switch())
    if kind != NUMBER:
        misfits = ("min", "max", "values", "step", "quick", "tray", *["kind"] * (kind == CHOICE))
        if misfit := next((key for key in misfits if table[key]), None):
            raise table[misfit].mistake(msg("This is only for a field that is a number."))
        return replace(count, low=0, choices=_choices(table["choices"]) if kind == CHOICE else ())
    count = _with_range(table, count, 0)
    if (step := table["step"].amount(1)) <= 0:
        raise table["step"].mistake(msg("{name} cannot go below {n}.", name="step", n=0.000001))
    if table["quick"]:
        count = replace(count, quick=table["quick"].number(0, count.low, min(count.high, count.low + MOST_QUICK - 1)))
    return replace(count, step=step, quick=count.quick if step == 1 else None)


class Fields:
    """All that is entered, by key, each with the table that defines it."""

    def __init__(self, top: dict[str, Value], names: set[str], terms: Terms) -> None:
        self.counts: dict[str, Count] = {}
        self.tables: dict[str, dict[str, Value]] = {}
        for group, keys, most in ((COUNTER, COUNTER_KEYS, 24), (CATEGORY, CATEGORY_KEYS, 60), (FIELD, FIELD_KEYS, 60)):
            tables = [value.table(keys, KEYS) for value in top[group].items(most)]
            named = [(name, table) for table in tables for name in table["name"].required().items(most)]
            if len(named) > most:
                raise top[group].mistake(msg("There can be {most} of these at most.", most=most))
            for name, table in named:
                self._add(table, Count(name.key(names), (table.get("label") or name).shown(), group=group), terms)
        self.bonuses = tuple(map(self._bonus, top["bonuses"].items(12)))

    def _add(self, table: dict[str, Value], count: Count, terms: Terms) -> None:
        if count.group == COUNTER:
            count = _counter(table, count, terms)
        else:
            count = _with_range(table, count, -MAX_NUMBER) if count.group == CATEGORY else _field(table, count)
        per_round = terms.by_rounds and count.group != COUNTER and not table["once"].switch()
        points, usual = table["points"], int(count.group == CATEGORY)
        is_worked_out = points.is_formula or isinstance(points.raw, dict)
        self.tables[count.key], self.counts[count.key] = (
            table,
            replace(
                count,
                points=0 if is_worked_out else points.amount(usual, _MOST_POINTS),
                unique=_switched(table, "unique"),
                per_round=per_round,
                place=sum(other.per_round == per_round for other in self.counts.values()),
            ),
        )

    def _bonus(self, value: Value) -> Bonus:
        table = value.table(("name", "categories", "at_least", "points"), KEYS)
        keys, counted = [count.key for count in self.counts.values() if count.group == CATEGORY], set()
        for name in table["categories"].items(60):
            if key_of(name.words()) not in keys:
                raise name.mistake(unknown("pad", msg("a category of this pad"), name.words(), keys).reason)
            counted.add(key_of(name.words()))
        if not counted:
            raise table["categories"].mistake(msg("This is needed, and is missing."))
        at_least, points = table["at_least"].required().number(low=1), table["points"].required().number()
        return Bonus(table["name"].shown(), tuple(self.counts[key] for key in keys if key in counted), at_least, points)
