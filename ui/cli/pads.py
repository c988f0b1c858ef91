"""`companion pads`: the score pads that files define."""

from pathlib import Path
from typing import Annotated

import typer

from companion.rules.games.catalogue import PAD_PREFIX, pad_id
from companion.rules.games.pad.summary import summary
from companion.store import pad_files
from ui.cli.options import DataOption, as_text, data_folder
from ui.cli.stdio import tell
from ui.i18n.language import say, tr

app = typer.Typer(no_args_is_help=True, help="List, check and write score pads.")

STARTER = """\
# A score pad. Only the title is needed: take the # off what you want, and delete the rest.
# Check it with `companion pads check FILE`.
format = 1
title = ""
# blurb = "A line for the list of games"
# icon = "star"
# players = "2-6"
# wins = "highest"  # or "lowest", or "together" where all win or all lose
# target = 100      # the game ends when a score gets there
# rounds = true     # or how many, or their names: ["Spring", "Summer"]
# teams = 2         # team-mates sit apart, and share their score
# turns = true
# checklist = ["Shuffle the deck.", "Deal seven cards each."]

# All of the above must stay above the first line in square brackets.

# [score]
# name = "Points"
# start = 0

# [[counters]]      # a number that each player keeps
# name = "Coins"
# start = 3
# max = 20
# points = 1        # what each one adds to the score

# [[counters]]
# name = "Alarm"
# shared = true     # one for the whole table
# loses_at = 8

# [[categories]]    # a row of the score sheet
# name = "Buildings"

# [[categories]]
# name = "Longest road"
# values = [0, 10]

# [[bonuses]]
# name = "Master builder"
# categories = ["Buildings", "Longest road"]
# at_least = 30
# points = 5

# [[fields]]        # what is seen on the table, for the pad to score
# name = "Gold"
# points = "floor(gold / 3)"

# [points]          # more of the score, by formulas
# Richest = "if most(gold) then 5"

# [checks]
# "The bank has only 60 gold" = "total(gold) <= 60"

# [[dice]]
# name = "Weather"
# faces = ["Sun", "Sun", "Rain", "Storm"]

# [[choices]]       # asked at set-up
# name = "Map"
# answers = ["Coast", { name = "Hills", checklist = ["Turn the board over."] }]

# [[notes]]
# title = "Ties"
# text = "The player with more coins wins."
# ruling = true     # our own reading, not the rulebook's
"""


@app.command("list")
def list_pads(data: DataOption = None) -> None:
    """List the score pads, and the mistakes in any file that cannot be used."""
    from ui.terminal.printing import KEY, grid, show, show_refusal, words

    shelf = pad_files.shelf(folder := data_folder(data))
    pads = (game for game in shelf.games.values() if game.id == "pad" or game.definition)
    show(grid((words(pad.id, KEY), words(say(pad.title)), words(say(pad.blurb))) for pad in pads))
    for problem in shelf.problems.values():
        show_refusal(say(problem))
    tell(tr("Your own pads go in {folder}", folder=as_text(str(pad_files.folder(folder)))))


@app.command()
def check(file: Annotated[Path, typer.Argument(metavar="FILE", help="A pad's TOML file.")]) -> None:
    """Say how a pad's file is read and play its examples, or say where its mistake is."""
    pad, examples = pad_files.check(file.expanduser())
    tell(
        *map(say, summary(pad.sheet)),
        *(tr("Example {n} holds. {name}", n=n, name=name).strip() for n, name in enumerate(examples, 1)),
    )


@app.command()
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The game's name.")],
    like: Annotated[str | None, typer.Option("--like", metavar="PAD", help="Start from a copy of this pad.")] = None,
    data: DataOption = None,
) -> None:
    """Write a pad's file for you to fill in."""
    from companion.store import pad_editing  # tomlkit is kept out of every other command

    title, folder = " ".join(as_text(name).split()).removeprefix(PAD_PREFIX).removesuffix(".toml"), data_folder(data)
    path = pad_editing.new_path(folder, title)
    model = pad_files.shelf(folder).find(pad_id(as_text(like).removeprefix(PAD_PREFIX))) if like else None
    is_the_same = model and model.id == pad_id(title)
    definition = model.definition if model else STARTER
    pad_editing.save(path, definition if is_the_same else pad_editing.retitled(definition, title))
    tell(
        tr("Wrote {file}", file=as_text(str(path))),
        tr("Edit it, then start a game with: companion play {pad} Ana Ben", pad=pad_id(title)),
    )
