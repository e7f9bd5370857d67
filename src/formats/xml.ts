import { SaxesParser } from 'saxes';
import { inputError } from '../core/errors.js';

export interface XmlElement {
  readonly name: string;
  readonly attributes: Record<string, string>;
  readonly children: XmlElement[];
  /** The text directly in the element. */
  text: string;
}

/** A parser that throws at the first fault, with its line. */
export function xmlParser(): SaxesParser {
  const parser = new SaxesParser();
  parser.on('error', ({ message }) => {
    const cause = message
      .replace(/^\d+:\d+: /, '')
      .replace(/^(unclosed tag|unexpected end).*/, 'it ends too early');
    throw inputError(`line ${parser.line}: not valid XML: ${cause}`);
  });
  return parser;
}

export function checkNesting({ line }: SaxesParser, depth: number, mostNesting: number): void {
  if (depth > mostNesting) throw inputError(`line ${line}: elements nest at most ${mostNesting} deep`);
}

/** The root element of a document. Texts and attributes lose the white space around them. */
export function parseXml(text: string, mostNesting: number): XmlElement {
  const parser = xmlParser();
  const open: XmlElement[] = [{ name: '', attributes: {}, children: [], text: '' }];
  const innermost = (): XmlElement => open[open.length - 1];
  parser.on('opentag', ({ name, attributes }) => {
    checkNesting(parser, open.length, mostNesting);
    for (const key in attributes) attributes[key] = attributes[key].trim();
    const element: XmlElement = { name, attributes, children: [], text: '' };
    innermost().children.push(element);
    open.push(element);
  });
  for (const event of ['text', 'cdata'] as const) parser.on(event, (piece) => (innermost().text += piece));
  parser.on('closetag', () => {
    innermost().text = innermost().text.trim();
    open.pop();
  });
  parser.write(text).close();
  return open[0].children[0];
}
