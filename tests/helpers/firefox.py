"""Firefox, driven through its own Marionette protocol, since Playwright drives only a build of its own."""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec

from tests.helpers.needs import needs
from tests.helpers.servers import free_port

_OFFLINE = {
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
}
_PRESS = """
const name = arguments[0];
const area = document.querySelector("dialog[open]") ?? document;
const label = (key) => (key.getAttribute("aria-label") ?? key.textContent).trim();
const fits = (key) => !key.disabled && (label(key) === name || label(key).startsWith(name + " "));
const keys = [...area.querySelectorAll("button, a, summary")];
return document.querySelector("[aria-busy]") ? null : keys.find(fits);
"""


class Firefox:
    def __init__(self, driver, marionette):
        self.driver, self._marionette = driver, marionette

    def until(self, condition, what):
        errors = self._marionette.errors
        passing = (
            errors.StaleElementException,
            errors.JavascriptException,
            errors.ElementClickInterceptedException,
        )
        return self._marionette.Wait(self.driver, 60, 0.35, ignored_exceptions=passing).until(
            condition, message=what
        )

    def go(self, address):
        self.driver.navigate(address)

    def tap(self, names):
        """Commas part the keys. Each waits a little, or two at one spot would be a double tap."""
        for name in names.split(", "):
            time.sleep(0.32)
            self.until(
                lambda own, name=name: (key := own.execute_script(_PRESS, [name])) and not key.click(), name
            )

    def box(self, selector):
        return self.until(
            lambda own: own.execute_script("return document.querySelector(arguments[0])", [selector]),
            selector,
        )

    def sees(self, text):
        return self.until(lambda own: text in own.execute_script("return document.body.textContent"), text)


@contextmanager
def firefox(profile):
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    path = needs(found, "There is no `firefox` on PATH.")
    needs(find_spec("marionette_driver"), "marionette-driver is not installed: pip install '.[dev]'")
    settings = _OFFLINE | {"marionette.port": (port := free_port())}
    (profile / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(own)});\n' for name, own in settings.items())
    )
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            driver = import_module("marionette_driver.marionette").Marionette("127.0.0.1", port=port)
            driver.raise_for_port(timeout=90)
            driver.start_session()
            driver.set_window_rect(width=500, height=800)
            yield Firefox(driver, import_module("marionette_driver"))
            driver.delete_session()
        finally:
            process.terminate()
