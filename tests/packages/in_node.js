// The installed package, against a loop over pixels.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { check, collides, Mask } from "spritehit";

let seed = 1;
function below(limit) {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}

function image(width, height, isSolid) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let at = 3; at < data.length; at += 4) data[at] = isSolid() ? 255 : 0;
  return { width, height, data };
}

const solid = ({ width, height, data }, x, y) =>
  x >= 0 && y >= 0 && x < width && y < height && data[4 * (y * width + x) + 3] > 0;
const mask = Mask.fromImageData(image(10, 10, () => true));

test("overlaps match the pixels", () => {
  for (let round = 0; round < 1500; round++) {
    const rarity = [1, 3, 30, 300][below(4)];
    const [a, b] = [0, 1].map(() => image(1 + below(200), 1 + below(90), () => below(rarity) === 0));
    const [dx, dy] = [below(a.width + b.width) - b.width, below(a.height + b.height) - b.height];
    let shared = 0;
    for (let y = 0; y < a.height; y++)
      for (let x = 0; x < a.width; x++) shared += solid(a, x, y) && solid(b, x - dx, y - dy);
    const [first, second] = [Mask.fromImageData(a), Mask.fromImageData(b)];
    assert.deepEqual(
      [first.overlapArea(second, dx, dy), first.overlaps(second, dx, dy),
       collides({ mask: first }, { mask: second, x: dx, y: dy })],
      [shared, shared > 0, shared > 0]);
  }
});

test("placements and measures", () => {
  const hit = check({ mask }, { mask, x: 8, y: 7 }, { measure: true });
  assert.deepEqual([hit.pixels, hit.bounds, hit.push], [6, { x: 8, y: 7, w: 2, h: 3 }, { x: -2, y: 0 }]);
  assert.equal(check({ mask }, { mask, x: 13, y: 14 }, { measure: true }).gap, 5);
  assert.ok(check({ mask }, { mask, x: 16, y: 5, origin: [0.5, 0.5], rotate: 45 }).collide);
});

test("wrong arguments throw", () => {
  for (const call of [
    () => mask.overlaps(mask, 0.5, 0),
    () => mask.overlapArea({}, 0, 0),
    () => Mask.fromImageData({ width: 2, height: 2, data: new Uint8Array(4) }),
    () => Mask.fromImageData(image(0, 0)),
    () => check(mask, mask),
    () => check({ mask }, { mask, x: Number.NaN }),
  ])
    assert.throws(call, (error) => error instanceof TypeError || error instanceof RangeError, `${call}`);
});

test("collides takes options, and an unknown one names ours", () => {
  const beside = [{ mask }, { mask, x: 10 }];
  assert.deepEqual([{}, { touching: true }, { clearance: 1 }].map((options) => collides(...beside, options)),
                   [false, true, true]);
  assert.throws(() => check(...beside, { metod: "box" }), /'metod'; valid: method, touching, clearance, measure, inside$/);
  assert.throws(() => collides(...beside, { inside: true }), /'inside'; valid: method, touching, clearance$/);
});

test("an engine's word for a placement throws, and names ours", () => {
  for (const [key, value, ours] of [
    ["position", { x: 500, y: 0 }, "x and y"], ["pos", [0, 500], "x and y"], ["left", 500, "x and y"],
    ["rotation", 1, "rotate"], ["angle", 30, "rotate"], ["scaleX", 2, "scale"], ["scaleY", 0, "scale"],
    ["flipX", true, "flip"], ["anchor", { x: 0.5, y: 0.5 }, "origin"], ["originY", 1, "origin"], ["skewX", 1, "matrix"],
    ["crop", [0, 0, 4, 4], "fromImageData"], ["crop", { x: 0, y: 0, width: 4, height: 4 }, "fromImageData"],
    ["scale", { x: 2, y: 2 }, "two numbers"], ["origin", "center", "two numbers"],
  ]) {
    const error = { name: "TypeError", message: new RegExp(`'${key}'.*${ours}`) };
    assert.throws(() => collides({ mask }, { mask, [key]: value }), error);
    assert.throws(() => check(Object.create({ mask, get [key]() { return value; } }), { mask }), error);
  }
});

test("a game's own objects still do", () => {
  for (const extra of [
    { health: 3, velocity: { x: 1, y: 0 }, width: 10, height: 10, frame: 2, angle() {} },
    { rotation: 0, scaleX: 1, flipX: false, anchor: { x: 0, y: 0 }, crop: null },
    { position: { x: 9, y: 0 }, angle: 90, rotate: 0 },
    { angle: 90, scaleX: 2, matrix: { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 } },
  ])
    assert.deepEqual([9, 10].map((x) => collides({ mask }, { mask, x, ...extra })), [true, false]);
});

test("masks are freed with their objects", async () => {
  const large = image(2048, 2048, () => true);
  const sizes = [];
  for (let round = 0; round < 100; round++) {
    Mask.fromImageData(large);
    globalThis.gc();
    await setTimeout(1);
    sizes.push(process.memoryUsage().rss);
  }
  assert.ok(sizes[99] - sizes[9] < 20e6, `it grew from ${sizes[9]} to ${sizes[99]} bytes`);
});
