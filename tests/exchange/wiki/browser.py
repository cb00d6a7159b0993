"""Chromium, driven through its debugging pipe. It is told that it is offline, unless a test serves the pages."""

import base64
import json
import os
import select
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
            --disable-component-update --disable-sync --remote-debugging-pipe"""
PATIENCE = 60


class Browser:
    def __init__(self, profile):
        as_root = ["--no-sandbox"] * (os.geteuid() == 0)
        # It reads on descriptor 3 and writes on 4.
        command = [
            "sh",
            "-c",
            'exec "$@" 3<&0 4>&1 >/dev/null 2>&1',
            "sh",
            CHROMIUM,
            *_FLAGS.split(),
            *as_root,
        ]
        self._process = subprocess.Popen(
            [*command, f"--user-data-dir={profile}"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self._unread, self._sent, self._bridge, self.events = b"", 0, {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self._bridge = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Runtime"):
            self.call(f"{domain}.enable")
        self.set_line(offline=True)

    def set_line(self, offline=False, latency=0, bytes_a_second=-1):
        speeds = {"downloadThroughput": bytes_a_second, "uploadThroughput": -1}
        self.call("Network.emulateNetworkConditions", offline=offline, latency=latency, **speeds)

    def close(self):
        self._process.terminate()
        self._process.communicate(timeout=PATIENCE)

    def call(self, method, **params):
        self._sent += 1
        message = {"id": self._sent, "method": method, "params": params, **self._bridge}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        while True:
            while b"\0" not in self._unread:
                assert select.select([self._process.stdout], [], [], PATIENCE)[0], f"no answer to {method}"
                more = self._process.stdout.read(1 << 20)
                assert more, "Chromium has quit"
                self._unread += more
            text, _, self._unread = self._unread.partition(b"\0")
            if (reply := json.loads(text)).get("id") == self._sent:
                return reply.get("result", {})
            self.events.append(reply)

    def value(self, script):
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        return reply.get("result", {}).get("value")

    def wait(self, script):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.value(script)):
            assert time.monotonic() < deadline, f"never true: {script}"
            time.sleep(0.02)
        return value

    def wait_for_page(self, name):
        self.wait(f"location.pathname.endsWith('/{name}') && document.readyState == 'complete'")

    def open(self, path, width, height=800):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.call("Emulation.setTouchEmulationEnabled", enabled=width < 600)
        self._touches, url = width < 600, path if isinstance(path, str) else path.as_uri()
        self.call("Page.navigate", url="about:blank")
        self.wait("location.href == 'about:blank'")
        self.call("Page.navigate", url=url)
        self.wait_for_page(url.partition("#")[0].rpartition("/")[2])
        self.value("document.fonts.ready.then(() => true)")

    def click(self, selector):
        box = self.value(
            f"""(() => {{ const it = document.querySelector({json.dumps(selector)});
                it.scrollIntoView({{block: 'center'}}); return it.getBoundingClientRect().toJSON() }})()"""
        )
        at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        if self._touches:
            self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[at])
            self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        else:
            self.drag(at)
        self.value("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30)))")

    def drag(self, *spots):
        """Press the mouse at the first spot, and let go at the last."""
        steps = [
            ("mousePressed", spots[0]),
            *(("mouseMoved", at) for at in spots[1:]),
            ("mouseReleased", spots[-1]),
        ]
        for kind, at in steps:
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **at)

    def type(self, words):
        self.value("document.querySelector('input').focus(); document.querySelector('input').select()")
        self.call("Input.insertText", text=words)

    def search(self, words):
        """The titles found."""
        self.type(words)
        self.wait(
            "!document.querySelector('#found').hidden && document.querySelector('#found').ariaBusy == 'false'"
        )
        return self.value("[...document.querySelectorAll('#found b')].map(b => b.textContent)")

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])


@contextmanager
def open_browser(profile):
    """Skips the test if there is no Chromium, and fails it if a page's script raised an error."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    made = Browser(profile)
    yield made
    made.close()
    assert made.seen("Runtime.exceptionThrown") == []
