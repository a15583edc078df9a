/** Do these sprites, placed like this, really touch? */
import { refuseForeignKeys, refuseUnknownOptions } from "./keys.js";
import { library } from "./library.js";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(pointer: number): void;
  flat_check(a: number, b: number, question: number, answer: number): number;
  spritehit_mask_from_rgba(rgba: number, w: number, h: number, stride: number, threshold: number): number;
  spritehit_mask_free(mask: number): void;
  spritehit_mask_count(mask: number): bigint;
  spritehit_masks_overlap(a: number, b: number, dx: number, dy: number): number;
  spritehit_masks_overlap_area(a: number, b: number, dx: number, dy: number): bigint;
  spritehit_status_message(status: number): number;
}

// A top-level await would shut out require and most bundlers. Chrome compiles up to 8 MB without one.
const compiled = new WebAssembly.Module(Uint8Array.from(atob(library), (c) => c.charCodeAt(0)));
const wasm = new WebAssembly.Instance(compiled).exports as unknown as Exports;
wasm._initialize();

const overlap = wasm.spritehit_masks_overlap;
const unreachable = new FinalizationRegistry(wasm.spritehit_mask_free);
const QUESTION_SIZE = 39;
const ANSWER_SIZE = 17;
const scratch = wasm.malloc(8 * (QUESTION_SIZE + ANSWER_SIZE));
const METHODS = ["auto", "pixel", "box", "shape", "exact"] as const;
const COLLIDES_OPTIONS = ["method", "touching", "clearance"];
const CHECK_OPTIONS = [...COLLIDES_OPTIONS, "measure", "inside"];

let pointerOf: (mask: Mask) => number;

function refuseOffset(dx: number, dy: number): never {
  throw new RangeError(`the offset ${dx},${dy} is not in whole pixels; round it, or use collides()`);
}

/** An ImageData, or anything like one. */
export interface Pixels {
  data: Uint8ClampedArray | Uint8Array;
  width: number;
  height: number;
}

/** The pixels of an image whose alpha is above a threshold. It is freed like any other object. */
export class Mask {
  readonly #pointer: number;

  static {
    pointerOf = (mask) => mask.#pointer;
  }

  private constructor(pointer: number, readonly width: number, readonly height: number) {
    this.#pointer = pointer;
    unreachable.register(this, pointer);
  }

  static fromImageData({ data, width, height }: Pixels, threshold = 0): Mask {
    if (!Number.isInteger(threshold) || threshold < 0 || threshold > 254)
      throw new RangeError(`the threshold must be from 0 to 254, not ${threshold}`);
    if (data?.BYTES_PER_ELEMENT !== 1 || !Number.isInteger(width) || !Number.isInteger(height) ||
        data.length !== 4 * width * height)
      throw new TypeError("expected an ImageData: a width, a height, and four bytes for each pixel");
    const rgba = wasm.malloc(data.length) >>> 0;
    if (rgba) new Uint8Array(wasm.memory.buffer).set(data, rgba);
    const pointer = wasm.spritehit_mask_from_rgba(rgba, width, height, 4 * width, threshold);
    wasm.free(rgba);
    if (!pointer)
      throw new RangeError(`${width}x${height} is empty, past the limit of 32,767 a side, or too large for memory`);
    return new Mask(pointer, width, height);
  }

  /** From a loaded image, a canvas or a bitmap. It needs a browser. */
  static fromImage(image: CanvasImageSource & { width: number; height: number }, threshold = 0): Mask {
    const [width, height] =
      "naturalWidth" in image ? [image.naturalWidth, image.naturalHeight] : [image.width, image.height];
    if (!width || !height) throw new RangeError("the image is empty, or not loaded yet: await image.decode()");
    const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.drawImage(image, 0, 0);
    return Mask.fromImageData(context.getImageData(0, 0, width, height), threshold);
  }

  /** How many pixels are solid. */
  get count(): number {
    return Number(wasm.spritehit_mask_count(this.#pointer));
  }

  /** Whether they share a pixel, with the other standing at dx,dy from this one. */
  overlaps(other: Mask, dx: number, dy: number): boolean {
    if ((dx | 0) !== dx || (dy | 0) !== dy) refuseOffset(dx, dy);
    return overlap(this.#pointer, other.#pointer, dx, dy) !== 0;
  }

  /** How many they share. */
  overlapArea(other: Mask, dx: number, dy: number): number {
    if ((dx | 0) !== dx || (dy | 0) !== dy) refuseOffset(dx, dy);
    return Number(wasm.spritehit_masks_overlap_area(this.#pointer, other.#pointer, dx, dy));
  }
}

export type Method = (typeof METHODS)[number];
export type Point = { x: number; y: number };

/** A mask, placed by the keys of the command. */
export interface Sprite {
  mask: Mask;
  x?: number;
  y?: number;
  flip?: "x" | "y" | "xy";
  size?: readonly [number, number];
  /** In fractions of its box. */
  origin?: readonly [number, number];
  scale?: number | readonly [number, number];
  /** In degrees, clockwise. */
  rotate?: number;
  /** A DOMMatrix, such as context.getTransform(). It acts on all the rest. */
  matrix?: { a: number; b: number; c: number; d: number; e: number; f: number };
}

export interface CollidesOptions {
  method?: Method;
  touching?: boolean;
  clearance?: number;
}

export interface Options extends CollidesOptions {
  measure?: boolean;
  inside?: boolean;
}

/** The fields of the command's record. What is not known is null. */
export interface Result {
  collide: boolean;
  method: Method;
  pixels: number | null;
  first: Point | null;
  bounds: (Point & { w: number; h: number }) | null;
  gap: number | null;
  push: Point | null;
  centroid: Point | null;
  normal: Point | null;
  inside: boolean | null;
}

const IDENTITY = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };

function pairOf(key: string, value: readonly [number, number]): readonly [number, number] {
  if (value?.[1] === undefined || typeof value === "string")
    throw new TypeError(`a sprite's '${key}' must be two numbers, as in [1, 0.5]`);
  return value;
}

function numbersOf(sprite: Sprite): number[] {
  if (!(sprite?.mask instanceof Mask)) throw new TypeError("expected a sprite, such as {mask, x, y}");
  refuseForeignKeys(sprite);
  const { mask, x = 0, y = 0, flip, size = [mask.width, mask.height], origin = [0, 0], scale = 1 } = sprite;
  const { rotate = 0, matrix: m = IDENTITY } = sprite;
  const [scaleX, scaleY] = typeof scale === "number" ? [scale, scale] : pairOf("scale", scale);
  const [extent, anchor] = [pairOf("size", size), pairOf("origin", origin)];
  if (flip && !["x", "y", "xy"].includes(flip)) throw new RangeError(`unknown flip '${flip}'; valid: x, y, xy`);
  return [x, y, extent[0], extent[1], anchor[0], anchor[1], scaleX, scaleY, rotate,
          flip?.includes("x") ? 1 : 0, flip?.includes("y") ? 1 : 0, m.a, m.b, m.c, m.d, m.e, m.f];
}

function messageOf(status: number): string {
  const bytes = new Uint8Array(wasm.memory.buffer, wasm.spritehit_status_message(status));
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** Whether two placed sprites collide. */
export function collides(a: Sprite, b: Sprite, options: CollidesOptions = {}): boolean {
  refuseUnknownOptions(options, COLLIDES_OPTIONS);
  return check(a, b, options).collide;
}

/** The details, as the command gives them. The result is an object, so in an `if` use collides(). */
export function check(a: Sprite, b: Sprite, options: Options = {}): Result {
  const { method = "auto", touching, clearance = 0, measure, inside } = options;
  refuseUnknownOptions(options, CHECK_OPTIONS);
  if (!METHODS.includes(method)) throw new RangeError(`unknown method '${method}'; valid: ${METHODS.join(", ")}`);
  const question = [...numbersOf(a), ...numbersOf(b), METHODS.indexOf(method), touching ? 1 : 0, clearance,
                    measure ? 1 : 0, inside ? 1 : 0];
  new Float64Array(wasm.memory.buffer, scratch, QUESTION_SIZE).set(question);
  const answerAt = scratch + 8 * QUESTION_SIZE;
  const status = wasm.flat_check(pointerOf(a.mask), pointerOf(b.mask), scratch, answerAt);
  if (status) throw new RangeError(messageOf(status));
  const answer = new Float64Array(wasm.memory.buffer, answerAt, ANSWER_SIZE);
  const known = (at: number) => (Number.isNaN(answer[at]) ? null : answer[at]);
  const point = (at: number) => (known(at) === null ? null : { x: answer[at], y: answer[at + 1] });
  const corner = point(7);
  return {
    collide: answer[0] !== 0,
    method: METHODS[answer[1]],
    pixels: known(2),
    first: point(5),
    bounds: corner && { ...corner, w: answer[9], h: answer[10] },
    gap: known(3),
    push: point(11),
    centroid: point(13),
    normal: point(15),
    inside: inside ? answer[4] !== 0 : null,
  };
}
