"""Real Chromium at a phone's size, reaching the loopback server by a name, so that the page is not a secure context."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.waiting import PATIENCE

from .served import LOOPBACK

HOST = "table.test"
PHONE, TELEVISION = (390, 750), (1280, 720)
# What sticks out at the side (but for a grid, which scrolls) or out of its button, and words that are cut in two.
OVERFLOWING = """() => {
    const found = [], edge = document.documentElement.clientWidth + 1;
    for (const node of document.querySelectorAll("#app :not(svg *, .grid *)")) {
        const isSpilt = node.matches(".button .words") && node.offsetHeight > node.parentNode.offsetHeight;
        if (isSpilt || node.getBoundingClientRect().right > edge) found.push(node.outerHTML.slice(0, 120));
        for (const text of [...node.childNodes].filter((child) => child.data && !node.closest(".name, .undo")))
            for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
                const range = new Range();
                range.setStart(text, index);
                range.setEnd(text, index + word.length);
                if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) found.push(word);
            }
    }
    return found;
}"""

# A page times its fingers by the date, which nothing else reads. So a test can be unhurried without waiting.
HESITATION = "{ const { now } = Date; window.hesitated = 0; Date.now = () => now() + window.hesitated; }"
STOP_TIME = "() => { const stopped = Date.now(); Date.now = () => stopped + window.hesitated; }"
UNHURRIED = 1500  # milliseconds between two taps

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "The phones' tests need Chromium: sudo apt install chromium"
    # No other name resolves, so the browser reaches nothing but the test's own server.
    arguments = [f"--host-resolver-rules=MAP {HOST} {LOOPBACK}, MAP * ~NOTFOUND", "--no-proxy-server", "--disable-gpu"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=arguments, chromium_sandbox=os.geteuid() != 0
        )
        try:
            yield browser
        finally:
            browser.close()


class Phone:
    def __init__(self, browser, *, size=PHONE, locale="en-GB", scale=1):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=locale,
            has_touch=True,
            is_mobile=size[0] < size[1],
            device_scale_factor=scale,
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(HESITATION)
        self.page = self.context.new_page()
        self.faults, self.requests = [], []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def join(self, url, *taps):
        self.page.goto(url.replace(LOOPBACK, HOST))
        return self.tap(*taps) if taps else self

    def button(self, name):
        """By its spoken name, or by its label without the small print."""
        label = self.page.locator("b").and_(self.page.get_by_text(name, exact=True))
        return self.page.get_by_role("button", name=name, exact=True).or_(self.page.locator("button", has=label)).first

    def tap(self, *names, after=UNHURRIED):
        """Each tap comes `after` so many milliseconds."""
        for name in names:
            (button := self.button(name)).wait_for()
            self.settle().hesitate(after)
            button.tap()
        return self.settle()

    def hesitate(self, ms=UNHURRIED):
        self.page.evaluate("ms => { window.hesitated += ms; }", ms)
        return self

    def spot(self, name):
        (button := self.button(name)).scroll_into_view_if_needed()
        box = button.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, spot, after=UNHURRIED):
        """Whatever is there by then."""
        self.hesitate(after).page.touchscreen.tap(*spot)
        return self.settle()

    def double_tap(self, name, gap=150):
        spot = self.settle().spot(name)
        return self.touch(spot).touch(spot, gap)

    def text(self, selector):
        return self.settle().page.locator(selector).all_inner_texts()

    def shows(self, text, within="#app"):
        expect(self.page.locator(within).first).to_contain_text(text)

    def settle(self):
        """Until the table has answered all that this page has sent, and the page has drawn it."""
        self.page.evaluate(
            """async (patience) => {
                const { app } = await import("/static/app.js");
                const [{ hear }, began] = [app.link, performance.now()];
                do {
                    const sent = performance.now();
                    if (sent - began > patience) throw new Error("the page never settles");
                    await new Promise((done, fail) => {
                        setTimeout(() => fail(new Error("the table does not answer")), patience);
                        app.link.hear = (message) => { hear(message); if (message.sent >= sent) done(); };
                        app.link.ping();
                    });
                } while (app.link.unanswered.size || app.shared.page?.is_busy);
                app.link.hear = hear;
            }""",
            PATIENCE * 1000,
        )
        return self

    def photograph(self, name):
        """With TABLESIDE_SCREENSHOTS=DIR, for a person to look at."""
        self.settle()
        if folder := os.environ.get("TABLESIDE_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))
        assert not (found := self.overflowing()), found

    def overflowing(self):
        return self.page.evaluate(OVERFLOWING)
