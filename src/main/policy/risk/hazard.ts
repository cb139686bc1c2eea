import type { Kind } from '../../../shared/verdict';

/** One thing that an action may do, and why that is thought. The sentence quotes nothing from the screen. */
export interface Hazard {
  kind: Kind;
  why: string;
}

export const UNKNOWN_TARGET: Hazard = { kind: 'unknown', why: 'What this would reach cannot be identified.' };

const WHAT_IT_DOES: Record<Kind, string> = {
  pay: 'spends or moves money',
  password: 'enters a password',
  delete: 'deletes or cancels something',
  account: 'changes an account',
  install: 'installs or removes an app',
  grant: 'gives access or consent',
  send: 'sends or posts something',
  share: 'shares something',
  call: 'makes a call',
  paste: 'pastes what is on the clipboard',
  link: 'opens a link',
  confirm: 'confirms something',
  unknown: 'may be risky',
};

/** `lead` starts each sentence: "Its label says that it". */
export function saidBy(lead: string, kinds: Kind[]): Hazard[] {
  return kinds.map((kind) => ({ kind, why: `${lead} ${WHAT_IT_DOES[kind]}.` }));
}

/** Several kinds for one reason. With none, `otherwise` is the kind. */
export function because(why: string, kinds: Kind[], otherwise: Kind): Hazard[] {
  return (kinds.length > 0 ? kinds : [otherwise]).map((kind) => ({ kind, why }));
}

export function kindsOf(hazards: Hazard[]): Kind[] {
  return hazards.map(({ kind }) => kind);
}
