"""`companion firmware`."""

import typer

app = typer.Typer(no_args_is_help=True, help="Our own die’s firmware, and a device’s raw traffic.")
