"""Volume, mute, speech, and the output that they go to."""

from companion.menus import Outcome, Page, Slow, Visit, Who, command, link, page, path, run
from companion.rules.text.message import Message, msg, plain
from companion.table.snapshot import Notice, Snapshot, Sound

_STEP = 20
_LOOK_AGAIN = 1000  # milliseconds, for a speaker that is plugged in while the list is up
_OUTPUT = "sound_output"  # the setting that holds an output's name; empty leaves the choice to the box


def loudness(snapshot: Snapshot) -> Message:
    return msg("{n}%", n=snapshot.volume) if snapshot.volume else msg("Muted")


def _next_music(volume: int) -> int:
    """Each touch turns it down a step, and from off it goes back to full."""
    return volume - _STEP if volume > 2 * _STEP else 0 if volume else 100


def _chosen(visit: Visit) -> str:
    return visit.table.snapshot.settings.get(_OUTPUT, "")


def _in_use(visit: Visit) -> Message:
    outputs = visit.equipment.speaker.outputs()
    return outputs.get(_chosen(visit)) or next(iter(outputs.values()))


@page(Who.HOST)
def sound(visit: Visit) -> Page:
    snapshot = visit.table.snapshot
    volume, speaks = snapshot.volume, snapshot.settings.get("speech") == "on"
    stored = snapshot.settings.get("volume", "")
    music = msg("{n}%", n=snapshot.music_volume) if snapshot.music_volume else msg("Music is off")
    choices = (
        run(msg("Quieter"), path("sound.set_volume", volume - _STEP) if volume > _STEP else "", "minus"),
        run(msg("Louder"), path("sound.set_volume", volume + _STEP) if 0 < volume < 100 else "", "plus"),
        run(msg("Mute"), "prefer sound off", "sound")
        if volume
        else run(msg("Sound on"), path("sound.set_volume", stored if stored.isdecimal() else 100), "sound"),
        run(msg("Speech"), "prefer speech off", "check", msg("Speech is on"), selected=True)
        if speaks
        else run(msg("Speech"), "prefer speech on", "people", msg("Speech is off")),
        run(msg("Music"), f"prefer music {_next_music(snapshot.music_volume)}", "music", music),
        link(msg("Output"), "sound.output", "sound", _in_use(visit)),
        run(msg("Test sound"), "sound.test" if volume else "", "play"),
    )
    problem = visit.equipment.speech_problem if speaks else None
    return Page(visit.path, msg("Sound"), problem or loudness(snapshot), choices=choices)


@command(Who.HOST)
def set_volume(visit: Visit, volume: str) -> None:
    """It also unmutes, and beeps at the new volume."""
    visit.table.set_preference("volume", str(max(_STEP, min(100, int(volume)))))
    visit.table.set_preference("sound", "on")
    visit.table.publish(Notice(sound=Sound.SCAN))


@page(Who.HOST)
def output(visit: Visit) -> Page:
    chosen, outputs = _chosen(visit), visit.equipment.speaker.outputs()
    choices = [
        run(msg("Automatic"), "sound.choose", detail=next(iter(outputs.values())), selected=not chosen),
        *(run(label, path("sound.choose", name), selected=name == chosen) for name, label in outputs.items()),
    ]
    if chosen and chosen not in outputs:
        choices.append(run(plain(chosen), "", detail=msg("Not plugged in"), selected=True))
    detail = msg("Each plays a test sound") if visit.table.snapshot.volume else msg("Muted")
    return Page(visit.path, msg("Sound output"), detail, choices=tuple(choices), refresh=_LOOK_AGAIN)


@command(Who.HOST)
def choose(visit: Visit, name: str = "") -> Slow | None:
    """With no name, the box chooses."""
    visit.table.set_preference(_OUTPUT, name)
    return test(visit) if visit.table.snapshot.volume else None


@command(Who.HOST)
def test(visit: Visit) -> Slow:
    speaker, chosen = visit.equipment.speaker, _chosen(visit)

    def play(_: object) -> Outcome:
        if (name := speaker.test()) is None:
            return Outcome(msg("No output works. Plug in a speaker, or close what is using it."), is_bad=True)
        label = speaker.outputs().get(name, plain(name))
        if chosen in ("", name):
            return Outcome(msg("Playing on: {output}", output=label))
        return Outcome(msg("Your choice is missing or busy. Playing on: {output}", output=label), is_bad=True)

    return Slow(msg("Test sound"), play)
