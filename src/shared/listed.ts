/** Such as "A, B and C". Intl.ListFormat would first load its locale data, which the window's first page would wait for. */
export function listed(items: string[], word: 'and' | 'or' = 'and'): string {
  return [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(` ${word} `) || '…';
}
