"""The demo's tray under its camera: drawn dice, thrown by a drawn hand, and read as real ones would be."""

from collections.abc import Callable, Sequence
from functools import partial

from PIL import Image

from companion.inputs import taught_dice
from companion.inputs.handling import Inputs
from companion.store import Database
from companion.store.lessons import LessonStore
from hardware.camera.pictures import Spot, scaled
from hardware.camera.taught import as_lesson, crop_of
from hardware.sim import painted_dice as paint
from hardware.sim.camera import SimulatedCamera
from hardware.sim.tray import Clip, Tray
from ui.i18n.language import tr
from ui.touch.toolkit import Box, Button, Painter, parts
from ui.touch.toolkit.theme import RAISED

_COLOUR = paint.coloured(("red", "blue", "green", "yellow", "red/blue", "green/yellow"))
_MOVEMENT = paint.lettered(("1", "2", "3", "A", "2", "3"), paint.BLACK, paint.WHITE)
_PIPPED = paint.pipped(paint.COLOURS["red"], paint.WHITE)
_UNTAUGHT = paint.pictured(3, paint.COLOURS["yellow"])
_SHOWN = 320  # pixels


def teach(inputs: Inputs, database: Database) -> None:
    """For the table's thread. Has the colour and movement dice known from the start."""
    tray, store = Tray(), LessonStore(database)

    def lesson(design: paint.Design, face: str) -> tuple[str, bytes]:
        tray.pieces = []
        place = tray.lay(design, face).place
        return face, as_lesson(crop_of(tray.picture(), Spot(*place, tray.size)))

    for name, design in ((tr("Colour"), _COLOUR), (tr("Movement"), _MOVEMENT)):
        die, faces = taught_dice.named(name), tuple(dict.fromkeys(design.names))
        if die.id not in inputs.dice.dice:
            store.replace(die.id, [lesson(design, face) for face in faces for _ in range(4)])
            taught_dice.keep(inputs.dice, die, faces)
    inputs.throws.tray.catch_up()


class DiceTray:
    """What the camera sees, beside what a hand can do there."""

    def __init__(self, camera: SimulatedCamera, by_hand: Callable[[Callable[[], object]], None]) -> None:
        self._camera, self._tray, self._by_hand = camera, camera.tray, by_hand

    def draw(self, painter: Painter, box: Box) -> None:
        view, deeds = box.cut_left(box.h * 4 / 3, 6)
        picture = Image.fromarray(scaled(self._camera.picture, _SHOWN)[..., ::-1])
        painter.picture(picture, view, (1, 1, 1, 1))
        clips: dict[str, Callable[[], Clip]] = {
            tr("Colour and movement"): partial(self._throw, [_COLOUR, _MOVEMENT]),
            tr("Five pipped dice"): partial(self._throw, [_PIPPED] * 5),
            tr("A die to teach"): partial(self._throw, [_UNTAUGHT]),
            tr("Nudge one"): self._nudge,
        }
        specs = [Button(label, partial(self._by_hand, partial(self._show, clip))) for label, clip in clips.items()]
        parts.buttons(painter, deeds.rows(len(specs), 4), specs, size=14, fill=RAISED)

    def _show(self, clip: Callable[[], Clip]) -> None:
        self._camera.show(clip())

    def _throw(self, designs: Sequence[paint.Design]) -> Clip:
        yield from self._tray.pick_up(self._tray.pieces)
        yield from self._tray.throw([(design, self._tray.random.choice(design.names)) for design in designs])

    def _nudge(self) -> Clip:
        if self._tray.pieces:
            yield from self._tray.nudge(self._tray.random.choice(self._tray.pieces), 1)
