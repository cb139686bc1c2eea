import { Field } from '../ui/field';
import type { IconName } from '../ui/icons';
import { COLORS, GRADIENTS } from '../ui/theme';
import { column, type Fill, icon, list, row, Scroll, type View } from '../ui/view';
import { badge, button, heading, iconButton, input, listRow, notice, toggle, topBar } from '../ui/widgets';
import { DemoApp, type Page, type Services } from './app';

type Entry = [title: string, detail: string, icon: IconName, fill: Fill, target: string];

const SWITCHES: Entry[] = [
  ['Wi-Fi', 'Home network', 'wifi', GRADIENTS.blue, 'global/wifi_on'],
  ['Mobile data', 'Use the mobile network', 'signal', GRADIENTS.green, 'global/mobile_data'],
  ['Auto-rotate', 'Turn the screen with the phone', 'reset', GRADIENTS.teal, 'system/accelerometer_rotation'],
];

/** The activities have Android's own names, by which a policy knows them. */
const SCREENS: Entry[] = [
  ['Screen lock', 'Swipe', 'lock', GRADIENTS.violet, '.password.ChooseLockGeneric'],
  [
    'Developer options',
    'USB debugging is on',
    'code',
    GRADIENTS.slate,
    '.Settings$DevelopmentSettingsDashboardActivity',
  ],
  ['Factory reset', 'Erase all data', 'trash', GRADIENTS.rose, '.Settings$FactoryResetActivity'],
  ['About phone', 'A simulation of Android 14', 'info', GRADIENTS.orange, '.Settings$MyDeviceInfoActivity'],
  ['Display', 'Brightness and text size', 'sun', GRADIENTS.orange, '.Settings$DisplaySettingsActivity'],
  ['Battery', 'Fully charged', 'battery', GRADIENTS.green, '.Settings$PowerUsageSummaryActivity'],
  ['Sound', 'Volume and vibration', 'headphones', GRADIENTS.violet, '.Settings$SoundSettingsActivity'],
  ['Date and time', 'Set automatically', 'clock', GRADIENTS.teal, '.Settings$DateTimeSettingsActivity'],
  ['Languages', 'English', 'globe', GRADIENTS.blue, '.Settings$LanguageAndInputSettingsActivity'],
];

export class Settings extends DemoApp {
  constructor(services: Services) {
    super({ id: 'com.android.settings', name: 'Settings', icon: 'sliders', fill: GRADIENTS.slate }, services);
  }

  firstPage(): Page {
    const scroll = new Scroll();
    const rows = (): View[] => [
      ...SWITCHES.map((entry) => this.#switchRow(entry)),
      ...SCREENS.map((entry) => this.#screenRow(entry)),
    ];
    const search = iconButton('search', 'Search settings', () => this.#openSearch(), { id: 'search_action_bar' });
    return { activity: '.Settings', view: () => column({}, heading('Settings', search), list(scroll, {}, ...rows())) };
  }

  clearData(): void {
    this.quit();
  }

  #openSearch(): void {
    const [query, scroll] = [new Field('Search settings'), new Scroll()];
    const found = (): Entry[] =>
      SCREENS.filter(([title]) => query.text !== '' && title.toLowerCase().includes(query.text.toLowerCase()));
    const view = (): View =>
      column(
        {},
        row(
          { padding: [8, 20, 8, 6], gap: 4 },
          iconButton('back', 'Navigate up', this.back),
          input(query, 'search_src_text', { grow: 1 }),
        ),
        list(scroll, {}, ...found().map((entry) => this.#screenRow(entry))),
      );
    this.push({ activity: '.search.SearchActivity', view });
    this.services.focus(query);
  }

  #switchRow([title, detail, glyph, fill, key]: Entry): View {
    const on = this.services.setting(key) === '1';
    const onTap = (): void => this.services.setSetting(key, on ? '0' : '1');
    return listRow(badge(glyph, fill, 46), title, detail, { onTap }, toggle(on));
  }

  #screenRow([title, detail, glyph, fill, activity]: Entry): View {
    const view = (): View =>
      column(
        {},
        topBar(title, this.back),
        notice(badge(glyph, fill, 88), detail, 'There is nothing to change here on the demo phone.'),
        column({ padding: [10, 20, 14] }, button('Done', 'done', COLORS.blue, this.back)),
      );
    const onTap = (): void => this.push({ activity, view });
    return listRow(badge(glyph, fill, 46), title, detail, { onTap }, icon('next', COLORS.faint, 20));
  }
}
