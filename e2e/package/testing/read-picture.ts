import { createCanvas } from '@napi-rs/canvas';
import { run } from './installed';

/** Claims eight cores, so that the runtime starts threads of its own as on most computers. */
const WORKER = `
  require('node:os').availableParallelism = () => 8;
  require('node:module').syncBuiltinESMExports();
  import(require('node:url').pathToFileURL(require('node:worker_threads').workerData));`;

/** The process must end by itself once the worker is idle. */
const CALLER = `
  const pixels = { width: 256, height: 64, rgba: new Uint8Array(require('node:fs').readFileSync(0)) };
  const input = { pixels, within: [{ x: 0, y: 0, width: 1, height: 1 }], known: [] };
  const options = { eval: true, execArgv: [], workerData: process.argv[1] + '/out/main/ocr.worker.js' };
  const worker = new (require('node:worker_threads').Worker)(${JSON.stringify(WORKER)}, options);
  worker.postMessage({ id: 0, name: 'read', input, cancelled: new Int32Array(1) });
  worker.on('message', ({ progress, result, error }) => {
    if (progress) return;
    console.log(error ?? result.map(({ text }) => text).join());
    worker.unref();
  });`;

/** Draws the text, and returns what the OCR worker of the package in `appRoot` reads. */
export async function readWithPackage(runtime, appRoot, text) {
  const canvas = createCanvas(256, 64);
  const context = canvas.getContext('2d');
  context.fillRect(0, 0, 256, 64);
  context.fillStyle = 'white';
  context.font = '24px sans-serif';
  context.fillText(text, 20, 40);
  const reading = run(runtime, ['-e', CALLER, appRoot], { env: { ELECTRON_RUN_AS_NODE: '1' }, cwd: '/' });
  reading.child.stdin.end(canvas.data());
  return (await reading).stdout.trim();
}
