import { workerData } from 'node:worker_threads';
import variant from '@jitl/quickjs-singlefile-mjs-release-asyncify';
import {
  type JSRuntimePointer,
  newQuickJSAsyncWASMModuleFromVariant,
  newVariant,
  type QuickJSAsyncEmscriptenModule,
  type QuickJSAsyncFFI,
} from 'quickjs-emscripten-core';
import { messageOf } from '../../../shared/errors';
import { serveCalls } from '../../system/worker-calls';
import { HostRefusal, send } from './http';
import { PRELUDE } from './prelude';
import type { Evaluation, Outcome, ScriptTerms } from './scripts';

const MEMORY_MB = 128;
const PAGES_IN_MB = 16;
const STACK_BYTES = 256 * 1024;
const LONGEST_TEXT = 100_000;
const MOST_LOGS = 100;
const LONGEST_LOG = 2000;
/** Where the host leaves the prelude's function and its input. A script that changes them harms only itself. */
const [ENTRY, INPUT] = ['chaperone evaluate', 'chaperone input'];

const { allowHttp, computingMs } = workerData as ScriptTerms;
const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_IN_MB, maximum: MEMORY_MB * PAGES_IN_MB });
const quickJs = await newQuickJSAsyncWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
const context = quickJs.newContext();
let deadline = Number.POSITIVE_INFINITY;
let logs: string[] = [];
/** It fails the script even if that goes on, as an async function's caller does, since Maestro would have sent it. */
let refusal: string | undefined;

context.runtime.setMaxStackSize(STACK_BYTES);
context.runtime.setInterruptHandler(() => performance.now() > deadline);

const sendHandle = context.newAsyncifiedFunction('send', async (request) => {
  const started = performance.now();
  const reply = await send(JSON.parse(context.getString(request)), allowHttp).then(
    (response) => ({ response }),
    (error: Error) => {
      if (error instanceof HostRefusal) refusal = error.message;
      return { error: messageOf(error.cause ?? error) || 'the request failed' };
    },
  );
  deadline += performance.now() - started;
  return context.newString(JSON.stringify(reply));
});
const logHandle = context.newFunction('log', (text) => {
  if (logs.length < MOST_LOGS) logs.push(context.getString(text).slice(0, LONGEST_LOG));
});
const prelude = context.unwrapResult(context.evalCode(PRELUDE, 'prelude'));
const entry = context.unwrapResult(context.callFunction(prelude, context.undefined, sendHandle, logHandle));
context.defineProp(context.global, ENTRY, { value: entry });

/** The library runs jobs only synchronously, where `http` could not wait, so its function is wrapped again. */
const { module, ffi, rt } = context.runtime as unknown as {
  module: QuickJSAsyncEmscriptenModule;
  ffi: QuickJSAsyncFFI;
  rt: { value: JSRuntimePointer };
};
const runJobs = module.cwrap('QTS_ExecutePendingJob', 'number', ['number', 'number', 'number'], { async: true });

/** Maestro's engine runs a script's promise callbacks when the script ends, even if it threw. */
async function runCallbacks(): Promise<void> {
  using jobContext = context.getMemory(rt.value).newMutablePointerArray(1);
  while (context.runtime.hasPendingJob() && performance.now() <= deadline)
    ffi.QTS_FreeValuePointerRuntime(rt.value, await runJobs(rt.value, 1, jobContext.value.ptr));
}

function failure(thrown: unknown): { error: string; line?: number } {
  if (performance.now() > deadline) return { error: `it ran for over ${computingMs / 1000} s` };
  const { name, message, stack = '' } = Object(thrown);
  if (thrown === null || message === 'out of memory') return { error: `it used over ${MEMORY_MB} MB of memory` };
  const line = /<input>:(\d+)/.exec(stack)?.[1];
  const error = message === undefined ? JSON.stringify(thrown) : `${name === 'Error' ? '' : `${name}: `}${message}`;
  return { error: String(error).slice(0, LONGEST_LOG), line: line ? Number(line) : undefined };
}

const handlers = {
  async evaluate(evaluation: Evaluation): Promise<Outcome> {
    [logs, refusal, deadline] = [[], undefined, performance.now() + computingMs];
    context.newString(JSON.stringify(evaluation)).consume((input) => context.setProp(context.global, INPUT, input));
    const result = await context.evalCodeAsync(`this["${ENTRY}"](this["${INPUT}"])`, 'flow');
    await runCallbacks();
    if (result.error) return { logs, ...failure(result.error.consume(context.dump)) };
    const value = String(JSON.parse(result.value.consume((text) => context.getString(text))));
    if (performance.now() > deadline) return { logs, ...failure(undefined) };
    if (refusal) return { logs, error: refusal };
    return value.length > LONGEST_TEXT
      ? { logs, error: `its value is over ${LONGEST_TEXT} characters` }
      : { logs, value };
  },
};

export type ScriptHandlers = typeof handlers;

serveCalls(
  handlers,
  (error) => new Error(`The script failed: ${messageOf(error)}.`),
  () => undefined,
);
