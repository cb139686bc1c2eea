import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { billOfMaterials, notices, shippedComponents } from './components.mjs';
import { readIdentity } from './identity.mjs';
import { exclusively } from './lock.mjs';
import { OCR_FILES } from './ocr-files.mjs';
import { removeStale, replace } from './output.mjs';
import { PHONE_FILES, phoneFolder } from './phone-files.mjs';
import { cache, root, SetupError } from './run.mjs';

const out = join(root, 'out');

const common = {
  absWorkingDir: root,
  bundle: true,
  write: false,
  logLevel: 'warning',
  legalComments: 'none',
  metafile: true,
};

const node = {
  ...common,
  platform: 'node',
  format: 'esm',
  target: 'node24',
  outdir: 'out/main',
  external: ['electron', 'better-sqlite3', '@napi-rs/canvas'],
  // Its default entry is UMD, whose require() calls a bundler cannot follow.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __cr } from 'node:module'; const require = __cr(import.meta.url), __filename = import.meta.filename;",
  },
};

const page = { ...common, format: 'esm', minify: true, jsx: 'automatic' };

/** Importing one of these reads all its exports, which loads the whole of fetch and more. `require` does not. */
const requireBuiltins = {
  name: 'require-builtins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:(http|https|http2|tls)$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'required' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
      contents: `module.exports = require('${path}');`,
    }));
  },
};

/** Each `NAME.worker.ts` under src/main becomes `out/main/NAME.worker.js`. */
function workers() {
  return readdirSync(join(root, 'src/main'), { recursive: true })
    .filter((path) => path.endsWith('.worker.ts'))
    .map((path) => ({ in: join('src/main', path), out: basename(path, '.ts') }));
}

const builds = (catalog, appId) => [
  {
    ...node,
    // What is imported on demand goes into a file of its own, so that a start does not have to read it.
    splitting: true,
    plugins: [requireBuiltins],
    define: { APP_ID: JSON.stringify(appId) },
    entryPoints: [
      { in: 'src/main/desktop/index.ts', out: 'desktop' },
      { in: 'src/main/cli/index.ts', out: 'cli' },
      { in: 'src/main/cli/command.ts', out: 'command' },
      ...workers(),
    ],
  },
  // The bridge also runs on the user's own Node.
  {
    ...node,
    target: 'node20',
    define: { CATALOG: JSON.stringify(catalog) },
    outExtension: { '.js': '.mjs' },
    entryPoints: [{ in: 'src/main/cli/bridge/index.ts', out: 'bridge' }],
  },
  {
    ...common,
    format: 'cjs',
    external: ['electron'],
    outdir: 'out/preload',
    outExtension: { '.js': '.cjs' },
    entryPoints: [{ in: 'src/preload/index.ts', out: 'index' }],
  },
  {
    ...page,
    target: 'chrome146',
    outdir: 'out/renderer',
    loader: { '.html': 'copy', '.svg': 'file', '.png': 'file' },
    entryPoints: [
      { in: 'src/renderer/index.tsx', out: 'index' },
      { in: 'src/renderer/index.html', out: 'index' },
    ],
  },
  {
    ...page,
    // The first with light-dark() in CSS.
    target: ['safari17.5', 'chrome123', 'firefox125'],
    outdir: 'out/companion',
    entryNames: '[name]',
    loader: { '.html': 'copy', '.webmanifest': 'copy', '.png': 'copy' },
    entryPoints: [
      'src/renderer/companion/index.tsx',
      'src/renderer/companion/index.html',
      'src/renderer/companion/service-worker.ts',
      'src/renderer/companion/app.webmanifest',
      'resources/icons/icon.png',
      'resources/icons/icon-128.png',
    ],
  },
];

/** Imported late, because on a bare clone esbuild is installed only moments before. It prints its own errors. */
async function build(options) {
  const esbuild = await import('esbuild');
  return esbuild.build(options).catch((error) => {
    throw error.errors ? new SetupError('the build failed.') : error;
  });
}

/** Runs the tool definitions once. The bridge lists them, and must not take in the native code that they use. */
async function readCatalog() {
  const entryPoints = [{ in: 'src/main/mcp/catalog.ts', out: `catalog-${process.pid}` }];
  const [file] = (await build({ ...node, target: 'node20', outdir: 'out', entryPoints })).outputFiles;
  replace(file);
  const { catalog } = await import(pathToFileURL(file.path).href).finally(() => rmSync(file.path));
  return catalog;
}

/** Builds the app into out/. Nothing of an earlier build is left. */
export async function bundle() {
  const { appId } = await readIdentity();
  const results = await Promise.all(builds(await readCatalog(), appId).map(build));
  // Its process would otherwise keep its memory for as long as the app or the tests run.
  await (await import('esbuild')).stop();
  const components = shippedComponents(results.map(({ metafile }) => metafile));
  const files = [
    ...PHONE_FILES.map(({ name }) => ({
      path: join(out, 'phone', name),
      contents: readFileSync(join(phoneFolder, name)),
    })),
    ...OCR_FILES.map((file) => ({ path: join(out, 'ocr', basename(file)), contents: readFileSync(join(root, file)) })),
    ...results.flatMap(({ outputFiles }) => outputFiles),
    { path: join(out, 'THIRD-PARTY-NOTICES.txt'), contents: notices(components) },
    { path: join(out, 'sbom.cdx.json'), contents: billOfMaterials(components) },
  ];
  const produced = files.map(({ path }) => path);
  await exclusively(cache, () => {
    files.forEach(replace);
    for (const folder of ['companion', 'main', 'ocr', 'phone', 'preload', 'renderer']) {
      removeStale(join(out, folder), produced);
    }
  });
}

/** Builds a bench, or another program that does not ship, and returns its path. */
export async function bundleTool(source) {
  const entryPoints = [{ in: source, out: basename(source).split('.')[0] }];
  const external = [...node.external, '@playwright/test', '@axe-core/playwright', 'js-tiktoken'];
  const [file] = (await build({ ...node, outdir: 'out/bench', external, entryPoints })).outputFiles;
  replace(file);
  return file.path;
}
