import { z } from 'zod';
import { type App, LOG_LEVELS } from '../../shared/device';
import type { Profile } from '../../shared/profile';
import type { LogEntry } from '../devices/device';
import { joinLines } from '../gate/result';
import type { Reply } from '../gate/step';
import { isBlocked, isUnseen } from '../policy/apps';
import { allowsPrivate } from '../policy/ceiling';
import type { ToolContext } from '../session/tool-context';
import { findApp } from './app-names';
import { defineTool } from './tool';

const LONGEST_REPLY = 20_000;
const RECORDING_LIMITS = { seconds: 180, bytes: 100 * 2 ** 20 };
const APP_ID = /\b[a-z]\w*(?:\.\w+)+/gi;

const clipboard = defineTool({
  name: 'clipboard',
  inRules: 'Use the clipboard',
  description: "Read the phone's clipboard, or with text, write it.",
  effect: 'private',
  input: { text: z.string().max(10_000).optional() },
  async handle({ text }, context) {
    context.require('clipboard');
    if (text !== undefined)
      return context.perform({ needs: 'state', typed: text, resolve: () => ({ kind: 'write-clipboard', text }) });
    return context.perform({
      needs: 'state',
      resolve: () => ({ kind: 'read-clipboard' }),
      reply({ clipboard = '' }) {
        context.provenance.saw({ id: 'clipboard', name: 'the clipboard' }, [clipboard]);
        const message = joinLines(
          clipboard === '' && 'The clipboard is empty.',
          clipboard.length > LONGEST_REPLY && `Cut to ${LONGEST_REPLY} characters.`,
        );
        return {
          message,
          quoted: context.filter.clipboard(clipboard, allowsPrivate(context.profile)).slice(0, LONGEST_REPLY),
        };
      },
    });
  },
});

const readLogs = defineTool({
  name: 'read_logs',
  inRules: 'Read logs',
  description: 'Read the newest log lines, or crash and ANR reports. Credentials are redacted.',
  effect: 'private',
  input: {
    kind: z.enum(['log', 'crashes']).optional(),
    app: z.string().min(1).max(255).optional(),
    level: z.enum(LOG_LEVELS).optional().describe('The lowest to show; default info'),
    limit: z.int().min(1).max(1000).optional().describe('Default 100, at most 1000'),
  },
  async handle({ kind = 'log', app: wanted, level = 'info', limit = 100 }, context) {
    context.require('logs');
    let apps: App[] = [];
    return context.perform({
      needs: 'state',
      async resolve({ profile }) {
        context.device.check?.({ kind: 'logs', of: kind });
        apps = await context.apps();
        const app = wanted === undefined ? undefined : findApp(apps, wanted, profile).id;
        return { kind: 'read-logs', of: kind, app, level, limit };
      },
      reply: ({ logs = [] }) => logReply(logs, apps, context),
    });
  },
});

function logReply(entries: LogEntry[], apps: App[], { profile, filter, provenance }: ToolContext): Reply {
  const lines = entries.filter(mayBeShown(profile, apps)).map(({ text }) => filter.forRecord(text));
  const shown = newestThatFit(lines);
  provenance.saw({ id: 'logs', name: 'the logs' }, shown);
  const message = joinLines(
    `${shown.length} ${shown.length === 1 ? 'entry' : 'entries'}.`,
    lines.length < entries.length &&
      `${entries.length - lines.length} more may concern a blocked app or one not yet allowed, and are withheld.`,
    shown.length < lines.length &&
      `${lines.length - shown.length} older ones did not fit. Narrow it with app or level.`,
  );
  const quoted = shown.join('\n');
  return { message, quoted, attachment: quoted ? { kind: 'log', data: Buffer.from(quoted) } : undefined };
}

/** An entry is withheld if an unseen app wrote it, may have written it, or is named in it. */
function mayBeShown(profile: Profile, installed: App[]): (entry: LogEntry) => boolean {
  const unseen = new Set(installed.map(({ id }) => id).filter((id) => isUnseen(profile, id)));
  // Any dotted word would pass for an undecided app, so of those only the installed ones count.
  const namesUnseen = (word: string): boolean => unseen.has(word) || isBlocked(profile, word);
  // A class name such as com.example.bank.Login names its app too.
  const withPrefixes = (name: string): string[] =>
    name.split('.').map((_, end, parts) => parts.slice(0, end + 2).join('.'));
  return ({ text, apps }) =>
    (apps ? !apps.some((id) => isUnseen(profile, id)) : unseen.size === 0) &&
    !text.match(APP_ID)?.flatMap(withPrefixes).some(namesUnseen);
}

function newestThatFit(entries: string[]): string[] {
  let room = LONGEST_REPLY;
  const fitting: string[] = [];
  for (const entry of entries.toReversed()) {
    if (entry.length >= room && fitting.length > 0) break;
    fitting.unshift(entry.slice(0, room));
    room -= entry.length + 1;
  }
  return fitting;
}

const recordScreen = defineTool({
  name: 'record_screen',
  inRules: 'Record the screen',
  description: `Record the screen to an MP4 in the session's record, for ${RECORDING_LIMITS.seconds} s at most.`,
  effect: 'private',
  input: { action: z.enum(['start', 'stop']) },
  async handle({ action }, context) {
    context.require('recorder');
    if (action === 'stop') {
      const report = await context.recording.finish();
      const message = report ?? 'No recording is running. Start one first.';
      return context.recordAside('Stop recording the screen', { status: report ? 'done' : 'failed', message });
    }
    return context.perform({
      needs: 'current',
      resolve({ observation }) {
        context.recording.checkStart(observation);
        return { kind: 'record-screen', limits: RECORDING_LIMITS };
      },
    });
  },
});

export const PRIVATE_TOOLS = [clipboard, readLogs, recordScreen];
