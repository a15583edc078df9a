"""Drives a report in Chromium with a real mouse, wheel, fingers and keys."""

import importlib.util
import os
import shutil

from harness import Case, needs

DESK, PHONE = (1300, 800), (390, 700)
MARKS = """return [...document.querySelectorAll('.mark')].filter(mark => mark.offsetParent).map(mark => {
  const {left, top, right, bottom} = mark.getBoundingClientRect();
  return {text: mark.textContent, left, top, right, bottom, x: (left + right) / 2, y: (top + bottom) / 2};
})"""
IS_UNCOVERED = """const {left, top, right, bottom} = arguments[0].getBoundingClientRect();
const [x, y] = [(left + right) / 2, (top + bottom) / 2];
return [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]]
  .every(point => arguments[0].contains(document.elementFromPoint(...point)))"""


def start_chromium():
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    options = webdriver.ChromeOptions()
    # The sandbox refuses to start as root, as which a container runs.
    for argument in ("--headless", "--disable-smooth-scrolling", *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


@needs(shutil.which("chromedriver") and importlib.util.find_spec("selenium"), "chromium-driver, python3-selenium")
class PageCase(Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_chromium()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, fragment="", window=DESK):
        self.browser.get("about:blank")
        self.send("Emulation.setDeviceMetricsOverride", width=window[0], height=window[1],
                  deviceScaleFactor=1, mobile=window == PHONE)
        self.send("Emulation.setTouchEmulationEnabled", enabled=window == PHONE)
        self.browser.get((self.folder / "r.html").as_uri() + fragment)
        self.settle()
        self.assertEqual(self.ask("""[document.scripts.length, performance.getEntriesByType('resource').length,
            [...document.images].filter(image => image.complete && !image.naturalWidth).length]"""), [1, 0, 0])

    def send(self, command, **parameters):
        self.browser.execute_cdp_cmd(command, parameters)

    def settle(self):
        self.browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def ask(self, expression, *arguments):
        return self.browser.execute_script(f"return {expression}", *arguments)

    def find(self, query):
        return self.browser.find_element("css selector", query)

    def texts(self, query):
        return self.ask("""[...document.querySelectorAll(arguments[0])]
            .filter(node => node.checkVisibility()).map(node => node.textContent)""", query)

    def marks(self):
        return self.browser.execute_script(MARKS)

    def rect(self, query):
        return self.ask("arguments[0].getBoundingClientRect().toJSON()", self.find(query))

    def middle(self, query):
        rect = self.rect(query)
        return rect["x"] + rect["width"] / 2, rect["y"] + rect["height"] / 2

    def assert_uncovered(self, query):
        self.assertTrue(self.browser.execute_script(IS_UNCOVERED, self.find(query)), query)

    def click(self, query):
        self.ask("arguments[0].scrollIntoView({block: 'nearest'})", self.find(query))
        self.find(query).click()
        self.settle()

    def choose(self, control, value):
        from selenium.webdriver.support.select import Select
        option, = (each for each in Select(self.find(control)).options if each.get_attribute("value") == value)
        option.click()
        self.settle()

    def drag(self, *points):
        """With one point, it is a click."""
        steps = [("mousePressed", points[0]), *(("mouseMoved", point) for point in points[1:]),
                 ("mouseReleased", points[-1])]
        for kind, (x, y) in steps:
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.settle()

    def wheel(self, point, delta):
        self.send("Input.dispatchMouseEvent", type="mouseWheel", x=point[0], y=point[1], deltaX=0, deltaY=delta)
        self.settle()

    def touch(self, *moments):
        """Each moment holds the place of every finger."""
        for index, fingers in enumerate(moments):
            self.send("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart",
                      touchPoints=[{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(fingers)])
            self.settle()
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def press(self, *keys):
        """A key is a character, or a name such as TAB."""
        from selenium.webdriver import ActionChains, Keys
        ActionChains(self.browser).send_keys(*(getattr(Keys, key, key) for key in keys)).perform()
        self.settle()
