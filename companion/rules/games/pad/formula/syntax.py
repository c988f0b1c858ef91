"""Reads the text of one formula."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from ....text import fold, key_of
from ....text.amounts import Number, amount
from ....text.message import Message, Refusal, msg
from ....text.words import unknown
from ....values import value_class
from .functions import ARGUMENTS
from .tree import FormulaError, Node, made, number

LONGEST = 500
MOST_NESTED = 20
_LONGEST_NAME = 20  # words

_TOKEN = re.compile(
    r"""\s*(?:(?P<number>[0-9]+(?:\.[0-9]+)?(?![^\W²³]))|(?P<word>[^\W²³]+(?:['’][^\W²³]+)*)
    |(?P<quoted>\[[^\]]*\]|"[^"]*"|'[^']*')|(?P<sign><=|>=|<>|!=|==|\S))""",
    re.VERBOSE,
)
_HYPHEN = re.compile(r"(?<=\w)-\w")
_SAME = {"×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "<>", "!=": "<>", "==": "=", ";": ","}
_KEYWORDS = ("if", "then", "else", "and", "or", "not", "is", "in", "yes", "no")
_COMPARISONS = ("=", "<>", "<", ">", "<=", ">=")
_POWERS = {"²": 2, "³": 3}


@value_class
class Vocabulary:
    """What the formulas of one pad may name."""

    names: Collection[str]
    choices: Mapping[str, tuple[str, ...]]  # of each name that has some
    tables: Mapping[str, tuple[tuple[int, Number], ...]]


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def _tokens(text: str) -> list[_Token]:
    found = []
    for match in _TOKEN.finditer(text.rstrip()):
        kind = match.lastgroup or ""
        spelt = fold(match[kind]) if kind == "word" else _SAME.get(match[kind], match[kind])
        found.append(_Token(kind, spelt, match.start(kind), match.end()))
    return [*found, _Token("end", "", len(text.rstrip()), len(text))]


def parse(text: str, vocabulary: Vocabulary, this: str = "") -> Node:
    """`this` is the field whose formula it is. Raises FormulaError."""
    if len(text) > LONGEST:
        raise FormulaError(msg("A formula can have {most} characters at most.", most=LONGEST))
    return _Parser(text, vocabulary, this).whole()


class _Parser:
    """Each method reads one level of precedence, the loosest first."""

    def __init__(self, text: str, vocabulary: Vocabulary, this: str) -> None:
        self._text = text
        self._known = vocabulary
        self._this = this
        self._tokens = _tokens(text)
        self._place = 0
        self._depth = 0

    @property
    def _next(self) -> _Token:
        return self._tokens[self._place]

    def _take(self, *texts: str) -> str:
        token = self._next
        if token.text not in texts or self._name_ahead(self._known.names)[1] > 1:
            return ""
        self._place += 1
        return token.text

    def _unexpected(self, wanted: Message | str) -> FormulaError:
        token = self._next
        if token.kind == "end":
            return FormulaError(msg("The formula stops where {wanted} should come.", wanted=wanted), token.start)
        word = self._text[token.start : token.end][:40]
        return FormulaError(msg("“{word}” stands where {wanted} should.", word=word, wanted=wanted), token.start)

    def _expect(self, text: str) -> None:
        if not self._take(text):
            raise self._unexpected(msg("“{word}”", word=text))

    def _name_ahead(self, known: Collection[str]) -> tuple[str, int]:
        """The longest known name that starts here, and how many tokens it takes.

        Its words are joined by spaces or by hyphens, so `card-points` is a name and `tricks-bid` a subtraction.
        """
        first, found = self._next, ("", 0)
        if first.kind == "quoted":
            return (key, 1) if (key := key_of(first.text[1:-1])) in known else found
        ahead = self._tokens[self._place : self._place + 2 * _LONGEST_NAME]
        for count, token in enumerate(ahead, 1):
            if token.kind in ("word", "number"):
                key = key_of(self._text[first.start : token.end])
                found = (key, count) if key in known and not key.replace("-", "").isdigit() else found
            elif count == 1 or not _HYPHEN.match(self._text, token.start):
                break
        return found

    def _name(self, known: Collection[str], what: Message) -> str:
        name, count = self._name_ahead(known)
        if not count:
            start = self._next.start
            if self._next.kind not in ("word", "quoted") or self._next.text in _KEYWORDS:
                raise self._unexpected(what)
            word = re.split(r"[^\w'’\[\]\"-]", self._text[start:])[0][:40]
            raise FormulaError(unknown("pad", what, word, known).reason, start)
        self._place += count
        return name

    def whole(self) -> Node:
        self._take("=")  # as a spreadsheet's begins
        node = self._either()
        if self._next.kind != "end":
            raise self._unexpected(msg("a sign such as + or *"))
        return node

    def _either(self) -> Node:
        self._depth += 1
        if self._depth > MOST_NESTED:
            reason = msg("A formula can be nested {most} deep at most.", most=MOST_NESTED)
            raise FormulaError(reason, self._next.start)
        parts = [self._both()]
        while self._take("or"):
            parts.append(self._both())
        self._depth -= 1
        return made("or", *parts) if parts[1:] else parts[0]

    def _both(self) -> Node:
        parts = [self._negation()]
        while self._take("and"):
            parts.append(self._negation())
        return made("and", *parts) if parts[1:] else parts[0]

    def _negation(self) -> Node:
        return made("not", self._comparison()) if self._take("not") else self._comparison()

    def _comparison(self) -> Node:
        left = self._sum()
        if (negated := self._take("not")) or self._next.text == "in":
            self._expect("in")
            found = made("in", left, *self._list())
            return made("not", found) if negated else found
        if not (sign := self._take("is", *_COMPARISONS)):
            return left
        if sign == "is":
            sign = "<>" if self._take("not") else "="
        choices = self._known.choices.get(left.name, ()) if left.op == "name" and sign in ("=", "<>") else ()
        is_word = self._next.kind in ("word", "quoted") and not self._name_ahead(self._known.names)[1]
        if choices and (is_word or self._name_ahead(choices)[1]):
            place = choices.index(self._name(choices, msg("one of its choices")))
            found = Node("is", name=left.name, number=place)
            return found if sign == "=" else made("not", found)
        return made(sign, left, self._sum())

    def _sum(self) -> Node:
        parts = [self._product()]
        while sign := self._take("+", "-"):
            parts.append(self._product() if sign == "+" else made("-", self._product()))
        return made("+", *parts) if parts[1:] else parts[0]

    def _product(self) -> Node:
        node = self._signed()
        while sign := self._take("*", "/"):
            node = made(sign, node, self._signed())
        return node

    def _signed(self) -> Node:
        return made("-", self._power()) if self._take("+", "-") == "-" else self._power()

    def _power(self) -> Node:
        node = self._value()
        if mark := self._take(*_POWERS):
            return made("^", node, number(_POWERS[mark]))
        return made("^", node, self._value()) if self._take("^") else node

    def _list(self) -> list[Node]:
        self._expect("(")
        parts = [self._either()]
        while self._take(","):
            parts.append(self._either())
        self._expect(")")
        return parts

    def _value(self) -> Node:
        start = self._next.start
        node = self._call() or self._keyword() or self._plain()
        node.offset = start
        return node

    def _plain(self) -> Node:
        token = self._next
        if self._take("("):
            node = self._either()
            self._expect(")")
            return node
        if token.kind == "number" and not self._name_ahead(self._known.names)[1]:
            self._place += 1
            try:
                return number(amount(token.text))
            except Refusal as refusal:
                raise FormulaError(refusal.reason, token.start) from None
        if self._this and self._take("this"):
            return Node("name", name=self._this)
        if token.kind == "word" and self._tokens[self._place + 1].text == "(":
            known = [*ARGUMENTS, *self._known.tables]
            raise FormulaError(unknown("pad", msg("a function or a table"), token.text, known).reason, token.start)
        return Node("name", name=self._name(self._known.names, msg("a number or a name of this pad")))

    def _keyword(self) -> Node | None:
        if word := self._take("yes", "no"):
            return number(int(word == "yes"))
        if not self._take("if"):
            return None
        if self._opens_a_list():  # if(a, b, c), as a spreadsheet has it
            start, parts = self._next.start, self._list()
            if len(parts) > 3:
                raise FormulaError(msg("Write: {form}", form="if … then … else …"), start)
            return made("if", *[*parts, number(0)][:3])
        condition = self._either()
        self._expect("then")
        return made("if", condition, self._either(), self._either() if self._take("else") else number(0))

    def _opens_a_list(self) -> bool:
        depth = 0
        for token in self._tokens[self._place :]:
            depth += (token.text == "(") - (token.text == ")")
            if depth < 1 or (depth == 1 and token.text == ","):
                break
        return depth == 1 and token.text == ","

    def _call(self) -> Node | None:
        start, (name, count) = self._next.start, self._name_ahead({*ARGUMENTS, *self._known.tables})
        if not count or self._tokens[self._place + count].text != "(":
            return None
        self._place += count
        args = tuple(self._list())
        least, most, form = (1, 1, "x") if name in self._known.tables else ARGUMENTS[name]
        wanted_names = () if name in self._known.tables else {"previous": args, "best": args[1:]}.get(name, ())
        if not least <= len(args) <= most or any(arg.op != "name" for arg in wanted_names):
            raise FormulaError(msg("Write: {form}", form=f"{name}({form})"), start)
        if name in self._known.tables:
            return Node("lookup", args, steps=self._known.tables[name])
        return Node(name, name=args[0].name) if name == "previous" else Node(name, args)
