import type { Readable } from 'node:stream';
import { readBytes } from '../adb/bytes';

export interface VideoPacket {
  kind: 'config' | 'key' | 'delta';
  /** H.264 in Annex B form. */
  data: Buffer;
}

const FILE_HEADER_BYTES = 13;
const TAG_HEADER_BYTES = 11;
const VIDEO_TAG = 9;
const START_CODE = Buffer.of(0, 0, 0, 1);

/** Replaces the length ahead of each unit with a start code. */
function annexB(units: Buffer, lengthBytes: number): Buffer {
  const parts: Buffer[] = [];
  for (let at = 0; at < units.length; ) {
    const end = at + lengthBytes + units.readUIntBE(at, lengthBytes);
    parts.push(START_CODE, units.subarray(at + lengthBytes, end));
    at = end;
  }
  return Buffer.concat(parts);
}

/** An AVC configuration record, as x264 writes it: one SPS, then one PPS. */
function parameterSets(record: Buffer): Buffer {
  const spsEnd = 8 + record.readUInt16BE(6);
  const ppsEnd = spsEnd + 3 + record.readUInt16BE(spsEnd + 1);
  return annexB(Buffer.concat([record.subarray(6, spsEnd), record.subarray(spsEnd + 1, ppsEnd)]), 2);
}

/** FLV gives each frame's length. In bare H.264 a frame would not be known to have ended until the next began. */
export async function* readFlv(stream: Readable): AsyncGenerator<VideoPacket> {
  await readBytes(stream, FILE_HEADER_BYTES);
  for (;;) {
    const header = await readBytes(stream, TAG_HEADER_BYTES);
    const body = (await readBytes(stream, header.readUIntBE(1, 3) + 4)).subarray(0, -4);
    if (header[0] !== VIDEO_TAG) continue;
    const payload = body.subarray(5);
    if (body[1] === 0) yield { kind: 'config', data: parameterSets(payload) };
    if (body[1] === 1) yield { kind: body.readUInt8(0) >> 4 === 1 ? 'key' : 'delta', data: annexB(payload, 4) };
  }
}
