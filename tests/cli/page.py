"""Drives a report in Chromium with a real mouse, wheel, fingers and keys, and in Firefox with less."""

import importlib.util
import os
import shutil

from harness import Case, needs
from maps import box, room

DESK, PHONE = (1300, 800), (390, 700)
MARKS = """return [...document.querySelectorAll('.mark')].filter(mark => mark.offsetParent).map(mark => {
  const {left, top, right, bottom} = mark.getBoundingClientRect();
  return {text: mark.textContent, left, top, right, bottom, x: (left + right) / 2, y: (top + bottom) / 2};
})"""
IS_UNCOVERED = """const {left, top, right, bottom} = arguments[0].getBoundingClientRect();
const [x, y] = [(left + right) / 2, (top + bottom) / 2];
return [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]]
  .every(point => arguments[0].contains(document.elementFromPoint(...point)))"""

SETTLE = """const wait = frames => requestAnimationFrame(() =>
  document.body.ariaBusy === "true" ? wait(3) : frames ? wait(frames - 1) : arguments[0]());
wait(3)"""
COLOURS = """const [canvas, ...box] = arguments;
const {left, top} = canvas.getBoundingClientRect();
const [x, y, w, h] = [box[0] - left, box[1] - top, box[2], box[3]].map(each => Math.round(each * devicePixelRatio));
const copy = Object.assign(document.createElement("canvas"), {width: w, height: h}).getContext("2d");
copy.drawImage(canvas, -x, -y);
return [...new Uint32Array(copy.getImageData(0, 0, w, h).data.buffer)].map(abgr => [abgr & 255, abgr >> 8 & 255, abgr >> 16 & 255])"""
HAS_SELENIUM = importlib.util.find_spec("selenium")


def start_firefox():
    from selenium import webdriver
    from selenium.webdriver.firefox.service import Service
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr")
    options.set_preference("general.smoothScroll", False)
    return webdriver.Firefox(service=Service(shutil.which("geckodriver"), log_path=os.devnull), options=options)


def start_chromium():
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    options = webdriver.ChromeOptions()
    # The sandbox refuses to start as root, as which a container runs.
    for argument in ("--headless", "--disable-smooth-scrolling", *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class BrowserCase(Case):
    def report(self, *places, options=()):
        """Each place is that of a coin in the ground of a level of 640 by 640 pixels."""
        text = room(["#" * 20] * 20, *(box(x, y, 6, 6) for x, y in places)).replace('"walls"', '"ground"')
        self.run_command("scene", "--between", "coin", "ground", "-o", "r.html", self.write("l.tmx", text), *options, status=1)

    def open(self, fragment=""):
        self.browser.get("about:blank")
        self.browser.get((self.folder / "r.html").as_uri() + fragment)
        self.settle()
        self.assertEqual(self.ask("""[document.querySelectorAll("script:not([type='application/octet-stream'])").length,
            performance.getEntriesByType('resource').length]"""), [1, 0])

    def settle(self):
        self.browser.execute_async_script(SETTLE)

    def back(self):
        self.browser.back()
        self.settle()

    def reload(self):
        self.browser.refresh()
        self.settle()

    def colours(self, x, y, w=1, h=1, canvas=".view canvas"):
        """Those of a box of the screen, row by row."""
        return [tuple(each) for each in self.browser.execute_script(COLOURS, self.find(canvas), x, y, w, h)]

    def on_screen(self, x, y, width):
        """Where the map shows this point of a level that starts at 0,0 and is so wide."""
        world = self.rect(".world")
        return world["x"] + x * world["width"] / width, world["y"] + y * world["width"] / width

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


@needs(shutil.which("geckodriver") and shutil.which("firefox-esr") and HAS_SELENIUM, "firefox-esr, geckodriver, python3-selenium")
class FirefoxCase(BrowserCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_firefox()
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.set_window_size(*DESK)


@needs(shutil.which("chromedriver") and HAS_SELENIUM, "chromium-driver, python3-selenium")
class PageCase(BrowserCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_chromium()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, fragment="", window=DESK):
        self.send("Emulation.setDeviceMetricsOverride", width=window[0], height=window[1],
                  deviceScaleFactor=1, mobile=window == PHONE)
        self.send("Emulation.setTouchEmulationEnabled", enabled=window == PHONE)
        super().open(fragment)

    def send(self, command, **parameters):
        self.browser.execute_cdp_cmd(command, parameters)

    def drag(self, *points):
        """With one point, it is a click."""
        steps = [("mousePressed", points[0]), *(("mouseMoved", point) for point in points[1:]),
                 ("mouseReleased", points[-1])]
        for kind, (x, y) in steps:
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.settle()

    def wheel(self, point, delta, with_ctrl=False):
        self.send("Input.dispatchMouseEvent", type="mouseWheel", x=point[0], y=point[1], deltaX=0, deltaY=delta,
                  modifiers=2 * with_ctrl)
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
