/** Refuses keys that would otherwise be ignored and give a wrong answer. */

interface ForeignKeys {
  /** What engines call it. */
  theirs: string[];
  /** A sprite that has one of these has been placed for us already. */
  ours: string[];
  /** The value that leaves a sprite as it is. */
  neutral: number;
  advice: string;
}

const FOREIGN_KEYS: ForeignKeys[] = [
  { theirs: ["position", "pos", "left", "top"], ours: ["x", "y", "matrix"], neutral: 0, advice: "use x and y" },
  { theirs: ["rotation", "angle"], ours: ["rotate", "matrix"], neutral: 0, advice: "use rotate, in degrees clockwise" },
  { theirs: ["scaleX", "scaleY"], ours: ["scale", "size", "matrix"], neutral: 1, advice: "use scale: [x, y]" },
  { theirs: ["flipX", "flipY"], ours: ["flip", "matrix"], neutral: 0, advice: 'use flip: "x", "y" or "xy"' },
  { theirs: ["anchor", "pivot", "originX", "originY"], ours: ["origin", "matrix"], neutral: 0,
    advice: "use origin: [x, y], in fractions of the box" },
  { theirs: ["skew", "skewX", "skewY"], ours: ["matrix"], neutral: 0, advice: "use matrix" },
  { theirs: ["crop"], ours: [], neutral: 0, advice: "make a mask of that part with getImageData and Mask.fromImageData" },
];

/** Whether heeding the value would change the sprite. A rectangle, as a crop is, always would. */
function moves(value: unknown, neutral: number): boolean {
  if (value === undefined || value === null || typeof value === "function") return false;
  if (typeof value !== "object") return Number(value) !== neutral;
  if (Array.isArray(value)) return value.some((part) => part !== neutral);
  const { x, y } = value as Record<string, unknown>;
  return x !== neutral || y !== neutral || "width" in value || "w" in value;
}

/** Keys are read rather than listed, since engines often keep them as getters of a class. */
export function refuseForeignKeys(sprite: object): void {
  const values = sprite as Record<string, unknown>;
  for (const { theirs, ours, neutral, advice } of FOREIGN_KEYS)
    for (const key of theirs)
      if (moves(values[key], neutral) && ours.every((our) => values[our] === undefined))
        throw new TypeError(`a sprite's '${key}' is not read; ${advice}`);
}

export function refuseUnknownOptions(options: object, valid: string[]): void {
  for (const key of Object.keys(options))
    if (!valid.includes(key)) throw new TypeError(`unknown option '${key}'; valid: ${valid.join(", ")}`);
}
