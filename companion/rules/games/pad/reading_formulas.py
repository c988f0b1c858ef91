"""Reads every formula in a pad's file, and finds each mistake before a game can meet it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from ...text.amounts import Number
from ...text.message import Message, msg, plain
from .file_values import Value
from .formula.survey import MOST_STEPS, PREVIOUS, Survey, walk
from .formula.syntax import Vocabulary, parse
from .formula.tree import FormulaError, Node, Owner, made, named, number
from .scenes import GIVEN, TRAY_NAMES
from .sheet import NUMBER, PLAYER, Bonus, Count, Line, Maths, Sheet

MOST_FORMULAS = 40  # in each of the tables of them
MOST_ENTRIES = 60  # of a look-up table


def _steps(value: Value) -> tuple[tuple[int, Number], ...]:
    """A list stands for a table whose keys are 1, 2, 3 and so on."""
    if isinstance(value.raw, list):
        return tuple((place, item.amount()) for place, item in enumerate(value.items(MOST_ENTRIES), 1))
    return tuple(sorted({key.number(): item.amount() for key, item in value.pairs(MOST_ENTRIES)}.items()))


def read_maths(top: dict[str, Value], sheet: Sheet, tables: dict[str, dict[str, Value]], taken: set[str]) -> Maths:
    """`tables` define the sheet's fields, and `taken` are the names in use."""
    return _Reader(top, sheet, tables, taken).maths()


class _Reader:
    def __init__(
        self, top: dict[str, Value], sheet: Sheet, tables: dict[str, dict[str, Value]], taken: set[str]
    ) -> None:
        self._top, self._sheet, self._tables = top, sheet, tables
        self._spent = 0
        self._conditions: list[Node] = []  # those that are asked of the game as it stands
        self._sources: dict[str, Value] = {}
        self._labels: dict[str, Message] = {}
        taken = {*taken, *GIVEN, *(question.key for question in sheet.questions)}
        for name, source in top["formulas"].pairs(MOST_FORMULAS):
            self._sources[key := name.key(taken)], self._labels[key] = source, name.shown()
        self._points = [(name.shown(), source) for name, source in top["points"].pairs(MOST_FORMULAS)]
        choices = {each.key: each.answers for each in sheet.questions} | {
            count.key: count.choices for count in sheet.fields.values()
        }
        owners = {**GIVEN, **dict.fromkeys(choices, Owner.TABLE), sheet.score.key: Owner.TEAM}
        owners |= {key: Owner.PLAYER if count.kind == PLAYER else count.owner for key, count in sheet.fields.items()}
        table_names = set[str]()
        self._vocabulary = Vocabulary(
            dict.fromkeys([*choices, *self._sources, *owners]),
            {key: tuple(answer.key for answer in answers) for key, answers in choices.items()},
            {name.key(table_names): _steps(value) for name, value in top["tables"].pairs(MOST_FORMULAS)},
        )
        self._named = {key: self._parse(source) for key, source in self._sources.items()}
        self._field_points = {count.key: node for count in sheet.fields.values() if (node := self._points_of(count))}
        self._bonuses = [self._bonus(place, bonus) for place, bonus in enumerate(sheet.bonuses)]
        numbers = (count for count in sheet.fields.values() if count.kind == NUMBER and not count.per_opponent)
        highest = {count.key: count.high for count in numbers}
        with self._blaming(top["formulas"]):
            self._survey = Survey(self._named, owners, highest)

    @contextmanager
    def _blaming(self, source: Value) -> Iterator[None]:
        try:
            yield
        except FormulaError as error:
            raise self._sources.get(error.within, source).mistake(error.cause, error.offset) from None

    def _parse(self, source: Value, this: str = "", vocabulary: Vocabulary | None = None) -> Node:
        with self._blaming(source):
            node = parse(source.formula(), vocabulary or self._vocabulary, this)
        self._spend(source, sum(1 for _ in walk(node)))
        if self._sheet.score.key not in ("score", *self._sheet.fields):
            for part in walk(node):
                part.name = "score" if part.name == self._sheet.score.key else part.name
        return node

    def _spend(self, source: Value, steps: int) -> None:
        self._spent += steps
        if self._spent > MOST_STEPS:
            raise source.mistake(msg("A pad’s formulas can take {most} steps in all at most.", most=f"{MOST_STEPS:,}"))

    def _points_of(self, count: Count) -> Node | None:
        source = self._tables[count.key]["points"]
        if isinstance(source.raw, dict):
            return Node("lookup", (named(count.key),), steps=_steps(source))
        if source.is_formula:
            return self._parse(source, count.key)
        if count.points in (0, 1):
            return named(count.key) if count.points else None
        return made("*", named(count.key), number(count.points))

    def _bonus(self, place: int, bonus: Bonus) -> Line:
        """Over several rounds it is earned once, in the round that gets there."""

        def parts(per_round: bool) -> list[Node]:
            keys = (count.key for count in bonus.categories if count.per_round == per_round)
            return [self._field_points[key] for key in keys if key in self._field_points] or [number(0)]

        def reached(towards: Node) -> Node:
            return made(">=", towards, number(bonus.at_least))

        key = f"bonus {place}"  # no name that can be typed has a space
        if not any(count.per_round for count in bonus.categories):
            self._named[key] = made("+", *parts(False))
            return Line(bonus.label, made("if", reached(named(key)), number(bonus.points), number(0)), key)
        before = Node("previous", name=key)
        self._named[key] = made("+", before, *parts(True))
        now, then = (reached(made("+", so_far, *parts(False))) for so_far in (named(key), before))
        return Line(bonus.label, made("*", made("+", now, made("-", then)), number(bonus.points)), key)

    def _admit(self, source: Value, node: Node, barred: Collection[str] = ("points",)) -> frozenset[str]:
        """Checks a formula against the whole pad. Gives what it reads."""
        sheet = self._sheet
        with self._blaming(source):
            self._survey.admit(node)
            self._spend(source, self._survey.extra_steps(node))
        reads = self._survey.reads(node)
        barred = {*barred, *(() if sheet.terms.by_rounds else ("points", PREVIOUS))} - sheet.fields.keys()
        if misplaced := sorted(reads & barred):
            raise source.mistake(msg("“{word}” has no value here.", word=misplaced[0].removesuffix("()")))
        if "target" in reads and "target" not in sheet.fields and sheet.terms.target is None:
            raise source.mistake(msg("This game needs a target."))
        return reads

    def _is_entered(self, reads: Collection[str]) -> bool:
        """Whether it rests on what is entered in a round."""
        return PREVIOUS in reads or any(count.key in reads for count in self._sheet.round_rows)

    def _is_of_rounds(self, reads: frozenset[str]) -> bool:
        timely = reads & {"round", "score", "points"} - self._sheet.fields.keys()
        return self._sheet.terms.by_rounds and (self._is_entered(reads) or bool(timely))

    def _sorted(self, lines: list[tuple[Line, Value]], barred: Collection[str]) -> tuple[tuple[Line, ...], ...]:
        """Those of the game, and those of each round."""
        timed = [(line, self._is_of_rounds(self._admit(source, line.node, barred))) for line, source in lines]
        return tuple(tuple(line for line, of_rounds in timed if of_rounds == wanted) for wanted in (False, True))

    def _condition(self, source: Value) -> Node:
        self._admit(source, node := self._parse(source))
        self._conditions.append(node)
        if any(part.op in ("is", "best") and self._is_entered(self._survey.reads(part)) for part in walk(node)):
            raise source.mistake(msg("Give this a name under [formulas], and use the name here."))
        return node

    def _listed(self, value: Value) -> tuple[Line, ...]:
        lines = []
        for source in value.items(6):
            node = self._condition(source)
            label = self._sheet.fields[node.name].label if node.name in self._sheet.fields else None
            lines.append(Line(label or self._labels.get(node.name) or plain(source.formula().strip()), node))
        return tuple(lines)

    def _last_round(self) -> Node | None:
        source = self._top["rounds"]
        if not source.is_formula or source.is_switch:
            return None
        self._admit(source, node := self._parse(source))
        if node.owner is not Owner.TABLE or self._is_of_rounds(self._survey.reads(node)):
            raise source.mistake(msg("The number of rounds cannot depend on one player, or on a round."))
        return node

    def _lines(self) -> list[tuple[Line, Value]]:
        sheet = self._sheet
        lines = [
            (Line(sheet.fields[key].label, node, key), self._tables[key]["points"])
            for key, node in self._field_points.items()
        ]
        lines += [(line, self._top["bonuses"]) for line in self._bonuses]
        return lines + [(Line(label, self._parse(source)), source) for label, source in self._points]

    def _of_fields(self, key: str, vocabulary: Vocabulary | None = None) -> dict[str, Node]:
        found = {}
        for name, table in self._tables.items():
            if source := table.get(key):
                found[name] = self._parse(source, "" if vocabulary else name, vocabulary)
                if vocabulary is None:
                    self._admit(source, found[name])
                elif any(part.op in ("previous", "best") for part in walk(found[name])) or not self._sheet.tray:
                    raise source.mistake(msg("This needs tray = the number of dice, and can read only those dice."))
        return found

    def maths(self) -> Maths:
        top, sheet, survey = self._top, self._sheet, self._survey
        for key, source in self._sources.items():
            self._admit(source, self._named[key], ("points", *["score"] * (not sheet.terms.by_rounds)))
        lines, round_lines = self._sorted(self._lines(), ("points", *["score"] * (not sheet.terms.by_rounds)))
        rules = [(Line(name.shown(120), self._parse(source)), source) for name, source in top["checks"].pairs(12)]
        checks, round_checks = self._sorted(rules, ())
        out_when, wins_when = (self._condition(top[key]) if top[key] else None for key in ("out_when", "wins_when"))
        tie_breaks, shown, asked = self._listed(top["tie_breaks"]), self._listed(top["show"]), self._of_fields("when")
        everything = [*self._named.values(), *self._conditions, *asked.values()]
        everything += [line.node for line in (*round_lines, *round_checks)]
        kept = {part.name for node in everything for part in walk(node) if part.op == "previous"}
        named_now = (part for node in self._conditions for part in walk(node) if part.op == "name")
        as_last_dealt = frozenset(part.name for part in named_now if self._is_entered(survey.reads(part)))
        carried = tuple(Node("name", name=name, owner=survey.owners[name]) for name in sorted(kept | as_last_dealt))
        for node in carried:
            self._admit(top["formulas"], node)
        of_rounds = [*(line.node for line in (*round_lines, *round_checks)), *carried]
        of_rounds += [out_when] if out_when and of_rounds else []
        return Maths(
            self._named,
            self._labels,
            lines,
            round_lines,
            checks,
            round_checks,
            out_when,
            wins_when,
            tie_breaks,
            shown,
            self._last_round(),
            asked,
            self._of_fields("tray", Vocabulary(TRAY_NAMES, {}, self._vocabulary.tables)),
            carried,
            as_last_dealt,
            frozenset().union(*map(survey.reads, of_rounds)),
            wins_when is not None and "target" in survey.reads(wins_when) - sheet.fields.keys(),
            self._spent,
        )
