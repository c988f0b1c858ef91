import ast
from pathlib import Path

import companion.rules

# None of these gives the rules a file, a clock, a random number or a thread. Of gettext, only the null class is used.
PURE = {
    *(
        "abc",
        "bisect",
        "codecs",
        "collections",
        "contextlib",
        "dataclasses",
        "difflib",
        "enum",
        "fractions",
        "functools",
    ),
    *("gettext", "itertools", "json", "math", "operator", "re", "tomllib", "types", "typing", "unicodedata"),
}
ROOT = Path(companion.rules.__file__).parent
NODES = [(path, node) for path in ROOT.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]


def test_the_rules_import_only_pure_parts_of_the_standard_library():
    imported = set()
    for path, node in NODES:
        if isinstance(node, ast.Import):
            imported |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level <= len(path.relative_to(ROOT).parts), f"{path} reaches outside the rules"
            loads_games = path.name == "catalogue.py" and node.module == "importlib"
            imported |= set() if node.level or loads_games else {node.module.partition(".")[0]}
    assert "dataclasses" in imported
    assert imported <= PURE


def test_the_rules_use_no_built_in_that_reaches_outside():
    used = {node.id for _, node in NODES if isinstance(node, ast.Name)}
    assert used.isdisjoint({"open", "print", "input", "eval", "exec", "__import__"})


def test_the_public_api():
    assert companion.rules.__all__ == ["Refusal", "replay"]
