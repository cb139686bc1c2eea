import { HIDDEN } from '../../screen/mask';

/** Also as it stands inside another URL, and where it was cut short. */
const SECRET = /(?:#|%(?:25)?23)pair(?:=|%(?:25)?3d)(?:[\w-]{16}|[\w-]{1,15}…)/i;

/** Whoever opens one of the companion's pairing links can answer cards. */
export function holdsPairingLink(text: string): boolean {
  return SECRET.test(text);
}

/** The address goes with the secret. */
export function hidePairingLinks(text: string): string {
  return holdsPairingLink(text) ? text.replace(/[^\s"<>]+/g, (word) => (holdsPairingLink(word) ? HIDDEN : word)) : text;
}
