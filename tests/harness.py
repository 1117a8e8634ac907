"""Servers on the loopback address and a headless Chromium, for the browser tests and the benchmarks."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import psutil

from pushviz.export.chrome import chrome_path

ROOT = Path(__file__).parents[1]
# The headless shell is Chromium without its toolbars, which take as long to load as the app does.
HEADLESS_SHELL = shutil.which("chromium-headless-shell")
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """pushviz, started from an empty folder. PUSHVIZ_COMMAND picks an installed copy instead of this checkout."""

    def __init__(self, command=None, port=None, base="", environment=None, folder=None):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}/{base.strip('/')}".rstrip("/") + "/"
        pushviz = (
            [os.environ["PUSHVIZ_COMMAND"]] if "PUSHVIZ_COMMAND" in os.environ else [sys.executable, "-m", "pushviz"]
        )
        self.command = [
            str(part).format(port=self.port) for part in command or [*pushviz, "--no-browser", "--port={port}"]
        ]
        self.environment = os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": base} | (environment or {})
        self.folder = folder

    def __enter__(self):
        self.scratch = tempfile.TemporaryDirectory()
        self.log_path = Path(self.scratch.name) / "server.log"
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder or self.scratch.name, env=self.environment, stdout=log, stderr=log
            )
        for _ in range(600):
            with contextlib.suppress(OSError), urllib.request.urlopen(f"{self.url}_stcore/health", timeout=2):
                return self
            if self.process.poll() is not None:
                break
            time.sleep(0.1)
        log = self.log
        self.__exit__()
        raise RuntimeError(f"The server did not start:\n{log}")

    def __exit__(self, *_):
        self.stop()
        self.scratch.cleanup()

    @property
    def log(self):
        return self.log_path.read_text()

    def processes(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def stop(self):
        if self.process.poll() is None:
            for process in self.processes():
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()


def streamlit_run(script):
    flags = [
        "--server.port={port}",
        "--server.address=127.0.0.1",
        "--server.headless=true",
        "--browser.serverAddress=127.0.0.1",
    ]
    return [sys.executable, "-m", "streamlit", "run", script, *flags]


@contextlib.contextmanager
def chromium(path=None):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path or chrome_path(), args=QUIET_CHROMIUM)
        yield browser
        browser.close()
