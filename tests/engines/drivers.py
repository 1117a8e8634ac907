"""Firefox and WebKit under Selenium. Each is given its driver's path, so Selenium fetches nothing."""

import contextlib
import os
import shutil
import socketserver
import subprocess
import threading

from PIL import ImageGrab
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from urllib3.exceptions import ReadTimeoutError

WEBKIT_ATTEMPTS = 4
WEBKIT_TIMEOUT = 60  # seconds for one request to its driver
FIREFOX_PREFERENCES = {
    # Nothing goes round the proxy.
    "network.proxy.allow_bypass": False,
    "network.proxy.allow_hijacking_localhost": True,
    "network.proxy.failover_direct": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
}


class RefusingProxy(socketserver.ThreadingTCPServer):
    """The browsers' only way to any host but 127.0.0.1. It notes each request in `requests`, and passes none on."""

    daemon_threads = True

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            if line := self.rfile.readline().decode().strip():
                self.server.requests.append(line)
                self.wfile.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.port, self.requests = self.server_address[1], []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def capability(self):
        address = f"127.0.0.1:{self.port}"
        return Proxy({"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})


@contextlib.contextmanager
def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.proxy = shutil.which("firefox-esr"), proxy.capability()
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    # Without this variable Firefox ignores the driver's setting that stops it from asking Mozilla for updated lists.
    environment = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"), env=environment)) as driver:
        yield driver


@contextlib.contextmanager
def webkit(proxy):
    """WebKitGTK, which has Safari's engine. It needs a display."""
    with virtual_display() as display, contextlib.ExitStack() as running:
        # Its browser crashes in a few starts out of a hundred, and the driver then never answers.
        for attempts_left in reversed(range(WEBKIT_ATTEMPTS)):
            try:
                driver = running.enter_context(webkit_session(proxy, display))
                break
            except ReadTimeoutError:
                if not attempts_left:
                    raise
        driver.save_screenshot = lambda path: ImageGrab.grab(xdisplay=display).save(path)  # the driver's can hang
        yield driver


@contextlib.contextmanager
def webkit_session(proxy, display):
    """Start the driver and its browser. `webdriver.WebKitGTK` does the same, but sets no time limit on a request."""
    options = webdriver.WebKitGTKOptions()
    options.proxy = proxy.capability()
    environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    service.start()
    try:
        limits = ClientConfig(service.service_url, timeout=WEBKIT_TIMEOUT)
        with webdriver.Remote(service.service_url, options=options, client_config=limits) as driver:
            yield driver
    finally:
        service.stop()


@contextlib.contextmanager
def virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


ENGINES = {"firefox": (firefox, ["firefox-esr", "geckodriver"]), "webkit": (webkit, ["WebKitWebDriver", "Xvfb"])}
