import { COLORS, GRADIENTS } from '../ui/theme';
import { column, icon, row, SPACER, text, type View } from '../ui/view';
import { badge } from '../ui/widgets';
import { DemoApp, type Page, type Services } from './app';

const COLUMNS = 4;
const GLASS = '#ffffff26';

interface Shelf {
  apps(): DemoApp[];
  launch(app: DemoApp): void;
  landscape(): boolean;
}

export class Launcher extends DemoApp {
  readonly #activity: string;
  readonly #shelf: Shelf;

  constructor({ id, activity }: { id: string; activity: string }, services: Services, shelf: Shelf) {
    super({ id, name: 'Home', icon: 'navHome', fill: GRADIENTS.slate }, services);
    this.#activity = activity;
    this.#shelf = shelf;
  }

  firstPage(): Page {
    return { activity: this.#activity, view: () => this.#workspace() };
  }

  clearData(): void {
    this.quit();
  }

  #workspace(): View {
    const apps = this.#shelf.apps();
    const landscape = this.#shelf.landscape();
    const perRow = landscape ? apps.length : COLUMNS;
    const rows = Array.from({ length: Math.ceil(apps.length / perRow) }, (_, at) =>
      apps.slice(at * perRow, (at + 1) * perRow),
    );
    return column(
      { id: 'workspace', padding: landscape ? [12, 24] : [64, 22, 28] },
      column(
        { align: 'center', gap: 2 },
        text('9:30', { size: landscape ? 56 : 84, color: COLORS.white }, { id: 'clock' }),
        row(
          { gap: 8 },
          icon('sun', '#ffd98a', 20),
          text('Friday · 18°', { size: 17, color: COLORS.white }, { id: 'date' }),
        ),
      ),
      SPACER,
      column(
        { fill: GLASS, radius: 34, padding: [24, 8, 20], gap: 22 },
        ...rows.map((some) =>
          row({}, ...Array.from({ length: perRow }, (_, at) => (some[at] ? this.#shortcut(some[at]) : SPACER))),
        ),
      ),
      text('Simulated phone', { size: 13, color: '#ffffffd9', align: 'center' }, { id: 'label', padding: [18, 0, 0] }),
    );
  }

  /** A launcher's icon is one node, with its picture and its name drawn inside it. */
  #shortcut(app: DemoApp): View {
    const { name, icon: glyph, fill } = app.facts;
    const onTap = (): void => this.#shelf.launch(app);
    return column(
      {
        type: 'android.widget.TextView',
        id: 'icon',
        text: name,
        description: name,
        onTap,
        grow: 1,
        align: 'center',
        gap: 8,
      },
      badge(glyph, fill, 66, 21),
      text(name, { size: 14, color: COLORS.white }, { type: undefined }),
    );
  }
}
