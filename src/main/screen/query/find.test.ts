import { describe, expect, it } from 'vitest';
import { button, group, list, node, rect, row, screenOf, text } from '../testing/builders';
import { findByText, showsText } from './find';

describe('a text', () => {
  it.each([
    ['Allow', 'Don’t allow'],
    ['Allow', "DON'T\nALLOW"],
    ['Allow', 'No, I do not want to allow this'],
    ['Allow', 'Disallow'],
    ['OK', 'Bookmarks'],
    ['Connected', 'Disconnected'],
    ['Connected', 'Not yet connected'],
    ['Device connected', 'No device connected'],
    ['Refundable', 'Non-refundable'],
    ['Opt', 'Opt-out'],
    ['Can', "Can't"],
    ['Item 1', 'Item 10'],
    ['Pay $4', 'Pay $4.99'],
    ['Zulassen', 'Nicht zulassen'],
    ['Autoriser', 'Ne pas autoriser'],
    ['Permitir', 'Não permitir'],
    ['Tillåt', 'Tillåt inte'],
    ['İzin ver', 'İzin verme'],
    ['Подключено', 'Не подключено'],
    ['السماح', 'عدم السماح'],
    ['अनुमति', 'अनुमति न दें'],
    ['允许', '不允许'],
    ['连接', '未连接'],
    ['許可', '許可しない'],
    ['許可', '許可\nしない'],
    ['接続', '接続されていません'],
    ['京都', '東京都'],
    ['허용', '허용 안함'],
    ['อนุญาต', 'ไม่อนุญาต'],
  ])('%j neither taps nor shows in %j', (wanted, label) => {
    const screen = screenOf([button(label)]);
    expect(() => findByText(screen, wanted)).toThrow(/Nearest:\n\[e1\] button/);
    expect(showsText(screen, wanted)).toBe(false);
    expect(findByText(screen, label).ref).toBe('e1');
    expect(showsText(screen, label)).toBe(true);
  });

  it.each([
    ['Basket', 'Basket, 2 items'],
    ['Cart', '🛒 Cart (3)'],
    ['Mum', 'Unread, Mum, not now'],
    ['Wi-Fi', 'Wi-Fi\nNot connected'],
    ['Keep it', 'No, keep it'],
    ["Don't allow", 'Don’t allow again'],
    ['允许', '允许访问'],
    ['設定', '設定を開く'],
    ['อนุญาต', 'อนุญาตครั้งเดียว'],
  ])('%j taps and shows in %j', (wanted, label) => {
    const screen = screenOf([button(label)]);
    expect(findByText(screen, wanted).ref).toBe('e1');
    expect(showsText(screen, wanted)).toBe(true);
  });

  it.each([
    ['order', 'Cancel order'],
    ['example.com', 'Leave www.example.com'],
    ['关注', '取消关注'],
    ['Wi-Fi', '关闭Wi-Fi'],
  ])('%j shows in %j, but does not name it', (wanted, label) => {
    const screen = screenOf([button(label)]);
    expect(() => findByText(screen, wanted)).toThrow('only part of a text');
    expect(showsText(screen, wanted)).toBe(true);
  });

  it('is not negated by another text of its row, and may span two', () => {
    const screen = screenOf([list([row([text('No photo'), text('Total'), text('$5')])])]);
    expect(findByText(screen, 'Total $5').row).toBe(true);
  });
});

describe('a link inside a sentence', () => {
  it.each([
    ['Create account', 'New here? It takes a minute. Create account'],
    ['Sign in', 'Sign in to see what you have saved'],
    ['Allow', 'Allow Shop to take pictures?'],
  ])('%j is refused in %j, with the way to reach it', (link, sentence) => {
    const screen = screenOf([text(sentence, { clickable: true })]);
    expect(() => findByText(screen, link)).toThrow(/link inside a sentence.*x and y/);
  });

  it('is aimed at where the tree gives its place', () => {
    const bounds = rect(700, 120, 300, 120);
    const link = node({ role: 'link', text: 'Create account', clickable: true, bounds });
    const screen = screenOf([group([link], { role: 'text', text: 'New here? It takes a minute. Create account' })]);
    expect(findByText(screen, 'Create account').bounds).toEqual(bounds);
  });
});
