import { expect, test } from 'vitest';
import { getClipboard, injectText, keyPress, resetVideo, scroll, setClipboard, touch } from './messages';

const VIDEO = { width: 576, height: 1280 };

// The simulator's decoder checks what the messages do. These pin the fields that it does not read.
test.each([
  ['a key with Ctrl', keyPress(29, 0x1000), '00 00 0000001d 00000000 00001000  00 01 0000001d 00000000 00001000'],
  ['text', injectText('é\uffff'), '01 00000005 c3a9 efbfbf'],
  [
    'a finger that goes down',
    touch('down', { x: 15.6, y: 32 }, VIDEO),
    '02 00 fffffffffffffffe 00000010 00000020 0240 0500 ffff 00000000 00000000',
  ],
  [
    'a finger that lifts off the screen',
    touch('up', { x: -5, y: 9000 }, VIDEO),
    '02 01 fffffffffffffffe 00000000 000004ff 0240 0500 0000 00000000 00000000',
  ],
  ['a scroll', scroll({ x: 1, y: 2 }, VIDEO, 100, 1), '03 00000001 00000002 0240 0500 7fff f800 00000000'],
  ['reading the clipboard', getClipboard(), '08 00'],
  ['setting the clipboard', setClipboard('hi', 7n), '09 0000000000000007 00 00000002 6869'],
  ['a new key frame', resetVideo(), '11'],
])('%s is written as scrcpy 3.3.3 reads it', (_what, message, hex) => {
  expect(Buffer.from(message).toString('hex')).toBe(hex.replaceAll(' ', ''));
});
