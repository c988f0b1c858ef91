"""The moments and the finale, on a phone and on a television."""

import pytest

from tests.companion.rules.sitting import full_board
from tests.waiting import until

from .browser import TELEVISION

NEARLY = f"{full_board('Ben', earth=2)}; {full_board('Cy', earth=3)}"
MOVING = (
    "() => document.getAnimations().filter((each) => each.playState === 'running').map((each) => each.animationName)"
)
HEARD = """{
    const { start } = AudioBufferSourceNode.prototype;
    window.played = [];
    AudioBufferSourceNode.prototype.start = function (when, offset) {
        if (offset !== undefined) played.push([this.buffer.duration, offset]);
        start.call(this, when, offset);
    };
}"""


@pytest.mark.parametrize("wish", ["", "calm", "reduced motion"])
def test_the_race_moves_unless_the_table_or_the_phone_wishes_otherwise(table, new_phone, wish):
    table.start("amos Ana Ben Cy", f"{NEARLY}; prefer calm {'on' if wish == 'calm' else 'off'}; finale Ana; resume")
    phone = new_phone()
    phone.page.emulate_media(reduced_motion="reduce" if wish == "reduced motion" else "no-preference")
    phone.join(table.url, "Ben")
    table.play("find Ben stone earth")
    assert phone.text(".wanted b") == ["2"]
    assert ("hover" in phone.page.evaluate(MOVING)) == (not wish)
    assert not (wish and phone.page.evaluate(MOVING))


def test_a_page_that_is_loaded_again_stages_nothing_again(table, new_phone):
    phone = new_phone().join(table.start("amos Ana Ben Cy").url, "Ben")
    table.play("fight Ben; roll action 9; roll action 2")
    assert phone.text(".moment .rolled") == ["9", "2"]
    table.skip(8)
    phone.page.reload()
    phone.button("Next").wait_for()
    assert (phone.text(".moment"), phone.page.evaluate(MOVING)) == ([], [])


def test_a_helpers_phone_has_no_button_that_wins_among_the_finds(table, new_phone):
    phone = new_phone().join(table.start("amos Ana Ben Cy", f"{NEARLY}; finale Ana; resume").url, "Ana")
    assert "Claim" not in "".join(phone.text("main"))
    phone.tap("Cy: Earth stone", "Cy", "Claim the Ether")
    assert table["Cy.ether"]


def test_a_television_plays_the_music_from_where_the_clock_stands(table, new_phone):
    table.start("amos Ana Ben Cy", f"{NEARLY}; finale Ana; resume; set clock 115")
    television = new_phone(size=TELEVISION)
    television.page.add_init_script(HEARD)
    television.join(table.url, "Just watch", "Sound: off")
    until(lambda: television.page.evaluate("played"))
    [(seconds, offset), *_] = television.page.evaluate("played")
    table.skip(0)
    assert seconds == pytest.approx(15, abs=0.01)
    assert 0 <= (120 - table["seconds_left"] - offset + 0.2) % 15 < 3
    size = "node => parseFloat(getComputedStyle(node).fontSize)"
    assert television.page.locator(".countdown b").evaluate(size) > 140
    assert television.page.locator(".wanted b").evaluate(size) > 60
