"""What the camera reports, at a live table."""

from itertools import count

import pytest

from companion.inputs import events, taught_dice
from companion.inputs.events import PIPPED, Arrival, DieSeen, Reading
from companion.store import Database, archive, backups
from companion.store.lessons import LessonStore

COLOUR, MOVEMENT = "camera:colour", "camera:movement"
_numbers = count(1)


def seen(die, *faces, arrival=Arrival.THROWN):
    """It is sure if it has one reading."""
    return DieSeen(next(_numbers), arrival, tuple(Reading(die, face) for face in faces), len(faces) == 1, b"crop")


def lying(die):
    return DieSeen(die.number, Arrival.LYING, die.readings, die.is_sure, die.picture)


@pytest.fixture
def tray(evening):
    evening.studied = []
    taught_dice.keep(evening.inputs.dice, taught_dice.named("Colour"), ("red", "blue", "green"))
    taught_dice.keep(evening.inputs.dice, taught_dice.named("Movement"), ("1", "2", "3", "A"))
    evening.inputs.handle(events.CameraOpened("camera", "action", evening.studied.append))
    evening.rest = lambda *dice: evening.inputs.handle(events.TrayRested("camera", "action", dice))
    return evening.start()


def asked(tray):
    question = tray.table.snapshot.enrolment
    return question and [choice.label.render() for choice in question.choices]


def answer(tray, label):
    question = tray.table.snapshot.enrolment
    choice = next(each for each in (*question.choices, question.dismiss) if each.label.render() == label)
    assert tray.table.play(*choice.actions, prompt=question.id)


def rolls(tray):
    return {shot.die.id: dict(shot.counts) for shot in tray.inputs.dice.shots() if shot.counts}


def test_dice_that_land_together_each_go_to_their_role_and_are_undone_as_other_dice_are(tray):
    tray.rest(seen(COLOUR, "red"), seen(MOVEMENT, "2"))
    assert tray.said == "Ada: move the red pawn 2"
    assert rolls(tray) == {COLOUR: {"red": 1}, MOVEMENT: {"2": 1}}
    assert tray.button("undo").table.match.head == 1


def test_a_throw_with_a_die_in_doubt_waits_for_one_touch_which_is_also_a_lesson(tray):
    tray.rest(seen(MOVEMENT, "3"), seen(COLOUR, "blue", "green"))
    assert (asked(tray), tray.table.match.head) == (["blue", "green", "Another face"], 0)
    answer(tray, "green")
    assert (asked(tray), tray.said) == (None, "Ada: move the green pawn 3")
    assert [(lesson.face, lesson.picture) for lesson in tray.studied[-1][COLOUR]] == [("green", b"crop")]


def test_the_doubtful_die_may_be_thrown_again_instead(tray):
    tray.rest(movement := seen(MOVEMENT, "3"), seen(COLOUR, "blue", "green"))
    tray.rest(lying(movement), seen(COLOUR, "red"))
    assert (asked(tray), tray.said) == (None, "Ada: move the red pawn 3")


def test_any_face_can_be_named_or_typed(tray):
    tray.rest(seen(COLOUR, "blue", "green"))
    answer(tray, "Another face")
    assert asked(tray)[:4] == ["red", "blue", "green", "1"]
    assert not tray.table.play("saw purple")
    assert tray.play("saw RED").said == "Ada: move the red pawn"


def test_dice_that_were_set_down_count_only_if_someone_says_so(tray):
    for reply, head in (("Not a throw", 0), ("red", 2)):
        tray.rest(seen(COLOUR, "red", arrival=Arrival.PLACED), seen(MOVEMENT, "1", arrival=Arrival.PLACED))
        answer(tray, reply)
        assert (asked(tray), tray.table.match.head) == (None, head)
    assert tray.inputs.throws.tray.lessons == {}


def test_the_question_lapses_when_play_goes_on(tray):
    tray.rest(seen(COLOUR, "blue", "green"))
    assert asked(tray.play("next")) is None
    assert not tray.table.play("saw blue")
    assert rolls(tray) == {}


def test_a_die_of_no_known_kind_is_remarked_on_and_holds_nothing_up(tray):
    tray.rest(seen(COLOUR, "red"), seen(""))
    assert (tray.table.match.head, asked(tray)) == (1, None)
    assert "does not know that die" in tray.said


def test_pipped_dice_are_added_up_on_a_pad(tray):
    tray.start(game="pad Ada Bo").rest(seen(PIPPED, "3"), seen(PIPPED, "5"))
    assert (tray.said, rolls(tray)) == ("Rolled: 3 + 5 = 8", {PIPPED: {"3": 1, "5": 1}})


def test_the_five_dice_pad_gets_the_whole_tray_and_fairness_only_what_was_thrown(tray):
    kept = [seen(PIPPED, "3"), seen(PIPPED, "3", "2"), seen(PIPPED, "3")]
    tray.start(game="pad:five-dice Ada Bo").rest(*kept, seen(PIPPED, "1"), seen(PIPPED, "6"))
    answer(tray, "3")
    tray.rest(*map(lying, kept), seen(PIPPED, "5"), seen(PIPPED, "5"))
    steps = tray.table.match.steps
    assert [steps[depth].action for depth in (1, 2)] == ["roll tray 1 3 3 3 6", "roll tray 3 3 3 5 5"]
    assert rolls(tray) == {PIPPED: {"1": 1, "3": 3, "5": 2, "6": 1}}


def test_a_face_keeps_its_first_lessons_and_its_newest(tray):
    for number in range(12):
        tray.inputs.throws.tray.learn(Reading(COLOUR, "red"), bytes([number]))
    assert [lesson.picture[0] for lesson in tray.studied[-1][COLOUR]] == [0, 1, 2, 7, 8, 9, 10, 11]


def test_lessons_are_in_both_kinds_of_backup_and_go_with_their_die(tray, tmp_path):
    tray.inputs.throws.tray.learn(Reading(COLOUR, "red"), b"\xff\xd8crop")
    archive.write_archive(tray.folder, None, by_hand := tmp_path / "backup.zip")
    for backup in (by_hand, backups.back_up(tray.folder)):
        archive.restore_archive(backup, elsewhere := tmp_path / f"from {backup.suffix}", None)
        with Database(elsewhere) as database:
            assert [lesson.picture for lesson in LessonStore(database).by_die()[COLOUR]] == [b"\xff\xd8crop"]
    tray.inputs.dice.forget(COLOUR)
    assert LessonStore(tray.database).by_die() == {}
