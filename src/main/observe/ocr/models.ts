import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import * as ort from 'onnxruntime-web';
import { DetectionService, type OrtInferenceSession, type OrtModule } from 'paddleocr';
import { builtFile } from '../../paths';

const MOST_THREADS = 4;

export interface Models {
  detector: DetectionService;
  recognizer: ort.InferenceSession;
  /** What each of the recognizer's outputs stands for. The first is "no character", and the last is a space. */
  characters: string[];
}

const load = (name: string): Promise<Buffer> => readFile(builtFile(`ocr/${name}`));

/**
 * PP-OCRv4 on ONNX Runtime's WebAssembly build, from the files that scripts/setup/ocr-files.mjs lists. The native build
 * is several times faster, but has none for Intel Macs, is much larger, and needs an install script.
 */
export async function loadModels(): Promise<Models> {
  // Half of the cores are left to the mirror and the person's own work.
  ort.env.wasm.numThreads = Math.min(MOST_THREADS, Math.ceil(availableParallelism() / 2));
  ort.env.wasm.wasmPaths = { mjs: pathToFileURL(builtFile('ocr/ort-wasm-simd-threaded.mjs')).href };
  ort.env.wasm.wasmBinary = await load('ort-wasm-simd-threaded.wasm');
  const detection = await ort.InferenceSession.create(await load('ch_PP-OCRv4_det_infer.onnx'));
  return {
    detector: new DetectionService(ort as unknown as OrtModule, detection as unknown as OrtInferenceSession, {
      channelOrder: 'bgr',
      maxSideLength: 1280,
      boxScoreThreshold: 0.5,
    }),
    recognizer: await ort.InferenceSession.create(await load('ch_PP-OCRv4_rec_infer.onnx')),
    characters: ['', ...(await load('ppocr_keys_v1.txt')).toString().trimEnd().split('\n'), ' '],
  };
}
