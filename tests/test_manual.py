"""The manual's links lead somewhere, its commands exist, its lists are whole, and its Python example runs."""

import doctest
import re
from pathlib import Path

import pytest
import typer

from ui.cli.app import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_and_its_options_exist(page):
    for line in re.findall(r"(?:^ *|`)companion ([^`#\n]+)", page.read_text(encoding="utf-8"), re.MULTILINE):
        command, words = typer.main.get_command(app), line.split()
        while hasattr(command, "commands") and words and re.fullmatch(r"[a-z][a-z-]*(\|.*)?", words[0]):
            names = words.pop(0).split("|")
            assert set(names) <= set(command.commands), line
            command = command.commands[names[0]]
        known = {"--help", *(name for option in command.params for name in option.opts)}
        assert set(re.findall(r"--[\w-]+", line)) <= known, line


def test_the_python_example():
    result = doctest.testfile(str(ROOT / "docs/architecture.md"), module_relative=False, encoding="utf-8")
    assert (result.attempted, result.failed) == (3, 0)
