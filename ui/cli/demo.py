"""`companion demo`."""

import tempfile
from contextlib import ExitStack, closing
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from ui.cli.errors import CommandError

_WINDOW = (1200, 480)


def demo(
    auto: Annotated[bool, typer.Option("--auto", help="Play a whole game unattended.")] = False,
    pace: Annotated[float, typer.Option(min=0, max=10, help="Seconds between the unattended players' moves.")] = 0.3,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the demo's games and tags here. Otherwise nothing is kept.")
    ] = None,
) -> None:
    """Open the app beside a simulated OLED, buttons, tags, dice and a camera over a tray."""
    from ui import touch
    from ui.app.wiring import live_table

    try:
        touch.prepare(_WINDOW)
    except touch.NoScreen as error:
        raise CommandError(str(error)) from None

    from companion.rules.engine.setup import make_setup
    from ui.demo import kit
    from ui.demo.bench import Bench
    from ui.touch.app import TablesideApp

    with ExitStack() as stack:
        folder = Path(data or stack.enter_context(tempfile.TemporaryDirectory(prefix="tableside-demo-"))).expanduser()
        rig = stack.enter_context(kit.make_rig(has_camera=find_spec("cv2") is not None))
        live = stack.enter_context(
            live_table(folder, rig.open, begin=lambda table: table.start(make_setup(kit.GAME.id, kit.NAMES)))
        )
        stack.enter_context(closing(live.phones))
        bench = stack.enter_context(closing(Bench(rig, live, live.thread.call(kit.enrol).result(), pace)))
        if auto:
            bench.toggle_autoplay()
        live.speaker.leaves_tunes = lambda: False  # the simulated buzzer cannot be heard
        TablesideApp(live, beside=bench.surface).run()
