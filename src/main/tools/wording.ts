import type { Capability } from '../devices/device';
import { Refusal } from '../gate/result';
import type { Element } from '../screen/model';
import { describeElement } from '../screen/render/text';
import type { ToolContext } from '../session/tool-context';

/** How a card's sentence names an element. */
export function nameOf(element: Element | undefined): string {
  if (!element) return 'an unidentified spot';
  // A row of a list goes by its heading, unless that is only an avatar's initials.
  const [heading = ''] = element.labels;
  return describeElement(
    element.row && heading.length > 2 ? { ...element, label: heading, labels: [heading] } : element,
  );
}

const ABILITIES: Record<Capability, string> = {
  clipboard: 'reach the clipboard',
  logs: 'read logs',
  recorder: 'record the screen',
  settings: 'change settings',
  packages: 'manage apps',
};

export function cannot(capability: Capability, why?: string): Refusal {
  return new Refusal(
    'failed',
    `Chaperone cannot ${ABILITIES[capability]} on this kind of device. ${why ? `${why} ` : ''}Call ask_human if it matters.`,
  );
}

/** Fails before the person is asked about something that could never work. */
export function requireCapability(context: ToolContext, capability: Capability): void {
  if (!context.can(capability)) throw cannot(capability, context.whyNot(capability));
}
