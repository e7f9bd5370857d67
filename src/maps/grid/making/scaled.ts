import { openGrid } from '../live-grid.js';
import { GridMap } from '../model/grid-map.js';
import type { Link } from '../types.js';

/** The grid on which every route, by any profile, costs `factor` times as much. */
export function withCostsTimes({ own: { cells, rules }, placement }: GridMap, factor: number): GridMap {
  const scale = (values: Float64Array): Float64Array => values.map((value) => value * factor);
  const scaleLink = (link: Link): Link => ({ ...link, cost: link.cost * factor });
  const costs = scale(cells.costs ?? new Float64Array(cells.walls.length).fill(1));
  const layers = new Map([...(cells.layers ?? [])].map(([name, values]) => [name, scale(values)]));
  const things = rules.things.map((thing) =>
    'link' in thing ? { ...thing, link: scaleLink(thing.link) } : thing,
  );
  return new GridMap(
    { ...cells, costs, layers },
    { ...rules, links: rules.links.map(scaleLink), things },
    placement,
    openGrid,
  );
}
