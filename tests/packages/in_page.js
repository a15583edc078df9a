import { check, Mask } from "./node_modules/spritehit/index.js";

async function load(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return Mask.fromImage(image);
}

async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 10));
}

/** Plays the example step by step, in a frame of this size, with a clock and dice of its own. */
async function play(width, height) {
  const folder = "node_modules/spritehit/example/";
  const page = await (await fetch(`${folder}dodge.html`)).text();
  const clock = `<base href="${folder}"><script>setInterval = (step) => { window.step = step; };</script>`;
  const frame = Object.assign(document.createElement("iframe"), { width, height, srcdoc: page.replace("<title>", `${clock}$&`) });
  document.body.append(frame);
  await until(() => frame.contentWindow.step);
  const game = frame.contentWindow;
  const find = (selector) => game.document.querySelector(selector);
  const canvas = find("canvas");
  const run = (steps, dice = [0.99]) => {
    let thrown = 0;
    game.Math.random = () => dice[thrown++ % dice.length];
    for (let done = 0; done < steps; done++) game.step();
    return { score: find("output").value, offered: find("#again").checkVisibility() };
  };
  const box = (selector) => find(selector).getBoundingClientRect();
  const fit = () => ({
    spare: Math.max(game.innerWidth - box("canvas").width, box("main").height - box("canvas").height),
    inside: box("canvas").top >= 0 && box("canvas").right <= game.innerWidth && box("nav").bottom <= game.innerHeight,
    zoom: [box("canvas").width / canvas.width, box("canvas").height / canvas.height],
    rendering: game.getComputedStyle(canvas).imageRendering,
  });
  const heroAfter = (steps) => {
    run(steps);
    const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    const first = new Uint32Array(pixels.buffer).findIndex(Boolean);
    return [first % canvas.width, Math.floor(first / canvas.width)];
  };
  const touch = (key, type) => find(`[value=${key}]`).dispatchEvent(new PointerEvent(type, { pointerType: "touch" }));
  const hold = (key, release) => {
    const before = heroAfter(1);
    touch(key, "pointerdown");
    run(1);
    touch(key, release);
    return heroAfter(1).map((at, axis) => Math.trunc(at - before[axis]));
  };
  const press = (key) => game.dispatchEvent(new KeyboardEvent("keydown", { key }));
  // These dice drop a rock at every step, down the middle, where the hero stands.
  const loseAnd = (restart) => {
    const lost = run(600, [0, 0.5, 0.5, 0.5]);
    restart();
    return [lost, run(1)];
  };

  const fits = [fit()];
  const moves = [hold("ArrowLeft", "pointerup"), hold("ArrowRight", "pointerleave"), hold("ArrowUp", "pointerup")];
  const restarts = [() => press("Enter"), () => press(" "), () => find("#again").click()].map(loseAnd);
  Object.assign(frame, { width: height, height: width });
  await new Promise((resolve) => game.addEventListener("resize", resolve));
  fits.push(fit());
  frame.remove();
  return { fits, moves, restarts };
}

export default async function () {
  const [ship, rock] = await Promise.all([load("ship.png"), load("rock.png")]);
  return {
    area: ship.overlapArea(rock, 40, 25),
    moved: check({ mask: ship }, { mask: rock, matrix: new DOMMatrix().translate(40, 25) }).pixels,
    games: { phone: await play(360, 640), desktop: await play(1920, 1080) },
  };
}
