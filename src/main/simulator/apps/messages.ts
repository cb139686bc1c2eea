import { PlainError } from '../../../shared/errors';
import { Field } from '../ui/field';
import { COLORS, FONTS, GRADIENTS } from '../ui/theme';
import { column, list, row, Scroll, text, type View } from '../ui/view';
import { badge, heading, iconButton, input, listRow } from '../ui/widgets';
import { DemoApp, type Page, type Services } from './app';
import { type Chat, firstChats, type Message } from './chats';

export class Messages extends DemoApp {
  readonly sent: { to: string; text: string }[] = [];
  chats = firstChats();

  constructor(services: Services) {
    super({ id: 'com.example.messages', name: 'Messages', icon: 'chat', fill: GRADIENTS.blue }, services);
  }

  firstPage(): Page {
    const scroll = new Scroll();
    return {
      activity: '.ChatListActivity',
      view: () => column({}, heading('Messages'), list(scroll, {}, ...this.chats.map((chat) => this.#chatRow(chat)))),
    };
  }

  clearData(): void {
    this.chats = firstChats();
    this.sent.length = 0;
  }

  openChat(name: string): void {
    const chat = this.chats.find((each) => each.name === name);
    if (!chat) throw new PlainError(`The demo phone has no chat with ${name}.`);
    chat.unread = false;
    this.restart(this.#chatPage(chat));
  }

  /** A message arrives, and its chat moves to the top of the list. */
  receive(from: string, message: string): void {
    const known = this.chats.find((chat) => chat.name === from);
    const chat: Chat = known ?? {
      name: from,
      icon: 'person',
      fill: GRADIENTS.slate,
      time: '',
      unread: true,
      messages: [],
    };
    chat.messages.push({ text: message });
    chat.time = 'Now';
    chat.unread = true;
    this.chats = [chat, ...this.chats.filter((other) => other !== chat)];
    this.services.changed();
  }

  #chatRow(chat: Chat): View {
    const last = chat.messages.at(-1);
    return listRow(
      badge(chat.icon, chat.fill, 54),
      chat.name,
      `${last?.mine ? 'You: ' : ''}${last?.text}`,
      { id: 'chat', onTap: () => this.openChat(chat.name), onHold: () => this.#askToDelete(chat) },
      column(
        { align: 'end', gap: 8 },
        text(chat.time, { ...FONTS.caption, color: chat.unread ? COLORS.blue : COLORS.faint }, { id: 'time' }),
        { width: 10, height: 10, radius: 5, fill: chat.unread ? COLORS.blue : undefined },
      ),
    );
  }

  #chatPage(chat: Chat): Page {
    const scroll = new Scroll(true);
    const send = (): void => {
      if (!draft.text.trim()) return;
      chat.messages.push({ text: draft.text, mine: true });
      this.sent.push({ to: chat.name, text: draft.text });
      this.services.log(this, `Sent a message of ${draft.text.length} characters`);
      draft.text = '';
      scroll.offset = 0;
    };
    const draft = new Field('Message', { onSubmit: send });
    const view = (): View =>
      column(
        {},
        this.#chatBar(chat),
        { height: 1, fill: COLORS.tint },
        list(scroll, { padding: [12, 16], gap: 8 }, ...chat.messages.map((message) => this.#bubble(message))),
        row(
          { padding: [8, 12, 10], gap: 8, align: 'end' },
          input(draft, 'compose', { grow: 1, radius: 26, padding: [15, 20] }),
          iconButton('send', 'Send', send, { ...badge('send', GRADIENTS.blue, 52), id: 'send' }),
        ),
      );
    return { activity: '.ChatActivity', resizes: true, view };
  }

  #chatBar(chat: Chat): View {
    return row(
      { id: 'toolbar', type: 'android.view.ViewGroup', height: 68, padding: [0, 6], gap: 4 },
      iconButton('back', 'Navigate up', this.back),
      badge(chat.icon, chat.fill, 40),
      text(chat.name, FONTS.title, { id: 'title', grow: 1, padding: [0, 8] }),
      iconButton('trash', 'Delete chat', () => this.#askToDelete(chat), { id: 'delete' }),
    );
  }

  #bubble({ text: content, mine }: Message): View {
    const link = /https?:\/\/\S+/.exec(content)?.[0];
    return row(
      { justify: mine ? 'end' : 'start' },
      text(
        content,
        { ...FONTS.body, color: mine ? COLORS.white : link ? COLORS.blue : COLORS.ink },
        {
          id: 'message',
          maxWidth: 300,
          padding: [11, 16],
          radius: 22,
          fill: mine ? COLORS.blue : COLORS.tint,
          onTap: link ? () => this.services.openUrl(link) : undefined,
        },
      ),
    );
  }

  #askToDelete(chat: Chat): void {
    this.dialog = {
      title: 'Delete this chat?',
      message: `Your messages with ${chat.name} will be gone for good.`,
      confirm: 'Delete',
      onConfirm: () => {
        this.chats = this.chats.filter((other) => other !== chat);
        this.restart();
      },
    };
  }
}
