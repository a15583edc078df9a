// Reads the numbered drawings and pictures that the page holds in deflated packs.

const NEW_COLOUR = 255;

/** @type {(root: ParentNode, query: string) => HTMLElement[]} */
const all = (root, query) => [...root.querySelectorAll(query)].filter((each) => each instanceof HTMLElement);

/**
 * Makes each value once.
 * @template Key, Value
 * @param {(key: Key) => Value} make
 * @returns {(key: Key) => Value}
 */
function remembering(make) {
  const known = new Map();
  return (key) => (known.has(key) ? known : known.set(key, make(key))).get(key);
}

/** @param {string} base64 */
async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @template Item
 * @param {string} name
 * @param {(bytes: Uint8Array) => Item[]} split
 * @returns {(number: number) => Promise<Item>}
 */
function shelf(name, split) {
  const packs = all(document, `script.${name}`)
    .map((script) => ({ script, first: Number(script.dataset.first) }))
    .reverse();
  const open = remembering(async (/** @type {HTMLElement} */ script) => split(await inflate(script.textContent ?? "")));
  return async (number) => {
    const { script, first } = packs.find((pack) => pack.first <= number) ?? packs[0];
    return (await open(script))[number - first];
  };
}

/** The format is described in pictures.h. @param {Uint8Array} bytes */
function splitPictures(bytes) {
  const palette = new Uint32Array(NEW_COLOUR);
  const paletteBytes = new Uint8Array(palette.buffer);
  const pictures = [];
  for (let at = 0, next = 0; at < bytes.length; ) {
    const picture = new ImageData((bytes[at] << 8) | bytes[at + 1], (bytes[at + 2] << 8) | bytes[at + 3]);
    const pixels = new Uint32Array(picture.data.buffer);
    at += 4;
    for (let i = 0; i < pixels.length; i++) {
      let place = bytes[at++];
      if (place === NEW_COLOUR) {
        place = next;
        next = (next + 1) % NEW_COLOUR;
        for (let channel = 0; channel < 4; channel++) paletteBytes[place * 4 + channel] = bytes[at++];
      }
      pixels[i] = palette[place];
    }
    pictures.push(picture);
  }
  return pictures;
}

const drawingText = shelf("drawings", (bytes) => new TextDecoder().decode(bytes).split("\n"));
const pictureData = shelf("pictures", splitPictures);
const loadPicture = remembering(async (/** @type {number} */ number) => createImageBitmap(await pictureData(number)));

