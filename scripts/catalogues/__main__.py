"""The commands of scripts/translations."""

import sys
from collections.abc import Iterable

import typer

from . import faults, files
from .texts import extract as extract_texts

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)


def _fail_on(lines: Iterable[str]) -> None:
    if found := list(lines):
        print(*found, sep="\n")
        raise typer.Exit(1)


@app.command()
def extract() -> None:
    """Print every English text, as a gettext template."""
    sys.stdout.buffer.write(files.as_po(extract_texts()))


@app.command()
def update() -> None:
    """Add new texts to each tableside.po, and drop those that are gone."""
    for code in files.TRANSLATED:
        files.update(catalogue := files.read(code), extract_texts())
        files.po_path(code).parent.mkdir(parents=True, exist_ok=True)
        files.po_path(code).write_bytes(files.as_po(catalogue))


@app.command("compile")
def compile_all() -> None:
    """Write each tableside.mo, unless a translation has a mistake."""
    for code in files.TRANSLATED:
        catalogue = files.read(code)
        _fail_on(f"{code}: {fault}" for fault in faults.mistakes(catalogue))
        files.mo_path(code).write_bytes(files.as_mo(catalogue))


@app.command()
def missing() -> None:
    """List what is untranslated, stale, mistaken or not compiled."""
    template, found = extract_texts(), list[str]()
    for code in files.TRANSLATED:
        catalogue, path = files.read(code), files.mo_path(code)
        own = (
            *faults.missing(catalogue, template),
            *faults.stale(catalogue, template),
            *faults.mistakes(catalogue),
            *faults.out_of_date(catalogue, path.read_bytes() if path.exists() else b""),
        )
        found += [f"{code}: {fault}" for fault in own]
    _fail_on(found)
    print(f"All {len(template)} texts are translated.")


app(prog_name="scripts/translations")
