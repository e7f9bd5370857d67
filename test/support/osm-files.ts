// Writes and reads OpenStreetMap's encodings as plain lists, sharing nothing with the product's readers.
import { readFileSync } from 'node:fs';
import { deflateSync, gunzipSync, inflateSync } from 'node:zlib';
import { PbfReader, PbfWriter } from 'pbf';

const TYPES = ['node', 'way', 'relation'];

export function toXml({ nodes = [], ways = [], relations = [] }) {
  const tagsOf = (tags = {}) =>
    Object.entries(tags)
      .map(([key, value]) => `<tag k="${key}" v="${value}"/>`)
      .join('');
  const memberOf = ({ type, ref, role }) => `<member type="${type}" ref="${ref}" role="${role}"/>`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">',
    ...nodes.map(
      ({ id, lon, lat, tags }) => `<node id="${id}" lat="${lat}" lon="${lon}">${tagsOf(tags)}</node>`,
    ),
    ...ways.map(
      ({ id, refs, tags }) =>
        `<way id="${id}">${refs.map((ref) => `<nd ref="${ref}"/>`).join('')}${tagsOf(tags)}</way>`,
    ),
    ...relations.map(
      ({ id, members, tags }) =>
        `<relation id="${id}">${members.map(memberOf).join('')}${tagsOf(tags)}</relation>`,
    ),
    '</osm>\n',
  ].join('\n');
}

function message(write) {
  const writer = new PbfWriter();
  write(writer);
  return writer.finish();
}

export function framed(type, bytes) {
  const blob = message((writer) => {
    writer.writeVarintField(2, bytes.length);
    writer.writeBytesField(3, deflateSync(bytes, { level: 1 }));
  });
  const header = message((writer) => {
    writer.writeStringField(1, type);
    writer.writeVarintField(3, blob.length);
  });
  return Buffer.concat([Uint8Array.of(0, 0, 0, header.length), header, blob]);
}

export const pbfHeader = (feature = 'DenseNodes') =>
  framed(
    'OSMHeader',
    message((writer) => writer.writeStringField(4, feature)),
  );

const differences = (values) => values.map((value, index) => value - (values[index - 1] ?? 0));

export function pbfBlock({ nodes = [], ways = [], relations = [] }) {
  const strings = new Map([['', 0]]);
  const word = (text) => strings.get(text) ?? strings.set(text, strings.size).size - 1;
  const element = ({ id, tags = {} }, rest) =>
    message((writer) => {
      writer.writeVarintField(1, id);
      writer.writePackedVarint(2, Object.keys(tags).map(word));
      writer.writePackedVarint(3, Object.values(tags).map(word));
      rest(writer);
    });
  const dense = message((writer) => {
    writer.writePackedSVarint(1, differences(nodes.map(({ id }) => id)));
    writer.writePackedSVarint(8, differences(nodes.map(({ lat }) => Math.round(lat * 1e7))));
    writer.writePackedSVarint(9, differences(nodes.map(({ lon }) => Math.round(lon * 1e7))));
    writer.writePackedVarint(
      10,
      nodes.flatMap(({ tags = {} }) => [...Object.entries(tags).flat().map(word), 0]),
    );
  });
  const groups = [
    [dense],
    ways.map((way) =>
      element(way, (writer) => {
        writer.writePackedSVarint(8, differences(way.refs));
        for (const [field, axis] of way.places
          ? [
              [9, 'lat'],
              [10, 'lon'],
            ]
          : [])
          writer.writePackedSVarint(
            field,
            differences(way.places.map((place) => Math.round(place[axis] * 1e7))),
          );
      }),
    ),
    relations.map(({ members, ...relation }) =>
      element(relation, (writer) => {
        writer.writePackedVarint(
          8,
          members.map(({ role }) => word(role)),
        );
        writer.writePackedSVarint(9, differences(members.map(({ ref }) => ref)));
        writer.writePackedVarint(
          10,
          members.map(({ type }) => TYPES.indexOf(type)),
        );
      }),
    ),
  ];
  const listOf = (field, items) =>
    message((writer) => {
      for (const item of items) writer.writeBytesField(field, item);
    });
  const block = message((writer) => {
    writer.writeBytesField(
      1,
      listOf(
        1,
        [...strings.keys()].map((text) => Buffer.from(text)),
      ),
    );
    for (const [index, items] of groups.entries()) writer.writeBytesField(2, listOf(2 + index, items));
  });
  return framed('OSMData', block);
}

export const toPbf = (extract) => Buffer.concat([pbfHeader(), pbfBlock(extract)]);

function fromXml(text) {
  const all = (source, name) =>
    [...source.matchAll(new RegExp(`<${name} ([^>]*?)(?:/>|>([^]*?)</${name}>)`, 'g'))].map(
      ([, head, body = '']) => ({
        ...Object.fromEntries(
          [...head.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, value]) => [
            key,
            /^(id|ref|lat|lon)$/.test(key) ? Number(value) : value,
          ]),
        ),
        body,
      }),
    );
  const [nodes, ways, relations] = TYPES.map((type) =>
    all(text, type).map(({ body, ...element }) => ({
      ...element,
      tags: Object.fromEntries(all(body, 'tag').map(({ k, v }) => [k, v])),
      refs: all(body, 'nd').map(({ ref }) => ref),
      members: all(body, 'member'),
    })),
  );
  return { nodes, ways, relations };
}

function fieldsOf(bytes) {
  const fields = new Array(40).fill(0).map(() => []);
  new PbfReader(bytes).readFields(
    (field, _, reader) => fields[field].push(reader.type === 2 ? reader.readBytes() : reader.readVarint()),
    null,
  );
  return fields;
}

function numbersIn([bytes = new Uint8Array(0)], isSummed = false) {
  const numbers = [];
  for (const reader = new PbfReader(bytes); reader.pos < bytes.length; )
    numbers.push(isSummed ? (numbers.at(-1) ?? 0) + reader.readSVarint() : reader.readVarint());
  return numbers;
}

/** Without positions. */
function fromPbf(file) {
  const extract = { nodes: [], ways: [], relations: [] };
  for (let at = 0; at < file.length; ) {
    const start = at + 4 + file.readUInt32BE(at);
    const header = fieldsOf(file.subarray(at + 4, start));
    at = start + header[3][0];
    if (String(header[1][0]) !== 'OSMData') continue;
    const block = fieldsOf(inflateSync(fieldsOf(file.subarray(start, at))[3][0]));
    const strings = fieldsOf(block[1][0])[1].map(String);
    const wordsIn = (field) => numbersIn(field).map((index) => strings[index]);
    const common = (fields) => ({
      id: fields[1][0],
      tags: Object.fromEntries(wordsIn(fields[2]).map((key, index) => [key, wordsIn(fields[3])[index]])),
    });
    for (const group of block[2].map(fieldsOf)) {
      for (const dense of group[2].map(fieldsOf)) {
        const words = numbersIn(dense[10]).reverse();
        for (const id of numbersIn(dense[1], true)) {
          const tags = {};
          for (let key = words.pop(); key; key = words.pop()) tags[strings[key]] = strings[words.pop()];
          extract.nodes.push({ id, tags });
        }
      }
      for (const way of group[3].map(fieldsOf))
        extract.ways.push({ ...common(way), refs: numbersIn(way[8], true) });
      for (const relation of group[4].map(fieldsOf)) {
        const [roles, types] = [wordsIn(relation[8]), numbersIn(relation[10])];
        const members = numbersIn(relation[9], true).map((ref, index) => ({
          ref,
          role: roles[index],
          type: TYPES[types[index]],
        }));
        extract.relations.push({ ...common(relation), members });
      }
    }
  }
  return extract;
}

export function readExtract(path) {
  const bytes = readFileSync(path);
  return path.endsWith('.pbf')
    ? fromPbf(bytes)
    : fromXml(String(path.endsWith('.gz') ? gunzipSync(bytes) : bytes));
}
