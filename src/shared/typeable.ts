/**
 * What Android's key events can spell. Its virtual keyboard has no key for £, and makes an accent from a dead key that
 * the field must combine. A line break or a tab would press Enter or Tab, which can send a form.
 */
export function isTypeable(text: string): boolean {
  return /^[ -~]*$/.test(text);
}
