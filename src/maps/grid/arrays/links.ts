/** Barriers and links, as searches read them. */
export type PassageArrays = LinkArrays & {
  /** For each cell, the directions that barriers forbid. Empty if there are no barriers. */
  barred: Uint8Array;
};

/** Each one-way link's two cells, and its cost. An edit replaces both arrays, and never writes to them. */
export type LinkArrays = {
  linkEnds: Int32Array;
  linkCosts: Float64Array;
};

/** The far end of a link. */
export interface LinkEnd {
  readonly cell: number;
  readonly cost: number;
}

/** The links by the cell they leave, and by the cell they enter, cheapest first. */
export interface LinkLists {
  readonly from: ReadonlyMap<number, readonly LinkEnd[]>;
  readonly into: ReadonlyMap<number, readonly LinkEnd[]>;
}

const listsByLinks = new WeakMap<Int32Array, LinkLists>();

export function linkListsOf({ linkEnds, linkCosts }: LinkArrays): LinkLists {
  let lists = listsByLinks.get(linkEnds);
  if (lists) return lists;
  const order = [...linkCosts.keys()].sort((first, second) => linkCosts[first] - linkCosts[second]);
  const [from, into] = [0, 1].map((end) => {
    const jumps = new Map<number, LinkEnd[]>();
    for (const link of order) {
      const cell = linkEnds[2 * link + end];
      if (!jumps.has(cell)) jumps.set(cell, []);
      jumps.get(cell)?.push({ cell: linkEnds[2 * link + 1 - end], cost: linkCosts[link] });
    }
    return jumps;
  });
  lists = { from, into };
  listsByLinks.set(linkEnds, lists);
  return lists;
}
