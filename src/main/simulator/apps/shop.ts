import { Field } from '../ui/field';
import { COLORS, FONTS, GRADIENTS } from '../ui/theme';
import { column, icon, list, row, Scroll, text, type View } from '../ui/view';
import { badge, heading, iconButton, input, notice, topBar } from '../ui/widgets';
import { DemoApp, type Page, type Services } from './app';
import { PRODUCTS, type Product, pounds } from './products';
import { amountRow, card, footer, productDetails, productRow } from './shop-views';

const DELIVERY_PENCE = 350;

interface Order {
  items: { name: string; quantity: number }[];
  address: string;
  total: string;
}

export class Shop extends DemoApp {
  readonly orders: Order[] = [];
  readonly cart = new Map<Product, number>();

  constructor(services: Services) {
    super({ id: 'com.example.shop', name: 'Shop', icon: 'bag', fill: GRADIENTS.orange }, services);
  }

  firstPage(): Page {
    const scroll = new Scroll();
    const search = new Field('Search products', { onSubmit: () => this.services.focus(undefined) });
    const view = (): View => {
      const found = PRODUCTS.filter(({ name }) => name.toLowerCase().includes(search.text.trim().toLowerCase()));
      return column(
        {},
        heading('Shop', this.#cartButton()),
        column(
          { padding: [0, 20, 10] },
          row(
            { fill: COLORS.tint, radius: 26, padding: [0, 16] },
            icon('search', COLORS.muted, 20),
            input(search, 'search', { grow: 1, padding: [15, 12] }),
          ),
        ),
        list(
          scroll,
          {},
          ...found.map((product) => this.#catalogueRow(product)),
          found.length === 0 &&
            text('Nothing matches your search', { ...FONTS.detail, align: 'center' }, { padding: 40 }),
        ),
      );
    };
    return { activity: '.CatalogueActivity', view };
  }

  clearData(): void {
    this.cart.clear();
    this.orders.length = 0;
  }

  /** Goes straight to the last step before paying, with the first product in the cart. */
  openCheckout(): void {
    for (const product of PRODUCTS.slice(0, 1)) this.cart.set(product, 1);
    this.restart(this.#checkoutPage('Demo customer, 1 Example Street, Exampleton, EX1 2MP'));
  }

  get #subtotal(): number {
    return [...this.cart].reduce((total, [product, quantity]) => total + product.pence * quantity, 0);
  }

  #add(product: Product, count: number): void {
    const quantity = (this.cart.get(product) ?? 0) + count;
    if (quantity > 0) this.cart.set(product, quantity);
    else this.cart.delete(product);
  }

  #catalogueRow(product: Product): View {
    const price = text(pounds(product.pence), FONTS.strong, { id: 'price' });
    return productRow(
      product,
      product.detail,
      { id: 'product', onTap: () => this.push(this.#productPage(product)) },
      price,
    );
  }

  #cartButton(): View {
    const count = [...this.cart.values()].reduce((total, quantity) => total + quantity, 0);
    const pill = { id: 'cart_count', width: 24, height: 24, radius: 12, fill: GRADIENTS.orange };
    return row(
      {
        id: 'cart',
        description: 'Cart',
        onTap: () => this.push(this.#cartPage()),
        height: 48,
        padding: [0, 12],
        gap: 4,
      },
      icon('cart', COLORS.ink),
      count > 0 && text(String(count), { size: 13, bold: true, color: COLORS.white, align: 'center' }, pill),
    );
  }

  #productPage(product: Product): Page {
    const scroll = new Scroll();
    const view = (): View =>
      column(
        {},
        topBar('Product', this.back, this.#cartButton()),
        list(scroll, { type: 'android.widget.ScrollView', padding: [4, 20], gap: 6 }, ...productDetails(product)),
        footer('Add to cart', 'add_to_cart', () => this.#add(product, 1)),
      );
    return { activity: '.ProductActivity', view };
  }

  #cartRow(product: Product, quantity: number): View {
    const stepper = row(
      { fill: COLORS.tint, radius: 20 },
      iconButton('minus', `Fewer of ${product.name}`, () => this.#add(product, -1), { width: 40, height: 40 }),
      text(String(quantity), FONTS.strong, { id: 'quantity' }),
      iconButton('plus', `More of ${product.name}`, () => this.#add(product, 1), { width: 40, height: 40 }),
    );
    return productRow(product, pounds(product.pence * quantity), { id: 'item' }, stepper);
  }

  #cartPage(): Page {
    const scroll = new Scroll();
    const view = (): View =>
      column(
        {},
        topBar('Cart', this.back),
        this.cart.size === 0
          ? notice(badge('cart', GRADIENTS.orange, 88), 'Your cart is empty', 'What you add will wait for you here.')
          : list(scroll, {}, ...[...this.cart].map(([product, quantity]) => this.#cartRow(product, quantity))),
        column({ padding: [8, 24] }, amountRow('Subtotal', pounds(this.#subtotal), 'subtotal')),
        footer('Choose delivery', 'to_delivery', () => this.push(this.#addressPage()), this.cart.size === 0),
      );
    return { activity: '.CartActivity', view };
  }

  /** The keyboard covers this page's button, as it does in many real forms. */
  #addressPage(): Page {
    const scroll = new Scroll();
    const fields = ['Full name', 'Street', 'City', 'Postcode'].map((hint) => new Field(hint));
    const review = (): void => this.push(this.#checkoutPage(fields.map((field) => field.text).join(', ')));
    const view = (): View =>
      column(
        {},
        topBar('Delivery address', this.back),
        list(
          scroll,
          { type: 'android.widget.ScrollView', padding: [8, 20], gap: 14 },
          ...fields.map((field) => input(field, field.hint.toLowerCase().replace(' ', '_'))),
        ),
        footer(
          'Next',
          'next',
          review,
          fields.some((field) => !field.text.trim()),
        ),
      );
    return { activity: '.AddressActivity', view };
  }

  #checkoutPage(address: string): Page {
    const scroll = new Scroll();
    const view = (): View => {
      const total = pounds(this.#subtotal + DELIVERY_PENCE);
      const items = [...this.cart].map(([{ name, pence }, quantity]) =>
        amountRow(`${quantity} × ${name}`, pounds(pence * quantity), 'amount'),
      );
      return column(
        {},
        topBar('Checkout', this.back),
        list(
          scroll,
          { type: 'android.widget.ScrollView', padding: [8, 20], gap: 14 },
          card('Deliver to', text(address, FONTS.body, { id: 'address' })),
          card(
            'Card',
            row({ gap: 12 }, icon('card', COLORS.ink), text('Demo card ending 4242', FONTS.body, { id: 'card' })),
          ),
          card(
            'Summary',
            ...items,
            amountRow('Delivery', pounds(DELIVERY_PENCE), 'delivery'),
            amountRow('Total', total, 'total'),
          ),
        ),
        footer('Pay', 'pay', () => this.#pay(address, total)),
      );
    };
    return { activity: '.CheckoutActivity', view };
  }

  #pay(address: string, total: string): void {
    const number =
      1000 +
      this.orders.push({ items: [...this.cart].map(([{ name }, quantity]) => ({ name, quantity })), address, total });
    this.cart.clear();
    this.services.log(this, `Order ${number} placed`);
    const view = (): View =>
      column(
        {},
        notice(badge('check', GRADIENTS.green, 96), 'Order placed', `Order ${number}, for ${total}, is on its way.`),
        footer('Back to the shop', 'done', this.back),
      );
    this.restart({ activity: '.ReceiptActivity', view });
  }
}
