import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const isLong = ({ moduleId }: TestSpecification): boolean =>
  /test\/(browser\/|cluster\/|docs\.|formats\/osm\/public)/.test(moduleId);

/** A long file that began last would leave the other cores idle. */
class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((first, second) => Number(isLong(second)) - Number(isLong(first)));
  }
}

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Enough for two cores, since tests of browsers and Redis often wait.
    maxWorkers: 3,
    // Files share processes, where the package is already loaded and compiled. So a test must undo its mocks.
    isolate: false,
    setupFiles: ['test/setup.ts'],
    // Most threads of tests end before optimizing their code has paid. The flag is that of Node 20's V8.
    execArgv: process.version.startsWith('v20.') ? ['--interrupt-budget=800000'] : [],
    sequence: { sequencer: LongFirst },
    // Node would read the certificates in each of the many processes that tests start, and none uses TLS.
    env: { NODE_EXTRA_CA_CERTS: '' },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Workers can only load built files, so tests import the built package, untransformed.
    server: { deps: { external: [/\/dist\//] } },
  },
});
