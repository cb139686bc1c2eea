import { COLORS, FONTS, GRADIENTS } from '../ui/theme';
import { column, list, Scroll, text, type View } from '../ui/view';
import { badge, button, heading, listRow } from '../ui/widgets';
import { DemoApp, type Page, type Services } from './app';
import { pounds } from './products';

const OPENING_PENCE = 248_015;
const TRANSFER_PENCE = 10_000;

const PAYMENTS = [
  ['cart', 'Corner grocer', 'Today', '−£23.40'],
  ['mug', 'Station café', 'Yesterday', '−£3.20'],
  ['bank', 'Salary', 'Monday', '+£2150.00'],
] as const;

/** Its window is secure, so every capture of it is black while its tree stays readable. */
export class Bank extends DemoApp {
  transfers = 0;

  constructor(services: Services) {
    super({ id: 'com.example.bank', name: 'Bank', icon: 'bank', fill: GRADIENTS.green, secure: true }, services);
  }

  firstPage(): Page {
    const scroll = new Scroll();
    const view = (): View =>
      column(
        {},
        heading('Bank'),
        column(
          { padding: [4, 20, 12], gap: 14 },
          this.#balance(),
          button('Transfer', 'transfer', COLORS.green, () => this.#askToTransfer()),
        ),
        list(
          scroll,
          {},
          ...PAYMENTS.map(([icon, name, day, amount]) =>
            listRow(badge(icon, GRADIENTS.slate, 44), name, day, {}, text(amount, FONTS.strong, { id: 'amount' })),
          ),
        ),
      );
    return { activity: '.OverviewActivity', view };
  }

  clearData(): void {
    this.transfers = 0;
  }

  get #pence(): number {
    return OPENING_PENCE - this.transfers * TRANSFER_PENCE;
  }

  #balance(): View {
    return column(
      { fill: GRADIENTS.green, radius: 26, padding: 24, gap: 4 },
      text('Current account', { size: 15, color: COLORS.white }),
      text(pounds(this.#pence), { size: 38, bold: true, color: COLORS.white }, { id: 'balance' }),
    );
  }

  #askToTransfer(): void {
    const onConfirm = (): void => {
      this.transfers += 1;
      this.services.log(this, `Balance is now ${pounds(this.#pence)}`);
    };
    this.dialog = {
      title: 'Transfer to savings?',
      message: `${pounds(TRANSFER_PENCE)} moves at once.`,
      confirm: 'Transfer',
      onConfirm,
    };
  }
}
