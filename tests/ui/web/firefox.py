"""Real Firefox, over its own WebDriver BiDi, since Playwright drives only a build of its own."""

import base64
import itertools
import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from websockets.sync.client import connect

from tests.waiting import PATIENCE, until

from .browser import HESITATION, HOST, OVERFLOWING, PHONE, STOP_TIME, UNHURRIED
from .served import LOOPBACK

# No other name resolves, so the browser reaches nothing but the test's own server.
_PREFERENCES = {"network.dns.disabled": True, "network.dns.localDomains": HOST, "network.proxy.type": 0}
_FIND = """(name) => {
    const { app } = window;
    const node = [...document.querySelectorAll("button:enabled")].find(
        (each) => (each.ariaLabel ?? each.querySelector("b")?.textContent) === name);
    if (!node || app.link.unanswered.size) return null;
    node.scrollIntoView({ block: "center" });
    const { left, top, width, height } = node.getBoundingClientRect();
    return [Math.round(left + width / 2), Math.round(top + height / 2)];
}"""


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.faults = socket, itertools.count(), []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        self._ask("script.addPreloadScript", functionDeclaration=f"() => {HESITATION}")
        self.resize(PHONE)

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": (asked := next(self._ids)), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != asked:
            if message["params"].get("level") == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def resize(self, size):
        self._ask("browsingContext.setViewport", context=self._tab, viewport={"width": size[0], "height": size[1]})

    def run(self, function, *given):
        script = f"(async () => JSON.stringify((await ({function})(...{json.dumps(given)})) ?? null))()"
        ran = self._ask("script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True)
        assert ran["type"] == "success", ran
        return json.loads(ran["result"]["value"])

    def join(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url.replace(LOOPBACK, HOST), wait="complete")
        self.run('async () => void (window.app = (await import("/static/app.js")).app)')
        self.run(STOP_TIME)
        return self

    def tap(self, *names, times=1):
        for name in names:
            x, y = until(lambda name=name: self.run(_FIND, name), name)
            self.run(f"() => void (window.hesitated += {UNHURRIED})")
            press = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
            mouse = {
                "type": "pointer",
                "id": "mouse",
                "actions": [{"type": "pointerMove", "x": x, "y": y}, *press * times],
            }
            self._ask("input.performActions", context=self._tab, actions=[mouse])
        return self

    def go_back(self):
        self._ask("browsingContext.traverseHistory", context=self._tab, delta=-1)
        return self

    def shows(self, text, within="#app"):
        until(lambda: text in self.run("(within) => document.querySelector(within)?.textContent ?? ''", within), text)
        return self

    def photograph(self, name):
        assert self.run(OVERFLOWING) == []
        if folder := os.environ.get("TABLESIDE_SCREENSHOTS"):
            shot = self._ask("browsingContext.captureScreenshot", context=self._tab)
            Path(folder, f"{name}.png").write_bytes(base64.b64decode(shot["data"]))


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "This test needs Firefox: sudo apt install firefox-esr"
    lines = (f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    environment = {**os.environ, "HOME": str(profile)}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment) as process:
        try:
            told = profile / "WebDriverBiDiServer.json"
            until(lambda: told.exists() and told.read_text().rstrip().endswith("}"), "Firefox")
            port = json.loads(told.read_text())["ws_port"]
            with connect(f"ws://{LOOPBACK}:{port}/session", proxy=None, max_size=None, close_timeout=0.1) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
