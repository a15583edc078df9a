
// The filters and the list of findings. The address holds all their state, and nothing else does.

/**
 * @typedef {object} State
 * @property {string} level
 * @property {string} rule
 * @property {string} accepted "1" to show accepted findings.
 * @property {string} plain "1" to show the maps without what the rule sees.
 * @property {string} finding The number of the picked one.
 * @property {string} on "map" to show its mark, and not its card.
 */

const levels = all(document, "section").map((section) => {
  const [heading] = all(section, "h2");
  const name = heading.textContent ?? "";
  const [figure] = all(section, "figure");
  const count = make("p", { className: "count" });
  heading.after(count, ...all(section, ".more"));
  /** @type {Finding[]} */
  const findings = all(section, "article").map((card) => ({
    number: Number(card.id.slice(1)),
    card,
    rule: card.dataset.rule ?? "",
    level: name,
    accepted: card.classList.contains("accepted"),
    box: card.dataset.box?.split(" ").map(Number) ?? [],
  }));
  // The map is shown before the list, so the keyboard must meet it first too.
  if (figure) all(section, ".findings")[0].before(figure);
  const map = figure && new LevelMap(figure, openCard, (shows) => go({ plain: shows ? "" : "1" }));
  return { section, name, count, findings, map };
});
const findings = levels.flatMap((level) => level.findings);

const levelChoice = make("select", { id: "level", autocomplete: "off" });
const ruleChoice = make("select", { id: "rule", autocomplete: "off" });
const showsAccepted = make("input", { id: "accepted", type: "checkbox", autocomplete: "off" });
const total = make("output", { id: "count" });

/** @type {(count: number) => string} */
const counted = (count) => `${count} finding${count === 1 ? "" : "s"}`;

/** @type {(finding: Finding, state: State) => boolean} */
const passes = (finding, state) =>
  (!finding.accepted || state.accepted === "1") &&
  ["", finding.rule].includes(state.rule) &&
  ["", finding.level].includes(state.level);

/** A link to one finding, such as #f12, opens whatever filter would hide it. @returns {State} */
function readState() {
  const written = new URLSearchParams(location.hash.slice(1).replace(/^f(?=\d+$)/, "finding="));
  /** @type {(key: string) => string} */
  const get = (key) => written.get(key) ?? "";
  const state = {
    level: levels.some(({ name }) => name === get("level")) ? get("level") : "",
    rule: findings.some(({ rule }) => rule === get("rule")) ? get("rule") : "",
    accepted: get("accepted"),
    plain: get("plain"),
    finding: get("finding"),
    on: get("on"),
  };
  const picked = findings[Number(state.finding) - 1];
  if (picked?.accepted) state.accepted = "1";
  if (picked && !passes(picked, state)) state.level = state.rule = "";
  return state;
}

/** @param {Partial<State>} change */
function go(change) {
  const written = Object.entries({ ...readState(), ...change }).filter(([, value]) => value);
  const hash = `#${new URLSearchParams(written)}`;
  if (hash !== location.hash) history.pushState(null, "", hash);
  render();
  if (change.finding) reveal();
}

/** @param {Finding} finding */
function openCard(finding) {
  go({ finding: `${finding.number}`, on: "" });
}

/**
 * Each choice tells how many findings it would leave.
 * @param {HTMLSelectElement} choice
 * @param {"level" | "rule"} key
 * @param {State} state
 */
function offer(choice, key, state) {
  /** @type {Map<string, number>} */
  const counts = new Map(state[key] ? [[state[key], 0]] : []);
  const others = { ...state, [key]: "" };
  for (const finding of findings)
    if (finding[key] && passes(finding, others)) counts.set(finding[key], (counts.get(finding[key]) ?? 0) + 1);
  const names = new Set(findings.map((finding) => finding[key]).filter((name) => counts.has(name)));
  const options = [...names].map((name) => new Option(`${name} (${counts.get(name)})`, name));
  choice.replaceChildren(new Option("all", ""), ...options);
  choice.value = state[key];
}

function render() {
  const state = readState();
  const picked = findings[Number(state.finding) - 1];
  offer(levelChoice, "level", state);
  offer(ruleChoice, "rule", state);
  showsAccepted.checked = state.accepted === "1";
  for (const finding of findings) {
    finding.card.hidden = !passes(finding, state);
    finding.card.classList.toggle("picked", finding === picked);
  }
  for (const level of levels) {
    const shown = level.findings.filter(({ card }) => !card.hidden);
    const left = level.findings.length - shown.length;
    level.section.hidden = !shown.length;
    level.count.textContent = counted(shown.length) + (left ? `, and ${left} that the filters hide` : "");
  }
  for (const level of levels)
    level.map?.show(level.findings.filter(({ card }) => !card.hidden), picked, state.plain !== "1");
  total.value = `Showing ${findings.filter(({ card }) => !card.hidden).length} of ${counted(findings.length)}`;
}

/** Brings the picked finding into sight, and gives it the focus. */
function reveal() {
  const state = readState();
  const picked = findings[Number(state.finding) - 1];
  if (!picked) return;
  const map = levels.find((level) => level.findings.includes(picked))?.map;
  if (state.on === "map" && map && picked.box.length) {
    map.view.scrollIntoView({ block: "nearest" });
    map.goTo(picked);
    return;
  }
  picked.card.scrollIntoView({ block: "center" });
  picked.card.focus({ preventScroll: true });
}

function addLinks() {
  for (const { number, card, box } of findings) {
    card.tabIndex = -1;
    const link = box.length
      ? make("a", { href: `#finding=${number}&on=map` }, "Show on the map")
      : make("a", { href: `#f${number}` }, "Link to this finding");
    card.lastElementChild?.append(link);
  }
  // A link names only its finding, so that it can be passed on. A click keeps the filters too.
  document.onclick = (event) => {
    if (!(event.target instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { hash } = event.target;
    go({ finding: hash.match(/\d+/)?.[0], on: hash.endsWith("map") ? "map" : "" });
  };
}

function addFilters() {
  const bar = make(
    "nav",
    { hidden: !findings.length, ariaLabel: "Filters" },
    make("label", {}, "Level ", levelChoice),
    make("label", {}, "Rule ", ruleChoice),
    make("label", { hidden: !findings.some(({ accepted }) => accepted) }, showsAccepted, " Show accepted findings"),
    total,
  );
  bar.onchange = () => {
    const accepted = showsAccepted.checked ? "1" : "";
    go({ level: levelChoice.value, rule: ruleChoice.value, accepted, finding: "", on: "" });
  };
  all(document, "main")[0].before(bar);
}

addLinks();
addFilters();
window.onpopstate = () => {
  render();
  reveal();
};
// The browser would put the page back where it was, after the picked finding has been revealed.
history.scrollRestoration = "manual";
render();
reveal();
