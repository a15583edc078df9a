import { check, Mask } from "./node_modules/spritehit/index.js";

async function load(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return Mask.fromImage(image);
}

export default async function () {
  const [ship, rock] = await Promise.all([load("ship.png"), load("rock.png")]);
  const game = Object.assign(document.createElement("iframe"), { src: "node_modules/spritehit/example/dodge.html" });
  document.body.append(game);
  const score = () => game.contentDocument.querySelector("output")?.value ?? "";
  while (!/\d{3}/.test(score())) await new Promise((resolve) => setTimeout(resolve, 100));
  return {
    area: ship.overlapArea(rock, 40, 25),
    moved: check({ mask: ship }, { mask: rock, matrix: new DOMMatrix().translate(40, 25) }).pixels,
    game: score(),
  };
}
