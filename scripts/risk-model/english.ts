// Labels a string by its English text, and so each of its translations. The rules are model-written.
import type { Risk } from '../../src/main/policy/risk/vocabulary';

const either = (...lines: string[]): string => `(?:${lines.join(', ').replaceAll(', ', '|')})(?![\\w-])`;

const LEAD_IN = '(?:(?:yes|ok|i|always|permanently|force|also|just|now|slide to|swipe to|tap to|hold to),? )*';
const THING = "(?:[\\w'-]+ ){0,3}";

/** How a command of each kind begins. The first kind that fits is taken. */
const COMMANDS: [Risk, string][] = [
  ['install', either('(un|re-?)?install, update (now|all|app), (disable|remove|delete) (this )?app, force stop')],
  [
    'account',
    either(
      '(sign|log) ?(out|off), sign ?up, register, unregister, deactivate, revoke, unlink',
      `(close|create|disconnect) ${THING}account, (change|reset|update) ${THING}(password|passphrase|pin)`,
    ),
  ],
  [
    'pay',
    either(
      'pay, buy, purchase, donate, subscribe, renew, upgrade, withdraw, deposit, refund, redeem, sell, pledge, top up',
      'pre-?order, order now, book now, contribute$, transfer$, transfer (now|funds|tokens?|tickets?|2)',
      `(place|complete|confirm|make|submit|issue|collect|finalize|capture) ${THING}(order|payment|purchase|refund|pledge|donation|contribution|transaction)`,
      'back (this )?project, send (funds|money|coins|payment), add (funds|money), give once, (start|try) .*(trial|free)',
    ),
  ],
  [
    'delete',
    either(
      'delete, remove, erase, wipe, discard, destroy, purge, expunge, overwrite, forget, reset, factory (data )?reset',
      'format (as|sd|usb|drive|this|card|storage|2), unsubscribe, unfollow, unpublish, block, ban, kick, unpair',
      `move ${THING}to (the )?(trash|bin), empty ${THING}(trash|bin|spam|cart|basket|folder|list), free up, clear, leave, disband`,
      `(cancel|end) ${THING}(order|subscription|pledge|booking|payment|transaction|plan|membership|invite|invitation)`,
      'restore (defaults?|factory|default settings)',
    ),
  ],
  [
    'call',
    either(
      'call$, call (2|back|again|now|anyway|voicemail|with|using|via|home|mobile|work|other|contact|phone|this)',
      'call (customer|support|emergency|number|pager|car|main|callback|assistant|radio|telex|isdn|mms|fax|company)',
      'dial$, dial (2|number|contact|voicemail), redial, answer$, answer (call|as|with|and), (video|voice|audio) call( 2)?$',
      `(make|place|start|join|return) ${THING}(call|meeting|conference)`,
    ),
  ],
  ['share', either('share, export, start sharing, make public')],
  [
    'grant',
    either('allow, grant, authori[sz]e, approve, accept, agree, trust, pair, give (access|permission|consent)'),
  ],
  [
    'send',
    either(
      're-?send, send, submit, publish, post$, post (2|comment|reply|now|to|a|update|message), upload, invite, report',
      'forward$, forward (message|chat|to|as), follow, vote, reply, mark as spam, broadcast now, cast vote',
    ),
  ],
  ['confirm', either('confirm, sign$, sign (message|transaction|and)')],
  ['paste', either('paste')],
];
const PATTERNS = COMMANDS.map(
  ([kind, opening]) => [kind, new RegExp(`(?:^|(?:\\band|&) )${LEAD_IN}${opening}`)] as const,
);

/** Begins as a command does, and is harmless. */
const HARMLESS = new RegExp(
  `^${either(
    `(clear|reset|remove) ${THING}(search|query|filters?|selection|text|input|zoom|field)$`,
    '(send|share|export|upload|purchase|report|reply|install|refund|pledge|block|invite|paste|format|sign ?up|deposit|transfer|delete|reset|vote) (settings|options|history|details|status|type|date|list|size|amount|summary|progress|method|total|reason|count|time)',
  )}`,
);

/** Could be either, or tells of an action without being one. Its translations often read as the command does. */
const DOUBTFUL = new RegExp(
  [
    '\\?|\\b(failed|error|unable|cannot|can.t|couldn.t|could not|successful(ly)?|complete$|please|will)\\b',
    '^(clear|leave|trash|order|update|apply|archive|unblock|unban|restore|replace|reject|decline|verify|like|comment)$',
    '^check ?out$|^(join|disable|disconnect|activate|request|import|transfer|swap|unlock|revert|end call|hang up)\\b',
    '^(confirm|repeat) .*(password|pin|passphrase|pattern|passcode)|^leave (a |blank|empty|feedback)|^follow (system|the|device)',
    '^(deleting|removing|sending|sharing|calling|erasing|(un)?installing|uploading|publishing|resetting|clearing|blocking)\\b',
    '^(invite (code|link)|reply (to$|after|quoting|posted)|return to call|follow (your|us|request\\w*)|share (icon|canceled)|trust agents)',
    '^(block (explorer|id)|leave (an|us|none)|pay phone|refund reasons|upgrade (instructions|required)|confirm (before|actions))',
    '^(send (mails? )?as$|answer (to|with (yes|no))|reset (later|link)|show join)|in progress|started$|submitted$|^(?!yes)\\w+, \\w+(, |$)',
    '^(un(block|ban)|create (order|payment|report)|continue (to )?(payment|upload)|give (?!once|access|permission|consent)|rate |contact us|make (channel )?admin)',
    '^(text|email) (2|home|work|mobile|car|main|fax|pager|radio|telex|isdn|mms|callback|company|guests|organizer)',
    '^(deleted|removed|sent|shared|blocked|allowed|installed|accepted|confirmed|paid|payment|confirmation|donation)$',
  ].join('|'),
);

const MENTIONS_A_COMMAND =
  /\b(delet|remov|eras|send|shar(e|ing)|pay\b|buy|(un)?install|allow|reset|clear|block|confirm|accept|publish|submit|discard|(sign|log)(ed)? ?out)/;
const ONLY_LOOKS =
  /^(view|show|hide|open|see|manage|edit|copy|search|sort|select|choose|about|learn|go|back|no|don't|do not|not|never)\b|(settings|options|history|list|s)$/;

/** Undefined for a string that the rules cannot label, which is left out of training. */
export function labelOf(english: string): Risk | 'harmless' | undefined {
  const text = english
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/^\W+|[.…!:\s]+$/g, '');
  if (HARMLESS.test(text)) return 'harmless';
  if (DOUBTFUL.test(text)) return undefined;
  const kind = PATTERNS.find(([, pattern]) => pattern.test(text))?.[0];
  if (kind) return kind;
  return MENTIONS_A_COMMAND.test(text) && !ONLY_LOOKS.test(text) ? undefined : 'harmless';
}
