/** Refuses keys that would otherwise be ignored and give a wrong answer. */

/** Whether heeding the value would change the sprite. A rectangle, as a crop is, always would. */
function moves(value: unknown, neutral: number): boolean {
  if (value === undefined || value === null || typeof value === "function") return false;
  if (typeof value !== "object") return Number(value) !== neutral;
  if (Array.isArray(value)) return value.some((part) => part !== neutral);
  const { x, y } = value as Record<string, unknown>;
  return x !== neutral || y !== neutral || "width" in value || "w" in value;
}

/** The neutral value is the one that leaves a sprite as it is. */
function refuseAny(values: Record<string, unknown>, neutral: number, advice: string): void {
  for (const key in values)
    if (moves(values[key], neutral)) throw new TypeError(`a sprite's '${key}' is not read; ${advice}`);
}

/**
 * An engine's key may stay beside ours. Each is read by name, since engines often keep them as getters
 * of a class, and since looking them up from a table doubles the time of a check.
 */
export function refuseForeignKeys(sprite: object): void {
  const { x, y, rotate, scale, size, flip, origin, matrix, crop, position, pos, left, top, rotation, angle, scaleX,
          scaleY, flipX, flipY, anchor, pivot, originX, originY, skew, skewX, skewY } = sprite as Record<string, unknown>;
  refuseAny({ crop }, 0, "make a mask of that part with getImageData and Mask.fromImageData");
  if (matrix !== undefined) return;
  if (x === undefined && y === undefined) refuseAny({ position, pos, left, top }, 0, "use x and y");
  if (rotate === undefined) refuseAny({ rotation, angle }, 0, "use rotate, in degrees clockwise");
  if (scale === undefined && size === undefined) refuseAny({ scaleX, scaleY }, 1, "use scale: [x, y]");
  if (flip === undefined) refuseAny({ flipX, flipY }, 0, 'use flip: "x", "y" or "xy"');
  if (origin === undefined) refuseAny({ anchor, pivot, originX, originY }, 0, "use origin: [x, y], in fractions of the box");
  refuseAny({ skew, skewX, skewY }, 0, "use matrix");
}

export function refuseUnknownOptions(options: object, valid: string[]): void {
  for (const key of Object.keys(options))
    if (!valid.includes(key)) throw new TypeError(`unknown option '${key}'; valid: ${valid.join(", ")}`);
}
