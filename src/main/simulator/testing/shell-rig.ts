import { onTestFinished } from 'vitest';
import { centreOf } from '../../../shared/geometry';
import { PROGRAMS } from '../commands/programs';
import { DemoPhone } from '../phone';
import { Shell } from '../shell/shell';

/** A phone with a shell open on it, and no adb between. It is closed when the test ends. */
export function phoneWithShell(options = {}, programs = PROGRAMS) {
  const phone = new DemoPhone(options);
  onTestFinished(() => phone.close());
  const sh = async (line, { stdin = '', signal = new AbortController().signal } = {}) => {
    const out = [];
    let err = '';
    const status = await new Shell(phone.android, programs, signal).run(line, {
      read: async () => Buffer.from(stdin),
      out: (data) => out.push(Buffer.from(data)),
      err: (data) => {
        err += data;
      },
    });
    const bytes = Buffer.concat(out);
    return { status, out: String(bytes), err, bytes };
  };
  const tap = async (...labels) => {
    for (const label of labels) {
      const { x, y } = centreOf(phone.boundsOf(label));
      await sh(`input tap ${x} ${y}`);
    }
  };
  const dump = async () =>
    (await sh('uiautomator dump /sdcard/d.xml >/dev/null; cat /sdcard/d.xml; rm /sdcard/d.xml')).out;
  return { phone, sh, tap, dump };
}
