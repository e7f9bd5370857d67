import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { checkWhole } from '../../core/checks.js';
import { inputError } from '../../core/errors.js';
import { addMapFlags, columnOption, parseCount, profileOption } from '../flags/options.js';
import { closeOption, readFlaggedMap } from '../read-map.js';

const LOOPBACK = '127.0.0.1';
const PAGE_FOLDER = fileURLToPath(new URL('../../../browser', import.meta.url));
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.osm': 'application/xml',
};
const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Content-Security-Policy': "default-src 'self'; img-src 'self' data:",
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

export function addPlay(program: Command): void {
  const command = program
    .command('play')
    .description('serve the playground, for trying maps and routes in a browser')
    .argument('[map]', 'a map to start with')
    .option('--port <number>', 'the port (default: any free one)', parseCount)
    .action(play);
  addMapFlags(command.addOption(profileOption()).addOption(closeOption()).addOption(columnOption()));
}

async function play(mapPath: string | undefined, flags: { port?: number }): Promise<void> {
  const port = checkWhole(flags.port ?? 0, '--port', 0, 65_535);
  // Everything is read before the first request, so no request can name a file.
  const map = mapPath ? JSON.stringify(await readFlaggedMap(mapPath, flags, true)) : '';
  const files = new Map<string, Buffer | string>([['/map.json', map]]);
  // By this the page tells whether the work that it kept was done on the same map.
  const mapHeaders = { ...HEADERS, ETag: `"${createHash('sha256').update(map).digest('hex')}"` };
  for (const name of await readdir(PAGE_FOLDER, { recursive: true })) {
    if (extname(name) in TYPES)
      files.set(`/${name.replaceAll(sep, '/')}`, await readFile(join(PAGE_FOLDER, name)));
  }
  const server = createServer(({ url = '', headers }, response) => {
    const path = url.replace(/\?.*/, '').replace(/^\/$/, '/index.html');
    // Another site could point its own name at this address, and read the map.
    const isLocal = /^(localhost|127\.0\.0\.1)(:\d+)?$/.test(headers.host ?? '');
    if (!isLocal || !files.has(path)) response.writeHead(isLocal ? 404 : 403, HEADERS).end();
    else
      response
        .writeHead(200, {
          ...(path === '/map.json' ? mapHeaders : HEADERS),
          'Content-Type': `${TYPES[extname(path)]}; charset=utf-8`,
        })
        .end(files.get(path));
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error) => {
    throw error.code === 'EADDRINUSE'
      ? inputError(`--port: ${port} is in use; leave it out to take any free one`)
      : error;
  });
  process.stdout.write(
    `The playground is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/ until you press Ctrl+C\n`,
  );
}
