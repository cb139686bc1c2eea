import { randomUUID } from 'node:crypto';
import { BrowserWindow, session } from 'electron';

/** Never resolved: the window's own session answers it from memory. A data: address could not hold a long page. */
const ADDRESS = 'https://receipt.invalid/';

/** Prints a self-contained page in a hidden window that runs no script and can load nothing else. */
export async function pdfOf(page: string): Promise<Buffer> {
  const own = session.fromPartition(`pdf-${randomUUID()}`, { cache: false });
  own.setSpellCheckerEnabled(false);
  own.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  own.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: url !== ADDRESS && !url.startsWith('data:') }));
  own.protocol.handle('https', () => new Response(page, { headers: { 'content-type': 'text/html; charset=utf-8' } }));
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: own, javascript: false, sandbox: true, spellcheck: false },
  });
  try {
    await window.loadURL(ADDRESS);
    return await window.webContents.printToPDF({ pageSize: 'A4', printBackground: true, generateTaggedPDF: true });
  } finally {
    window.destroy();
    // A session is never freed, and its handler would keep the page.
    own.protocol.unhandle('https');
  }
}
