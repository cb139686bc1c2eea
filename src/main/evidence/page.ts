import { hash } from 'node:crypto';
import type { SessionSummary } from '../../shared/timeline';
import { html, type Markup } from '../system/html';
import { quoted } from './report-steps';
import { REPORT_STYLE } from './report-style';

export const DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeStyle: 'long', timeZone: 'UTC' });

export const PAGE_END = '</main></body></html>\n';

/** Opens a page that runs no script, and loads nothing but pictures from `images`, a list of CSP sources. */
export function pageStart(name: string, { id, device, startedAt }: SessionSummary, images: string): Markup {
  const style = hash('sha256', REPORT_STYLE.text, 'base64');
  const policy = `default-src 'none'; img-src ${images}; style-src 'sha256-${style}'; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Chaperone ${name} ${id}</title><style>${REPORT_STYLE}</style></head><body><main>
<header><p class="brand">Chaperone ${name}</p>
<h1>${quoted(device.model)}${device.simulated && ' (simulated)'}</h1><p class="muted">Started ${DATE.format(startedAt)}</p></header>
`;
}
