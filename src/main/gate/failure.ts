import { messageOf, PlainError, Refusal } from '../../shared/errors';
import { RecordError } from '../audit/contract';
import { type Capability, type Device, DeviceError, DoubtError } from '../devices/device';
import { TargetError } from '../screen/model';
import { logError } from '../system/log';
import type { Result } from './result';

const ABILITIES: Record<Capability, string> = {
  clipboard: 'reach the clipboard',
  logs: 'read logs',
  recorder: 'record the screen',
  settings: 'change settings',
  packages: 'manage apps',
  files: 'add files',
  fingerprint: 'give a fingerprint',
};

export function cannot(capability: Capability, { lacks }: Pick<Device, 'lacks'>): Refusal {
  const sentences = [`Chaperone cannot ${ABILITIES[capability]} on this kind of device.`, lacks?.[capability]];
  return new Refusal('failed', [...sentences, 'Call ask_human if it matters.'].filter(Boolean).join(' '));
}

/** What an error means for the agent. Errors from the phone may quote it, so their words are kept apart. */
export function resultOfError(error: unknown): Result {
  const cause = messageOf(error);
  if (error instanceof Refusal) return error.result;
  logError('call', error);
  if (error instanceof DoubtError) {
    const message = 'It may or may not have reached the phone. Do not repeat it: take a snapshot and see.';
    return { status: 'unknown', message, quoted: cause };
  }
  if (error instanceof TargetError) return { status: 'failed', message: error.advice, quoted: error.finding };
  if (error instanceof DeviceError) {
    return {
      status: 'failed',
      message: 'The phone could not do it. If the cause lasts, tell the person.',
      quoted: cause,
    };
  }
  if (error instanceof RecordError) {
    return { status: 'failed', message: `Nothing runs while the record cannot be written. Tell the person: ${cause}` };
  }
  if (error instanceof PlainError) return { status: 'failed', message: cause };
  return { status: 'failed', message: 'Chaperone met an error of its own. Tell the person.', quoted: cause };
}
