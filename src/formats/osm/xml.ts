import { expected, inputError, show } from '../../core/errors.js';
import { checkNesting, xmlParser } from '../xml.js';
import { type ElementSink, historyFile, type Member, NO_TAGS } from './elements.js';

type Attributes = Record<string, string>;

/** No element of an extract lies deeper than the points of a relation's member. */
const MOST_NESTING = 8;

export async function readXml(pieces: AsyncIterable<string>, sink: ElementSink): Promise<void> {
  const parser = xmlParser();
  let depth = 0;
  let tags: Map<string, string> | undefined;
  let nodes: number[] = [];
  let members: Member[] = [];
  let previous: { name: string; attributes: Attributes } | undefined;

  function numberIn(attributes: Attributes, name: string): number {
    const value = Number(attributes[name] || Number.NaN);
    if (!Number.isFinite(value)) throw expected(`line ${parser.line}: ${name}`, 'a number', attributes[name]);
    return value;
  }

  function addNode(attributes: Attributes, id: number, own = NO_TAGS): void {
    sink.node(id, numberIn(attributes, 'lon'), numberIn(attributes, 'lat'), own);
  }

  parser.on('opentag', ({ name, attributes }) => {
    checkNesting(parser, ++depth, MOST_NESTING);
    if (depth === 1 && name !== 'osm')
      throw inputError(`this is not an OpenStreetMap extract: it begins with ${show(name)}, not "osm"`);
    if (depth !== 3) return;
    if (name === 'tag' && attributes.v) {
      tags ??= new Map();
      tags.set(attributes.k ?? '', attributes.v);
    } else if (name === 'nd') {
      nodes.push(numberIn(attributes, 'ref'));
      // Overpass's `out geom` places a way's nodes here, and does not list them apart.
      if (attributes.lat) addNode(attributes, nodes[nodes.length - 1]);
    } else if (name === 'member')
      members.push({ type: attributes.type, id: numberIn(attributes, 'ref'), role: attributes.role });
  });
  parser.on('text', (text) => {
    if (depth === 2 && text.includes('runtime error'))
      throw inputError(`the download is incomplete, since Overpass says ${show(text.trim())}`);
  });
  parser.on('closetag', ({ name, attributes }) => {
    if (depth-- !== 2) return;
    // A history file lists the versions of an element in a row.
    if (
      previous?.name === name &&
      previous.attributes.id === attributes.id &&
      previous.attributes.version !== attributes.version
    )
      throw historyFile();
    previous = { name, attributes };
    // An editor keeps what has been deleted in its file.
    if (attributes.action !== 'delete' && attributes.visible !== 'false') {
      if (name === 'node') addNode(attributes, numberIn(attributes, 'id'), tags);
      else if (name === 'way') sink.way(numberIn(attributes, 'id'), nodes, tags ?? NO_TAGS);
      else if (name === 'relation') sink.relation(numberIn(attributes, 'id'), members, tags ?? NO_TAGS);
    }
    [tags, nodes, members] = [undefined, [], []];
  });

  for await (const piece of pieces) parser.write(piece);
  parser.close();
}
