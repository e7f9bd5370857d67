import { type Fields, isObject } from '../../core/checks.js';
import { expected } from '../../core/errors.js';
import { parseJson } from '../text.js';
import { parseXml, type XmlElement } from '../xml.js';

export const MOST_NESTING = 64;

const LAYER_TYPES = new Map(
  Object.entries({
    layer: 'tilelayer',
    objectgroup: 'objectgroup',
    imagelayer: 'imagelayer',
    group: 'group',
  }),
);

/** A map, tileset or template, in the shape of Tiled's JSON. From XML, its numbers are still text. */
export function parseDocument(text: string): Fields {
  if (!/^\s*</.test(text)) {
    const json = parseJson(text);
    if (!isObject(json)) throw expected('the file', 'a Tiled document', json);
    return json;
  }
  const root = parseXml(text.trimStart(), MOST_NESTING);
  return { ...toJsonShape(root), type: root.name };
}

function tilesOf({ children, text }: XmlElement): unknown {
  return children.length > 0 ? children.map(({ attributes }) => attributes.gid ?? 0) : text;
}

function toJsonShape({ name: ownName, attributes, children }: XmlElement): Fields {
  const fields: Fields = { ...attributes };
  const add = (list: string, entry: unknown): void => {
    if (Array.isArray(fields[list])) fields[list].push(entry);
    else fields[list] = [entry];
  };
  for (const child of children) {
    const { name } = child;
    if (name === 'properties')
      for (const property of child.children) add(name, { value: property.text, ...property.attributes });
    else if (name === 'data') {
      const chunks = child.children
        .filter((chunk) => chunk.name === 'chunk')
        .map((chunk) => ({ ...chunk.attributes, data: tilesOf(chunk) }));
      Object.assign(fields, child.attributes, chunks.length > 0 ? { chunks } : { data: tilesOf(child) });
    } else if (name === 'polygon' || name === 'polyline') {
      fields[name] = (child.attributes.points ?? '')
        .trim()
        .split(/\s+/)
        .map((point) => ({ x: point.split(',')[0], y: point.split(',')[1] }));
    } else if (ownName === 'template' || ownName === 'tile') fields[name] = toJsonShape(child);
    else if (LAYER_TYPES.has(name)) add('layers', { ...toJsonShape(child), type: LAYER_TYPES.get(name) });
    else if (name === 'tileset' || name === 'tile' || name === 'object') add(`${name}s`, toJsonShape(child));
    else if (name === 'tileoffset' || name === 'grid') fields[name] = child.attributes;
    else fields[name] = true;
  }
  return fields;
}

/** A number of a document, which XML gives as text. */
export function numberIn(fields: Fields, name: string, usual?: number): number {
  const value = fields[name] ?? usual;
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  if (typeof number !== 'number' || !Number.isFinite(number)) throw expected(name, 'a number', value);
  return number;
}

export function textIn(fields: Fields, name: string): string {
  const value = fields[name];
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** Tiled 1.9 wrote a class as `class`. Before and since, it is `type`. */
export function classOf(fields: Fields): string | undefined {
  return textIn(fields, 'class') || textIn(fields, 'type') || undefined;
}

export function listIn(fields: Fields, name: string): Fields[] {
  const list = fields[name] ?? [];
  if (!Array.isArray(list) || !list.every(isObject)) throw expected(name, 'a list of objects', list);
  return list;
}

export type Properties = ReadonlyMap<string, string>;

/** Names are in lower case, and values are text. Old files give an object where new ones give a list. */
export function propertiesOf(fields: Fields, inherited: Properties = new Map()): Properties {
  const { properties } = fields;
  const own = isObject(properties)
    ? Object.entries(properties).map(([name, value]) => ({ name, value }))
    : listIn(fields, 'properties');
  const textOf = (property: Fields): string =>
    typeof property.value === 'boolean' ? String(property.value) : textIn(property, 'value');
  return new Map([
    ...inherited,
    ...own.map((property): [string, string] => [textIn(property, 'name').toLowerCase(), textOf(property)]),
  ]);
}

/** A property may be present and false. */
export function isSet(properties: Properties | undefined, name: string): boolean {
  const value = properties?.get(name.toLowerCase());
  return value !== undefined && !/^(false|0|no|)$/i.test(value);
}
