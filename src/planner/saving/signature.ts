/** How a saved map begins. No text does, and a transfer that rewrites line ends spoils it. */
export const SIGNATURE: Uint8Array = Uint8Array.from('\x89wayfleet\r\n\x1a', (mark) => mark.charCodeAt(0));
export const SAVED_ENDING = '.wayfleet';

export function isSavedMap(start: Uint8Array): boolean {
  return SIGNATURE.every((byte, index) => start[index] === byte);
}
