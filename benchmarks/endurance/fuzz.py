"""atheris on each parser, in a process of its own since libFuzzer never returns."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from benchmarks.endurance import require
from benchmarks.endurance.process import ROOT

# A hang, a runaway allocation or an exception each end the run.
_LIMITS = ("-timeout=10", "-rss_limit_mb=1024", "-max_len=4000")
_AWKWARD = ("-1", "0", "1000000", "-1000000", "9" * 30, "@0", "@9", '""', "“", "²", "٣", "İ", "{0}", "nan", "\ufeff")


def report(scratch: Path, size: int, seed: int, names: list[str]) -> Iterator[str]:
    from benchmarks.endurance.fuzz_targets import TARGETS

    require(find_spec("atheris"), "This needs atheris: pip install -e '.[bench]'")
    require(set(names) <= TARGETS.keys(), f"The parsers are: {', '.join(TARGETS)}")
    yield "| Parser | Inputs | Branches reached | Peak memory, MB | Findings |\n|---|---|---|---|---|"
    failed, environment = [], {**os.environ, "TMPDIR": str(scratch)}
    for name in names or TARGETS:
        corpus, seeds = scratch / name, TARGETS[name][1]
        corpus.mkdir()
        for number, data in enumerate(seeds):
            (corpus / str(number)).write_bytes(data)
        words = {*re.findall(rb"[!-~]{2,20}", b" ".join(seeds)), *map(str.encode, _AWKWARD)}
        dictionary = scratch / "words"
        dictionary.write_text("".join('"\\x' + word.hex(" ").replace(" ", "\\x") + '"\n' for word in sorted(words)))
        options = [f"-max_total_time={size}", f"-seed={seed}", f"-dict={dictionary}", "-print_final_stats=1"]
        options += [*_LIMITS, f"-artifact_prefix={tempfile.gettempdir()}/fuzz-{name}-"]
        command = [sys.executable, "-m", __name__, name, str(corpus), *options]
        ran = subprocess.run(
            command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", env=environment
        )
        inputs, branches, memory = (
            int(["0", *re.findall(rf"{label}: +(\d+)", ran.stdout)][-1])
            for label in ("number_of_executed_units", "cov", "peak_rss_mb")
        )
        yield f"| {name} | {inputs:,} | {branches:,} | {memory} | {'below' if ran.returncode else 'none'} |"
        if ran.returncode:
            failed.append(name)
            yield "\n".join(line[:300] for line in ran.stdout.splitlines() if not line.startswith("#"))[-3500:]
    require(not failed, ", ".join(failed))


def _fuzz(name: str, *options: str) -> None:
    import atheris

    with atheris.instrument_imports(include=["companion", "firmware_tools", "hardware", "ui"]):
        from benchmarks.endurance.fuzz_targets import TARGETS

    check = TARGETS[name][0]
    atheris.Setup([name, *options], lambda data: check(data))
    atheris.Fuzz()


if __name__ == "__main__":
    _fuzz(*sys.argv[1:])
