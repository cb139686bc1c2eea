import { Account } from './account';
import type { Services } from './app';
import { Bank } from './bank';
import { Browser } from './browser';
import { Game } from './game';
import { Messages } from './messages';
import { Settings } from './settings';
import { Shop } from './shop';

/** In the order of the home screen. */
export function demoApps(services: Services) {
  return {
    messages: new Messages(services),
    shop: new Shop(services),
    account: new Account(services),
    bank: new Bank(services),
    browser: new Browser(services),
    settings: new Settings(services),
    game: new Game(services),
  };
}

export type DemoApps = ReturnType<typeof demoApps>;
