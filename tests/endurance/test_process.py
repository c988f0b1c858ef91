"""Small runs against the real command. Each check is also shown to catch the fault that it looks for."""

import random

import pytest

from companion.store.schema import FILE_NAME
from tests.endurance.runs import Broken, clock, cuts, syncs
from tests.endurance.runs.kills import MOMENTS, Killer
from tests.endurance.runs.process import companion_after
from tests.endurance.runs.scripts import GAMES, make_script

NEVER_SAVES = companion_after("""
from companion.store.journal import OpenGame
save = OpenGame.save
OpenGame.save = lambda game, control="", before=(), **_: before and save(game, before=before)
""")
NEVER_SYNCS = companion_after("""
from companion.store import database
keep = database.keep_checksums
database.keep_checksums = lambda connection: (keep(connection), connection.execute("PRAGMA synchronous = 1"))
""")
COUNTS_BY_THE_WALL_CLOCK = "time.monotonic_ns = time.time_ns"


def script(game, lines):
    return make_script(random.Random(1), game, lines)


def test_kills_lose_nothing_that_was_shown(tmp_path):
    killer = Killer(random.Random(1), tmp_path / "data", script(GAMES[0], 200))
    for moment in (*MOMENTS, "playing"):
        killer.kill(moment)
    killer.resume()
    assert killer.tally["playing"] == 2
    assert killer.stored >= killer.tally["shown"] > 0


def test_the_kills_catch_a_lost_action(tmp_path):
    with pytest.raises(Broken, match="were shown, and 0 are stored"):
        Killer(random.Random(1), tmp_path / "data", script(GAMES[4], 30), NEVER_SAVES).kill("closing")


def test_each_commit_is_synced_before_it_is_shown(tmp_path):
    assert syncs.run(tmp_path, script(GAMES[1], 30)) == 31


def test_strace_catches_a_commit_that_is_not_synced(tmp_path):
    with pytest.raises(Broken, match="before its commit was synced"):
        syncs.run(tmp_path, script(GAMES[1], 2), NEVER_SYNCS)


def test_a_sync_that_is_still_under_way_does_not_count(tmp_path):
    log = f"4<{tmp_path}/{FILE_NAME}-wal>"
    written = [f'7 pwrite64({log}, "", 9, 0) = 9', f"7 fsync(5<{tmp_path}>) = 0", f"7 fdatasync({log} <unfinished ...>"]
    synced, printed = "7 <... fdatasync resumed>) = 0", '8 write(1<pipe:[3]>, "{}", 2) = 2'
    assert syncs.synced_states([*written, synced, printed], tmp_path) == 1
    for ending in ([printed, synced], [synced, written[0], printed], [synced, printed, printed]):
        with pytest.raises(Broken):
            syncs.synced_states(written + ending, tmp_path)


def test_the_commands_log_opens_wherever_it_is_cut(tmp_path):
    places, _ = cuts.run(tmp_path, actions=1, seed=1, stride=5000)
    assert places > 20


@pytest.mark.parametrize("jump", [clock.HOUR, -clock.HOUR])
def test_a_wall_clock_that_jumps_changes_no_countdown(tmp_path, jump):
    clock.check_time_left(tmp_path, jump)


def test_the_jump_catches_a_countdown_on_the_wall_clock(tmp_path):
    with pytest.raises(Broken, match="The countdown moved"):
        clock.check_time_left(tmp_path, -clock.HOUR, COUNTS_BY_THE_WALL_CLOCK)
