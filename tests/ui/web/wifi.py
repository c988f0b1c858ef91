"""A phone on Wi-Fi whose delays the test chooses. The page is the real one, and no time really passes."""

from tests.waiting import PATIENCE

from .browser import STOP_TIME, Phone

# While `isSlow`, touches wait in `up`, and what the table sends waits in `down`.
HOLDING = """{
    const wifi = (window.wifi = { isSlow: false, up: [], down: [], waiting: new Map() });
    const { send } = WebSocket.prototype;
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    WebSocket.prototype.send = function (text) {
        if (wifi.holdsTouches && /"type":"(play|walk)"/.test(text)) wifi.up.push(text);
        else send.call(this, text);
    };
    Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(hear) {
            if (hear) Object.assign(wifi, { socket: this, hear });
            set.call(this, hear && ((event) => {
                const marker = event.data.match(/^{"type":"pong","sent":(-[0-9]+)/)?.[1];
                if (marker) wifi.waiting.get(marker)();
                else if (wifi.isSlow && !event.data.startsWith('{"type":"pong"')) wifi.down.push(event);
                else hear(event);
            }));
        },
    });
    /** Until the table has dealt with all that it was sent, and all of its answers have got this far. */
    wifi.quiet = (patience) => new Promise((done, fail) => {
        const sent = -(wifi.waiting.size + 1), timer = setTimeout(() => fail(new Error("no answer")), patience);
        wifi.waiting.set(`${sent}`, () => done(clearTimeout(timer)));
        send.call(wifi.socket, JSON.stringify({ type: "ping", sent }));
    });
    /** What was held is heard before anything newer, as on a real socket. */
    wifi.hold = (holdsTouches, isSlow) => {
        Object.assign(wifi, { holdsTouches, isSlow });
        if (!isSlow) wifi.down.splice(0).forEach(wifi.hear);
    };
    wifi.deliverUp = (patience) => (send.call(wifi.socket, wifi.up.shift()), wifi.quiet(patience));
    wifi.deliverDown = async (patience) => {
        await wifi.quiet(patience);
        const heard = wifi.down.splice(0);
        heard.forEach(wifi.hear);
        return heard.map(({ data }) => data).filter((data) => data.startsWith('{"type":"played"')).map(JSON.parse);
    };
}"""


class SlowPhone(Phone):
    def __init__(self, browser, **options):
        super().__init__(browser, **options)
        self.context.add_init_script(HOLDING)

    def stop_time(self):
        """For its fingers: from now on, only `hesitate` moves it."""
        self.page.evaluate(STOP_TIME)

    def hold(self, *, up=True, down=True):
        self.page.evaluate("([up, down]) => wifi.hold(up, down)", [up, down])
        return self

    @property
    def on_the_way(self):
        """The touches that have left the page, and not yet reached the table."""
        return self.page.evaluate("wifi.up.map(JSON.parse)")

    def deliver_up(self):
        """The oldest of those."""
        self.page.evaluate("patience => wifi.deliverUp(patience)", PATIENCE * 1000)

    def deliver_down(self):
        """All that the table has sent. It returns the answers to touches."""
        return self.page.evaluate("patience => wifi.deliverDown(patience)", PATIENCE * 1000)

    def catch_up(self):
        for _ in self.on_the_way:
            self.deliver_up()
        answers = self.deliver_down()
        self.hold(up=False, down=False)
        return answers

    def tap_blindly(self, spot, after=0):
        """With no wait for an answer."""
        if after:
            self.hesitate(after)
        self.page.touchscreen.tap(*spot)
        return self

    @property
    def word(self):
        """What the page is telling its owner."""
        return "".join(self.page.locator(".word").all_inner_texts())
