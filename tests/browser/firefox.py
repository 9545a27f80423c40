"""Just enough of Marionette, Firefox's own remote protocol, for a smoke test."""

import contextlib
import itertools
import json
import os
import shutil
import socket
import subprocess
import time

from tools.driver import PATIENCE_MS
from tools.stand_in.server import HOSTS

FIREFOX = os.environ.get("KIBITZ_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "media.gmp-manager.updateEnabled": False,
    "extensions.systemAddon.update.enabled": False,
    "network.captive-portal-service.enabled": False,
}


class Firefox:
    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._ids = itertools.count()
        self._read()
        self.send("WebDriver:NewSession", timeouts={"implicit": PATIENCE_MS}, acceptInsecureCerts=True)
        # Automation loosens the rules for local files. People have them strict.
        self.send("Marionette:SetContext", value="chrome")
        self.run("Services.prefs.setBoolPref('security.fileuri.strict_origin_policy', true)")
        self.send("Marionette:SetContext", value="content")

    def _read(self):
        length = b"".join(
            itertools.takewhile(lambda byte: byte.isdigit(), iter(lambda: self._stream.read(1), b""))
        )
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, next(self._ids), command, parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert not error, error
        return result.get("value") if result else None

    def run(self, script):
        return self.send("WebDriver:ExecuteScript", script=script, args=[])

    def find(self, selector):
        """Waits for the element. A selector that begins with a slash is XPath."""
        using = "xpath" if selector.startswith("/") else "css selector"
        return next(iter(self.send("WebDriver:FindElement", using=using, value=selector).values()))

    def click(self, selector):
        self.send("WebDriver:ElementClick", id=self.find(selector))

    def text(self, selector):
        return self.send("WebDriver:GetElementText", id=self.find(selector))


@contextlib.contextmanager
def firefox(profile, sites=None):
    """With `sites`, their hosts lead to that server. No other name is looked up."""
    to_sites = sites and {
        "network.dns.localDomains": ",".join(HOSTS),
        "network.socket.forcePort": f"443={sites.port}",
    }
    preferences = PREFERENCES | (to_sites or {})
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    flags = [
        "--headless",
        "--marionette",
        "--remote-allow-system-access",
        "--no-remote",
        "--profile",
        profile,
    ]
    process = subprocess.Popen([FIREFOX, *flags], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        port, deadline = profile / "MarionetteActivePort", time.monotonic() + 2 * PATIENCE_MS / 1000
        while not (port.exists() and port.read_text()):
            assert time.monotonic() < deadline and process.poll() is None, "Firefox did not start"
            time.sleep(0.1)
        with socket.create_connection(("127.0.0.1", int(port.read_text()))) as connection:
            yield Firefox(connection)
    finally:
        process.terminate()
        process.wait()
