import { check, Mask } from "../index.js";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const score = document.querySelector("output") as HTMLOutputElement;
const context = canvas.getContext("2d") as CanvasRenderingContext2D;

async function load(source: string) {
  const image = new Image();
  image.src = source;
  await image.decode();
  return { image, mask: Mask.fromImage(image) };
}

const [heroArt, rockArt] = await Promise.all([load("hero.png"), load("rock.png")]);
const floor = canvas.height - heroArt.image.height;
const hero = { ...heroArt, x: 375, y: floor, rise: 0 };
const keys = new Set<string>();
let rocks: { x: number; y: number; side: number; speed: number }[] = [];
let lives = 3;
let steps = 0;

function moveHero() {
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
  return check(hero, { mask: rockArt.mask, matrix }).collide;
}

function step() {
  moveHero();
  if (Math.random() < 0.05)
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
  if (lives <= 0) clearInterval(timer);
}

addEventListener("keydown", (event) => keys.add(event.key));
addEventListener("keyup", (event) => keys.delete(event.key));
const timer = setInterval(step, 1000 / 60);
