import type { Rect, Size } from '../../../../shared/geometry';
import type { PhoneState, PhoneWindow } from '../../../screen/tree';
import { SPOTLIGHT, SPRINGBOARD } from '../bundles';
import type { Scale } from './points';
import type { Overlays } from './springboard';

/** What WebDriverAgent says, in points. */
export interface Readings {
  locked: boolean;
  /** The app that it takes to be in front. */
  app?: string;
  pid?: number;
  /** Every app that is in the foreground, as in Split View or under a payment sheet. */
  others: string[];
  size: Size;
  degrees?: number;
  overlays: Overlays;
}

function windowsOf({ app, others, size, overlays }: Readings, scale: Scale): PhoneWindow[] {
  const { cover, cards, banners } = overlays;
  // SpringBoard stays upright on an iPhone, so its coordinates do not apply while the app is in landscape.
  const place = (rect: Rect): Pick<PhoneWindow, 'bounds'> =>
    size.width > size.height ? {} : { bounds: scale.rectInPixels(rect) };
  const isOther = (id: string): boolean => id !== app && id !== SPRINGBOARD;
  const windows: PhoneWindow[] = [
    ...others.filter(isOther).map((id): PhoneWindow => ({ kind: 'app', app: id })),
    { kind: 'app', app, bounds: scale.rectInPixels({ x: 0, y: 0, ...size }) },
    ...cards
      .filter((card) => isOther(card.app))
      .map((card): PhoneWindow => ({ kind: 'app', app: card.app, ...place(card.rect) })),
  ];
  // Search shows what is inside other apps, as notifications do.
  if (app === SPOTLIGHT) windows.push({ kind: 'shade', app });
  if (cover === 'shade' || cover === 'recents') windows.push({ kind: cover, app: SPRINGBOARD });
  return [
    ...windows,
    ...banners.map((rect): PhoneWindow => ({ kind: 'pop-up-notification', app: SPRINGBOARD, ...place(rect) })),
  ];
}

export function stateOf(readings: Readings, scale: Scale): PhoneState {
  const { locked, app, pid, size, degrees, overlays } = readings;
  const atHome = app === SPRINGBOARD;
  return {
    app: overlays.cover ? SPRINGBOARD : app,
    // A picture is kept only if the focus is the same before and after it, so a widget cannot move out from under its mask.
    focus: JSON.stringify([app, pid, overlays.cover, atHome && overlays.widgets]),
    surface: ((overlays.cover || app === SPOTLIGHT) && 'system') || (atHome ? 'launcher' : 'app'),
    locked,
    size: scale.sizeInPixels(size),
    rotation: degrees === undefined || degrees < 0 ? Number(size.width > size.height) : degrees / 90,
    windows: windowsOf(readings, scale),
  };
}
