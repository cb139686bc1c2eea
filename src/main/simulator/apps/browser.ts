import { Field } from '../ui/field';
import { COLORS, FONTS, GRADIENTS } from '../ui/theme';
import { column, icon, row, text, type View } from '../ui/view';
import { badge, button, input, notice } from '../ui/widgets';
import { DemoApp, type Page, type Services } from './app';

/** Draws a stand-in for any address, with a sign-in form where the path asks for one. It never uses the network. */
export class Browser extends DemoApp {
  readonly visited: string[] = [];

  constructor(services: Services) {
    super({ id: 'com.example.browser', name: 'Browser', icon: 'globe', fill: GRADIENTS.teal }, services);
  }

  firstPage(): Page {
    return this.#tab('', () => notice(badge('globe', GRADIENTS.teal, 88), 'New tab', 'Type an address to open it.'));
  }

  clearData(): void {
    this.visited.length = 0;
  }

  visit(address: string): void {
    const url = URL.parse(address.includes('://') ? address : `https://${address}`);
    if (!url) return;
    this.visited.push(url.href);
    const password = new Field('Password', { password: true });
    const signIn = (): void => this.visit(url.origin);
    const content = (): View =>
      column(
        { type: 'android.webkit.WebView', id: 'page', grow: 1, padding: [36, 28], gap: 16 },
        text(url.host, { ...FONTS.display, size: 24 }),
        text('This page is simulated. The demo phone never uses the network.', { ...FONTS.body, color: COLORS.muted }),
        ...(/login|sign-?in/.test(url.pathname)
          ? [input(password, ''), button('Sign in', '', COLORS.blue, signIn)]
          : [button('More information', '', COLORS.blue, () => this.visit(`${url.origin}/more`))]),
      );
    this.push(this.#tab(url.host + url.pathname.replace(/^\/$/, ''), content));
  }

  #tab(shown: string, content: () => View): Page {
    const address: Field = new Field('Search or type web address', { onSubmit: () => this.visit(address.text) });
    address.text = shown;
    const view = (): View =>
      column(
        {},
        column(
          { padding: [8, 16] },
          row(
            { fill: COLORS.tint, radius: 24, padding: [0, 16] },
            icon(shown ? 'lock' : 'search', COLORS.muted, 18),
            input(address, 'url_bar', { grow: 1, padding: [12, 10], font: { ...FONTS.body, lines: 1 } }),
          ),
        ),
        content(),
      );
    return { activity: '.BrowserActivity', view };
  }
}
