// Paints the drawings that drawing.c has taken down, at any scale.

/**
 * @typedef {{x: number, y: number}} Point
 *
 * @typedef {object} Part A picture or a plain rectangle fills the unit square of its matrix.
 * @property {number[]} matrix
 * @property {number} [picture]
 * @property {ImageBitmap} [bitmap] That picture, once it is loaded.
 * @property {string} [path] A shape to fill, as in SVG.
 * @property {string} [line] The same for a line.
 *
 * @typedef {[colour: number, hasColours: boolean, box: number[], parts: Part[]]} Look
 *
 * @typedef {object} Drawing Each box is an x, a y, a width and a height in pixels of the world.
 * @property {string} title A map's level, or what an overlay stands for.
 * @property {number} colour Of an overlay.
 * @property {number} covers It is 1 if the map must not show through its world.
 * @property {number[]} world
 * @property {number[]} under The drawings that belong below it.
 * @property {Look[]} looks
 * @property {[keyof typeof STROKES, number[]][]} strokes
 *
 * @typedef {object} Easel A point of the world lies at `point * scale + origin` on the canvas.
 * @property {CanvasRenderingContext2D} context
 * @property {number} scale
 * @property {Point} origin
 * @property {number} dot The canvas pixels that one pixel of the page takes.
 */

const STEPS_OF_A_PIXEL = 256;
const GROUND = "#30343b";
const MARK_COLOUR = 0xfff21a;
const VEIL_ALPHA = 0.4;

/** @type {(colour: number) => string} */
const css = (colour) => `#${colour.toString(16).padStart(6, "0")}`;
const pathOf = remembering((/** @type {string} */ text) => new Path2D(text));

const loadDrawing = remembering(async (/** @type {number} */ number) => {
  /** @type {Drawing} */
  const drawing = JSON.parse(await drawingText(number));
  const parts = drawing.looks.flatMap((look) => look[3]);
  await Promise.all(parts.map(async (part) => Object.assign(part, { bitmap: part.picture && (await loadPicture(part.picture)) })));
  return drawing;
});

/**
 * Its edges are whole pixels of the canvas, so that neighbours meet without a seam.
 * @type {(easel: Easel, box: number[]) => [number, number, number, number]}
 */
function onCanvas({ scale, origin }, [x, y, w, h]) {
  const [left, top] = [Math.round(x * scale + origin.x), Math.round(y * scale + origin.y)];
  return [left, top, Math.round((x + w) * scale + origin.x) - left, Math.round((y + h) * scale + origin.y) - top];
}

/** @param {Easel} easel @param {Part} part @param {number} x @param {number} y */
function paintPart({ context, scale, origin, dot }, { matrix, bitmap, path, line }, x, y) {
  const [a, b, c, d] = [matrix[0] * scale, matrix[1] * scale, matrix[2] * scale, matrix[3] * scale];
  const [e, f] = [(matrix[4] + x) * scale + origin.x, (matrix[5] + y) * scale + origin.y];
  if (path || line) {
    const placed = new Path2D();
    placed.addPath(pathOf(path ?? line ?? ""), { a, b, c, d, e, f });
    context.resetTransform();
    context.lineWidth = 3 * dot;
    if (path) context.fill(placed, "evenodd");
    else context.stroke(placed);
    return;
  }
  // The corners are whole pixels of the canvas, so that tiles meet without a seam.
  const { round } = Math;
  const [left, top] = [round(e), round(f)];
  context.setTransform(round(e + a) - left, round(f + b) - top, round(e + c) - left, round(f + d) - top, left, top);
  if (bitmap) context.drawImage(bitmap, 0, 0, 1, 1);
  else context.fillRect(0, 0, 1, 1);
}

/** Shapes, and all the looks of a veil, let the rest show through. @type {(look: Look, stamps: number[]) => number} */
const opacityOf = (look, stamps) => (look[1] && !stamps[0] ? 1 : VEIL_ALPHA);

/** The stamps that are in sight, each as its look, its x and its y. @param {Easel} easel @param {number[]} numbers @param {Look[]} looks */
function stampsInSight({ context, scale, origin }, numbers, looks) {
  const [left, top] = [-origin.x / scale, -origin.y / scale];
  const [right, bottom] = [left + context.canvas.width / scale, top + context.canvas.height / scale];
  const stamps = [];
  for (let i = 1, x = 0, y = 0, stride = 0; i < numbers.length; i++) {
    if (numbers[i] === 0) {
      const [dx, dy] = [numbers[i + 1] / STEPS_OF_A_PIXEL, numbers[i + 2] / STEPS_OF_A_PIXEL];
      stride = dy ? stride : dx;
      x += dx;
      y += dy;
      i += 3;
    } else {
      x += numbers[i] < 0 ? -numbers[i++] * stride : stride;
    }
    const look = looks[numbers[i] - 1];
    const box = look[2];
    if (x + box[0] <= right && y + box[1] <= bottom && x + box[0] + box[2] >= left && y + box[1] + box[3] >= top)
      stamps.push({ look, x, y });
  }
  return stamps;
}

/** @param {Easel} easel @param {number[]} numbers Those of the boxes start at `first`. @param {number} first @param {number} least */
function areaOf(easel, numbers, first, least) {
  const area = new Path2D();
  for (let i = first; i < numbers.length; i += 4) {
    const [x, y, w, h] = onCanvas(easel, numbers.slice(i, i + 4));
    area.rect(x, y, Math.max(w, least), Math.max(h, least));
  }
  return area;
}

/** Only the outside is stroked, since the boxes of an area have edges within it too. @param {Easel} easel @param {Path2D} area @param {string} style @param {number} width */
function edge({ context, dot }, area, style, width) {
  const outside = new Path2D(area);
  outside.rect(0, 0, context.canvas.width, context.canvas.height);
  context.clip(outside, "evenodd");
  Object.assign(context, { globalAlpha: 1, strokeStyle: style, lineWidth: 2 * width * dot });
  context.stroke(area);
}

/** A dark border sets a line apart from art of any colour. @param {Easel} easel @param {Path2D} path @param {number} colour @param {number} width */
function strokeClearly({ context, dot }, path, colour, width) {
  Object.assign(context, { strokeStyle: "#000a", lineWidth: (width + 2) * dot, lineJoin: "round" });
  context.stroke(path);
  Object.assign(context, { strokeStyle: css(colour), lineWidth: width * dot });
  context.stroke(path);
}

/** @param {number[]} box @param {number} margin */
function frameRound([x, y, w, h], margin) {
  const frame = new Path2D();
  frame.rect(x - margin, y - margin, w + 2 * margin, h + 2 * margin);
  return frame;
}

/** @satisfies {Record<string, (easel: Easel, numbers: number[], looks: Look[]) => void>} */
const STROKES = {
  /**
   * After the flag of a veil come the numbers of looks, the foremost first, each one stride on from the last.
   * A negative number before one makes that so many strides. A 0 brings a move by x and y, which is the new stride if y is 0.
   */
  stamps(easel, numbers, looks) {
    const { context } = easel;
    context.imageSmoothingEnabled = easel.scale < 1;
    let last;
    for (const { look, x, y } of stampsInSight(easel, numbers, looks).reverse()) {
      if (look !== last) context.globalAlpha = opacityOf(look, numbers);
      if (look[0] !== last?.[0]) context.fillStyle = context.strokeStyle = css(look[0]);
      last = look;
      for (const part of look[3]) paintPart(easel, part, x, y);
    }
  },
  marks(easel, numbers) {
    const area = areaOf(easel, numbers, 1, 1);
    easel.context.save();
    edge(easel, area, "#000", 1);
    easel.context.restore();
    easel.context.fillStyle = css(numbers[0]);
    easel.context.fill(area);
  },
  tint(easel, numbers) {
    const [colour, alpha, hasAnEdge] = numbers;
    const area = areaOf(easel, numbers, 3, 0);
    Object.assign(easel.context, { fillStyle: css(colour), globalAlpha: alpha / 255 });
    easel.context.fill(area);
    if (hasAnEdge) edge(easel, area, css(colour), 2);
  },
  trace(easel, points) {
    const { scale, origin } = easel;
    const line = new Path2D();
    for (let i = 0; i < points.length; i += 2) line.lineTo(points[i] * scale + origin.x, points[i + 1] * scale + origin.y);
    strokeClearly(easel, line, MARK_COLOUR, 1.5);
  },
  outline(easel, [colour, isDashed, ...box]) {
    easel.context.setLineDash(isDashed ? [4 * easel.dot, 4 * easel.dot] : []);
    if (box[2]) strokeClearly(easel, frameRound(onCanvas(easel, box), 1.5 * easel.dot), colour, 1);
  },
  ring(easel, [colour, always, ...box]) {
    const [x, y, w, h] = onCanvas(easel, box);
    const [least, halfSpan] = [12 * easel.dot, Math.hypot(w, h) / 2];
    if (halfSpan > least / 2 && !always) return;
    const ring = new Path2D();
    ring.arc(x + w / 2, y + h / 2, Math.max(least, halfSpan + least / 3), 0, 2 * Math.PI);
    strokeClearly(easel, halfSpan > 4 * least ? frameRound([x, y, w, h], 3 * easel.dot) : ring, colour, 2);
  },
};

/** @param {Easel} easel @param {Drawing} drawing */
function paintStrokes(easel, drawing) {
  const { context } = easel;
  context.fillStyle = GROUND;
  if (drawing.covers) context.fillRect(...onCanvas(easel, drawing.world));
  for (const [kind, numbers] of drawing.strokes) {
    context.save();
    STROKES[kind](easel, numbers, drawing.looks);
    context.restore();
  }
}

