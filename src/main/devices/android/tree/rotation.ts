import type { Phone } from '../adb/phone';
import { sh } from '../adb/quote';
import type { Restorations } from '../restorations';

const SETTING = 'user_rotation';

/**
 * Runs a read of the tree, and puts a locked rotation back. As UiAutomation disconnects, it locks the rotation again to
 * whatever shows, so one look at a sideways app would leave the phone locked that way.
 */
export async function keepingRotation<T>(
  phone: Phone,
  restorations: Restorations,
  signal: AbortSignal,
  read: () => Promise<T>,
): Promise<T> {
  const get = async (): Promise<string> => (await phone.read(sh`settings get system ${SETTING}`, signal)).stdout.trim();
  const own = await get();
  if (!/^(\d|null)$/.test(own)) return read();

  const undo = own === 'null' ? sh`settings delete system ${SETTING}` : sh`settings put system ${SETTING} ${own}`;
  const atSessionEnd = await restorations.before(SETTING, () => undo);
  const putBack = async (): Promise<void> => {
    const isBack = (await get()) === own || (await phone.change(undo, signal)).code === 0;
    // They differ once `set_device` has turned the screen, which is still to be undone.
    if (isBack && atSessionEnd === undo) restorations.forget(SETTING);
  };
  try {
    return await read();
  } finally {
    // If this fails, the end of the session does it.
    await putBack().catch(() => {});
  }
}
