from itertools import chain

import pytest

from companion.inputs.events import Arrival
from hardware.camera.motion import Frame, has_stirred
from hardware.camera.pictures import as_jpeg
from hardware.camera.throws import FRAME_RATE, ThrowWatcher
from hardware.sim.tray import WARM, Tray

from .drawn import PIPPED


class Watched:
    """A tray in which a 2 and a 5 lie from the start."""

    def __init__(self, reader):
        self.tray, self.reads = Tray(20), 0
        self.two, self.five = (self.tray.lay(PIPPED, face) for face in "25")
        self._reader, self.watcher = reader, ThrowWatcher(self._read)
        assert self.counted() == []

    def _read(self, picture):
        self.reads += 1
        return self._reader.tray(picture)

    def counted(self, *clips, arrival=Arrival.THROWN):
        """The faces of each throw."""
        rests = [self.watcher.feed(Frame(picture)) or [] for picture in chain(*clips, self.tray.wait(8))]
        assert {die.arrival for rest in rests for die in rest} <= {arrival, Arrival.LYING}
        throws = [sorted(die.seen.sure_face for die in rest if die.arrival is arrival) for rest in rests]
        return list(filter(None, throws))

    @property
    def lying(self):
        return sorted(die.seen.sure_face for die in self.watcher.dice)


@pytest.fixture
def watched(reader):
    return Watched(reader)


def test_a_throw_counts_once_and_the_dice_that_lay_there_do_not(watched):
    assert watched.counted(watched.tray.throw([(PIPPED, "5"), (PIPPED, "3")])) == [["3", "5"]]
    assert watched.lying == ["2", "3", "5", "5"]


@pytest.mark.parametrize("pause", [0, 10])
def test_the_same_number_thrown_again_counts(watched, pause):
    tray = watched.tray
    assert watched.counted(tray.pick_up([watched.five]), tray.wait(pause), tray.throw([(PIPPED, "5")])) == [["5"]]


@pytest.mark.parametrize("sizes", [0.3, 1.5, 5])
def test_a_die_that_is_pushed_does_not_count_and_keeps_its_number(watched, sizes):
    numbers = {die.number for die in watched.watcher.dice}
    assert watched.counted(watched.tray.nudge(watched.two, sizes)) == []
    assert {die.number for die in watched.watcher.dice} == numbers


def test_picking_up_does_not_count(watched):
    assert (watched.counted(watched.tray.pick_up([watched.two])), watched.lying) == ([], ["5"])


@pytest.mark.parametrize("face", ["2", "6"])
def test_a_die_that_is_put_back_is_told_from_one_that_is_thrown(watched, face):
    clips = watched.tray.pick_up([watched.two]), watched.tray.set_down(PIPPED, face)
    assert watched.counted(*clips, arrival=Arrival.PLACED) == [[face]]


@pytest.mark.parametrize("frames", [10, 4 * FRAME_RATE])
def test_a_hand_that_covers_a_die_and_goes_is_no_throw(watched, frames):
    assert (watched.counted(watched.tray.hover(frames)), watched.lying) == ([], ["2", "5"])


@pytest.mark.parametrize("frames", [1, 15])
def test_nor_is_another_light(watched, frames):
    assert watched.counted(watched.tray.change_light(WARM, 0.35, frames)) == []
    assert watched.counted(watched.tray.throw([(PIPPED, "1")])) == [["1"]]


def test_a_throw_waits_for_the_hand_to_go_and_then_for_a_quarter_of_a_second(watched):
    pictures = list(watched.tray.throw([(PIPPED, "4")], linger=25))
    assert not any(watched.watcher.feed(Frame(picture)) for picture in pictures[:-6])
    rest = chain(pictures[-6:], watched.tray.wait(FRAME_RATE // 4 + 1))
    assert any(watched.watcher.feed(Frame(picture)) for picture in rest)


def test_a_still_tray_is_not_read_and_most_of_its_frames_are_not_decoded(watched):
    frames = [Frame(as_jpeg(picture, 75)) for picture in watched.tray.wait(30)]
    for frame in frames:
        watched.watcher.feed(frame)
    assert watched.reads == 1
    assert (sum("small" in vars(each) for each in frames), sum("whole" in vars(each) for each in frames)) == (10, 0)


def test_damaged_frames_are_passed_over(watched):
    jpegs = [as_jpeg(picture, 75) for picture in watched.tray.throw([(PIPPED, "6")])]
    assert watched.counted(jpeg[: 900 if index % 4 == 0 else None] for index, jpeg in enumerate(jpegs)) == [["6"]]


def test_dice_by_the_wall_are_not_taken_for_a_hand(watched):
    tray = watched.tray
    watched.counted(tray.pick_up(tray.pieces))
    for place, face in zip([(250, 40), (298, 42)], "46", strict=True):
        tray.lay(PIPPED, face).place = place
    assert watched.counted() == [["4", "6"]]


def test_a_still_tray_of_a_deep_colour_never_stirs():
    tray = Tray(3, (40.0, 25.0, 130.0))
    tray.light(WARM, 0.3)
    first, *others = (Frame(as_jpeg(picture, 60)).small for picture in tray.wait(20))
    assert not any(has_stirred(each, first) for each in others)
