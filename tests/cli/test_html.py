"""The HTML report, as Chromium shows it."""

import html
import json
import re
import subprocess

from browser import chromium
from harness import Case, needs_programs
from maps import box, level

GATE = ("scene", "--between", "coin", "ground", "-o", "r.html")
PROBE = """<script>addEventListener('load', () => {
  for (const [id, value] of Object.entries(%s)) {
    const control = document.getElementById(id);
    control[id === 'accepted' ? 'checked' : 'value'] = value;
    control.dispatchEvent(new Event('change', {bubbles: true}));
  }
  const texts = query => [...document.querySelectorAll(query)]
    .filter(node => !node.closest('[hidden]')).map(node => node.textContent);
  document.title = JSON.stringify({
    heading: texts('h1')[0], files: texts('h2'), findings: texts('h3'), marks: texts('.mark'),
    scripts: document.scripts.length, fetched: performance.getEntriesByType('resource').length,
    broken: [...document.images].filter(image => image.complete && !image.naturalWidth).length});
});</script>"""


@needs_programs("chromium")
class Page(Case):
    def shown(self, **filters):
        self.write("probe.html", self.read("r.html") + (PROBE % json.dumps(filters).replace("<", "\\u003c")).encode())
        page = subprocess.run(
            chromium(self.folder / "profile", "--dump-dom", (self.folder / "probe.html").as_uri()),
            capture_output=True, text=True, check=True, timeout=200).stdout
        seen = json.loads(html.unescape(re.search("<title>(.*?)</title>", page)[1]))
        self.assertEqual([seen[key] for key in ("scripts", "fetched", "broken")], [2, 0, 0])
        return seen

    def test_failing_files_filters_and_what_is_accepted(self):
        files = [self.write("a.tmx", level(box(5, 34))), self.write("b.tmx", level(box(5, 0))),
                 self.write("c.tmx", level(box(5, 25)))]
        self.run_command(*GATE, "c.tmx", "--baseline=ok.jsonl", "--update-baseline", status=0)
        self.run_command(*GATE, *files, "--baseline=ok.jsonl", status=1)
        seen = self.shown()
        self.assertIn("1 new failure", seen["heading"])
        self.assertEqual((seen["files"], seen["marks"]), (["a.tmx"], ["1"]))
        self.assertIn("coin 1 overlaps ground; move it up 12", seen["findings"][0])
        self.assertEqual(self.shown(accepted=True)["files"], ["a.tmx", "c.tmx"])
        self.assertEqual(self.shown(accepted=True, file="c.tmx")["marks"], ["2"])

    def test_names_stay_text(self):
        name = '</h3><script>document.write(1)</script>"&amp;'
        self.write("l.tmx", level(box(5, 34, more=f'class="{html.escape(name)}"')))
        self.write("rules.json", {"rules": [{"name": name, "a": "things", "b": "ground"}]})
        self.run_command("scene", "l.tmx", "--rules=rules.json", "-o", "r.html", status=1)
        finding, = self.shown(rule=name)["findings"]
        self.assertIn(name, finding)

    def test_a_thousand_findings_are_a_small_file(self):
        self.write("l.tmx", level(*(box(i % 100, 30 + i // 100) for i in range(1000))))
        self.run_command(*GATE, "l.tmx", status=1)
        self.assertLess(len(self.read("r.html")), 20e6)
        self.assertEqual(len(self.shown()["findings"]), 1000)

    def test_pairs_frames_and_batches(self):
        for arguments, findings in ((("ship.png", "rock.png@40,25"), 1),
                                    (("walk.png@grid=50x50", "wall.png@35,0"), 2),
                                    (("batch", self.write("rows.txt", "ship.png rock.png\n" * 3)), 3)):
            self.run_command(*arguments, "-o", "r.html", status=1)
            self.assertEqual(len(self.shown()["findings"]), findings)
