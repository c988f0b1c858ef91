import typer

from ui.cli.app import app


def commands(command, path=()):
    if not hasattr(command, "commands"):
        yield " ".join(path), {name for option in command.params for name in option.opts}
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, (*path, name))


def test_every_command_takes_data_and_config():
    options = dict(commands(typer.main.get_command(app)))
    assert {"demo", "history tonight start"} <= set(options)
    assert [name for name, taken in options.items() if not {"--data", "--config"} <= taken] == []


def test_with_both_given_nothing_is_written_in_the_home_folder(companion, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(home))
    backup = tmp_path / "backup.zip"
    for arguments in (
        ("play", "pad", "Ana", "--ui", "terminal", "--json"),
        ("tags", "add", "047BCB51", "next"),
        ("pads", "new", "Harbour"),
        ("history", "add", "Azul", "Ana=61"),
        ("history", "backup", backup),
        ("history", "restore", backup),
    ):
        assert companion(*arguments, stdin="end\n").status == 0
    assert list(home.iterdir()) == []
