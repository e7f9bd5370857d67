// Engines round `Math.hypot`, logarithms and powers each in their own way. These give the same bits in all.

export function squared(value: number): number {
  return value * value;
}

export function lengthOf(across: number, down: number): number {
  return Math.sqrt(across * across + down * down);
}

/** The greatest power of two that is at most `value`, which must be finite and above 0. */
export function powerOfTwoBelow(value: number): number {
  let power = 1;
  while (power > value) power /= 2;
  while (2 * power <= value) power *= 2;
  return power;
}

/** The exponent of the least power of ten that is at least `value`. */
export function digitsOf(value: number): number {
  const [mantissa, exponent] = value.toExponential().split('e');
  return Number(exponent) + (mantissa === '1' ? 0 : 1);
}

export function powerOfTen(exponent: number): number {
  return Number(`1e${exponent}`);
}

/** `null` for a vector of no length. */
export function unitVector(x: number, y: number): [number, number] | null {
  const length = lengthOf(x, y);
  return length > 0 ? [x / length, y / length] : null;
}
