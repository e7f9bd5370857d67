import { times } from '../../support/random.js';

export const STREET = { highway: 'residential' };

/** Nodes 1 to 9 in three rows, 111 m apart. The way from 4 to 5 is 45. */
export function town({ way = {}, node = {}, relations = [] } = {}) {
  return {
    nodes: times(9, (index) => ({
      id: index + 1,
      lon: (index % 3) / 1000,
      lat: -Math.floor(index / 3) / 1000,
      tags: index === 4 ? node : {},
    })),
    ways: [12, 23, 45, 56, 78, 89, 14, 47, 25, 58, 36, 69].map((id) => ({
      id,
      refs: [...String(id)].map(Number),
      tags: { ...STREET, ...(id === 45 && way) },
    })),
    relations,
  };
}

export function restriction(tags, from, via, to) {
  const member = (role) => (ref) => ({ type: ref < 10 ? 'node' : 'way', ref, role });
  return {
    id: 1,
    tags: { type: 'restriction', ...tags },
    members: [member('from')(from), ...via.map(member('via')), member('to')(to)],
  };
}
