// Writes the API reference from the built declarations, to docs/api or to the folder that is given.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Application, Converter, ReflectionKind } from 'typedoc';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const { exports } = JSON.parse(readFileSync(`${ROOT}/package.json`, 'utf8'));

/** For each entry's declarations, the name under which users import it. Node's entries have all that browsers' have. */
const ENTRIES = new Map(
  Object.entries(exports)
    .map(([path, target]) => [target.node ?? target.default ?? target, `wayfleet${path.slice(1)}`])
    .filter(([file]) => file.startsWith('./dist/src/'))
    .map(([file, name]) => [resolve(ROOT, file.replace(/\.js$/, '.d.ts')), name]),
);

const application = await Application.bootstrapWithPlugins({
  name: 'API reference',
  entryPoints: [...ENTRIES.keys()],
  tsconfig: `${ROOT}/scripts/api/tsconfig.json`,
  out: process.argv[2] ?? `${ROOT}/docs/api`,
  plugin: [fileURLToPath(import.meta.resolve('typedoc-plugin-markdown'))],
  router: 'module',
  flattenOutputFiles: true,
  readme: 'none',
  disableSources: true,
  excludeExternals: true,
  // The build has checked the types already.
  skipErrorChecking: true,
  validation: { notExported: false },
  hidePageHeader: true,
  useCodeBlocks: true,
  useHTMLAnchors: true,
  parametersFormat: 'table',
  interfacePropertiesFormat: 'table',
  classPropertiesFormat: 'table',
  typeAliasPropertiesFormat: 'table',
  typeDeclarationFormat: 'table',
  propertyMembersFormat: 'table',
  tableColumnSettings: { hideInherited: true, hideOverrides: true, hideModifiers: true },
  logLevel: 'Warn',
});

application.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
  if (reflection.kind !== ReflectionKind.Module) return;
  const [source] = context.getSymbolFromReflection(reflection).declarations;
  reflection.name = ENTRIES.get(resolve(source.fileName));
});

const project = await application.convert();
if (project) {
  application.validate(project);
  await application.generateOutputs(project);
}
if (!project || application.logger.hasErrors() || application.logger.hasWarnings()) process.exitCode = 1;
