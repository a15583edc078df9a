import { collides, Mask } from "../index.js";

const field = document.querySelector("main") as HTMLElement;
const again = document.querySelector("#again") as HTMLButtonElement;
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const score = document.querySelector("output") as HTMLOutputElement;
const context = canvas.getContext("2d") as CanvasRenderingContext2D;

async function load(source: string) {
  const image = new Image();
  image.src = source;
  await image.decode();
  return { image, mask: Mask.fromImage(image) };
}

type Art = Awaited<ReturnType<typeof load>>;
let rockArt: Art;
let hero: Art & { x: number; y: number; rise: number };
const keys = new Set<string>();
let rocks: { x: number; y: number; side: number; speed: number }[] = [];
let lives = 0;
let steps = 0;

/** A pixel of the game covers a whole number of the screen's pixels, which keeps it crisp. */
function fit() {
  const shortSide = Math.min(field.clientWidth, field.clientHeight) * devicePixelRatio;
  const zoom = Math.max(Math.round(shortSide / 500), 1) / devicePixelRatio;
  canvas.width = field.clientWidth / zoom;
  canvas.height = field.clientHeight / zoom;
  canvas.style.width = `${canvas.width * zoom}px`;
  context.imageSmoothingEnabled = false;
}

function start() {
  hero.x = Math.round((canvas.width - hero.image.width) / 2);
  hero.y = canvas.height - hero.image.height;
  rocks = [];
  lives = 3;
  steps = 0;
}

function moveHero() {
  const floor = canvas.height - hero.image.height;
  const heading = Number(keys.has("ArrowRight")) - Number(keys.has("ArrowLeft"));
  hero.x = Math.min(Math.max(hero.x + 5 * heading, 0), canvas.width - hero.image.width);
  if (hero.y === floor) hero.rise = keys.has("ArrowUp") ? -15 : 0;
  hero.y = Math.min(hero.y + hero.rise, floor);
  hero.rise += 0.5;
}

/** The transform that draws it also places it for the check. */
function drawAndCheck(rock: (typeof rocks)[number]): boolean {
  context.translate(rock.x, rock.y);
  context.rotate(rock.y / 90);
  context.scale(rock.side / rockArt.image.width, rock.side / rockArt.image.width);
  context.translate(-rockArt.image.width / 2, -rockArt.image.height / 2);
  context.drawImage(rockArt.image, 0, 0);
  const matrix = context.getTransform();
  context.resetTransform();
  return collides(hero, { mask: rockArt.mask, matrix });
}

function step() {
  if (lives <= 0) return;
  moveHero();
  if (Math.random() < canvas.width / 16000)
    rocks.push({ x: Math.random() * canvas.width, y: -50, side: 20 + 30 * Math.random(), speed: 2 + 3 * Math.random() });
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.drawImage(hero.image, hero.x, hero.y);
  rocks = rocks.filter((rock) => {
    rock.y += rock.speed;
    const hit = drawAndCheck(rock);
    lives -= Number(hit);
    return !hit && rock.y < canvas.height + 50;
  });
  steps++;
  score.value = lives > 0 ? `Lives: ${lives}. Steps: ${steps}.` : `Over after ${steps} steps.`;
  again.hidden = lives > 0;
}

for (const button of document.querySelectorAll<HTMLButtonElement>("nav button")) {
  button.addEventListener("pointerdown", () => keys.add(button.value));
  button.addEventListener("pointerup", () => keys.delete(button.value));
  button.addEventListener("pointerleave", () => keys.delete(button.value));
}
addEventListener("keydown", (event) => {
  keys.add(event.key);
  if (!again.hidden && ["Enter", " "].includes(event.key)) start();
});
addEventListener("keyup", (event) => keys.delete(event.key));
addEventListener("blur", () => keys.clear());
addEventListener("resize", fit);
again.addEventListener("click", start);

Promise.all([load("hero.png"), load("rock.png")]).then(([heroArt, loadedRock]) => {
  hero = { ...heroArt, x: 0, y: 0, rise: 0 };
  rockArt = loadedRock;
  fit();
  start();
  setInterval(step, 1000 / 60);
});
