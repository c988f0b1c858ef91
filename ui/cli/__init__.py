"""The `companion` command: the one place that wires everything together.

Commands import heavy libraries (Rich, Pillow, pydantic, Kivy) inside their functions, since --help loads them all.
"""

import os

# Before the camera or the sound loads NumPy, whose threads would spin for sums too small to share.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main() -> None:
    from ui.app.loading import loading
    from ui.cli.errors import plain_failures

    with plain_failures():
        with loading():
            from ui.cli.app import app

        app(prog_name="companion")
