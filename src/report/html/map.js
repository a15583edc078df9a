// The map beside the list: it zooms and pans, and has a mark for each finding of the list that lies on it.

/**
 * @typedef {object} Finding
 * @property {number} number
 * @property {HTMLElement} card
 * @property {string} rule
 * @property {string} status
 * @property {string} level
 * @property {View[]} views
 *
 * @typedef {object} View One picture of a finding. A door has two, which may lie in different levels.
 * @property {Finding} finding
 * @property {number} drawing
 * @property {number} map The drawing of its level, or 0.
 * @property {number[]} box Where its mark belongs.
 *
 * @typedef {Point & {views: View[]}} Crowd
 * @typedef {{zoom: number, centre: Point}} Camera At a zoom of 1, the whole level is in sight.
 */

// Marks are never nearer than this on both axes, in pixels, so that none hides another.
const MARK_ROOM = { x: 52, y: 28 };
const LEAST_DRAG = 6;
// After its first, a change has a view of the old version and one of the new.
const VIEWS_OF_A_CHANGE = 3;
const MOST_SCREEN_PIXELS_PER_PIXEL = 32;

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

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(box: number[]) => Point} */
const middleOf = ([x, y, w, h]) => ({ x: x + w / 2, y: y + h / 2 });

/** @param {number[][]} boxes */
function boxRound(boxes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y, w, h] of boxes)
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + w), Math.max(bottom, y + h)];
  return [left, top, right - left, bottom - top];
}

/** @type {(finding: Finding) => string} */
const sentenceOf = (finding) => all(finding.card, "h3")[0].textContent ?? "";

/** All that a view is drawn on, from the bottom up, and its own drawing. @param {View} view */
async function loadView(view) {
  const own = await loadDrawing(view.drawing);
  return { own, under: await Promise.all([...(view.map ? [view.map] : []), ...own.under].map(loadDrawing)) };
}

class LevelMap {
  zoom = 1;
  centre = { x: 0, y: 0 };
  world = [0, 0, 1, 1];
  /** What the camera is set for. It stays when a change is flipped. */
  subject = "";
  /** @type {View | undefined} */
  lead;
  /** @type {Drawing[]} */
  under = [];
  /** @type {Map<View, Drawing>} */
  views = new Map();
  /** @type {View | undefined} */
  picked;
  /** @type {Map<number, Point>} */
  pointers = new Map();
  /** The marks by the numbers of their findings. One that stays keeps the focus. @type {Map<string, HTMLElement>} */
  marks = new Map();
  /** Counts the calls of `show`, so that one which is slow to load gives way to a later one. */
  showings = 0;
  isLoading = false;

  /**
   * @param {(view: View) => void} open Goes to the card of a finding.
   * @param {(view: View) => void} turnTo Shows another view, and leaves the list and the camera as they are.
   * @param {(shows: boolean) => void} switchOverlays
   * @param {() => void} hasMoved
   */
  constructor(open, turnTo, switchOverlays, hasMoved) {
    this.open = open;
    this.turnTo = turnTo;
    this.hasMoved = hasMoved;
    this.title = make("h2", {});
    this.canvas = make("canvas", {});
    this.edges = make("div", { className: "world" });
    this.view = make("div", { className: "view", tabIndex: 0 }, this.canvas, this.edges);
    this.view.setAttribute("role", "group");
    this.view.ariaLabel = "Map. Plus and minus zoom, the arrows pan, and Escape goes to the list.";
    this.pile = make("ul", { className: "pile", hidden: true });
    this.legend = make("p", { className: "legend" });
    this.showsOverlay = make("input", { type: "checkbox", autocomplete: "off" });
    this.showsOverlay.onchange = () => switchOverlays(this.showsOverlay.checked);
    this.overlaySwitch = make("label", {}, this.showsOverlay, " Show what the check sees");
    this.flipper = make("button", { onclick: () => this.flip() }, "Flip old and new");
    this.figure = make("figure", {}, this.title, this.view, this.makeTools(), this.legend, this.pile);
    this.listen();
    new ResizeObserver(() => this.draw()).observe(this.view);
  }

  makeTools() {
    return make(
      "div",
      { className: "tools" },
      make("button", { ariaLabel: "Zoom in", onclick: () => this.zoomBy(2) }, "+"),
      make("button", { ariaLabel: "Zoom out", onclick: () => this.zoomBy(0.5) }, "\u2212"),
      make("button", { onclick: () => this.zoomBy(0) }, "Show all"),
      this.flipper,
      this.overlaySwitch,
      make("small", {}, "Ctrl and the wheel zoom"),
    );
  }

  flip() {
    const views = this.lead?.finding.views ?? [];
    if (views.length === VIEWS_OF_A_CHANGE) this.turnTo(views[this.lead === views[1] ? 2 : 1]);
  }

  listen() {
    const { view } = this;
    // The wheel alone scrolls the page. A pinch on a touchpad arrives as the wheel with Ctrl.
    view.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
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
      f: () => this.flip(),
      0: () => this.zoomBy(0),
      ArrowLeft: () => this.panBy(-step, 0),
      ArrowRight: () => this.panBy(step, 0),
      ArrowUp: () => this.panBy(0, -step),
      ArrowDown: () => this.panBy(0, step),
      Escape: () => (this.picked ?? [...this.views.keys()][0])?.finding.card.focus(),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /** The scale at which this box fills the view. @param {number[]} box */
  scaleToFit([, , w, h]) {
    return Math.min(this.view.clientWidth / w, this.view.clientHeight / h) / 1.08;
  }

  get scale() {
    return this.scaleToFit(this.world) * this.zoom;
  }

  get mostZoom() {
    return Math.max(4, MOST_SCREEN_PIXELS_PER_PIXEL / this.scaleToFit(this.world));
  }

  /** @param {number} x @param {number} y */
  panBy(x, y) {
    this.centre = { x: this.centre.x + x / this.scale, y: this.centre.y + y / this.scale };
    this.draw();
    this.hasMoved();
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
   * Shows the level of the picked view, or else of the first.
   * @param {View[]} views Those of the findings that the list shows.
   * @param {View | undefined} picked
   * @param {boolean} showsOverlay
   * @param {Camera} [camera] Where to look, if it has been there before.
   */
  async show(views, picked, showsOverlay, camera) {
    const showing = ++this.showings;
    const lead = picked ?? views[0];
    this.figure.hidden = !lead;
    this.isLoading = Boolean(lead);
    if (!lead) return;
    const here = lead.map ? views.filter((view) => view.map === lead.map) : [lead];
    const drawings = await Promise.all(here.map((view) => loadDrawing(view.drawing)));
    const { own, under } = await loadView(lead);
    if (showing !== this.showings) return;
    this.isLoading = false;
    this.views = new Map(here.map((view, i) => [view, drawings[i]]));
    this.picked = picked;
    this.title.textContent = lead.map ? under[0].title : own.title || sentenceOf(lead.finding);
    this.lead = lead;
    this.flipper.hidden = lead.finding.views.length !== VIEWS_OF_A_CHANGE;
    this.showOverlays(under, showsOverlay);
    this.pile.hidden ||= !this.pile.querySelector(`[data-number="${picked?.finding.number}"]`);
    // A finding may lie off its level.
    this.world = lead.map ? boxRound([under[0].world, ...here.map((view) => view.box).filter((box) => box[2])]) : own.world;
    this.view.style.aspectRatio = `${this.world[2]} / ${this.world[3]}`;
    const subject = `${lead.map || [lead.finding.number, own.world]}`;
    if (this.subject !== subject) this.zoom = 1;
    this.subject = subject;
    if (camera) Object.assign(this, camera);
    else if (picked?.box[2] && !this.isInSight(this.onScreen(middleOf(picked.box)))) this.centre = middleOf(picked.box);
    this.draw();
  }

  /** @param {Drawing[]} under @param {boolean} shows */
  showOverlays(under, shows) {
    const overlays = under.filter((drawing) => drawing.colour);
    this.under = under.filter((drawing) => shows || !drawing.colour);
    this.showsOverlay.checked = shows;
    this.overlaySwitch.hidden = !overlays.length;
    this.legend.replaceChildren();
    for (const { colour, title } of shows ? overlays : []) {
      const swatch = make("i", {});
      swatch.style.background = css(colour);
      this.legend.append(make("span", {}, swatch, title));
    }
  }

  /** Enlarges the close-up of the picked view, with some more of the level round it. */
  goToPicked() {
    const closeUp = this.picked && this.views.get(this.picked)?.world;
    if (!closeUp) return;
    this.zoom = clamp((this.scaleToFit(closeUp) / this.scaleToFit(this.world)) * 0.8, 1, this.mostZoom);
    this.centre = middleOf(closeUp);
    this.draw();
    (all(this.view, ".mark.picked")[0] ?? this.view).focus({ preventScroll: true });
  }

  /** @param {Point} place */
  onScreen(place) {
    const { scale, view, centre } = this;
    return { x: view.clientWidth / 2 + (place.x - centre.x) * scale, y: view.clientHeight / 2 + (place.y - centre.y) * scale };
  }

  /** @param {Point} point */
  isInSight({ x, y }) {
    return x >= -1 && y >= -1 && x <= this.view.clientWidth + 1 && y <= this.view.clientHeight + 1;
  }

  /** The picked view comes first, and keeps a mark of its own. */
  gather() {
    const { clientWidth, clientHeight } = this.view;
    const { scale, picked } = this;
    const corner = this.onScreen({ x: 0, y: 0 });
    /** @type {Crowd[]} */
    const crowds = [];
    /** @type {(point: Point) => Crowd | undefined} */
    const near = ({ x, y }) => crowds.find((at) => Math.abs(at.x - x) < MARK_ROOM.x && Math.abs(at.y - y) < MARK_ROOM.y);
    for (const view of new Set([...(picked ? [picked] : []), ...this.views.keys()])) {
      const middle = middleOf(view.box);
      const place = { x: corner.x + middle.x * scale, y: corner.y + middle.y * scale };
      if (!view.box[2] || place.x < -1 || place.y < -1 || place.x > clientWidth + 1 || place.y > clientHeight + 1) continue;
      // A mark stands just above a small finding, so as not to hide it.
      const height = view.box[3] * scale;
      const x = clamp(place.x, MARK_ROOM.x / 2, clientWidth - MARK_ROOM.x / 2);
      const y = clamp(height < 50 ? place.y - Math.max(height / 2, 12) - 14 : place.y, 14, clientHeight - 14);
      let point = { x, y };
      const first = crowds[0];
      if (picked && near(point) === first && first?.views[0] === picked)
        point = { x: first.x + (first.x < clientWidth / 2 ? 1 : -1) * (MARK_ROOM.x + 0.01), y: first.y };
      const crowd = near(point);
      if (crowd) crowd.views.push(view);
      else crowds.push({ ...point, views: [view] });
    }
    return crowds;
  }

  /** Zooms in until the findings part. Those that never would are listed. @param {View[]} views */
  openCrowd(views) {
    const middles = views.map((view) => middleOf(view.box));
    const spread = boxRound(middles.map(({ x, y }) => [x, y, 0, 0]));
    const room = this.mostZoom / this.zoom;
    const [across, down] = [spread[2] * this.scale, spread[3] * this.scale];
    if (room > 1.01 && (across * room >= MARK_ROOM.x || down * room >= MARK_ROOM.y)) {
      this.centre = middleOf(spread);
      this.zoomBy(clamp((0.5 * this.scaleToFit(spread)) / this.scale, 2, 4));
      return;
    }
    const items = views.map((view) => {
      const button = make("button", { onclick: () => this.open(view) }, sentenceOf(view.finding));
      button.dataset.number = `${view.finding.number}`;
      return make("li", {}, button);
    });
    this.pile.replaceChildren(...items);
    this.pile.hidden = false;
    this.pile.scrollTop = 0;
    this.pile.scrollIntoView({ block: "nearest" });
    all(this.pile, "button")[0].focus();
  }

  /** @param {View[]} views */
  makeMark(views) {
    const { finding } = views[0];
    const isCrowd = views.length > 1;
    const title = isCrowd ? `${views.length} findings here` : sentenceOf(finding);
    const mark = make("button", { className: "mark", title, ariaLabel: title });
    mark.append(isCrowd ? `\u00d7${views.length}` : `${finding.number}`);
    mark.classList.toggle("crowd", isCrowd);
    mark.classList.toggle("accepted", views.every((view) => view.finding.status === "accepted"));
    mark.onclick = () => (isCrowd ? this.openCrowd(views) : this.open(views[0]));
    return mark;
  }

  /** @param {Crowd[]} crowds */
  drawMarks(crowds) {
    const hadFocus = this.view.contains(document.activeElement);
    const old = this.marks;
    this.marks = new Map();
    for (const { x, y, views } of crowds) {
      const key = views.map((view) => `${view.finding.number}.${view.drawing}`).join();
      const mark = old.get(key) ?? this.view.appendChild(this.makeMark(views));
      old.delete(key);
      this.marks.set(key, mark);
      mark.classList.toggle("picked", views[0] === this.picked);
      Object.assign(mark.style, { left: `${x}px`, top: `${y}px` });
    }
    for (const mark of old.values()) mark.remove();
    if (hadFocus && !this.view.contains(document.activeElement)) this.view.focus({ preventScroll: true });
  }

  keepInside() {
    const { scale, view, centre } = this;
    const [x, y, w, h] = this.world;
    const margin = 0.04 * Math.max(w, h) * Math.min(1, 4 / this.zoom);
    /** @type {(at: number, start: number, length: number, seen: number) => number} */
    const along = (at, start, length, seen) =>
      seen >= length + 2 * margin || this.zoom === 1 ? start + length / 2 : clamp(at, start - margin + seen / 2, start + length + margin - seen / 2);
    this.centre = { x: along(centre.x, x, w, view.clientWidth / scale), y: along(centre.y, y, h, view.clientHeight / scale) };
  }

  /** The findings of a joined mark are left undrawn if they are many, since they would only hide each other. */
  draw() {
    const MOST_DRAWN_OF_A_CROWD = 8;
    const { scale } = this;
    if (!scale) return;
    this.keepInside();
    const crowds = this.gather();
    const hidden = new Set(crowds.flatMap(({ views }) => views.slice(MOST_DRAWN_OF_A_CROWD)));
    const [left, top] = [this.centre.x - this.view.clientWidth / scale / 2, this.centre.y - this.view.clientHeight / scale / 2];
    const [right, bottom] = [2 * this.centre.x - left, 2 * this.centre.y - top];
    const drawn = [...this.views]
      .filter(([view, { world: [x, y, w, h] }]) => view === this.picked || (!hidden.has(view) && x < right && y < bottom && x + w > left && y + h > top))
      .sort(([a], [b]) => Number(a === this.picked) - Number(b === this.picked));
    paintAll(this.canvas, [...this.under, ...drawn.map(([, drawing]) => drawing)], this.centre, scale);
    const [x, y, w, h] = this.under[0]?.world ?? this.world;
    const corner = this.onScreen({ x, y });
    Object.assign(this.edges.style, { left: `${corner.x}px`, top: `${corner.y}px`, width: `${w * scale}px`, height: `${h * scale}px` });
    this.view.classList.toggle("zoomed", this.zoom > 1);
    this.drawMarks(crowds);
  }
}

