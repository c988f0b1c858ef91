"""`companion history`."""

import typer

app = typer.Typer(no_args_is_help=True, help="The games that were played.")
