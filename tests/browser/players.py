"""People at a browser. All know a control by its name, and each works it in their own way."""

import re
from contextlib import contextmanager

PHONE = {"width": 375, "height": 667}
LAPTOP = {"width": 1280, "height": 800}
PHONE_WITH_BARS = {"width": 375, "height": 553}
NARROW_PHONE = {"width": 320, "height": 568}

MOST_TABS = 60

_MIDDLE = """name => {
  const button = [...document.querySelectorAll("button:enabled")]
    .find(it => it.textContent === name && it.checkVisibility());
  if (!button) throw Error(`There is no ${name} to press on “${document.title}”`);
  button.scrollIntoView({block: "nearest"});
  const {x, y, width, height} = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


def tidy(text):
    return " ".join(text.split())


class Player:
    """Someone with a mouse.

    `complaints` gathers script errors, requests to other sites, and the console's errors and
    warnings, which is where Chromium reports a breach of the Content-Security-Policy.
    """

    javascript = True

    def __init__(self, page, site):
        self.page, self.site = page, site
        self.complaints, self.requests = [], []
        self.after_each_move = lambda: None
        self._refused = set()
        self._ears = {"console": self._logged, "pageerror": self._threw, "request": self._requested}
        for event, ear in self._ears.items():
            page.on(event, ear)

    def leave(self):
        for event, ear in self._ears.items():
            self.page.remove_listener(event, ear)

    def go(self, path, status=200):
        with self.loading(status):
            self.page.goto(self.site.url + path)

    @contextmanager
    def loading(self, status=200):
        """Wait for the page that the block leads to."""
        self._refused.add(status)
        with self.page.expect_navigation() as navigation:
            yield
        assert navigation.value.status == status

    def control(self, role, name):
        return self.page.get_by_role(role, name=re.compile(rf"^{re.escape(name)}\b"))

    def press(self, *names, status=200):
        """Press each of these buttons, which lead to a new page."""
        for name in names:
            with self.loading(status):
                self._push(name)
            self.after_each_move()

    def open(self, name):
        """Press a button that opens a menu or a dialog."""
        self._push(name)

    def choose(self, name):
        self.control("radio", name).check()

    def write(self, name, text):
        self.control("textbox", name).fill(text)

    def switch_on(self, *aids):
        """Save these blackjack aids, which leads to the table."""
        self.go("/blackjack/rules")
        for aid in aids:
            self.page.check(f"#{aid}")
        self.press("Save and go to the table")

    def unfold(self):
        self.page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")

    @property
    def status(self):
        return tidy(self.page.get_by_role("status").text_content())

    def cards(self, selector):
        """Give the names of the cards in a part of the page."""
        found = self.page.locator(selector).get_by_role("img")
        return found.evaluate_all("cards => cards.map(card => card.ariaLabel)")

    def value(self, name):
        return self.page.get_attribute(f"data#{name}", "value")

    def middle_of(self, name):
        """Bring a button into view, and give the point to click."""
        return self.page.evaluate(_MIDDLE, name)

    def _push(self, name):
        # Half the time of a locator's click, and most of these tests' time goes on clicks.
        self.page.mouse.click(*self.middle_of(name))

    def _threw(self, error):
        self.complaints.append(str(error))

    def _logged(self, message):
        # Chromium logs the status of a page that was refused, which `loading` has checked.
        failed = re.match(r"Failed to load resource: .* status of (\d+)", message.text)
        pages = [request.url for request in self.requests if request.is_navigation_request()]
        expected = failed and int(failed[1]) in self._refused and message.location["url"] in pages
        if message.type in ("error", "warning") and not expected:
            self.complaints.append(message.text)

    def _requested(self, request):
        self.requests.append(request)
        if not request.url.startswith(f"{self.site.url}/"):
            self.complaints.append(f"A request went to {request.url}")


class WithoutJavaScript(Player):
    javascript = False


class KeyboardOnly(Player):
    """Someone with Tab, the arrows, Space and Enter, who must always see where the focus is."""

    def choose(self, name):
        radio = self.control("radio", name)
        group = self.page.locator(f"[name={radio.get_attribute('name')}]")
        self._reach(group, "Tab")
        self._reach(radio, "ArrowDown")
        self.page.keyboard.press("Space")

    def write(self, name, text):
        self._reach(self.control("textbox", name), "Tab")
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.type(text)

    def wait_for_focus(self):
        self.page.wait_for_selector(":focus", state="attached")

    def _push(self, name):
        self._reach(self.page.get_by_role("button", name=name, exact=True), "Tab")
        self.page.keyboard.press("Enter")

    def _reach(self, wanted, key):
        self.wait_for_focus()
        for _ in range(MOST_TABS):
            reached, ringed, passed = wanted.evaluate_all(_FOCUS)
            if reached:
                assert ringed, f"The focus on {wanted} cannot be seen"
                return
            self.page.keyboard.press("Shift+Tab" if key == "Tab" and passed else key)
        raise AssertionError(f"{key} never reaches {wanted}")


_FOCUS = """wanted => {
  const focus = document.activeElement;
  const ringed = (it) => it && getComputedStyle(it).outlineStyle !== "none";
  return [
    wanted.includes(focus),
    ringed(focus) || ringed(focus.closest("label")),
    focus.compareDocumentPosition(wanted[0]) & Node.DOCUMENT_POSITION_PRECEDING,
  ];
}"""


class Listener(KeyboardOnly):
    """Someone with a screen reader, who knows only what Chromium's accessibility tree holds."""

    def __init__(self, page, site):
        super().__init__(page, site)
        self._devtools = page.context.new_cdp_session(page)

    @property
    def status(self):
        """What is read out with the control that has the focus when the page loads."""
        self.wait_for_focus()
        (node,) = [
            node
            for node in self._tree()
            if node["role"]["value"] != "RootWebArea"
            and any(it["name"] == "focused" and it["value"]["value"] for it in node["properties"])
        ]
        return tidy(node["description"]["value"])

    def _tree(self):
        nodes = self._devtools.send("Accessibility.getFullAXTree")["nodes"]
        return [node for node in nodes if not node["ignored"]]
