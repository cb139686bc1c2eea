import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

const NONE = 0xffff_ffff;
const u16 = (...values) => Buffer.from(Uint16Array.from(values).buffer);
const u32 = (...values) => Buffer.from(Uint32Array.from(values).buffer);

function chunk(type, header, body) {
  return Buffer.concat([u16(type, 8 + header.length), u32(8 + header.length + body.length), header, body]);
}

function pool(strings, utf8) {
  const length8 = (length) => (length > 127 ? Buffer.of(0x80 | (length >> 8), length & 0xff) : Buffer.of(length));
  const bodies = strings.map((text) =>
    utf8
      ? Buffer.concat([length8(text.length), length8(Buffer.byteLength(text)), Buffer.from(`${text}\0`)])
      : Buffer.concat([u16(text.length), Buffer.from(`${text}\0`, 'utf16le')]),
  );
  const offsets = bodies.map((_, index) => Buffer.concat(bodies.slice(0, index)).length);
  const header = u32(strings.length, 0, utf8 ? 0x100 : 0, 28 + 4 * strings.length, 0);
  return chunk(1, header, Buffer.concat([u32(...offsets), ...bodies]));
}

/** A compiled manifest. Its attributes' names are blank, as a shrinker leaves them: only their ids count. */
export function manifestOf({ app, version, permissions = [], utf8 = false, rawApp = app, code = 42, split = '' }) {
  const strings = ['', '', ''];
  const indexOf = (text) => strings.push(text) - 1;
  const text = (name, value, raw = value) => u32(NONE, name, indexOf(raw), 0x0300_0008, indexOf(value));
  const element = (name, attributes, children = []) => {
    const start = Buffer.concat([u32(NONE, indexOf(name)), u16(20, 20, attributes.length, 0, 0, 0), ...attributes]);
    return Buffer.concat([chunk(0x102, u32(1, NONE), start), ...children, chunk(0x103, u32(1, NONE), u32(NONE, 0))]);
  };
  const uses = (name) => element('uses-permission', [text(0, name)]);
  const root = element(
    'manifest',
    [
      u32(NONE, 1, NONE, 0x1000_0008, code),
      ...(split ? [text(indexOf('split'), split)] : []),
      ...(version ? [text(2, version)] : []),
      text(indexOf('package'), app, rawApp),
    ],
    [element('application', [], [uses('ignored.when.NESTED')]), ...permissions.map(uses)],
  );
  const ids = chunk(0x180, Buffer.alloc(0), u32(0x0101_0003, 0x0101_021b, 0x0101_021c));
  return chunk(3, Buffer.alloc(0), Buffer.concat([pool(strings, utf8), ids, root]));
}

export function zipOf(...files) {
  const zip = new ZipFile();
  for (const [name, bytes] of files) zip.addBuffer(bytes, name);
  zip.end();
  return buffer(zip.outputStream);
}
