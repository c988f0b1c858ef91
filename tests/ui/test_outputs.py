from hardware.config import Config
from hardware.devices import open_devices
from tests.companion.evening import Evening
from ui.app.outputs import Outputs
from ui.sound import cues


def test_the_end_of_a_countdown_sounds_once_and_does_not_wait_for_the_disk(tmp_path, monkeypatch):
    evening = Evening(tmp_path, on_screen=False).start("finale Ada").wait(239_999)
    heard = []
    with evening.database, open_devices(Config(), evening.inputs.handle) as devices:
        monkeypatch.setattr(
            devices, "play", lambda tune, volume: heard.append((tune, evening.table.journal.games()[0].result))
        )
        evening.table.listen(Outputs(evening.table, evening.inputs, devices).hear)
        evening.wait(1)
        assert heard == [(cues.tune("time_up"), None)]
        evening.play("end")
        assert [tune for tune, _ in heard] == [cues.tune("time_up")] * 2


def test_the_buzzer_stands_by_only_in_a_running_countdowns_last_seconds(tmp_path, monkeypatch):
    evening = Evening(tmp_path, on_screen=False).start("finale Ada").wait(236_000)
    asked = []
    with evening.database, open_devices(Config(), evening.inputs.handle) as devices:
        monkeypatch.setattr(devices, "stand_by", asked.append)
        evening.table.listen(Outputs(evening.table, evening.inputs, devices).hear)
        evening.wait(1000)
        assert asked == []
        evening.wait(1000).wait(1000).wait(500).play("pause")
        assert asked == [2.5, 1.5]
        evening.wait(60_000).play("resume")  # with no tick left to come
        assert asked == [2.5, 1.5, 1.0]
