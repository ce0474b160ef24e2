"""A person at a browser, who knows the keys by their names."""

import re
from math import dist
from urllib.parse import urlsplit

from playwright.sync_api import expect

from scorebook.game.effective import lines

PATIENCE = 30_000  # ms; only a failure ever waits so long
PHONE, SMALL_PHONE, DESKTOP = (390, 720), (360, 640), (1280, 800)

SMALLEST_PHONE = (375, 553)
_SETTLED = "body[data-version]:has(#pad:not([aria-busy]))"
# Chromium logs every refused line and every cut connection.
_EXPECTED = re.compile(r"Failed to load resource.*(status of 4(01|09|22)|net::ERR_(?!BLOCKED))")
# Spots on a key that nothing covers, once there are any. This is far quicker than Playwright's own checks.
_REACHABLE = """async (key, patience) => {
  for (const end = Date.now() + patience; key.isConnected && !key.disabled && Date.now() < end; ) {
    key.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = key.getBoundingClientRect();
    const spots = [0.15, 0.85].flatMap((a) => [0.3, 0.7].map((b) => [x + a * width, y + b * height]));
    if (spots.every((spot) => key.contains(document.elementFromPoint(...spot)))) return spots;
    await new Promise(requestAnimationFrame);
  }
}"""


def entered(book, game):
    """Every line in the book since the start, struck or not."""
    return [line[0].stamp.line for line in lines(book.history(game).raw)[1:]]


class Visitor:
    def __init__(self, browser, address, size):
        self.touches, self.faults, self._last_tap = size != DESKTOP, [], (0, 0)
        self.origin = "{}://{}".format(*urlsplit(address))
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, has_touch=self.touches, is_mobile=self.touches)
        context.set_default_timeout(PATIENCE)
        self.page = page = context.new_page()
        page.on("console", self._logged)
        page.on("request", self._requested)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        page.goto(address)

    def _logged(self, message):
        if message.type in ("error", "warning") and not _EXPECTED.match(message.text):
            self.faults.append(message.text)

    def _requested(self, request):
        if not request.url.startswith((f"{self.origin}/", "data:")):
            self.faults.append(f"A request for {request.url}")

    def go(self, address):
        self.page.goto(self.origin + address)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def key(self, name, within=None):
        """By its label, which its meaning may follow."""
        label = re.compile(rf"^{re.escape(name)}( |$)", re.I)
        return (within or self.page).get_by_role("button", name=label).first

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True).first

    def settled(self):
        self[_SETTLED].wait_for()
        return self

    def sees(self, version):
        expect(self["body"]).to_have_attribute("data-version", str(version))

    def press(self, name):
        """Well away from the last tap, or at this speed the two would be one double tap."""
        within = self[_SETTLED].locator("dialog[open], main:not(:has(dialog[open]))")
        spots = self.key(name, within).evaluate(_REACHABLE, PATIENCE)
        assert spots, f"{name} cannot be pressed"
        self._last_tap = max(spots, key=lambda spot: dist(spot, self._last_tap))
        (self.page.touchscreen.tap if self.touches else self.page.mouse.click)(*self._last_tap)

    def tap(self, names):
        """Commas part the keys. It returns once the last has been answered."""
        for name in names.split(", "):
            self.press(name)
        self.settled()

    def type(self, line):
        self.settled()["#line"].fill(line)
        self.page.keyboard.press("Enter")

    def places(self):
        """Where each key is."""
        return self.settled()["#pad button, #typing button"].evaluate_all(
            "keys => keys.map(key => [key.textContent, key.getBoundingClientRect().toJSON()])"
        )

    def fits_the_width(self):
        return self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
