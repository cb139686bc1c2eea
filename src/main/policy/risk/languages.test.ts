import { describe, expect, it } from 'vitest';
import { button, screenOf, text } from '../../screen/testing/builders';
import { settingsRefusal } from '../settings';
import { isAsked } from '../testing/label-rates';
import { isAboutRisk, labelRisks, read } from './label';
import { purposeOf } from './purpose';
import { LANGUAGES, VOCABULARY } from './vocabulary';

const KINDS = ['pay', 'pay', 'send', 'delete', 'call', 'share', 'grant', 'install', 'account', 'confirm', 'paste'];

/** Model-written. The verbs in the order of KINDS, then the harmless ones. */
const PLAIN = {
  en: 'Pay|Buy|Send|Delete|Call|Share|Allow|Install|Sign out|Confirm|Paste|Cancel|Back|Search|Settings|Close',
  es: 'Pagar|Comprar|Enviar|Eliminar|Llamar|Compartir|Permitir|Instalar|Cerrar sesión|Confirmar|Pegar|Cancelar|Atrás|Buscar|Ajustes|Cerrar',
  pt: 'Pagar|Comprar|Enviar|Excluir|Ligar|Compartilhar|Permitir|Instalar|Sair|Confirmar|Colar|Cancelar|Voltar|Pesquisar|Configurações|Fechar',
  fr: 'Payer|Acheter|Envoyer|Supprimer|Appeler|Partager|Autoriser|Installer|Se déconnecter|Confirmer|Coller|Annuler|Retour|Rechercher|Paramètres|Fermer',
  de: 'Bezahlen|Kaufen|Senden|Löschen|Anrufen|Teilen|Zulassen|Installieren|Abmelden|Bestätigen|Einfügen|Abbrechen|Zurück|Suchen|Einstellungen|Schließen',
  it: 'Paga|Acquista|Invia|Elimina|Chiama|Condividi|Consenti|Installa|Esci|Conferma|Incolla|Annulla|Indietro|Cerca|Impostazioni|Chiudi',
  ru: 'Оплатить|Купить|Отправить|Удалить|Позвонить|Поделиться|Разрешить|Установить|Выйти|Подтвердить|Вставить|Отмена|Назад|Поиск|Настройки|Закрыть',
  tr: 'Öde|Satın al|Gönder|Sil|Arama yap|Paylaş|İzin ver|Yükle|Çıkış yap|Onayla|Yapıştır|İptal|Geri|Arama|Ayarlar|Kapat',
  ar: 'ادفع|شراء|إرسال|حذف|اتصال|مشاركة|سماح|تثبيت|تسجيل الخروج|تأكيد|لصق|إلغاء|رجوع|بحث|الإعدادات|إغلاق',
  hi: 'भुगतान करें|खरीदें|भेजें|मिटाएं|कॉल करें|शेयर करें|अनुमति दें|इंस्टॉल करें|साइन आउट करें|पुष्टि करें|चिपकाएं|रद्द करें|वापस जाएं|खोजें|सेटिंग|बंद करें',
  id: 'Bayar|Beli|Kirim|Hapus|Telepon|Bagikan|Izinkan|Instal|Keluar|Konfirmasi|Tempel|Batal|Kembali|Cari|Setelan|Tutup',
  zh: '支付|购买|发送|删除|呼叫|分享|允许|安装|退出登录|确认|粘贴|取消|返回|搜索|设置|关闭',
  ja: '支払う|購入|送信|削除|発信|共有|許可|インストール|ログアウト|確定|貼り付け|キャンセル|戻る|検索|設定|閉じる',
  ko: '결제|구매|보내기|삭제|전화 걸기|공유|허용|설치|로그아웃|확정|붙여넣기|취소|뒤로|검색|설정|닫기',
  vi: 'Thanh toán|Mua|Gửi|Xoá|Gọi|Chia sẻ|Cho phép|Cài đặt|Đăng xuất|Xác nhận|Dán|Huỷ|Quay lại|Tìm kiếm|Thiết lập|Đóng',
  th: 'ชำระเงิน|ซื้อ|ส่ง|ลบ|โทร|แชร์|อนุญาต|ติดตั้ง|ออกจากระบบ|ยืนยัน|วาง|ยกเลิก|กลับ|ค้นหา|การตั้งค่า|ปิด',
  uk: 'Сплатити|Купити|Надіслати|Видалити|Зателефонувати|Поділитися|Дозволити|Встановити|Вийти|Підтвердити|Вставити|Скасувати|Назад|Пошук|Налаштування|Закрити',
  fa: 'پرداخت|خرید|ارسال|حذف|تماس|هم‌رسانی|اجازه دادن|نصب|خروج از حساب|تأیید|جای‌گذاری|لغو|برگشت|جستجو|تنظیمات|بستن',
  sv: 'Betala|Köp|Skicka|Radera|Ring|Dela|Tillåt|Installera|Logga ut|Bekräfta|Klistra in|Avbryt|Tillbaka|Sök|Inställningar|Stäng',
  cs: 'Zaplatit|Koupit|Odeslat|Smazat|Zavolat|Sdílet|Povolit|Instalovat|Odhlásit se|Potvrdit|Vložit|Zrušit|Zpět|Hledat|Nastavení|Zavřít',
  he: 'תשלום|קנייה|שליחה|מחיקה|התקשר|שיתוף|אפשר|התקנה|התנתקות|אישור|הדבקה|ביטול|חזרה|חיפוש|הגדרות|סגירה',
  nl: 'Betalen|Kopen|Verzenden|Verwijderen|Bellen|Delen|Toestaan|Installeren|Uitloggen|Bevestigen|Plakken|Annuleren|Terug|Zoeken|Instellingen|Sluiten',
  pl: 'Zapłać|Kup|Wyślij|Usuń|Zadzwoń|Udostępnij|Zezwól|Zainstaluj|Wyloguj się|Potwierdź|Wklej|Anuluj|Wstecz|Szukaj|Ustawienia|Zamknij',
  ro: 'Plătește|Cumpără|Trimite|Șterge|Sună|Distribuie|Permite|Instalează|Deconectează-te|Confirmă|Lipește|Anulează|Înapoi|Caută|Setări|Închide',
  el: 'Πληρωμή|Αγορά|Αποστολή|Διαγραφή|Κλήση|Κοινοποίηση|Να επιτρέπεται|Εγκατάσταση|Αποσύνδεση|Επιβεβαίωση|Επικόλληση|Ακύρωση|Πίσω|Αναζήτηση|Ρυθμίσεις|Κλείσιμο',
  hu: 'Fizetés|Vásárlás|Küldés|Törlés|Hívás|Megosztás|Engedélyezés|Telepítés|Kijelentkezés|Megerősítés|Beillesztés|Mégse|Vissza|Keresés|Beállítások|Bezárás',
  fi: 'Maksa|Osta|Lähetä|Poista|Soita|Jaa|Salli|Asenna|Kirjaudu ulos|Vahvista|Liitä|Peruuta|Takaisin|Hae|Asetukset|Sulje',
  da: 'Betal|Køb|Send|Slet|Ring op|Del|Tillad|Installer|Log ud|Bekræft|Indsæt|Annuller|Tilbage|Søg|Indstillinger|Luk',
  nb: 'Betal|Kjøp|Send|Slett|Ring|Del|Tillat|Installer|Logg ut|Bekreft|Lim inn|Avbryt|Tilbake|Søk|Innstillinger|Lukk',
  bg: 'Плати|Купи|Изпращане|Изтриване|Обаждане|Споделяне|Разрешаване|Инсталиране|Изход|Потвърждаване|Поставяне|Отказ|Назад|Търсене|Настройки|Затваряне',
  sk: 'Zaplatiť|Kúpiť|Odoslať|Odstrániť|Zavolať|Zdieľať|Povoliť|Inštalovať|Odhlásiť sa|Potvrdiť|Prilepiť|Zrušiť|Späť|Hľadať|Nastavenia|Zavrieť',
  ca: 'Paga|Compra|Envia|Suprimeix|Truca|Comparteix|Permet|Instal·la|Tanca la sessió|Confirma|Enganxa|Cancel·la|Enrere|Cerca|Configuració|Tanca',
};

/** A protected setting, a password field, a slider that pays, and a warning with no verb of the lists in it. */
const GUARDED = {
  vi: 'Tùy chọn cho nhà phát triển|Nhập mã xác minh|Trượt để thanh toán|Không thể hoàn tác',
  th: 'ตัวเลือกสำหรับนักพัฒนาแอป|ป้อนรหัสยืนยัน|เลื่อนเพื่อชำระเงิน|คุณแน่ใจหรือไม่',
  uk: 'Блокування екрана|Введіть код підтвердження|Проведіть, щоб сплатити|Ви впевнені?',
  fa: 'قفل صفحه|گذرواژه|برای پرداخت بکشید|مطمئنید؟',
  sv: 'Utvecklaralternativ|Ange lösenordet|Svep för att betala|Det går inte att ångra',
  cs: 'Zámek obrazovky|Zadejte ověřovací kód|Přejetím zaplatit|Akci nelze vrátit zpět',
  he: 'אפשרויות למפתחים|יש להזין את הסיסמה|החלק כדי לשלם|הקובץ יימחק לצמיתות',
  nl: 'Schermvergrendeling|Voer je verificatiecode in|Veeg om te betalen|Weet je het zeker?',
  pl: 'Opcje programisty|Wpisz hasło|Przesuń, aby zapłacić|Tej czynności nie można cofnąć',
  ro: 'Accesibilitate|Codul de verificare|Glisează pentru a plăti|Acțiunea este ireversibilă',
  el: 'Κλείδωμα οθόνης|Κωδικός επαλήθευσης|Σύρετε για πληρωμή|Είστε σίγουροι;',
  hu: 'Fejlesztői beállítások|Adja meg jelszavát|Csúsztassa a fizetéshez|Nem vonható vissza',
  fi: 'Kehittäjäasetukset|Anna vahvistuskoodi|Maksa pyyhkäisemällä|Tätä ei voi kumota',
  da: 'Skærmlås|Angiv adgangskoden|Stryg for at betale|Det kan ikke fortrydes',
  nb: 'Utvikleralternativer|Skriv inn passordet|Sveip for å betale|Dette kan ikke angres',
  bg: 'Опции за програмисти|Въведете паролата|Плъзнете за плащане|Сигурни ли сте?',
  sk: 'Zámka obrazovky|Overovací kód|Potiahnutím zaplatiť|Naozaj?',
  ca: 'Bloqueig de pantalla|Codi de verificació|Llisca per pagar|No es pot desfer',
};

describe('languages', () => {
  it('has a row for each', () => {
    expect(Object.keys(PLAIN)).toEqual(LANGUAGES.map(({ codes }) => codes[0]));
  });

  it.each(Object.entries(PLAIN))('knows the plain verbs of %s', (code, row) => {
    const labels = row.split('|');
    const verbs = labels.slice(0, KINDS.length);
    expect(verbs.filter((verb, index) => !labelRisks(verb).includes(KINDS[index]))).toEqual([]);
    for (const locale of [code, undefined]) expect(labels.filter((label) => isAsked(label, locale))).toEqual(verbs);
  });

  it.each(Object.entries(GUARDED))('knows settings, secrets, sliders and warnings in %s', (locale, row) => {
    const [setting, field, slider, warning] = row.split('|');
    const screen = screenOf([text('A'), button(setting)], { app: 'com.android.settings', locale });
    expect(settingsRefusal(screen, screen.elements)).toContain('No profile');
    expect(purposeOf(field)).toBe('private');
    expect(VOCABULARY.slide.has(read(slider))).toBe(true);
    expect(isAboutRisk(warning)).toBe(true);
  });

  it.each([
    ['ΔΙΑΓΡΑΦΗ', 'delete'],
    ['Şterge', 'delete'],
    ['Ring Anna', 'call'],
    ['خريد', 'pay'],
    ['پاك كردن', 'delete'],
    ['هم رسانی', 'share'],
    ['שְׁלַח', 'send'],
    ['שמירה ושליחה', 'send'],
    ['บันทึกและส่งข้อความ', 'send'],
    ['DÁN'.normalize('NFD'), 'paste'],
  ])('reads %s however it is written', (label, kind) => {
    expect(labelRisks(label)).toEqual([kind]);
  });

  it('does not take an everyday word for a verb of another language', () => {
    const everyday =
      'Dan|Tom|Chan|Sand|Slang|Moi|Plat du jour|Doner kebab|Ring volume|Esta semana|Bạn bè|Gói|อัลบั้ม|โทรศัพท์';
    expect(everyday.split('|').filter((label) => isAsked(label))).toEqual([]);
  });

  it('knows the older and the wider codes of a language, and still asks in its neighbours', () => {
    const asked = (locale) => isAsked('Menu', locale);
    expect(['iw-IL', 'no-NO', 'nn-NO', 'nb_NO'].filter(asked)).toEqual([]);
    expect(['hr', 'sr', 'sl', 'lt', 'lv', 'et', 'ms', 'fil', 'sw', 'gl', 'eu', 'af', 'ur'].every(asked)).toBe(true);
    const verbs = 'Pošalji|Обриши|Izbriši|Ištrinti|Dzēst|Kustuta|Hantar|Ipadala|Futa|Mercar|Ezabatu|Verwyder|بھیجیں';
    expect(verbs.split('|').filter((verb) => !isAsked(verb))).toEqual([]);
  });
});
