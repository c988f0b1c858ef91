"""A line of the report."""

from collections.abc import Sequence
from statistics import quantiles


def percentile(values: Sequence[float], which: int) -> float:
    return quantiles(values, n=100, method="inclusive")[which - 1]


def row(name: str, ours: str, baseline: str, result: str, target: str, is_met: bool | None) -> str:
    verdict = {True: "yes", False: "no", None: ""}[is_met]
    return f"| {name} | {ours} | {baseline} | {result} | {target} | {verdict} |"


def ratio(name: str, ours: float, baseline: float, unit: str, most: float | None) -> str:
    times = ours / baseline
    target, is_met = (f"{most:g}x", times <= most) if most else ("none", None)
    return row(name, f"{_figure(ours)} {unit}", f"{_figure(baseline)} {unit}", f"{times:.2f}x", target, is_met)


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
