// The counts, the filters and the list of findings. The address holds what is chosen, and the
// browser's history where the reader was.

/**
 * @typedef {object} State
 * @property {string} level
 * @property {string} rule
 * @property {string} status With the rule, it tells which count is chosen.
 * @property {string} accepted "1" to show accepted findings.
 * @property {string} plain "1" to show the map without what the check sees.
 * @property {string} finding The number of the picked one.
 * @property {string} view Which of its views is picked, counted from 0.
 * @property {string} on "map" to show its mark, and not its card.
 */

const [main] = all(document, "main");
const counts = [...document.querySelectorAll("#counts button")].filter((each) => each instanceof HTMLButtonElement);
const groups = all(document, "section").map((section, index) => {
  const count = counts[index];
  const [rule, status] = [count.value, section.className];
  const findings = all(section, "article").map((card) => readFinding(card, rule, status));
  return { section, count, rule, status, findings, total: count.firstChild?.textContent ?? "" };
});
const findings = groups.flatMap((group) => group.findings);
const levels = [...new Set(findings.map((finding) => finding.level))].filter(Boolean);
levels.sort(new Intl.Collator(undefined, { numeric: true }).compare);

const levelChoice = make("select", { id: "level", autocomplete: "off" });
const showsAccepted = make("input", { id: "accepted", type: "checkbox", autocomplete: "off" });
const total = make("output", { id: "count" });
const showAll = make("button", { id: "all", onclick: () => filter({ level: "", rule: "", status: "" }) }, "Clear the filters");
const map = new LevelMap(
  (view) => go({ ...picking(view), on: "" }),
  (view) => {
    history.replaceState(history.state, "", addressOf({ ...readState(), ...picking(view) }));
    busyWith(render());
  },
  (shows) => go({ plain: shows ? "" : "1" }),
  rememberSoon,
);

/** @param {View} view */
const picking = (view) => ({ finding: `${view.finding.number}`, view: `${view.finding.views.indexOf(view) || ""}` });

/** @param {HTMLElement} card @param {string} rule @param {string} status */
function readFinding(card, rule, status) {
  /** @type {Finding} */
  const finding = { number: Number(card.id.slice(1)), card, rule, status, level: card.dataset.level ?? "", views: [] };
  for (const link of all(card, "[data-view]")) {
    const [drawing, map, ...box] = (link.dataset.view ?? "").split(" ").map(Number);
    finding.views.push({ finding, drawing, map, box });
  }
  return finding;
}

/** The page says that it is busy until all that it was asked to draw is drawn. @param {Promise<void>} work */
async function busyWith(work) {
  document.body.ariaBusy = `${++busyWith.tasks > 0}`;
  await work.finally(() => {
    document.body.ariaBusy = `${--busyWith.tasks > 0}`;
  });
}
busyWith.tasks = 0;

/** @type {(finding: Finding, state: State) => boolean} */
const passes = (finding, state) =>
  (finding.status !== "accepted" || state.accepted === "1") &&
  ["", finding.status].includes(state.status) &&
  ["", finding.rule].includes(state.rule) &&
  ["", finding.level].includes(state.level);

/**
 * A filter gives way if it would hide the picked finding, or leave none at all.
 * @param {State} wanted
 * @returns {State}
 */
function settle(wanted) {
  const picked = findings[Number(wanted.finding) - 1];
  const state = picked?.status === "accepted" ? { ...wanted, accepted: "1" } : wanted;
  const looser = [state, { ...state, level: "" }, { ...state, rule: "", status: "" }];
  const fitting = looser.find((each) => (picked ? [picked] : findings).some((finding) => passes(finding, each)));
  return fitting ?? { ...state, level: "", rule: "", status: "" };
}

/** #f12 is short for finding 12. */
function readState() {
  const written = new URLSearchParams(location.hash.slice(1).replace(/^f(?=\d+$)/, "finding="));
  const keys = ["level", "rule", "status", "accepted", "plain", "finding", "view", "on"];
  return settle(/** @type {State} */ (Object.fromEntries(keys.map((key) => [key, written.get(key) ?? ""]))));
}

/** @param {State} state */
const addressOf = (state) => `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;

/** Cards out of sight have only a guessed height, so the place is kept by the first one in sight. */
function remember() {
  clearTimeout(rememberSoon.timer);
  // While the map loads, its camera is still that of the place before.
  if (map.isLoading) {
    rememberSoon();
    return;
  }
  const card = findings.find((finding) => finding.card.getBoundingClientRect().top > 0)?.card ?? main;
  const camera = { zoom: map.zoom, centre: map.centre };
  history.replaceState({ card: card.id, top: card.getBoundingClientRect().top, camera }, "");
}

/** Browsers limit how often the history may change. */
function rememberSoon() {
  clearTimeout(rememberSoon.timer);
  rememberSoon.timer = setTimeout(remember, 150);
}
/** @type {ReturnType<typeof setTimeout> | undefined} */
rememberSoon.timer = undefined;

/** @param {Partial<State>} change */
function go(change) {
  remember();
  const address = addressOf(settle({ ...readState(), ...change }));
  if (address !== location.hash) history.pushState(null, "", address);
  busyWith(render().then(() => (change.finding ? reveal() : rememberSoon())));
}

/** A new filter starts at the first of its findings. @param {Partial<State>} change */
function filter(change) {
  go({ ...change, finding: "", view: "", on: "" });
  if (main.getBoundingClientRect().top < 0) all(document, "#counts")[0].scrollIntoView();
}

/** Each choice tells how many findings it would leave. @param {State} state */
function offerChoices(state) {
  const inLevel = new Map();
  for (const finding of findings)
    if (passes(finding, { ...state, level: "" })) inLevel.set(finding.level, (inLevel.get(finding.level) ?? 0) + 1);
  const options = levels.filter((name) => inLevel.has(name)).map((name) => new Option(`${name} (${inLevel.get(name)})`, name));
  levelChoice.replaceChildren(new Option("all", ""), ...options);
  levelChoice.value = state.level;
  showsAccepted.checked = state.accepted === "1";
  showAll.hidden = !state.level && !state.rule;
  for (const group of groups) {
    const left = group.findings.filter((finding) => passes(finding, { ...state, rule: "", status: "" })).length;
    group.count.hidden = !left;
    group.count.setAttribute("aria-pressed", `${state.rule === group.rule && ["", group.status].includes(state.status)}`);
    all(group.count, "b")[0].textContent = state.level ? `${left}` : group.total;
  }
}

/** @param {Camera} [camera] */
async function render(camera) {
  const state = readState();
  const picked = findings[Number(state.finding) - 1];
  const shown = findings.filter((finding) => passes(finding, state));
  offerChoices(state);
  for (const finding of findings) {
    finding.card.hidden = !passes(finding, state);
    finding.card.classList.toggle("picked", finding === picked);
  }
  for (const group of groups) group.section.hidden = group.findings.every(({ card }) => card.hidden);
  total.value = `Showing ${shown.length} of ${findings.length} finding${findings.length === 1 ? "" : "s"}`;
  if (!shown.length) total.value = "There is no new finding";
  // The level that is chosen comes before one that its doors lead to.
  const views = shown.flatMap((finding) => (state.level && finding.views[0]?.map ? [...finding.views].reverse() : finding.views));
  await map.show(views, picked?.views[Number(state.view)], state.plain !== "1", camera);
}

/** Brings the picked finding into sight, and gives it the focus. */
function reveal() {
  const state = readState();
  const picked = findings[Number(state.finding) - 1];
  if (state.on && map.picked) {
    picked.card.scrollIntoView({ block: "nearest" });
    map.view.scrollIntoView({ block: "nearest" });
    map.goToPicked();
  } else if (picked) {
    picked.card.scrollIntoView({ block: "center" });
    picked.card.focus({ preventScroll: true });
  }
  rememberSoon();
}

/** Goes to where the reader was, or for a new address to its finding. */
async function arrive() {
  clearTimeout(rememberSoon.timer);
  const was = history.state;
  await render(was?.camera);
  if (!was) reveal();
  // The cards get their true heights once they have come into sight.
  for (let frame = 0; was && frame < 3; frame++) {
    scrollBy(0, (document.getElementById(was.card) ?? main).getBoundingClientRect().top - was.top);
    await new Promise(requestAnimationFrame);
  }
}

/** @param {HTMLCanvasElement} canvas @param {View} view */
async function drawCloseUp(canvas, view) {
  const { own, under } = await loadView(view);
  const [, , w, h] = own.world;
  const scale = Math.min(canvas.clientWidth / w, canvas.clientHeight / h) / (view.map ? 1 : 1.15);
  // At a whole scale, all the pixels of the art are of one size.
  const whole = Math.floor(scale * devicePixelRatio) / devicePixelRatio;
  if (scale) paintAll(canvas, [...under, own], middleOf(own.world), whole > 0.7 * scale ? whole : scale);
}

/** A close-up is drawn only while it is near the screen. */
function addCloseUps() {
  const watcher = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        const canvas = /** @type {HTMLCanvasElement} */ (target.firstElementChild);
        if (isIntersecting) busyWith(drawCloseUp(canvas, findings[Number(target.id.slice(1)) - 1].views[0]));
        else if (canvas.width) canvas.width = canvas.height = 0;
      }
    },
    { rootMargin: "200px" },
  );
  for (const { card, views } of findings) {
    if (!views.length) continue;
    const canvas = make("canvas", { width: 0, height: 0, title: "Enlarge", onclick: () => all(card, "a")[0].click() });
    card.prepend(canvas);
    watcher.observe(card);
  }
}

/** A link gets the filters of the moment just before it is followed, copied or opened in a new tab. */
function addLinks() {
  for (const { number, card, views } of findings) {
    card.tabIndex = -1;
    if (!views.length) card.lastElementChild?.append(make("a", {}, "Link to this finding"));
    card.querySelectorAll("a").forEach((link, index) => {
      const change = { finding: `${number}`, view: `${index || ""}`, on: views.length ? "map" : "" };
      link.href = `#f${number}`;
      link.onfocus = link.onpointerenter = () => {
        link.href = addressOf({ ...readState(), ...change });
      };
      link.onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        go(change);
      };
    });
  }
}

function addFilters() {
  const noun = findings.some(({ views }) => views[0]?.map) ? "Level " : "File ";
  const bar = make(
    "nav",
    { hidden: !findings.length, ariaLabel: "Filters" },
    make("label", { hidden: levels.length < 2 }, noun, levelChoice),
    make("label", { hidden: !groups.some(({ status }) => status === "accepted") }, showsAccepted, " Show accepted findings"),
    total,
    showAll,
  );
  bar.onchange = () => filter({ level: levelChoice.value, accepted: showsAccepted.checked ? "1" : "" });
  for (const { count, rule, status } of groups)
    count.onclick = () => filter(count.getAttribute("aria-pressed") === "true" ? { rule: "", status: "" } : { rule, status });
  main.before(bar);
}

addLinks();
addCloseUps();
addFilters();
main.prepend(map.figure);
const wayToAccept = all(document, "header")[0].dataset.accept;
if (wayToAccept) offerToAccept(findings, wayToAccept);
window.onpopstate = () => busyWith(arrive());
window.onscroll = rememberSoon;
window.onbeforeunload = remember;
// The browser would put the page back before its filters have given it its length.
history.scrollRestoration = "manual";
busyWith(arrive());
