// The map of one level: it zooms and pans, and has a mark for each finding that the list shows.

/**
 * @typedef {object} Finding
 * @property {number} number
 * @property {HTMLElement} card
 * @property {string} rule
 * @property {string} level
 * @property {boolean} accepted
 * @property {number[]} box Its x, y, width and height in fractions of the map; empty if it has no place.
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {findings: Finding[]}} Crowd
 */

// Marks are never nearer than this on both axes, in pixels, so that none hides another.
const MARK_ROOM = { x: 52, y: 28 };
const LEAST_DRAG = 6;
const MOST_SCREEN_PIXELS_PER_PIXEL = 8;
const LEGEND_COLOURS = { b: "#e69f00", a: "#56b4e9", walk: "#00e0a0" };

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @type {(root: ParentNode, query: string) => HTMLElement[]} */
const all = (root, query) => [...root.querySelectorAll(query)].filter((each) => each instanceof HTMLElement);

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** A finding may lie off the map, and is then marked at its edge. @type {(finding: Finding) => Point} */
const middleOf = ({ box: [x, y, w, h] }) => ({ x: clamp(x + w / 2, 0, 1), y: clamp(y + h / 2, 0, 1) });

/** @type {(finding: Finding) => string} */
const sentenceOf = (finding) => all(finding.card, "h3")[0].textContent ?? "";

class LevelMap {
  zoom = 1;
  centre = { x: 0.5, y: 0.5 };
  /** @type {Finding[]} */
  findings = [];
  /** @type {Finding | undefined} */
  picked;
  /** @type {Map<number, Point>} */
  pointers = new Map();
  /** The marks by the numbers of their findings. One that stays keeps the focus. @type {Map<string, HTMLElement>} */
  marks = new Map();

  /**
   * @param {HTMLElement} figure
   * @param {(finding: Finding) => void} open Goes to the card of a finding.
   * @param {(shows: boolean) => void} switchOverlays
   */
  constructor(figure, open, switchOverlays) {
    this.figure = figure;
    this.open = open;
    this.view = all(figure, ".view")[0];
    this.world = all(figure, ".world")[0];
    const [art] = all(figure, "img");
    this.aspect = Number(art.getAttribute("width")) / Number(art.getAttribute("height"));
    this.artWidth = Number(art.getAttribute("width"));
    this.boxes = make("div", {});
    this.pile = make("ul", { className: "pile", hidden: true });
    this.legend = make("p", { className: "legend" });
    this.showsOverlay = make("input", { type: "checkbox", autocomplete: "off" });
    this.showsOverlay.onchange = () => switchOverlays(this.showsOverlay.checked);
    this.overlaySwitch = make("label", {}, this.showsOverlay, " Show what the rule sees");
    Object.assign(this.view, { tabIndex: 0, role: "group" });
    this.view.ariaLabel = "Map. Plus and minus zoom, the arrows pan, and Escape goes to the list.";
    this.view.style.aspectRatio = `${this.aspect}`;
    this.view.append(this.boxes);
    figure.classList.add("live");
    figure.append(this.makeTools(), this.legend, this.pile);
    this.listen();
    new ResizeObserver(() => this.draw()).observe(this.view);
  }

  makeTools() {
    return make(
      "div",
      { className: "tools" },
      make("button", { ariaLabel: "Zoom in", onclick: () => this.zoomBy(2) }, "+"),
      make("button", { ariaLabel: "Zoom out", onclick: () => this.zoomBy(0.5) }, "\u2212"),
      make("button", { onclick: () => this.zoomBy(0) }, "Whole level"),
      this.overlaySwitch,
    );
  }

  listen() {
    const { view } = this;
    view.onwheel = (event) => {
      // With the whole level in sight, the wheel scrolls on down the page.
      if (event.deltaY === 0 || (event.deltaY > 0 && this.zoom === 1)) return;
      event.preventDefault();
      this.zoomBy(2 ** clamp(-event.deltaY / 200, -1, 1), this.pointOf(event));
    };
    view.ondblclick = (event) => event.target === view && this.zoomBy(2, this.pointOf(event));
    view.onpointerdown = (event) => {
      if (event.button === 0) this.pointers.set(event.pointerId, this.pointOf(event));
    };
    view.onpointermove = (event) => this.drag(event);
    view.onpointerup = view.onpointercancel = view.onpointerleave = (event) => this.pointers.delete(event.pointerId);
    view.onkeydown = (event) => this.press(event);
  }

  /** @param {MouseEvent} event */
  pointOf(event) {
    const { left, top } = this.view.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** One pointer pans, and two pinch. @param {PointerEvent} event */
  drag(event) {
    const from = this.pointers.get(event.pointerId);
    if (!from) return;
    const to = this.pointOf(event);
    // A drag may start on a mark. Capturing the pointer any sooner would take a click away from it.
    const isDragging = this.view.hasPointerCapture(event.pointerId);
    if (!isDragging && Math.hypot(to.x - from.x, to.y - from.y) < LEAST_DRAG) return;
    this.view.setPointerCapture(event.pointerId);
    const other = [...this.pointers.values()].find((point) => point !== from);
    this.pointers.set(event.pointerId, to);
    if (!other) {
      this.panBy(from.x - to.x, from.y - to.y);
      return;
    }
    /** @type {(point: Point) => number} */
    const span = (point) => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
    this.zoomBy(span(to) / span(from), other);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const step = 80;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      "+": () => this.zoomBy(2),
      "=": () => this.zoomBy(2),
      "-": () => this.zoomBy(0.5),
      0: () => this.zoomBy(0),
      ArrowLeft: () => this.panBy(-step, 0),
      ArrowRight: () => this.panBy(step, 0),
      ArrowUp: () => this.panBy(0, -step),
      ArrowDown: () => this.panBy(0, step),
      Escape: () => (this.picked ?? this.findings[0])?.card.focus(),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /** The size of the whole level on the screen. */
  get size() {
    const x = Math.min(this.view.clientWidth, this.view.clientHeight * this.aspect) * this.zoom;
    return { x, y: x / this.aspect };
  }

  get mostZoom() {
    const widest = Number(this.figure.dataset.width) * MOST_SCREEN_PIXELS_PER_PIXEL;
    return Math.max(4, widest / (this.size.x / this.zoom));
  }

  /** @param {number} x @param {number} y */
  panBy(x, y) {
    const { size } = this;
    this.centre = { x: this.centre.x + x / size.x, y: this.centre.y + y / size.y };
    this.draw();
  }

  /** The place under `fixed` stays where it is. @param {number} factor @param {Point} [fixed] */
  zoomBy(factor, fixed) {
    const zoom = clamp(this.zoom * factor, 1, this.mostZoom);
    const gain = zoom / this.zoom - 1;
    this.zoom = zoom;
    const { clientWidth, clientHeight } = this.view;
    this.panBy(fixed ? (fixed.x - clientWidth / 2) * gain : 0, fixed ? (fixed.y - clientHeight / 2) * gain : 0);
  }

  /**
   * @param {Finding[]} findings Those that the list shows.
   * @param {Finding | undefined} picked
   * @param {boolean} showsOverlay
   */
  show(findings, picked, showsOverlay) {
    this.findings = findings.filter((finding) => finding.box.length);
    this.picked = this.findings.find((finding) => finding === picked);
    this.pile.hidden ||= !this.pile.querySelector(`[data-number="${picked?.number}"]`);
    this.showOverlay(showsOverlay);
    if (this.picked && !this.isInSight(this.picked)) this.centre = middleOf(this.picked);
    this.draw();
  }

  /** It is that of the picked finding's rule, or else of the first rule that has one. @param {boolean} shows */
  showOverlay(shows) {
    const overlays = all(this.figure, ".overlay");
    const rules = this.picked ? [this.picked.rule] : new Set(this.findings.map((finding) => finding.rule));
    const [chosen] = [...rules].flatMap((rule) => overlays.filter((each) => each.dataset.rule === rule));
    for (const overlay of overlays) overlay.hidden = !shows || overlay !== chosen;
    this.showsOverlay.checked = shows;
    this.overlaySwitch.hidden = !overlays.length;
    this.legend.replaceChildren();
    if (!chosen || !shows) return;
    this.legend.append(make("b", {}, `${chosen.dataset.rule}:`));
    for (const [key, colour] of Object.entries(LEGEND_COLOURS)) {
      if (!(key in chosen.dataset)) continue;
      const swatch = make("i", {});
      swatch.style.background = colour;
      this.legend.append(make("span", {}, swatch, chosen.dataset[key] || "where the player can get to"));
    }
  }

  /** Zooms in on a finding until it is about a tenth of the view. @param {Finding} finding */
  goTo(finding) {
    const widest = Math.max(finding.box[2] * this.size.x, finding.box[3] * this.size.y) / this.zoom;
    const lifeSize = Number(this.figure.dataset.width) / (this.size.x / this.zoom);
    const fitting = Math.min(this.view.clientHeight / 10 / widest, Math.max(lifeSize, 1));
    this.zoom = clamp(fitting, this.zoom, this.mostZoom);
    this.centre = middleOf(finding);
    this.draw();
    this.marks.get(`${finding.number}`)?.focus({ preventScroll: true });
  }

  /** @param {Point} place In fractions of the map. */
  onScreen(place) {
    const { size, view, centre } = this;
    return {
      x: view.clientWidth / 2 + (place.x - centre.x) * size.x,
      y: view.clientHeight / 2 + (place.y - centre.y) * size.y,
    };
  }

  /** @param {Finding} finding */
  isInSight(finding) {
    const { x, y } = this.onScreen(middleOf(finding));
    return x >= -1 && y >= -1 && x <= this.view.clientWidth + 1 && y <= this.view.clientHeight + 1;
  }

  /** The picked finding comes first, and keeps a mark of its own. */
  gather() {
    const { clientWidth, clientHeight } = this.view;
    const { size, picked } = this;
    const corner = this.onScreen({ x: 0, y: 0 });
    /** @type {Crowd[]} */
    const crowds = [];
    /** @type {(point: Point) => Crowd | undefined} */
    const near = ({ x, y }) => crowds.find((at) => Math.abs(at.x - x) < MARK_ROOM.x && Math.abs(at.y - y) < MARK_ROOM.y);
    for (const finding of new Set(picked ? [picked, ...this.findings] : this.findings)) {
      const middle = middleOf(finding);
      const place = { x: corner.x + middle.x * size.x, y: corner.y + middle.y * size.y };
      if (place.x < -1 || place.y < -1 || place.x > clientWidth + 1 || place.y > clientHeight + 1) continue;
      // A mark stands just above a small finding, so as not to hide it.
      const height = finding.box[3] * size.y;
      const x = clamp(place.x, MARK_ROOM.x / 2, clientWidth - MARK_ROOM.x / 2);
      const y = clamp(height < 80 ? place.y - height / 2 - 14 : place.y, 14, clientHeight - 14);
      let point = { x, y };
      const first = crowds[0];
      if (picked && near(point) === first && first?.findings[0] === picked)
        point = { x: first.x + (first.x < clientWidth / 2 ? 1 : -1) * (MARK_ROOM.x + 0.01), y: first.y };
      const crowd = near(point);
      if (crowd) crowd.findings.push(finding);
      else crowds.push({ ...point, findings: [finding] });
    }
    return crowds;
  }

  /** Zooms in until the findings part. Those that never would are listed. @param {Finding[]} findings */
  openCrowd(findings) {
    const middles = findings.map(middleOf);
    const [xs, ys] = [middles.map(({ x }) => x), middles.map(({ y }) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const spread = { x: (right - left) * this.size.x, y: (bottom - top) * this.size.y };
    const room = this.mostZoom / this.zoom;
    if (room > 1.01 && (spread.x * room >= MARK_ROOM.x || spread.y * room >= MARK_ROOM.y)) {
      this.centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
      this.zoomBy(clamp(0.5 * Math.min(this.view.clientWidth / spread.x, this.view.clientHeight / spread.y), 2, 4));
      return;
    }
    const items = findings.map((finding) => {
      const link = make("a", { href: `#f${finding.number}` }, sentenceOf(finding));
      link.dataset.number = `${finding.number}`;
      return make("li", {}, link);
    });
    this.pile.replaceChildren(...items);
    this.pile.hidden = false;
    this.pile.scrollTop = 0;
    this.pile.scrollIntoView({ block: "nearest" });
    all(this.pile, "a")[0].focus();
  }

  /** @param {Finding[]} findings */
  makeMark(findings) {
    const [first] = findings;
    const isCrowd = findings.length > 1;
    const title = isCrowd ? `${findings.length} findings here` : sentenceOf(first);
    const mark = make("button", { className: "mark", title, ariaLabel: title });
    mark.append(isCrowd ? `\u00d7${findings.length}` : `${first.number}`);
    mark.classList.toggle("crowd", isCrowd);
    mark.classList.toggle("accepted", findings.every((finding) => finding.accepted));
    mark.onclick = () => (isCrowd ? this.openCrowd(findings) : this.open(first));
    return mark;
  }

  /** @param {Finding} finding */
  makeBox(finding) {
    const [x, y, w, h] = finding.box;
    const box = make("div", { className: finding === this.picked ? "box picked" : "box" });
    this.place(box, { x, y }, { x: w, y: h });
    return box;
  }

  /** @param {HTMLElement} element @param {Point} corner @param {Point} extent Both in fractions of the map. */
  place(element, corner, extent) {
    const { x, y } = this.onScreen(corner);
    const { size } = this;
    const [width, height] = [extent.x * size.x, extent.y * size.y];
    Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  }

  /** @param {Crowd[]} crowds */
  drawMarks(crowds) {
    const hadFocus = this.view.contains(document.activeElement);
    const old = this.marks;
    this.marks = new Map();
    for (const { x, y, findings } of crowds) {
      const key = findings.map((finding) => finding.number).join();
      const mark = old.get(key) ?? this.view.appendChild(this.makeMark(findings));
      old.delete(key);
      this.marks.set(key, mark);
      mark.classList.toggle("picked", findings[0] === this.picked);
      Object.assign(mark.style, { left: `${x}px`, top: `${y}px` });
    }
    for (const mark of old.values()) mark.remove();
    if (hadFocus && !this.view.contains(document.activeElement)) this.view.focus({ preventScroll: true });
  }

  draw() {
    const { size, view } = this;
    if (!size.x) return;
    /** @type {(centre: number, share: number) => number} */
    const keepInside = (centre, share) => (share >= 1 ? 0.5 : clamp(centre, share / 2, 1 - share / 2));
    this.centre = {
      x: keepInside(this.centre.x, view.clientWidth / size.x),
      y: keepInside(this.centre.y, view.clientHeight / size.y),
    };
    const crowds = this.gather();
    const alone = crowds.filter(({ findings }) => findings.length === 1);
    this.boxes.replaceChildren(...alone.map(({ findings }) => this.makeBox(findings[0])));
    this.place(this.world, { x: 0, y: 0 }, { x: 1, y: 1 });
    this.world.classList.toggle("shrunk", size.x < this.artWidth);
    view.classList.toggle("zoomed", this.zoom > 1);
    this.drawMarks(crowds);
  }
}
