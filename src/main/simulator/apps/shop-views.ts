import { COLORS, FONTS } from '../ui/theme';
import { type Child, column, icon, row, text, type View } from '../ui/view';
import { button, listRow } from '../ui/widgets';
import { type Product, pounds } from './products';

function productPicture({ icon: name, fill, ink }: Product, size: number): View {
  return { ...icon(name, ink, size * 0.56), width: size, height: size, radius: size / 4, fill };
}

export function productRow(product: Product, detail: string, view: View, ...trail: Child[]): View {
  return listRow(productPicture(product, 68), product.name, detail, { padding: [9, 20], ...view }, ...trail);
}

export function productDetails(product: Product): View[] {
  const picture = { name: product.icon, color: product.ink, size: 170, weight: 1.1 };
  return [
    { type: 'android.widget.ImageView', id: 'picture', height: 300, radius: 28, fill: product.fill, icon: picture },
    text(product.name, FONTS.display, { id: 'name', padding: [10, 0, 0] }),
    text(pounds(product.pence), { size: 22, bold: true, color: product.ink }, { id: 'price' }),
    text(
      `${product.detail}. In stock, and with you in two days.`,
      { ...FONTS.body, color: COLORS.muted },
      { id: 'detail' },
    ),
  ];
}

export function amountRow(label: string, amount: string, id: string): View {
  const font = id === 'total' ? { ...FONTS.strong, size: 20 } : FONTS.body;
  return row({}, text(label, font, { grow: 1 }), text(amount, font, { id }));
}

export function card(title: string, ...content: View[]): View {
  return column(
    { outline: COLORS.line, fill: COLORS.white, radius: 20, padding: 18, gap: 8 },
    text(title, FONTS.detail),
    ...content,
  );
}

export function footer(label: string, id: string, onTap: () => void, disabled = false): View {
  return column({ padding: [10, 20, 14] }, button(label, id, COLORS.orange, onTap, { disabled }));
}
