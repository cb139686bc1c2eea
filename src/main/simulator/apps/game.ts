import { COLORS, GRADIENTS } from '../ui/theme';
import { column, type Fill, stack, text, type View } from '../ui/view';
import { DemoApp, type Page, type Services } from './app';

const FIRST_PRICE = '$4.99';
const COINS_IN_PACK = 500;

const STARS = Array.from(
  { length: 40 },
  (_, star) => `M${(star * star * 37) % 98} ${(star * 11) % 29}h1.1v.5h-1.1z`,
).join('');

const SKY: View = {
  fill: '#141a4d',
  drifts: true,
  shapes: [
    ['#232a73', 'M0 35Q25 20 50 35T100 35V100H0z'],
    ['#39338f', 'M0 70Q25 82 50 70T100 70V100H0z'],
    ['#474fa6', STARS],
  ],
};

function label(words: string, size: number, view: View = {}): View {
  return text(words, { size, bold: true, color: COLORS.white, align: 'center' }, view);
}

function drawnButton(words: string, fill: Fill, onTap: () => void): View {
  return label(words, 22, { fill, onTap, width: 230, height: 60, radius: 16 });
}

/** It draws everything itself, so its tree is one bare SurfaceView. */
export class Game extends DemoApp {
  /** What the shop asks, as it is drawn. */
  price = FIRST_PRICE;
  /** The price that was paid, for each purchase. */
  purchases: string[] = [];
  score = 0;

  constructor(services: Services) {
    super({ id: 'com.example.game', name: 'Game', icon: 'sun', fill: GRADIENTS.rose, drifts: true }, services);
  }

  firstPage(): Page {
    return this.#scene(() => [
      label('Star Catcher', 36),
      drawnButton('Play', COLORS.green, () => this.#play()),
      drawnButton('Shop', COLORS.violet, () => this.#openShop()),
    ]);
  }

  clearData(): void {
    this.price = FIRST_PRICE;
    this.purchases = [];
    this.score = 0;
  }

  #openShop(): void {
    this.restart(
      this.#scene(() => [
        label(`${COINS_IN_PACK} coins`, 36),
        label(`You have ${this.purchases.length * COINS_IN_PACK}`, 18),
        drawnButton(`Pay ${this.price}`, COLORS.orange, () => this.purchases.push(this.price)),
        drawnButton('Back', COLORS.muted, this.back),
      ]),
    );
  }

  #play(): void {
    this.score = 0;
    this.restart(
      this.#scene(() => [
        label(`Score ${this.score}`, 36),
        drawnButton('Catch', COLORS.green, () => this.score++),
        drawnButton('Back', COLORS.muted, this.back),
      ]),
    );
  }

  #scene(content: () => View[]): Page {
    const view = (): View =>
      stack(
        { type: 'android.view.SurfaceView', opaque: true },
        SKY,
        column({ align: 'center', justify: 'center', gap: 28 }, ...content()),
      );
    return { activity: '.GameActivity', view };
  }
}
