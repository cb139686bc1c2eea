/** Who did something. `key` is the preview of the agent's key; without one, the name is the agent's own word. */
export interface AgentTag {
  agent: string;
  key?: string;
}

/** Stands in for a key's preview where Chaperone itself acts for the person. No real preview looks like it. */
export const OWN_KEY = 'built-in';

export function standingOf(key: string | undefined): string {
  if (key === OWN_KEY) return 'built in';
  return key ? `key ${key}` : 'self-declared';
}

/** For plain text. The warning comes first and the name is quoted, so no name can pass for a key's, even when cut short. */
export function agentLabel({ agent, key }: AgentTag): string {
  const name = JSON.stringify(agent);
  return key ? `${name} (${standingOf(key)})` : `Self-declared ${name}`;
}

/** The start of a sentence in the record. Its entry holds the key, or the lack of one. */
export function agentSubject(tag: AgentTag): string {
  return tag.key ? agentLabel(tag) : `The agent ${JSON.stringify(tag.agent)}`;
}
