"""Points as people type them: with decimals, or as a sum. They are kept exactly, and only shown as floats."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from . import MAX_NUMBER, fold
from .message import Refusal, msg

Number: TypeAlias = int | Fraction

DECIMALS = 6
# 1,000 and 10.000 may mark thousands, so they are refused rather than guessed at.
_TERM = rf"(?:[0-9]+|[0-9]*(?:\.(?!000(?![0-9]))|,(?![0-9]{{3}}(?![0-9])))[0-9]{{1,{DECIMALS}}})"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")


def simplest(value: Number) -> Number:
    """An int wherever it is whole."""
    return value.numerator if value.denominator == 1 else value


@lru_cache(maxsize=256)
def amount(word: str) -> Number:
    """Reads 12, 2.5 or 6+6-2."""
    if not _SUM.fullmatch(folded := fold(word)):
        raise Refusal("number", msg("“{word}” is not a number such as 12 or 2.5, or a sum such as 6+6-2.", word=word))
    value = sum(map(Fraction, re.findall(r"[+-]?[^+-]+", folded.replace(",", "."))), Fraction())
    if abs(value) > MAX_NUMBER:
        raise Refusal("number", msg("A score stays within ±{most}.", most=f"{MAX_NUMBER:,}"))
    return simplest(value)


def shown(value: Number) -> float:
    """For a screen or for JSON. One whose decimals never end, such as a third, is rounded to two."""
    if value.denominator == 1:
        return value.numerator
    return float(value if 10**DECIMALS % value.denominator == 0 else round(Fraction(value), 2))
