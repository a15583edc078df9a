// Fills a canvas with drawings. From afar, a level has too many cells to paint each on the canvas in good time.

const MANY_STAMPS = 5000;
const MOST_OVERVIEW_SIDE = 2800;
const OVERVIEWS_KEPT = 12;

/** @type {(canvas: HTMLCanvasElement, settings?: CanvasRenderingContext2DSettings) => CanvasRenderingContext2D} */
const contextOf = (canvas, settings) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));

/** @type {(width: number, height: number) => HTMLCanvasElement} */
const newCanvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

const scratch = contextOf(newCanvas(1, 1), { willReadFrequently: true });

/**
 * The pixels of a look, stretched a little to a whole size. It is painted large and then halved, since
 * not every browser takes the mean of the pixels that it shrinks into one.
 * @param {Look} look
 * @param {number} scale
 */
function shrunken(look, scale) {
  const LARGEST_PAINTED = 512;
  const [x, y, w, h] = look[2];
  const [width, height] = [w, h].map((side) => Math.min(Math.ceil(side * scale), MOST_OVERVIEW_SIDE));
  let times = 1;
  while (times * scale < 1 && 2 * times * Math.max(width, height) <= LARGEST_PAINTED) times *= 2;
  const painted = times * Math.max(width / w, height / h);
  Object.assign(scratch.canvas, { width: width * times, height: height * times });
  Object.assign(scratch, { fillStyle: css(look[0]), strokeStyle: css(look[0]) });
  const easel = { context: scratch, scale: painted, origin: { x: -x * painted, y: -y * painted }, dot: times };
  for (const part of look[3]) paintPart(easel, part, 0, 0);
  scratch.setTransform(0.5, 0, 0, 0.5, 0, 0);
  scratch.globalCompositeOperation = "copy";
  for (; times > 1; times /= 2) scratch.drawImage(scratch.canvas, 0, 0);
  return scratch.getImageData(0, 0, width, height);
}

/** Lays a picture over a box of another. @param {ImageData} under @param {ImageData} over @param {number[]} box @param {number} opacity */
function blend({ data, width, height }, over, [left, top, w, h], opacity) {
  const [right, bottom] = [Math.min(left + Math.min(w, over.width), width), Math.min(top + Math.min(h, over.height), height)];
  const source = over.data;
  for (let y = Math.max(top, 0); y < bottom; y++) {
    for (let x = Math.max(left, 0); x < right; x++) {
      const from = ((y - top) * over.width + x - left) * 4;
      const to = (y * width + x) * 4;
      const alpha = source[from + 3] * opacity;
      if (alpha === 0) continue;
      const sum = alpha + data[to + 3] * (1 - alpha / 255);
      for (let i = 0; i < 3; i++) data[to + i] += (source[from + i] - data[to + i]) * (alpha / sum);
      data[to + 3] = sum;
    }
  }
}

/** @param {Drawing} drawing It has only stamps. @param {number} scale */
function makeOverview({ world: [x, y, w, h], strokes, looks }, scale) {
  const canvas = newCanvas(Math.ceil(w * scale), Math.ceil(h * scale));
  const easel = { context: contextOf(canvas), scale, origin: { x: -x * scale, y: -y * scale }, dot: 1 };
  const pixels = new ImageData(canvas.width, canvas.height);
  const pixelsOf = remembering((/** @type {Look} */ look) => shrunken(look, scale));
  for (const [, numbers] of strokes) {
    for (const { look, x, y } of stampsInSight(easel, numbers, looks).reverse()) {
      const box = onCanvas(easel, [x + look[2][0], y + look[2][1], look[2][2], look[2][3]]);
      if (box[2] && box[3]) blend(pixels, pixelsOf(look), box, opacityOf(look, numbers));
    }
  }
  easel.context.putImageData(pixels, 0, 0);
  return canvas;
}

/** The most recently used come last. @type {{drawing: Drawing, scale: number, canvas: HTMLCanvasElement}[]} */
let overviews = [];

/** @param {Easel} easel @param {Drawing} drawing */
function paint(easel, drawing) {
  const [x, y, w, h] = drawing.world;
  const scale = 2 ** Math.ceil(Math.log2(easel.scale));
  const isLarge = drawing.strokes.some(([kind, numbers]) => kind === "stamps" && numbers.length > MANY_STAMPS);
  const hasOnlyStamps = !drawing.covers && drawing.strokes.every(([kind]) => kind === "stamps");
  if (!isLarge || !hasOnlyStamps || scale >= 1 || Math.max(w, h) * scale > MOST_OVERVIEW_SIDE) {
    paintStrokes(easel, drawing);
    return;
  }
  const known = overviews.find((each) => each.drawing === drawing && each.scale === scale);
  const overview = known ?? { drawing, scale, canvas: makeOverview(drawing, scale) };
  overviews = [...overviews.filter((each) => each !== known), overview].slice(-OVERVIEWS_KEPT);
  const { canvas } = overview;
  easel.context.drawImage(canvas, ...onCanvas(easel, [x, y, canvas.width / scale, canvas.height / scale]));
}

/**
 * Paints the drawings on a canvas, with as many pixels as the screen has there.
 * @param {HTMLCanvasElement} canvas
 * @param {Drawing[]} drawings
 * @param {Point} centre The point of the world that lies in its middle.
 * @param {number} scale In pixels of the page.
 */
function paintAll(canvas, drawings, centre, scale) {
  const dot = devicePixelRatio;
  const { width, height } = canvas.getBoundingClientRect();
  Object.assign(canvas, { width: Math.round(width * dot), height: Math.round(height * dot) });
  const origin = { x: canvas.width / 2 - centre.x * scale * dot, y: canvas.height / 2 - centre.y * scale * dot };
  const easel = { context: contextOf(canvas), scale: scale * dot, origin, dot };
  easel.context.fillStyle = GROUND;
  easel.context.fillRect(0, 0, canvas.width, canvas.height);
  for (const drawing of drawings) paint(easel, drawing);
}

