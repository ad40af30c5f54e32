"""Drives headless Chromium over a pair of pipes, by the DevTools protocol. It opens no port and resolves no name."""

import base64
import fcntl
import json
import os
import select
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any

# Only a hang takes this long, however busy the machine is.
PATIENCE_SECONDS = 300

# Chromium scrolls and moves the focus only for a key that has its code.
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "PageDown": 34, "ArrowDown": 40}

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


class Browser:
    """One tab. `requests` and `errors` are those of the page that was opened last."""

    def __init__(self) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if not program:
            raise RuntimeError("chromium is not on PATH; install it, or set CHROMIUM")
        self.requests: list[str] = []
        self.errors: list[str] = []
        self._buffer = b""
        self._last_id = 0
        self._session: dict[str, str] = {}
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._start(program)
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.send(f"{domain}.enable")
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        self.emulate()

    def _start(self, program: str) -> None:
        commands, self._to_browser = os.pipe()
        self._from_browser, replies = os.pipe()

        def place_pipes() -> None:
            # Chromium reads descriptor 3 and writes 4, which the pipes' other ends may hold now.
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (commands, replies)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        # As root Chromium starts only without its sandbox.
        flags = FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])
        self._log = Path(self._profile.name, "log")
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [program, *flags, f"--user-data-dir={self._profile.name}", "about:blank"],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env={**os.environ, "HOME": self._profile.name},
                close_fds=False,
                preexec_fn=place_pipes,
                start_new_session=True,
            )
        os.close(commands)
        os.close(replies)

    def close(self) -> None:
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        os.close(self._to_browser)
        os.close(self._from_browser)
        self._profile.cleanup()

    def _receive(self) -> dict[str, Any]:
        while b"\0" not in self._buffer:
            ready = select.select([self._from_browser], [], [], PATIENCE_SECONDS)[0]
            chunk = os.read(self._from_browser, 1 << 20) if ready else b""
            if not chunk:
                raise RuntimeError(f"no answer from Chromium: {self.errors}\n{self._log.read_text(errors='replace')}")
            self._buffer += chunk
        text, self._buffer = self._buffer.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        method, params = message.get("method"), message.get("params", {})
        if method == "Network.requestWillBeSent" and not params["request"]["url"].startswith("data:"):
            self.requests.append(params["request"]["url"])
        elif method in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
            # Chromium's "verbose" entries are about slow handlers, which depends on the load.
            if params.get("entry", {}).get("level") != "verbose":
                self.errors.append(json.dumps(params))
        return message

    def send(self, method: str, **params: object) -> dict[str, Any]:
        self._last_id += 1
        request = {"id": self._last_id, "method": method, "params": params, **self._session}
        with open(self._to_browser, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != self._last_id:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return dict(message["result"])

    def evaluate(self, expression: str) -> Any:
        reply = self.send("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{expression}: {reply['result'].get('description')}; the page logged {self.errors}")
        return reply["result"].get("value")

    def wait_for(self, condition: str) -> None:
        self.evaluate(f"""(async () => {{
            for (const end = Date.now() + {1000 * PATIENCE_SECONDS // 5}; !({condition}); ) {{
                if (Date.now() > end) throw new Error('it never came true');
                await new Promise((go) => setTimeout(go, 5));
            }}
        }})()""")

    def open(self, page: Path, address: str = "") -> None:
        """Returns when the page has loaded, and so after its scripts have run."""
        # A new query each time, or a change of address alone would load nothing.
        query = f"?{self._last_id}"
        self.requests, self.errors = [], []
        self.send("Page.navigate", url=page.resolve().as_uri() + query + address)
        while True:
            try:
                return self.wait_for(f"document.readyState === 'complete' && location.search === '{query}'")
            except RuntimeError as error:
                # The question can reach the document that is being replaced.
                if not any(cause in str(error) for cause in ("context", "navigated")):
                    raise

    def emulate(self, width: int = 1400, height: int = 900, scheme: str = "light") -> None:
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.send("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def press(self, *keys: str) -> None:
        """Each is a character, or a name such as Enter."""
        for key in keys:
            event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            text = key if len(key) == 1 else "\r" if key == "Enter" else ""
            self.send("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.send("Input.dispatchKeyEvent", type="keyUp", **event)

    def paste(self) -> None:
        self.send("Input.dispatchKeyEvent", type="keyDown", commands=["paste"])

    def back(self) -> None:
        """Goes back within the page."""
        self.evaluate("new Promise((done) => { addEventListener('popstate', () => done(), {once: true}); history.back(); })")

    def texts(self, selector: str) -> list[str]:
        """Of the elements that match and are displayed."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return list(self.evaluate(f"{found}.filter((e) => e.checkVisibility()).map((e) => e.textContent)"))

    def click(self, selector: str, text: str = "") -> None:
        """Clicks, with the mouse, the first match that holds the text."""
        x, y = self.evaluate(f"""(() => {{
            const all = [...document.querySelectorAll({json.dumps(selector)})];
            const found = all.find((e) => e.checkVisibility() && e.textContent.includes({json.dumps(text)}));
            found.scrollIntoView({{block: 'center'}});
            const [box] = found.getClientRects();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }})()""")
        for step in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=step, x=x, y=y, button="left", clickCount=1)

    def screenshot(self) -> bytes:
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])
