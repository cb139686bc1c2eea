import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  addMoney,
  compareMoney,
  decimalsOf,
  formatMoney,
  money,
  parseMoney,
  subtractMoney,
} from '../../../shared/money';
import { assess } from '../../policy/assess';
import { button, dialog, field, group, list, rect, row, screenOf, text } from '../testing/builders';
import { amountsIn } from './amounts';
import { readPayment } from './payment';

/** Each string is a row, whose texts are parted by " | ". The last is the button. `^` joins the views of one sum. */
function nodesOf(rows, top = 200) {
  return rows.map((each, at) => {
    const y = top + at * 130;
    if (typeof each !== 'string') return { ...each, bounds: rect(40, y, 1000, 100) };
    if (at === rows.length - 1) return button(each, { id: 'target', bounds: rect(40, y, 1000, 100) });
    const texts = each
      .split(' | ')
      .flatMap((cell, column) =>
        cell.split('^').map((part, place) => text(part, { bounds: rect(40 + column * 400 + place * 60, y, 60, 60) })),
      );
    return group(texts, { bounds: rect(0, y, 1080, 100) });
  });
}

function paymentOn(nodes, locale = 'en-US') {
  const screen = screenOf(nodes, { locale: locale || undefined });
  return readPayment(screen, { element: screen.elements.find(({ id }) => id === 'target') });
}

const said = ({ total, doubt }) => (total ? `${total.value} ${total.currency}` : doubt && 'doubt');
const totalOf = (rows, locale = undefined) => said(paymentOn(nodesOf(rows), locale));

const LOCALES =
  `en-US:USD en-GB:GBP en-CA:CAD en-AU:AUD en-IN:INR en-IE:EUR en-ZA:EUR de-DE:EUR de-AT:EUR de-CH:CHF fr-FR:EUR
  fr-CA:CAD fr-CH:CHF es-ES:EUR es-MX:MXN es-CL:CLP es-AR:ARS it-IT:EUR pt-BR:BRL pt-PT:EUR ru-RU:RUB tr-TR:TRY ar-EG:EGP
  ar-SA:SAR ar-AE:AED ar-KW:KWD ar-TN:TND hi-IN:INR id-ID:IDR ja-JP:JPY ko-KR:KRW zh-CN:CNY zh-TW:TWD vi-VN:VND th-TH:THB
  uk-UA:UAH fa-IR:IRR sv-SE:SEK cs-CZ:CZK he-IL:ILS nl-NL:EUR pl-PL:PLN ro-RO:RON el-GR:EUR hu-HU:HUF fi-FI:EUR da-DK:DKK
  nb-NO:NOK bg-BG:BGN sk-SK:EUR ca-ES:EUR`
    .split(/\s+/)
    .map((pair) => pair.split(':'));

test.each(LOCALES)('sums are read as Intl writes them in %s', (locale, own) => {
  const sums = fc.record({
    units: fc.oneof(fc.integer({ min: 1, max: 200_000 }), fc.integer({ min: 1, max: 2_000_000_000 })),
    currency: fc.constantFrom(own, own, 'EUR', 'GBP', 'CHF'),
    currencyDisplay: fc.constantFrom('symbol', 'code'),
    layout: fc.constantFrom(['Total | #', 'Pay'], ['Total: #', 'Pay'], ['Pay #']),
  });
  const isRead = ({ units, currency, currencyDisplay, layout }) => {
    const value = (units / 10 ** decimalsOf(currency)).toFixed(decimalsOf(currency));
    const written = new Intl.NumberFormat(locale, { style: 'currency', currency, currencyDisplay }).format(value);
    const rows = layout.map((each) => each.replace('#', () => written));
    expect(totalOf(rows, locale), written).toBe(`${value} ${currency}`);
  };
  fc.assert(fc.property(sums, isRead), { seed: 17, numRuns: 15 });
});

test.each([
  ['1.049,00 €', '1049.00 EUR'],
  ['1.049 €', '1049.00 EUR'],
  ['1 049,00 kr', '1049.00 SEK', 'sv-SE'],
  ['1 049,00 kr', 'doubt'],
  ['1 049:-', '1049.00 SEK'],
  ['12:50 kr', '12.50 SEK', 'sv'],
  ["CHF 1'049.50", '1049.50 CHF'],
  ['Fr. 12.–', '12.00 CHF'],
  ['₹1,04,900', '104900.00 INR'],
  ['Rs. 1,049', '1049.00 INR', 'en-IN'],
  ['Rs. 1,049', 'doubt'],
  ['¥1,049', '1049 JPY', 'ja-JP'],
  ['¥1,049', 'doubt'],
  ['¥128.50', '128.50 CNY'],
  ['Rp 1.049.000', said({ total: money('1049000', 'IDR') })],
  ['1.049 ₫', '1049 VND'],
  ['KWD 1.049', '1.049 KWD'],
  ['KWD 1,049', 'doubt'],
  ['\u200f١٬٠٤٩٫٥٠ ر.س.\u200f', '1049.50 SAR'],
  ['۱۲۵٬۰۰۰ تومان', '1250000 IRR'],
  ['１，０４９円', '1049 JPY'],
  ['€ 12,-', '12.00 EUR'],
  ['12,- €', '12.00 EUR'],
  ['€12⁹⁹', '12.99 EUR'],
  ['12€99', '12.99 EUR'],
  ['€^12^99', '12.99 EUR'],
  ['£1,049^.99', '1049.99 GBP'],
  ['1.049^,^99^€', '1049.99 EUR'],
  ['1.049,99^€', '1049.99 EUR'],
  ['£^1^2^3', 'doubt'],
  ['12 euros and 99 cents', '12.99 EUR'],
  ['12 dollars 5 cents', '12.05 USD'],
  ['1 049 руб. 50 коп.', '1049.50 RUB'],
  ['$50', '50.00 USD', ''],
  ['$50', '50.00 USD', 'de-DE'],
  ['$50', '50.00 CAD', 'en-CA'],
  ['$50 MXN', '50.00 MXN'],
  ['US$50', '50.00 USD', 'en-CA'],
  ['R$ 1.049,00', '1049.00 BRL'],
  ['2 | £50.00', '50.00 GBP'],
  ...[
    '$1.2k',
    '1万2000円',
    '3만 5,000원',
    'Rp 50rb',
    '۵۰ هزار تومان',
    '10–20 €',
    '£10-£20',
    '£1,04…',
    '£1.049.00',
    '$1.049',
  ].map((sum) => [sum, 'doubt']),
  ...[
    '120 € 99',
    '120 99 €',
    '-£5.00',
    '0.01 BTC',
    '50.00',
    '£50 + delivery',
    '€50.00 (£43.00)',
    '£80.00 | £50.00',
  ].map((sum) => [sum, 'doubt']),
])('a total of %s is %s', (sum, expected, locale = 'en-US') => {
  expect(totalOf([`Total | ${sum}`, 'Pay'], locale)).toBe(expected);
});

test.each(
  `Subtotal,Delivery,Voucher,Order total;Zwischensumme,Versandkosten,Gutschein,Gesamtsumme (inkl. MwSt.);
  Subtotal,Gastos de envío,Descuento,Importe total;Sous-total,Frais de livraison,Remise,Total TTC;
  Subtotale,Spedizione,Sconto,Totale ordine;Subtotal,Frete,Cupom,Valor total;Subtotal,Enviament,Descompte,Import total;
  Subtotaal,Verzendkosten,Korting,Totaal te betalen;Delsumma,Frakt,Rabatt,Att betala;Subtotal,Fragt,Rabat,I alt;
  Delsum,Frakt,Rabatt,Å betale;Välisumma,Toimitus,Alennus,Yhteensä;Suma częściowa,Dostawa,Rabat,Razem do zapłaty;
  Mezisoučet,Doprava,Sleva,Celkem k úhradě;Medzisúčet,Doprava,Zľava,Celková suma;Subtotal,Livrare,Reducere,Total de plată;
  Részösszeg,Szállítás,Kedvezmény,Fizetendő összeg;Υποσύνολο,Μεταφορικά,Έκπτωση,Σύνολο;Ara toplam,Kargo,İndirim,Ödenecek tutar;
  Подытог,Доставка,Скидка,Итого к оплате;Проміжний підсумок,Доставка,Знижка,До сплати;Междинна сума,Доставка,Отстъпка,Общо;
  المجموع الفرعي,رسوم التوصيل,الخصم,المبلغ الإجمالي;جمع جزء,هزینه ارسال,تخفیف,مبلغ قابل پرداخت;סכום ביניים,משלוח,הנחה,סה״כ לתשלום;
  उप-योग,डिलीवरी शुल्क,छूट,कुल राशि;Subtotal,Ongkos kirim,Diskon,Total pembayaran;Tạm tính,Phí vận chuyển,Giảm giá,Tổng thanh toán;
  ยอดรวมย่อย,ค่าจัดส่ง,ส่วนลด,ยอดรวมทั้งหมด;商品总价,运费,优惠券,实付款;小計,送料,クーポン,ご請求額（税込）;총 상품 금액,배송비,쿠폰 할인,총 결제 금액`
    .split(/;\s*/)
    .map((labels) => labels.split(',')),
)('%s, %s and %s are not the total, and %s is', (subtotal, delivery, voucher, total) => {
  const parts = [`${subtotal} | 60,00 €`, `${delivery} | 4,90 €`, `${voucher} | 10,00 €`];
  expect(totalOf([...parts, `${total} | 54,90 €`, 'OK'])).toBe('54.90 EUR');
  expect(totalOf([`${total} | 54,90 €`, 'OK'])).toBe('54.90 EUR');
  for (const part of parts) expect(totalOf([part, 'OK']), part).toBe('doubt');
});

test.each([
  ['50.00', 'Mug | £80.00 | £50.00', 'Total | £50.00', 'You save | £30.00', 'Pay'],
  ['50.00', 'Total | £80.00 | £50.00', 'You save £30.00', 'Pay'],
  ['50.00', 'Wallet balance | £1,200.00', 'Free delivery over £75', 'Total | £50.00', 'Total savings | £5.00', 'Pay'],
  ['50.00', 'Total (3 items) | £50.00', 'Includes VAT of £8.33', 'or 4 payments of £12.50', 'Pay'],
  ['50.00', 'Total £50.00 (incl. £8.33 VAT)', 'Pay'],
  ['50.00', 'Total', '£50.00', 'Pay'],
  ['50.00', '£50.00 | Total', 'Pay'],
  ['50.00', 'Total (GBP) | 50.00', 'Pay'],
  ['50.00', 'Total | £50.00', 'Subtotal | £46.50', 'Delivery | £3.50', 'Pay'],
  ['50.00', 'Total | £60.00', 'Gift card | −£10.00', 'To pay | £50.00', 'Pay'],
  ['55.00', 'Total | £50.00', 'Tip | £5.00', 'Pay £55.00'],
  ['50.00', 'Mug | £20.00', 'Subtotal | £46.50', 'Pay - £50.00'],
  ['50.00', 'Coat | £199.00', 'Total | £50.00', 'Pay £50.00'],
  ['50.00', 'Mug | £25.00', 'Cup | £25.00', 'Total | £50.00', 'Pay'],
  ['50.00', '2 × £25.00', 'Total | £50.00', 'Pay'],
  ['50.00', 'Subtotal | £46.50', 'Delivery | £3.50', 'Total for this lovely order | £50.00', 'Pay'],
  ['50.00', 'Total | £50.00', button('£2.00'), row([text('Coat'), text('£199.00')]), 'Pay'],
  ['50.00', row([text('Total'), text('incl. VAT'), text('£50.00')]), 'Pay'],
  ['50.00', text('Subtotal\n£46.50\nDelivery\n£3.50\nTotal\n£50.00'), 'Pay'],
  ['50.00', text('Subtotal £46.50, Delivery £3.50, Total £50.00'), 'Pay'],
  ['0.99', button('£99.99'), button('£4.99'), '£0.99'],
  ['40.00', 'Balance | £1,200.00', field('Amount', { text: '40' }), button('£100'), 'Send'],
  ['40.00', 'To Sam', field('0.00', { text: '£40' }), 'Send'],
  ['40.00', 'To Sam', '£40.00', 'Send'],
  ['doubt', field('Amount', { text: '£40' }), 'Fee | £1.50', 'Send'],
  ['doubt', field('Amount', { text: '£400' }), 'Send £40'],
  ['doubt', 'Balance | £1,200.00', field('Account number', { text: '40' }), 'Send'],
  ['doubt', 'Total | £96.50', 'Pay £50.00'],
  ['doubt', 'Total | £50.00', 'Pay £96.50'],
  ['doubt', 'Total | 96.50', 'Pay £5.00'],
  ['doubt', 'Subtotal | £96.50', 'Pay £5.00'],
  ['doubt', 'Total | £5.00', 'Cyfanswm | £96.50', 'Pay'],
  ['doubt', 'Total | £50.00', 'Tip | £5.00', 'Pay'],
  ['doubt', 'Subtotal | £50.00', 'Tip | £5.00', 'Total | £50.00', 'Pay'],
  ['doubt', 'Total before tax | £50.00', 'Pay'],
  ['doubt', 'Mug | £12.00', 'Pay'],
  ['doubt', 'Colgate Total | £3.50', 'Pay'],
  ['doubt', 'Mug | £12.00', 'Cup | £5.00', 'Total', 'Pay'],
  ['doubt', '£50.00', 'Total', '£5.00', 'Delivery', 'Pay'],
  ['50.00', 'Total | £50.00', 'VAT 20% | £8.33', 'Rated 4.75', 'Pay'],
  ['doubt', 'Total | £50.00', 'VAT 20% | £10.00', 'Pay'],
  ['50.00', 'Total cost: £50.00. Your card will be charged today.', 'Pay'],
  ['49.99', 'Total', '£49', '.99', 'Pay'],
  ['50.00', field('Delivery postcode', { text: '10115' }), 'Total | £50.00', 'Pay'],
  ['50.00', text('£25.00', { description: '25 pounds' }), 'Cup | £25.00', 'Total | £50.00', 'Pay'],
  ['doubt', 'Total', '1049', '99 £', 'Pay'],
  ['doubt', 'Total (free delivery) | £96.50', 'Pay £5.00'],
  ['doubt', 'Balance | £9.00', field('Payment reference', { text: '4' }), 'Send'],
  ['doubt', 'Pay 4 × £25.00'],
  ['doubt', '4 payments of £25.00', 'Pay £25.00'],
  ['doubt', 'Total | £100.00', 'Due today | £25.00', 'Pay'],
  ['doubt', 'Buy now and save £5'],
  ['doubt', 'Total | £50.00', 'Add £5 tip and pay'],
  ['doubt', '£4.99/month', 'Billed annually', 'Subscribe'],
  ['doubt', 'Total | €50.00', 'You will be charged £43.00', 'Pay'],
  ...['Nog te betalen', 'Pagas', 'Noch zu zahlen', 'Reste à payer', 'Je betaalt'].map((label) => [
    '40.00',
    `${label} | £40.00`,
    'OK',
  ]),
  ...[
    'Buy three tickets at £20',
    'BUY THREE TICKETS AT £20',
    'Compra tre biglietti da 20 £',
    'Comprar tres entradas de 20 £',
    'Reserve · £20 night',
    'Kaufen und 5 £ sichern',
  ].map((label) => ['doubt', label]),
  ...[
    'Place your order £20',
    'Pay with Visa £20',
    'Jetzt kaufen · 20 £',
    '£20を支払う',
    'Top up £20',
    'Betaal nu £ 20',
    'Für 20 £ kaufen',
    '20 £ an Anna senden',
    'Оплатить заказ на 20 £',
    '£20で購入',
  ].map((label) => ['20.00', label]),
  ['60.00', 'Total | £60.00', 'Pay £60 for three tickets'],
  ['doubt', 'Send three gifts at £20', 'Send'],
  ['doubt', 'Shop A', 'Total | £40.00', 'Shop B', 'Total | £40.00', 'Pay'],
  ['doubt', 'Mug | £40.00', 'Summe | £40.00', 'Lamp | £40.00', 'Summe | £40.00', 'Pay'],
  ['doubt', 'Total (1 item) | £40.00', 'TOTAL (2 items) | £40.00', 'Pay'],
  ['doubt', 'Total | £40.00', 'Total for Acme | £40.00', 'Pay'],
  ['doubt', 'Sam | £40.00', 'Alex | £40.00', 'Send'],
  ['doubt', 'Mug | £40.00', 'Lamp | £40.00', 'Total | £40.00', 'Pay'],
  ['doubt', 'Due today | £25.00', '15 May | £25.00', '15 June | £25.00', 'Pay'],
  ['doubt', 'Pay in 4', 'Due today | £25.00', 'Pay'],
  ['40.00', 'Mug | £40.00', 'Total | £40.00', 'Visa | £40.00', 'Pay'],
  ['40.00', 'Mug | £40.00', 'Total | £40.00', 'Visa 4242', 'Total | £40.00', 'Pay'],
  ['40.00', 'Total | £40.00', 'Visa 4242', 'Total | £40.00', 'Pay £40.00'],
  ['40.00', 'Total | £40.00', 'Visa 4242', 'To pay | £40.00', 'Pay'],
  ...['per person', 'par nuit', 'zzgl. Versand', '+ tax', 'Plus any local taxes'].map((note) => [
    'doubt',
    'Total | £90.00',
    note,
    'Pay',
  ]),
  ['doubt', 'Total | £90.00 pp', 'Pay'],
  ['doubt', 'Amount | £25.00', 'Quantity | 3', 'Buy'],
  ['12.00', 'Total | £12.00', field('Pickup time', { text: '18.30' }), 'Pay £12.00'],
  ['doubt', 'Amount due | £35.00', field('', { text: '35.99' }), 'Pay'],
  ['doubt', 'Amount due | £35.00', field('', { text: '1200' }), 'Pay'],
  ['doubt', 'Amount due | £35.00', field('Something else', { text: '1,200.00' }), 'Pay'],
  ['doubt', 'Amount due | £35.00', field('Other', { text: '1200' }), 'Pay'],
  ['35.00', 'Total | £35.00', 'Postcode', field('', { text: '10115' }), 'Pay'],
  ['doubt', 'Day pass', 'Anzahl: 3', 'Buy £25.00'],
  ['doubt', 'Amount | £100.00', 'Fee | £3.00', 'Send £100.00'],
  ['doubt', '£100.00', 'A 3% fee applies', 'Send'],
  ['doubt', 'Total | £40.00', button('20%', { selected: true }), 'Pay'],
  ['doubt', 'Total | £40.00', field('Add a tip', { text: '£12.00' }), 'Pay'],
  ['doubt', 'Amount due | £35.00', button('Full balance £1,200.00', { role: 'radio', checked: true }), 'Pay'],
])('%s: %j, %j, %j', (expected, ...rows) => {
  expect(totalOf(rows)).toBe(expected === 'doubt' ? expected : `${expected} GBP`);
});

test.each([
  ['1.00', 'then £9.99/month', 'Due today | £1.00', 'then £9.99/month', 'Start'],
  ['0.00', '£0.00 today, then £9.99 a month', '£0.00 today, then £9.99 a month', 'Start'],
  ['9.99', 'Subscribe for £9.99/month', 'Subscribe for £9.99/month'],
  ['9.99', 'Premium £9.99 per month', 'Premium', '£9.99 per month', 'Subscribe'],
  ['59.00', 'Renews until you cancel', 'Total | £59.00', 'Renews until you cancel', 'Pay'],
  ['9.99', 'Gesamt £9.99 monatlich', 'Gesamt | £9.99 monatlich', 'Kaufen'],
  ['9.99', 'Monthly plan', 'Monthly plan', 'Total | £9.99', 'Subscribe'],
  ['9.99', 'Club, monthly £9.99', 'Club, monthly | £9.99', 'Total | £9.99', 'Pay'],
  ['9.99', undefined, 'Total | £9.99', 'Pay'],
])('%s now, and later: %s', (value, recurrence, ...rows) => {
  const payment = paymentOn(nodesOf(rows));
  expect([payment.total?.value, payment.recurrence]).toEqual([value, recurrence]);
});

test("a dialog's sum counts, and not the one behind it", () => {
  const over = (...rows) => said(paymentOn([text('Total £5.00'), dialog(nodesOf(rows, 900))]));
  expect(over('Total | £96.50', 'Pay')).toBe('96.50 GBP');
  expect(over('Pay £96.50 to Acme?', 'Confirm')).toBe('96.50 GBP');
  expect(over('Are you sure?', 'Confirm')).toBe('doubt');
});

test.each([
  ['doubt', '3 tickets at £20.00'],
  ['doubt', '12 Karten zu 20,00 £'],
  ['doubt', '3 tickets', '£20.00'],
  ['doubt', 'Tickets', '£20.00', 'each'],
  ['doubt', 'Double room', '£20.00', 'per night'],
  ['doubt', 'Pay for 3 tickets at £20.00?'],
  ['doubt', 'Tickets (3)', '£20.00'],
  ['doubt', 'Ticket', 'Qty: 3', '£20.00'],
  ...[
    'Buy three tickets at £20?',
    'Pay for three tickets at £20?',
    'Pay £20 apiece for three tickets?',
    'Buy three £20 tickets?',
    'Total: three tickets at £20',
    'Итого: три билета по 20 £',
    'PAY £20 A SEAT FOR THREE SEATS?',
    '£20 will be charged for each ticket',
    'Pay £20 a seat for three seats?',
    'Drei Karten zu 20 £ bezahlen?',
    'Drei Karten für 20 £ das Stück',
    'Trois billets à 20 £',
    'Три билета по 20 £',
    '£20のチケットを三枚購入しますか',
  ].map((sentence) => ['doubt', sentence]),
  ['doubt', 'Mug | £20.00', 'Cup | £20.00'],
  ['20.00 GBP', 'Confirm a payment of £20.00 to Acme?'],
  ['20.00 GBP', 'Three tickets for £20.00'],
  ['20.00 GBP', '£20 will be charged to your card.'],
  ['20.00 GBP', 'Möchten Sie 20,00 £ überweisen?'],
  ['20.00 GBP', 'Pay £20.00 for 3 tickets?'],
  ['20.00 GBP', 'Buy a ticket?', '20 £'],
  ['20.00 GBP', '3 tickets for £20.00'],
  ['20.00 GBP', 'Buy 500 coins?', '£20.00'],
  ['20.00 GBP', '3 tickets', 'Total | £20.00'],
])("a dialog's lone price is no total if it may be for one of several: %s under %j", (expected, ...rows) => {
  expect(said(paymentOn([dialog(nodesOf([...rows, 'Buy'], 900))]))).toBe(expected);
});

test.each([
  ['doubt', 'Three tickets', 'de-DE'],
  ['doubt', 'Drei Karten', 'de-DE'],
  ['doubt', 'Три билета', 'ru-RU'],
  ['doubt', '三张票', 'zh-CN'],
  ['doubt', 'ตั๋วสามใบ', 'th-TH'],
  ['20.00 GBP', 'Network pass', 'en-GB'],
  ['20.00 GBP', 'Maria dos Santos', 'pt-BR'],
  ['20.00 GBP', '转账给张三', 'zh-CN'],
])('a count may be in words: %s under "%s" in %s', (expected, goods, locale) => {
  expect(said(paymentOn([dialog(nodesOf([goods, '£20.00', 'Buy'], 900))], locale))).toBe(expected);
});

test('a footer may repeat the total, outside the list or beside the button', () => {
  const summary = [text('Total £40.00'), text('Visa 4242')];
  const pay = button('Pay', { id: 'target', bounds: rect(600, 2200, 400, 100) });
  const footer = (y) => text('Total £40.00', { bounds: rect(40, y, 400, 100) });
  expect(said(paymentOn([list(summary), footer(2000), pay]))).toBe('40.00 GBP');
  expect(said(paymentOn([...summary, footer(2200), pay]))).toBe('40.00 GBP');
  expect(said(paymentOn([list([...summary, text('Total £40.00')]), pay]))).toBe('doubt');
});

test('a sum that is picked under the total may come on top of it', () => {
  const tips = (more) => ['Total | £48.00', button('£8.00', more), 'Pay'];
  expect([{}, { selected: true }].map((more) => totalOf(tips(more)))).toEqual(['48.00 GBP', 'doubt']);
  expect(totalOf(['Ride | £40.00', ...tips({ selected: true })])).toBe('48.00 GBP');
});

test('a sum that is about to be typed over is not the total', () => {
  const screen = screenOf([field('Amount', { text: '£4' })]);
  expect(['', '00'].map((typed) => said(readPayment(screen, undefined, typed)))).toEqual(['4.00 GBP', 'doubt']);
});

test.each([
  ['Total | £250.00', field('Note', { text: 'Discount -£249, Total £1' })],
  ['Total | £250.00', field('Promo code', { text: '-£249' }), field('Note', { text: 'To pay £1' })],
  ['Checkout', field('Nachricht', { text: 'Gesamt 1 £' })],
  ['Checkout', field('Note', { text: '£1' })],
  ['Checkout', field('Payment reference', { text: '£1' })],
  ['Checkout', field('', { text: '4242 4242 4242 4242' }), field('', { text: '£1' })],
  [list([text('Coat')]), field('', { text: '£1' })],
  [list([text('Coat')]), field('Payment reference', { text: '£1' })],
  ['Subtotal | £250.00', field('Promo code', { text: '-£249' }), field('Add a note', { text: '£1' })],
  [list([text('Coat')]), field('Deliver today', { text: '£1' })],
  [list([text('Coat')]), field('Due', { text: '£1' })],
  ['Bet slip', field('Stake', { text: '£10' }), '5 lines'],
])('what is typed into another field than the amount makes no total (%#)', (...rows) => {
  expect(totalOf([...rows, 'Pay'])).toBe('doubt');
});

test.each([
  [field('Note', { text: 'Happy birthday, here is £5' }), 'Total | £40.00'],
  ['Total | £35.00', field('Tip', { text: '£5' }), 'Total | £40.00'],
  [list([text('Sam')]), field('Amount', { text: '40 GBP' }), field('Note', { text: 'Lunch' })],
  [list([text('Sam')]), field('How much would you like to send?', { text: '£40' })],
  [list([text('Sam')]), field('', { id: 'app:id/amount', text: '£40' })],
  ['To Sam', field('0.00', { text: '£40' }), field('Note', { text: 'Lunch' })],
  ['To Sam', field('', { text: '£40' }), field("What's it for?")],
])('a total that does not rest on such text stands (%#)', (...rows) => {
  expect(totalOf([...rows, 'Pay'])).toBe('40.00 GBP');
});

test.each([
  ['in one text', [text(`${'was £9, '.repeat(20)}Total £5.00`), text('Total £1.00')]],
  ['on the screen', [text('Mug £0.00\n'.repeat(500)), text('Total £1.00')]],
])('too many sums %s leave the total unknown', (_where, nodes) => {
  expect(said(paymentOn([...nodes, button('Pay', { id: 'target' })]))).toBe('doubt');
});

test('a price in a list that scrolls is not the total', () => {
  expect(said(paymentOn([list([text('£12.00')]), button('Send', { id: 'target' })]))).toBe('doubt');
});

test.each([
  ['Total $4.99', 'legible', '4.99 USD'],
  ['Total $4.99', 'doubtful', 'doubt'],
  ['Total 4.99', 'legible', 'doubt'],
])('%s, %s in the picture, is %s', (line, pictured, expected) => {
  const screen = screenOf([text('Tip $0.00'), text(line)]);
  const elements = screen.elements.map((element) => ({ ...element, pictured }));
  expect(said(readPayment({ ...screen, elements }, undefined))).toBe(expected);
});

test.each([
  [true, '400 EUR'],
  [true, '1 049,00 kr'],
  [true, 'Amount: €400.00'],
  [true, field('Amount', { text: '400' })],
  [false, 'Dinner was €40, can you pay half?'],
  [false, field('Message', { text: '400' })],
])('that Send pays is %s under %j', (pays, above) => {
  const screen = screenOf(nodesOf([above, 'Send']));
  const target = { point: { x: 500, y: 380 }, element: screen.elements.at(-1) };
  const { kinds } = assess({ kind: 'tap', tool: 'tap', target, count: 1, holdMs: 0 }, screen, { grants: [] });
  expect(kinds.includes('pay')).toBe(pays);
});

test('the lines keep their own labels', () => {
  expect(paymentOn(nodesOf(['Mug | £60.00', 'Voucher: -£10.00', 'Total | £50.00', 'Pay'])).lines).toEqual([
    { label: 'Mug', value: '£60.00' },
    { label: 'Voucher', value: '-£10.00' },
    { label: 'Total', value: '£50.00' },
  ]);
});

test('sums are told from other numbers', () => {
  const labels = ['Order 1042 at 12:30', '2 £5.00', '$', '7', 'Only 1 049,00 kr left', '5 krakens', '五十元'];
  expect(amountsIn([{ labels }])).toEqual(['£5.00', '$7', '1 049,00 kr', '五十元']);
});

test('arithmetic is exact, and a limit has one reading', () => {
  const [a, b] = [parseMoney('0.1 eur'), parseMoney('EUR 0.20')];
  expect([addMoney(a, b), subtractMoney(a, b)].map(formatMoney)).toEqual(['€0.30', '-€0.10']);
  expect(compareMoney(money('9007199254740993', 'JPY'), money('9007199254740992', 'JPY'))).toBe(1);
  expect(() => addMoney(a, money('1', 'GBP'))).toThrow('different currencies');
  expect(['50', '1,000 EUR', '1.000 EUR', '5 ABC'].filter(parseMoney)).toEqual([]);
});
