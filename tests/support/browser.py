"""Runs a script in a page of Chromium, for the tests and the benchmark."""

import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

PAGE = """<!doctype html><body><script type="module">
import("./%s").then(module => module.default()).then(value => ({value}), error => ({error: `${error}`}))
  .then(outcome => fetch("/", {method: "POST", body: JSON.stringify(outcome)}));
</script>"""


def chromium(profile: str | Path, *arguments: str) -> list[str]:
    """Its sandbox refuses to start as root, as which a container runs."""
    return ["chromium", "--headless", "--disable-background-networking", f"--user-data-dir={profile}",
            *(["--no-sandbox"] if os.geteuid() == 0 else []), *arguments]


def result_of(script: Path) -> Any:
    """What the module's default function returns, with its folder served as it is."""
    posted: queue.Queue[dict[str, Any]] = queue.Queue()

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            posted.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

        def log_message(self, *_: object) -> None:
            pass

    script.with_name("index.html").write_text(PAGE % script.name)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=script.parent)) as server, \
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with subprocess.Popen(chromium(profile, f"http://127.0.0.1:{server.server_port}/"),
                              stderr=subprocess.DEVNULL, start_new_session=True) as browser:
            try:
                outcome = posted.get(timeout=120)
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
                server.shutdown()
    if "error" in outcome:
        raise RuntimeError(outcome["error"])
    return outcome["value"]
