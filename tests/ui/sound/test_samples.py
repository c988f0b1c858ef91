"""The rendered sound, measured: its pitch, levels, clicks and gaps."""

import cmath
import io
import itertools
import math
import wave
from array import array

import pytest

from companion.table.snapshot import Sound
from ui.sound import cues, music
from ui.sound.instruments import FLUTE, HARP, HORN
from ui.sound.mixer import LATENCY, SPEECH, Mixer
from ui.sound.samples import LOUDEST, RATE, gain, mix
from ui.sound.score import Part, Score

BLOCK = 330  # samples, as the library asks for them
ELEMENTS = ("fire", "water", "air", "earth")


def decibels(samples):
    return 10 * math.log10(1e-12 + sum(sample * sample for sample in samples) / len(samples) / LOUDEST**2)


def strength(samples, hertz):
    return abs(sum(sample * cmath.exp(1j * math.tau * hertz * n / RATE) for n, sample in enumerate(samples)))


def steepest(samples):
    return max(abs(one - other) for one, other in itertools.pairwise(samples))


@pytest.mark.parametrize("instrument", [HARP, FLUTE, HORN])
def test_a_note_has_its_pitch(instrument):
    samples = Score(0.3, (Part(instrument, "A4"),)).render()
    assert max((415, 440, 466, 880), key=lambda hertz: strength(samples, hertz)) == 440


@pytest.mark.parametrize("name", cues.SCORES)
def test_a_cue_is_level_with_the_others_and_neither_clips_nor_clicks(name):
    samples = cues.samples(name)
    assert max(map(abs, samples)) <= 0.71 * LOUDEST
    assert -23 < decibels(samples) < -14
    assert samples[0] == samples[-1] == 0
    assert abs(sum(samples)) / len(samples) < 0.01 * LOUDEST
    assert all(hertz == 0 or 250 <= hertz <= 4000 for hertz, _ in cues.tune(name))


def test_every_sound_and_element_has_a_motif_of_its_own():
    assert {sound.name.lower() for sound in Sound} <= set(cues.SCORES)
    names = [name for name in cues.SCORES if not name.startswith("keep")]  # a stone sounds the same, set or loose
    assert len({cues.tune(name) for name in names}) == len(names)
    rhythms = {tuple(seconds for _, seconds in cues.tune(f"fill {element}")) for element in ELEMENTS}
    assert len(rhythms) == len(ELEMENTS)  # which is all that an active buzzer plays


def test_a_sound_is_a_wav_file_for_a_television():
    with wave.open(io.BytesIO(cues.wav("fill fire"))) as file:
        assert (file.getframerate(), file.readframes(10**6)) == (RATE, cues.samples("fill fire").tobytes())
    with pytest.raises(KeyError):
        cues.wav("nonsense")


def test_half_the_volume_is_a_quarter_of_the_amplitude():
    peaks = [max(cues.samples("alert", volume)) for volume in (100, 50, 0)]
    assert peaks == pytest.approx([peaks[0], peaks[0] / 4, 0], abs=1)


def test_sounds_add_up_and_are_turned_down_rather_than_clipped():
    assert list(mix([array("h", [1, 2, 3]), array("h", [10])])) == [11, 2, 3]
    assert list(mix([array("h", [-32768, 16384, 0])] * 2)) == [-32767, 16383, 0]


class Listener:
    """Takes blocks from a mixer as an output would, on a clock that the blocks move."""

    def __init__(self):
        for name in music.PASSAGES:
            cues.samples(name)
        self.now = 0.0
        self.mixer = Mixer(lambda: self.now)
        self.mixer._rouse = lambda: [clip.start(object()) for clip in self.mixer._waiting()]

    def hear(self, seconds):
        heard = array("h")
        for _ in range(round(seconds * RATE / BLOCK)):
            block = self.mixer._take(BLOCK)
            heard += block + array("h", [0]) * (BLOCK - len(block))
            self.now += BLOCK / RATE
        return heard


@pytest.fixture
def listener():
    return Listener()


def test_the_music_tightens_each_minute_with_no_gap_and_no_click(listener):
    listener.mixer.band.follow(240_000, 1)
    whole = listener.hear(240)
    parts = [whole[start * RATE : end * RATE] for start, end in itertools.pairwise((0, 60, 120, 180, 230, 240))]
    levels, beats = [decibels(part[::7]) for part in parts], [each.score.beat for each in music.PASSAGES.values()]
    assert all(1 < later - earlier < 3 for earlier, later in itertools.pairwise(levels))
    assert beats[:4] == sorted(beats[:4], reverse=True)
    tenth = RATE // 10
    assert min(decibels(whole[start : start + tenth : 5]) for start in range(tenth, len(whole) - tenth, tenth)) > -36
    for seam in (20, 60, 120, 180, 230):
        around = whole[(seam - 2) * RATE : (seam + 2) * RATE]
        assert steepest(around[2 * RATE - BLOCK : 2 * RATE + 2 * BLOCK]) <= 1.5 * steepest(
            around[2 * RATE + 3 * BLOCK :]
        )
    assert not any(listener.hear(1)[RATE // 4 :])


def test_each_passage_is_whole_bars():
    for (start, _), (end, passage) in itertools.pairwise(
        [(240_000, None), *((each.until, each) for each in music.PASSAGES.values())]
    ):
        bars = (start - end) / 1000 / passage.score.beat / 4
        assert bars == pytest.approx(round(bars))
        lengths = [sum(beats for _, beats in part.read()) for part in passage.score.parts]
        assert lengths == pytest.approx([lengths[0]] * len(lengths))


def test_the_music_follows_a_pause_and_a_correction(listener):
    band = listener.mixer.band

    def plays_from(left):
        name = music.passage_at(left)
        return listener.hear(1)[-BLOCK:] == cues.samples(name)[music.place_in(name, left) :][66 * BLOCK : 67 * BLOCK]

    band.follow(200_000, 1)
    assert plays_from(200_000)
    band.stop()
    assert not any(listener.hear(3)[RATE // 4 :])
    band.follow(199_000, 1)
    assert plays_from(199_000)
    band.follow(45_000, 1)
    assert plays_from(45_000)


def test_the_music_drops_under_speech_and_has_its_own_volume():
    levels = []
    for volume, speech in ((100, False), (100, True), (50, False)):
        listener = Listener()
        listener.mixer.band.follow(100_000, gain(volume))
        if speech:
            listener.mixer.play(SPEECH, array("h", [0]) * 2 * RATE)
        levels.append(decibels(listener.hear(1.5)[RATE // 2 :]))
    assert [level - levels[0] for level in levels[1:]] == pytest.approx([-14, -12], abs=0.2)


@pytest.mark.parametrize("name", ["tick", "last", "honour", "complete fire"])
def test_a_cue_over_the_loudest_music_does_not_clip(listener, name):
    listener.mixer.band.follow(9000, 1)
    listener.hear(0.5)
    listener.mixer.play(name, cues.samples(name))
    assert max(map(abs, listener.hear(2))) < LOUDEST


def test_a_sound_that_is_booked_starts_on_its_sample(listener):
    listener.mixer.play("end", array("h", [7, 7]), after=0.5)
    assert listener.hear(1).index(7) == round((0.5 - LATENCY) * RATE)
