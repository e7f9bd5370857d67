// The load of a strategy game: several kinds of unit, buildings that come and go, and danger that keeps moving.
import { Random } from '../../core/random.js';
import { randomCells } from '../../generators/random-places.js';
import { grid } from '../../maps/grid/making/grid.js';
import type { GridMap } from '../../maps/grid/model/grid-map.js';
import type { Cell, GridEdit } from '../../maps/grid/types.js';
import type { Profiles } from '../../maps/profiles.js';

const PROFILES: Profiles = {
  infantry: { costs: { water: 'wall', forest: 1.5 }, layers: { danger: 2 } },
  tank: { size: 2, costs: { water: 'wall', forest: 3 }, layers: { danger: 0.5 } },
  hovercraft: { costs: { forest: 'wall' } },
};
const PATCH_SIDE = 8;
/** The share of the map that is water or forest. */
const PATCH_SHARE = 0.1;
const BUILDING_SIDE = 4;
const STANDING_BUILDINGS = 30;
const MOST_DANGER = 2;

export class World {
  readonly map: GridMap;
  readonly profiles: readonly string[];
  /** To be made before the first frame. */
  readonly firstEdits: GridEdit[];
  private readonly layers: readonly string[];
  private readonly pieceSide: number;
  private readonly random: Random;
  private readonly nextCell: () => Cell;
  private buildings = 0;

  /** A map without profiles is given three, and patches of water and forest for them to differ on. */
  constructor(given: GridMap, pieceSide: number, seed: number) {
    const hasProfiles = given.rules.profiles.all.length > 0;
    this.map = hasProfiles ? given : grid({ ...given.toJSON(), profiles: profilesFor(given) });
    this.profiles = this.map.rules.profiles.all.map(({ name }) => name);
    this.layers = this.map.rules.profiles.layers;
    this.pieceSide = pieceSide;
    this.random = new Random(seed + 2);
    this.nextCell = randomCells(given, seed + 3);
    const openCells = given.cells.walls.reduce((count, wall) => count + 1 - wall, 0);
    const patches = hasProfiles ? 0 : Math.round((PATCH_SHARE * openCells) / (PATCH_SIDE * PATCH_SIDE));
    this.firstEdits = Array.from({ length: patches }, (_, patch) => ({
      paint: this.nextSquare(PATCH_SIDE),
      tag: patch % 2 === 0 ? 'water' : 'forest',
    }));
  }

  /** A new building, the end of an old one, and a new piece of each layer. */
  nextEdits(): GridEdit[] {
    const number = this.buildings++;
    const edits: GridEdit[] = [{ add: { id: `load-${number}`, area: this.nextSquare(BUILDING_SIDE) } }];
    if (number >= STANDING_BUILDINGS) edits.push({ remove: `load-${number - STANDING_BUILDINGS}` });
    for (const layer of this.layers) {
      const area = this.nextSquare(this.pieceSide);
      edits.push({ layer, area, values: this.threatIn(area[2], area[3]) });
    }
    return edits;
  }

  /** Danger that falls from the middle of a piece to nothing at its sides. */
  private threatIn(width: number, height: number): Float64Array {
    const peak = MOST_DANGER * this.random.fraction();
    const values = new Float64Array(width * height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const [across, down] = [(2 * x + 1) / width - 1, (2 * y + 1) / height - 1];
        values[y * width + x] = peak * Math.max(0, 1 - across * across - down * down);
      }
    }
    return values;
  }

  /** A square round an open cell, moved or cut to lie on the map. */
  private nextSquare(side: number): [number, number, number, number] {
    const { width, height, placement } = this.map;
    const [x, y] = this.nextCell();
    const [across, down] = [Math.min(side, width), Math.min(side, height)];
    const startOf = (middle: number, first: number, length: number, whole: number): number =>
      Math.max(first, Math.min(middle - (length >> 1), first + whole - length));
    return [
      startOf(x, placement.firstX, across, width),
      startOf(y, placement.firstY, down, height),
      across,
      down,
    ];
  }
}

/** Hexagons have no sizes. */
function profilesFor({ rules }: GridMap): Profiles {
  return rules.moves === 6 ? { ...PROFILES, tank: { ...PROFILES.tank, size: 1 } } : PROFILES;
}
