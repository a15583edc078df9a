// A yes/no in a page, three ways, on random pairs and offsets at which the boxes meet.
import { Mask } from "./index.js";

const contextOf = (width, height) =>
  Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", { willReadFrequently: true });

async function load(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  const { width, height } = image;
  const context = contextOf(width, height);
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  // A spare word ends each row, so that a shifted read needs no test.
  const stride = ((width + 31) >> 5) + 1;
  const bits = new Int32Array(stride * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) if (data[4 * (y * width + x) + 3]) bits[y * stride + (x >> 5)] |= 1 << (x & 31);
  return { image, width, height, stride, bits, mask: Mask.fromImage(image) };
}

function byBits(a, b, dx, dy) {
  if (dx < 0) return byBits(b, a, -dx, -dy);
  const [skip, shift] = [dx >> 5, dx & 31];
  const words = (Math.min(a.width - dx, b.width) + 31) >> 5;
  const bottom = Math.min(a.height, b.height + dy);
  for (let y = Math.max(0, dy); y < bottom; y++)
    for (let i = 0, at = y * a.stride + skip, other = (y - dy) * b.stride; i < words; i++)
      if (((a.bits[at + i] >>> shift) | ((a.bits[at + i + 1] << 1) << (31 - shift))) & b.bits[other + i]) return true;
  return false;
}

function byCanvas(context, a, b, dx, dy) {
  const [x, y] = [Math.max(0, dx), Math.max(0, dy)];
  const [w, h] = [Math.min(a.width, b.width + dx) - x, Math.min(a.height, b.height + dy) - y];
  const drawn = (image, left, top) => {
    context.clearRect(0, 0, w, h);
    context.drawImage(image, left, top);
    return context.getImageData(0, 0, w, h).data;
  };
  const [first, second] = [drawn(a.image, -x, -y), drawn(b.image, dx - x, dy - y)];
  for (let at = 3; at < first.length; at += 4) if (first[at] && second[at]) return true;
  return false;
}

/** Gives the median seconds of each way, and whether they agree. */
export default async function () {
  const sprites = await Promise.all((await (await fetch("sprites.json")).json()).map(load));
  const context = contextOf(Math.max(...sprites.map((s) => s.width)), Math.max(...sprites.map((s) => s.height)));
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const trials = Array.from({ length: 100000 }, () => {
    const [a, b] = [sprites[below(sprites.length)], sprites[below(sprites.length)]];
    return { a, b, dx: below(a.width + b.width - 1) + 1 - b.width, dy: below(a.height + b.height - 1) + 1 - b.height };
  });
  // Each has a loop of its own, so that its call can be inlined. The canvas gets fewer trials.
  const ways = [
    [100000, (answers) => {
      for (let i = 0; i < answers.length; i++) answers[i] = +trials[i].a.mask.overlaps(trials[i].b.mask, trials[i].dx, trials[i].dy);
    }],
    [100000, (answers) => {
      for (let i = 0; i < answers.length; i++) answers[i] = +byBits(trials[i].a, trials[i].b, trials[i].dx, trials[i].dy);
    }],
    [2000, (answers) => {
      for (let i = 0; i < answers.length; i++) answers[i] = +byCanvas(context, trials[i].a, trials[i].b, trials[i].dx, trials[i].dy);
    }],
  ].map(([count, run]) => ({ run, answers: new Uint8Array(count), times: [] }));
  for (let round = 0; round < 21; round++)
    for (const { run, answers, times } of ways) {
      const start = performance.now();
      run(answers);
      times.push((performance.now() - start) / 1000 / answers.length);
    }
  return {
    agree: ways.every(({ answers }) => answers.every((answer, i) => answer === ways[0].answers[i])),
    seconds: ways.map(({ times }) => times.sort((x, y) => x - y)[10]),
  };
}
