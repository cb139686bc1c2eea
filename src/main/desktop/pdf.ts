import { randomUUID } from 'node:crypto';
import { BrowserWindow, session } from 'electron';
import { PAGE_URL, SCHEME } from './lockdown';

/** Prints a self-contained page in a hidden window. It runs no script, and is locked down as every session is. */
export async function pdfOf(page: string): Promise<Buffer> {
  const own = session.fromPartition(`pdf-${randomUUID()}`, { cache: false });
  // Served from memory, since a data: address could not hold a long page.
  own.protocol.handle(SCHEME, () => new Response(page, { headers: { 'Content-Type': 'text/html; charset=utf-8' } }));
  const window = new BrowserWindow({ show: false, webPreferences: { session: own, javascript: false, sandbox: true } });
  try {
    await window.loadURL(PAGE_URL);
    return await window.webContents.printToPDF({ pageSize: 'A4', printBackground: true, generateTaggedPDF: true });
  } finally {
    window.destroy();
    // A session is never freed, and its handler would keep the page.
    own.protocol.unhandle(SCHEME);
  }
}
