/** An element of the compiled XML in an APK. */
export interface XmlElement {
  name: string;
  /** 0 for the root. */
  depth: number;
  /** By resource id where there is one, since Android then ignores the name; otherwise by name. */
  attributes: Map<number | string, string | number>;
}

const CHUNK = { strings: 0x0001, xml: 0x0003, resourceIds: 0x0180, start: 0x0102, end: 0x0103 };
const VALUE = { string: 0x03, firstInteger: 0x10 };
const UTF8_FLAG = 0x100;
const NONE = 0xffff_ffff;
const MAX_STRING_LENGTH = 4096;

type Strings = (index: number) => string;

/** Decodes on demand. A string over the limit is no name, version or permission, and reads as empty. */
function stringPool(chunk: Buffer): Strings {
  const utf8 = (chunk.readUInt32LE(16) & UTF8_FLAG) !== 0;
  return (index) => {
    if (index >= chunk.readUInt32LE(8)) throw new Error('a string is missing');
    let at = chunk.readUInt32LE(20) + chunk.readUInt32LE(chunk.readUInt16LE(2) + 4 * index);
    const unit = utf8 ? 1 : 2;
    const readLength = (): number => {
      const highBit = 2 ** (8 * unit - 1);
      const first = chunk.readUIntLE(at, unit);
      at += first < highBit ? unit : 2 * unit;
      return first < highBit ? first : (first - highBit) * 2 * highBit + chunk.readUIntLE(at - unit, unit);
    };
    // A UTF-8 string gives its length in characters first, and then in bytes.
    if (utf8) readLength();
    const length = readLength();
    return length > MAX_STRING_LENGTH ? '' : chunk.toString(utf8 ? 'utf8' : 'utf16le', at, at + length * unit);
  };
}

function readAttributes(body: Buffer, strings: Strings, resourceIds: Buffer): XmlElement['attributes'] {
  const attributes: XmlElement['attributes'] = new Map();
  const size = body.readUInt16LE(10);
  if (body.readUInt16LE(12) > 0 && size < 20) throw new Error('attributes overlap');
  for (let index = 0; index < body.readUInt16LE(12); index++) {
    const at = body.readUInt16LE(8) + index * size;
    const [name, raw, data] = [body.readUInt32LE(at + 4), body.readUInt32LE(at + 8), body.readUInt32LE(at + 16)];
    const type = body.readUInt8(at + 15);
    const id = 4 * name < resourceIds.length ? resourceIds.readUInt32LE(4 * name) : 0;
    const key = id || (body.readUInt32LE(at) === NONE ? strings(name) : undefined);
    if (key === undefined || (type !== VALUE.string && type < VALUE.firstInteger)) continue;
    const value = type === VALUE.string ? strings(data) : data;
    // Android reads some attributes from one copy and some from the other.
    const twoFaced = type === VALUE.string && raw !== NONE && strings(raw) !== value;
    if (twoFaced || attributes.has(key)) throw new Error('an attribute has two values');
    attributes.set(key, value);
  }
  return attributes;
}

/** Yields the elements down to `maxDepth`. Throws on malformed input. */
export function* elementsIn(file: Buffer, maxDepth: number): Generator<XmlElement> {
  if (file.readUInt16LE(0) !== CHUNK.xml) throw new Error('it is not compiled XML');
  let strings: Strings | undefined;
  let resourceIds: Buffer | undefined;
  let depth = 0;
  for (let at = file.readUInt16LE(2); at < file.readUInt32LE(4); ) {
    const size = file.readUInt32LE(at + 4);
    if (size < 8 || at + size > file.length) throw new Error('it is cut off');
    const chunk = file.subarray(at, at + size);
    const type = chunk.readUInt16LE(0);
    const body = chunk.subarray(chunk.readUInt16LE(2));
    at += size;
    if ((type === CHUNK.strings && strings) || (type === CHUNK.resourceIds && (resourceIds || depth > 0))) {
      throw new Error('a table comes twice');
    }
    if (type === CHUNK.strings) strings = stringPool(chunk);
    if (type === CHUNK.resourceIds) resourceIds = body;
    if (type === CHUNK.end && --depth <= 0) return;
    if (type !== CHUNK.start || depth++ > maxDepth) continue;
    if (!strings) throw new Error('it has no strings');
    const attributes = readAttributes(body, strings, resourceIds ?? Buffer.alloc(0));
    yield { name: strings(body.readUInt32LE(4)), depth: depth - 1, attributes };
  }
}
