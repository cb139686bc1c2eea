import { FAKER } from './faker';

/**
 * Runs first inside QuickJS, and sets up what Maestro gives a script. It is a function of the host's `send` and `log`,
 * and returns the function that evaluates one script.
 */
export const PRELUDE = `(send, log) => {
  const { parse, stringify } = JSON;
  const { defineProperty, entries, fromEntries, keys } = Object;
  const global = globalThis;
  const show = (value) =>
    typeof value === 'object' && value !== null && value.toString === Object.prototype.toString
      ? stringify(value)
      : String(value);
  const texts = (map) => fromEntries(entries(map).map(([name, value]) => [name, String(value)]));
  const call = (method) => (url, options) => {
    const { method: named = 'GET', headers, body, multipartForm: form } = options ?? {};
    if (form && Object.values(form).some((field) => field?.filePath)) throw new Error('http cannot upload files');
    const request = { url: String(url), method: method ?? named, headers: texts(headers ?? {}), form: form && texts(form) };
    const { error, response } = parse(send(stringify({ ...request, body: typeof body === 'string' ? body : undefined })));
    if (error) throw new Error(error);
    return response;
  };
  const print = (...values) => log(values.map(show).join(' '));
  const maestro = {};
  const given = {
    maestro,
    output: {},
    http: { get: call('GET'), post: call('POST'), put: call('PUT'), delete: call('DELETE'), request: call() },
    console: { log: print, info: print, debug: print, warn: print, error: print },
    faker: ${FAKER},
    json: (text) => parse(text),
    relativePoint: (x, y) => Math.ceil(x * 100) + '%,' + Math.ceil(y * 100) + '%',
  };
  for (const [name, value] of entries(given)) defineProperty(global, name, { value, writable: true });
  // A name that nothing has defined is undefined, and no error.
  Object.setPrototypeOf(global, new Proxy(Object.prototype, { has: () => true }));
  const run = Function('"use strict"; return eval(arguments[0])');
  let copied;
  return (input) => {
    const { source, isFile, values, secrets, platform, copiedText } = parse(input);
    for (const name of keys(global)) delete global[name];
    const define = (name, property) =>
      Object.hasOwn(global, name) || defineProperty(global, name, { ...property, enumerable: true, configurable: true });
    for (const [name, value] of values) define(name, { value, writable: true });
    for (const name of secrets) {
      define(name, {
        get() {
          throw new Error(name + ' is a stored secret, which no script gets');
        },
      });
    }
    maestro.platform ??= platform;
    if (copiedText !== copied) maestro.copiedText = copied = copiedText;
    const value = run(source);
    return stringify(isFile ? '' : show(value));
  };
}`;
