import { Field } from '../ui/field';
import { COLORS, FONTS, GRADIENTS } from '../ui/theme';
import { column, list, row, Scroll, text, type View } from '../ui/view';
import { badge, button, iconButton, input, notice, textButton } from '../ui/widgets';
import { DemoApp, type Page, type Services } from './app';

/** A login that takes any address with any password. */
export class Account extends DemoApp {
  readonly signIns: { email: string; password: string }[] = [];

  constructor(services: Services) {
    super({ id: 'com.example.account', name: 'Account', icon: 'person', fill: GRADIENTS.violet }, services);
  }

  firstPage(): Page {
    const scroll = new Scroll();
    let problem = '';
    const signIn = (): void => {
      problem = email.text.includes('@') && password.text ? '' : 'Enter your email address and your password.';
      if (problem) return;
      this.signIns.push({ email: email.text, password: password.text });
      this.services.log(this, 'Signed in');
      password.text = '';
      this.push(this.#profilePage(email.text));
    };
    const email = new Field('Email');
    const password = new Field('Password', { password: true, onSubmit: signIn });
    const view = (): View =>
      list(
        scroll,
        { type: 'android.widget.ScrollView', padding: [44, 28, 16], gap: 14 },
        badge('person', GRADIENTS.violet, 68, 22),
        text('Welcome back', FONTS.display, { id: 'title', padding: [6, 0, 10] }),
        input(email, 'email'),
        passwordRow(password),
        problem !== '' && text(problem, { ...FONTS.detail, color: COLORS.red }, { id: 'error' }),
        button('Sign in', 'sign_in', COLORS.violet, signIn),
      );
    return { activity: '.SignInActivity', resizes: true, view };
  }

  clearData(): void {
    this.signIns.length = 0;
  }

  #profilePage(email: string): Page {
    const askToDelete = (): void => {
      const onConfirm = (): void => this.restart();
      this.dialog = { title: 'Delete your account?', message: 'This cannot be undone.', confirm: 'OK', onConfirm };
    };
    const view = (): View =>
      column(
        { padding: [0, 28, 16], gap: 8 },
        notice(badge('check', GRADIENTS.violet, 96), 'You are signed in', email),
        button('Sign out', 'sign_out', COLORS.violet, this.back),
        textButton('Delete account', 'delete_account', COLORS.red, askToDelete),
      );
    return { activity: '.ProfileActivity', view };
  }
}

function passwordRow(password: Field): View {
  const { revealed } = password;
  const toggle = (): void => {
    password.revealed = !revealed;
  };
  return row(
    { fill: COLORS.tint, radius: 14, padding: [0, 4, 0, 0] },
    input(password, 'password', { grow: 1 }),
    iconButton(revealed ? 'eyeShut' : 'eye', revealed ? 'Hide password' : 'Show password', toggle, {
      id: 'text_input_end_icon',
    }),
  );
}
