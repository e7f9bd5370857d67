// The elements in a PBF file's blocks. The fields' numbers are those of osmformat.proto.
import type { PbfReader } from 'pbf';
import { inputError, show } from '../../core/errors.js';
import { parsing } from '../inflate.js';
import type { Tags } from '../networks/street-rules.js';
import { type ElementSink, historyFile, NO_TAGS } from './elements.js';
import { blocksOf, eachField } from './pbf-blocks.js';

const HEADER = { requiredFeature: 4 };
const BLOCK = { strings: 1, group: 2, granularity: 17, latitudeOffset: 19, longitudeOffset: 20 };
const GROUP = { node: 1, denseNodes: 2, way: 3, relation: 4 };
const ELEMENT = { id: 1, keys: 2, values: 3 };
const NODE = { latitude: 8, longitude: 9, denseTags: 10 };
const WAY = { nodes: 8, latitudes: 9, longitudes: 10 };
const RELATION = { roles: 8, members: 9, types: 10 };

const MEMBER_TYPES = ['node', 'way', 'relation'];
const KNOWN_FEATURES = ['OsmSchema-V0.6', 'DenseNodes', 'LocationsOnWays'];
const NANODEGREES = 1e9;
const decoder = new TextDecoder();

export async function readPbf(chunks: AsyncIterable<Uint8Array>, sink: ElementSink): Promise<void> {
  for await (const { type, bytes } of blocksOf(chunks)) {
    // The format tells readers to skip blocks of other types.
    if (type === 'OSMHeader') parsing('PBF', () => checkFeatures(bytes));
    else if (type === 'OSMData') parsing('PBF', () => new Block(bytes).tell(sink));
  }
}

function checkFeatures(header: Uint8Array): void {
  eachField(header, (field, reader) => {
    if (field !== HEADER.requiredFeature) return;
    const feature = decoder.decode(reader.readBytes());
    if (feature === 'HistoricalInformation') throw historyFile();
    if (!KNOWN_FEATURES.includes(feature))
      throw inputError(`it needs the PBF feature ${show(feature)}, which wayfleet does not read`);
  });
}

/** Each number of such a list is stored as its difference from the one before. */
function summed(differences: number[]): number[] {
  for (let index = 1; index < differences.length; index++) differences[index] += differences[index - 1];
  return differences;
}

/** The lists of numbers in a message, by field. A single number is a list of one. */
function listsOf(bytes: Uint8Array, plain: readonly number[], zigzag: readonly number[]): number[][] {
  const lists: number[][] = [];
  for (const field of plain) lists[field] = [];
  for (const field of zigzag) lists[field] = [];
  eachField(bytes, (field, reader) => {
    if (!lists[field]) return;
    checkLength(reader);
    if (zigzag.includes(field)) reader.readPackedSVarint(lists[field]);
    else reader.readPackedVarint(lists[field], true);
  });
  return lists;
}

const LENGTH_DELIMITED = 2;

/** The library trusts a list's length, and would read on past the end. */
function checkLength(reader: PbfReader): void {
  const { pos, type, length } = reader;
  if (type === LENGTH_DELIMITED && !(reader.readVarint() + reader.pos <= length))
    throw inputError('not valid PBF: a list is damaged');
  reader.pos = pos;
}

class Block {
  private readonly strings: string[] = [];
  private readonly groups: Uint8Array[] = [];
  private granularity = 100;
  private latitudeOffset = 0;
  private longitudeOffset = 0;

  constructor(bytes: Uint8Array) {
    eachField(bytes, (field, reader) => {
      if (field === BLOCK.strings)
        eachField(reader.readBytes(), (_, table) => this.strings.push(decoder.decode(table.readBytes())));
      else if (field === BLOCK.group) this.groups.push(reader.readBytes());
      else if (field === BLOCK.granularity) this.granularity = reader.readVarint();
      else if (field === BLOCK.latitudeOffset) this.latitudeOffset = reader.readVarint(true);
      else if (field === BLOCK.longitudeOffset) this.longitudeOffset = reader.readVarint(true);
    });
  }

  tell(sink: ElementSink): void {
    for (const group of this.groups)
      eachField(group, (field, reader) => {
        if (field === GROUP.node) this.tellNode(reader.readBytes(), sink);
        else if (field === GROUP.denseNodes) this.tellDenseNodes(reader.readBytes(), sink);
        else if (field === GROUP.way) this.tellWay(reader.readBytes(), sink);
        else if (field === GROUP.relation) this.tellRelation(reader.readBytes(), sink);
      });
  }

  private tellNode(bytes: Uint8Array, sink: ElementSink): void {
    const lists = listsOf(bytes, [ELEMENT.keys, ELEMENT.values], [ELEMENT.id, NODE.latitude, NODE.longitude]);
    const longitude = this.degrees(lists[NODE.longitude][0], this.longitudeOffset);
    const latitude = this.degrees(lists[NODE.latitude][0], this.latitudeOffset);
    sink.node(lists[ELEMENT.id][0], longitude, latitude, this.tagsOf(lists));
  }

  private tellDenseNodes(bytes: Uint8Array, sink: ElementSink): void {
    const columns = [ELEMENT.id, NODE.longitude, NODE.latitude];
    const lists = listsOf(bytes, [NODE.denseTags], columns);
    const [ids, longitudes, latitudes] = columns.map((field) => summed(lists[field]));
    // Keys and values in turn, with a 0 after those of each node.
    const words = lists[NODE.denseTags];
    for (let index = 0, word = 0; index < ids.length; index++, word++) {
      let tags: Map<string, string> | undefined;
      for (; word < words.length && words[word] !== 0; word += 2) {
        tags ??= new Map();
        this.addTag(tags, words[word], words[word + 1]);
      }
      const longitude = this.degrees(longitudes[index], this.longitudeOffset);
      sink.node(ids[index], longitude, this.degrees(latitudes[index], this.latitudeOffset), tags ?? NO_TAGS);
    }
  }

  private tellWay(bytes: Uint8Array, sink: ElementSink): void {
    const columns = [WAY.nodes, WAY.longitudes, WAY.latitudes];
    const lists = listsOf(bytes, [ELEMENT.id, ELEMENT.keys, ELEMENT.values], columns);
    const [nodes, longitudes, latitudes] = columns.map((field) => summed(lists[field]));
    // With `LocationsOnWays` a way places its own nodes. Osmium puts one that it lacks beyond the poles.
    for (let index = 0; index < Math.min(nodes.length, latitudes.length); index++) {
      const latitude = this.degrees(latitudes[index], this.latitudeOffset);
      if (Math.abs(latitude) <= 90)
        sink.node(nodes[index], this.degrees(longitudes[index], this.longitudeOffset), latitude, NO_TAGS);
    }
    sink.way(lists[ELEMENT.id][0], nodes, this.tagsOf(lists));
  }

  private tellRelation(bytes: Uint8Array, sink: ElementSink): void {
    const plain = [ELEMENT.id, ELEMENT.keys, ELEMENT.values, RELATION.roles, RELATION.types];
    const lists = listsOf(bytes, plain, [RELATION.members]);
    const members = summed(lists[RELATION.members]).map((id, index) => ({
      id,
      type: MEMBER_TYPES[lists[RELATION.types][index]],
      role: this.strings[lists[RELATION.roles][index]],
    }));
    sink.relation(lists[ELEMENT.id][0], members, this.tagsOf(lists));
  }

  private degrees(units: number, offset: number): number {
    return (offset + this.granularity * units) / NANODEGREES;
  }

  private tagsOf(lists: number[][]): Tags {
    const tags = new Map<string, string>();
    for (const [index, key] of lists[ELEMENT.keys].entries())
      this.addTag(tags, key, lists[ELEMENT.values][index]);
    return tags;
  }

  private addTag(tags: Map<string, string>, key: number, value: number): void {
    const { strings } = this;
    if (strings[key] === undefined || strings[value] === undefined)
      throw inputError('not valid PBF: a tag is damaged');
    if (strings[value]) tags.set(strings[key], strings[value]);
  }
}
