import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import { checkWhole } from '../../core/checks.js';
import { inputError } from '../../core/errors.js';
import { DEFAULT_LIMITS, LONGEST_WAIT_MS } from '../../server/limits.js';
import type { Handler } from '../../server/types.js';
import { stopRequested } from '../early-exit.js';
import {
  addMapFlags,
  addPoolFlags,
  columnOption,
  type PoolFlags,
  parseCount,
  parseDuration,
  parseNumber,
  plannerOptionsOf,
} from '../flags/options.js';
import { saySkippedIndexes } from '../output/skipped-indexes.js';
import { say, sayError } from '../output/terminal.js';
import { closeOption } from '../read-map.js';
import { Site } from '../site.js';

const MEBIBYTE = 2 ** 20;
/** OSRM's clients put the places into the address, each with its hint and radius. */
const HEADER_BYTES = { least: 16_384, perPlace: 64 };
/** How often slow requests and idle connections are looked for. */
const CHECK_MS = 250;

interface ServeFlags extends PoolFlags {
  port: number;
  host: string;
  cors?: string[];
  speed?: string;
  maxBody: number;
  maxPlaces: number;
  maxSearchTime?: number;
  maxRequests: number;
  maxTours: number;
  maxReadTime?: number;
}

const READ_MS = 10_000;

export function addServe(program: Command): void {
  const { maxBodyBytes, maxPlaces, maxSearchMs, maxRequests, maxTours } = DEFAULT_LIMITS;
  const command = program
    .command('serve')
    .description('serve routes, tables and tours over HTTP, to clients of OSRM and VROOM')
    .argument('[map]', "a map of streets; without one, only VROOM's requests are answered")
    .option('--port <number>', 'the port, or 0 for any free one', parseCount, 5000)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option(
      '--cors <origin>',
      'answer pages from this origin, or * for all; may be repeated',
      (origin, origins: string[] = []) => [...origins, origin],
    )
    .option('--speed <speed>', "such as 30km/h, where there is no map or the map's costs are lengths")
    .option('--max-body <MiB>', 'the largest body of a request', parseNumber, maxBodyBytes / MEBIBYTE)
    .option('--max-places <count>', 'the most places in a request', parseCount, maxPlaces)
    .option(
      '--max-search-time <limit>',
      `a tour's search ends after this long (default: ${maxSearchMs / 1000}s)`,
      parseDuration,
    )
    .option(
      '--max-read-time <limit>',
      `a request must arrive within this time (default: ${READ_MS / 1000}s)`,
      parseDuration,
    )
    .option('--max-requests <count>', 'the most requests in hand at once', parseCount, maxRequests)
    .option('--max-tours <count>', 'how many of those may be tours', parseCount, maxTours)
    .action(serve);
  addMapFlags(addPoolFlags(command.addOption(closeOption()).addOption(columnOption())));
}

async function listen(
  handler: Handler,
  { port, host, maxPlaces, maxReadTime = READ_MS }: ServeFlags,
): Promise<Server> {
  const { FastResponse, toNodeHandler } = await import('srvx/node');
  // This one hands its text straight to the socket, where Node's own makes a stream of it first.
  Object.assign(globalThis, { Response: FastResponse });
  const options = {
    requestTimeout: Math.ceil(maxReadTime),
    headersTimeout: Math.ceil(maxReadTime),
    connectionsCheckingInterval: CHECK_MS,
    maxHeaderSize: HEADER_BYTES.least + HEADER_BYTES.perPlace * maxPlaces,
  };
  const server = createServer(options, toNodeHandler(handler) as RequestListener);
  await once(server.listen(port, host), 'listening').catch(({ code }) => {
    throw inputError(
      code === 'EADDRINUSE'
        ? `--port: ${port} is in use; choose another, or 0 for any free one`
        : `cannot listen on ${host}, port ${port}: ${code}`,
    );
  });
  return server;
}

/** Lets running requests finish. A closing server no longer times out slow ones, so that is done here. */
async function drain(
  server: Server,
  { maxReadTime = READ_MS, maxSearchTime = DEFAULT_LIMITS.maxSearchMs }: ServeFlags,
): Promise<void> {
  const sweep = setInterval(() => server.closeIdleConnections(), CHECK_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), 2 * maxReadTime + maxSearchTime);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(deadline);
}

async function serve(mapPath: string | undefined, flags: ServeFlags): Promise<void> {
  checkWhole(flags.port, '--port', 0, 65_535);
  checkWhole(Math.ceil(flags.maxReadTime ?? READ_MS), '--max-read-time, in milliseconds', 1, LONGEST_WAIT_MS);
  const { createHandler } = await import('../../server/index.js');
  const site = mapPath === undefined ? undefined : await Site.read(mapPath, flags, true);
  const { workers, memoryLimit } = plannerOptionsOf(flags);
  const handler = await createHandler(site?.map ?? null, {
    workers,
    memoryLimit,
    speed: flags.speed,
    origins: flags.cors,
    maxBodyBytes: Math.ceil(flags.maxBody * MEBIBYTE),
    maxPlaces: flags.maxPlaces,
    maxSearchMs: flags.maxSearchTime && Math.ceil(flags.maxSearchTime),
    maxRequests: flags.maxRequests,
    maxTours: flags.maxTours,
    onError: sayError,
  });
  try {
    await handler.prepared();
    saySkippedIndexes(handler);
    for (const line of site?.creditLines() ?? []) say(line);
    const server = await listen(handler, flags);
    const { address, family, port } = server.address() as AddressInfo;
    const stopping = stopRequested();
    process.stdout.write(`Listening on http://${family === 'IPv6' ? `[${address}]` : address}:${port}\n`);
    await stopping;
    say('finishing the requests in hand; a second signal stops at once');
    await drain(server, flags);
  } finally {
    await handler.close();
  }
}
