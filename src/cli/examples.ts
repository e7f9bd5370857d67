import type { Command } from 'commander';

/** What to type first, for each command. */
const EXAMPLES: Record<string, readonly string[]> = {
  route: ['level.tmx --from 3,4 --to 40,12', 'city.osm.pbf trips.csv --format geojson'],
  matrix: ['city.osm.pbf places.csv --format csv'],
  tour: [
    'orders.csv --fleet vans.csv --map city.osm.pbf --html plan.html',
    'stops.csv --depot 0,0 --vehicles 3 --capacity 40 --time 5s',
  ],
  moves: ['floor.json trips.csv --agents 20 --moves 4 --svg moves.svg'],
  traffic: ['floor.json --robots 50 --steps 100 --moves 4 --svg waits.svg'],
  load: ['--agents 200 --frames 120 --workers 1,2'],
  info: ['level.tmx', 'orders.csv'],
  convert: ['level.tmx -o level.json', 'city.osm.pbf -o city.wayfleet'],
  generate: ['warehouse --size 60x40 -o floor.json --trips trips.csv'],
  play: ['level.tmx'],
  serve: ['city.osm.pbf --port 5000'],
  work: ['--queue redis://localhost:6379'],
};

export function addExamples(command: Command): void {
  const lines = EXAMPLES[command.name()].map((words) => `  wayfleet ${command.name()} ${words}`);
  command.addHelpText('after', `\nFor example:\n${lines.join('\n')}`);
}
