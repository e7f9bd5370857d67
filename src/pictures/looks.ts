import { element, INK, PALETTE } from './svg.js';

/** How one round or route is told from the others. */
export interface Look {
  readonly colour: string;
  readonly dash: string | undefined;
  /** A pale colour needs one to show on a pale map. */
  readonly outline: string | undefined;
}

/** The words for a colour, as patterns: English first, then German, Dutch, French, Spanish and Italian. */
const NAMED_COLOURS: readonly (readonly [colour: string, words: string])[] = [
  ['#d7191c', 'red|scarlet|crimson|rot(e[rs]?)?|rood|rode|rouge|roj[oa]|ross[oa]'],
  ['#1f5fd0', 'blue|blau(e[rs]?)?|blauwe?|bleue?|azul|blu'],
  ['#1a9641', 'green|grün(e[rs]?)?|groene?|verte?|verde'],
  ['#f07c00', 'orange|amber|oranje|naranja|arancione'],
  ['#ffdd22', 'yellow|gelb(e[rs]?)?|geel|gele|jaune|amarill[oa]|giall[oa]'],
  ['#7b3294', 'purple|violet(te)?|lilac?|paarse?|morad[oa]|viola'],
  ['#f06eaa', 'pink|rosa|roze'],
  ['#8c510a', 'brown|braun(e[rs]?)?|bruine?|marr[oó]ne?'],
  ['#000000', 'black|schwarz(e[rs]?)?|zwarte?|noire?|negr[oa]|ner[oa]'],
  ['#ffffff', 'white|wei(ß|ss)(e[rs]?)?|wit(te)?|blanc(he|o|a)?|bianc[oa]'],
  ['#737373', 'gr[ae]y|grau(e[rs]?)?|grijs|grijze|grise?|grigi[oa]'],
  ['#d0d3d8', 'silver|silber(ne[rs]?)?|zilver(en)?'],
  ['#c9a227', 'gold(en)?'],
  ['#ead9b0', 'beige|cream'],
  ['#14286e', 'navy'],
  ['#00808a', 'teal'],
  ['#17becf', 'turquoise|cyan'],
  ['#7cc520', 'lime'],
  ['#800020', 'maroon|burgundy'],
  ['#d01c8b', 'magenta'],
];
const PATTERNS: readonly RegExp[] = NAMED_COLOURS.map(([, words]) => new RegExp(`^(${words})$`, 'iu'));
/** Also the parts of `BlueVan` and `RED_2`. */
const WORD = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu;
/** Colours that are nearer than this in red, green and blue could be taken for each other. */
const LEAST_DIFFERENCE = 90;
/** For the rest, where the names have used up the palette. */
const OLIVE = '#808000';
/** Lines of one colour differ by these. */
const DASHES = [undefined, '9 5', '2 5'];

function colourIn(name: string): string | undefined {
  for (const [word] of name.normalize().matchAll(WORD)) {
    const found = PATTERNS.findIndex((pattern) => pattern.test(word));
    if (found >= 0) return NAMED_COLOURS[found][0];
  }
  return undefined;
}

export function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((start) => Number.parseInt(colour.slice(start, start + 2), 16));
}

function areAlike(first: string, second: string): boolean {
  const others = channelsOf(second);
  return Math.hypot(...channelsOf(first).map((value, index) => value - others[index])) < LEAST_DIFFERENCE;
}

/** A name that holds a colour gets that colour. The others take turns with those that look like none of these. */
export function looksOf(names: readonly string[]): Look[] {
  const named = names.map(colourIn);
  const free = PALETTE.filter((colour) => !named.some((taken) => taken && areAlike(taken, colour)));
  const uses = new Map<string, number>();
  let turn = 0;
  return named.map((own) => {
    const colour = own ?? free[turn++ % free.length] ?? OLIVE;
    const earlier = uses.get(colour) ?? 0;
    uses.set(colour, earlier + 1);
    const isPale = channelsOf(colour)[1] > 200;
    return { colour, dash: DASHES[earlier % DASHES.length], outline: isPale ? INK : undefined };
  });
}

export function drawLine(path: string, { colour, dash, outline }: Look, width = 2.2): string {
  const line = (stroke: string, strokeWidth: number): string =>
    element('path', {
      d: path,
      fill: 'none',
      stroke,
      'stroke-width': strokeWidth,
      'stroke-linejoin': 'round',
      'stroke-linecap': 'round',
      'stroke-dasharray': dash,
    });
  return (outline ? line(outline, width + 1.6) : '') + line(colour, width);
}

/** For the page's style sheet. */
export function variablesOf({ colour, outline }: Look): string {
  return `--colour:${colour}${outline ? `;--outline:${outline}` : ''}`;
}
