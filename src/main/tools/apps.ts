import { z } from 'zod';
import { fold } from '../../shared/fold';
import { isBlocked } from '../policy/apps';
import { readUrl } from '../policy/url';
import { findApp, listing } from './app-names';
import { defineTool } from './tool';

const app = z.string().min(1).max(255).describe('Name or id');

const listApps = defineTool({
  name: 'list_apps',
  inRules: 'List apps',
  description: 'List the apps that you can launch.',
  effect: 'observe',
  input: { query: z.string().max(200).optional() },
  handle: ({ query = '' }, context) =>
    context.perform({
      needs: 'state',
      passive: true,
      plan: ({ profile }) => ({
        deed: { kind: 'list-apps' },
        summary: 'List the apps on the phone',
        async run(hand) {
          const apps = await hand.read((device, signal) => device.apps(signal));
          const shown = apps.filter(
            ({ id, name }) => !isBlocked(profile, id) && fold(`${name} ${id}`).includes(fold(query)),
          );
          return { message: shown.length === 1 ? '1 app.' : `${shown.length} apps.`, quoted: listing(shown) };
        },
      }),
    }),
});

const launchApp = defineTool({
  name: 'launch_app',
  inRules: 'Open an app',
  description: 'Open an app.',
  effect: 'interact',
  input: {
    app,
    locale: z
      .string()
      .regex(/^[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}$/i, 'must be a language tag such as fr-FR')
      .optional()
      .describe('Such as fr-FR'),
  },
  handle: (args, context) =>
    context.perform({
      needs: 'picture',
      async plan({ device, profile, signal }) {
        if (args.locale) device.check?.({ kind: 'locale' });
        const { id, name } = findApp(await device.apps(signal), args.app, profile);
        return {
          deed: { kind: 'launch-app', app: id },
          summary: `Open ${name}`,
          details: [{ label: 'App', value: id }, ...(args.locale ? [{ label: 'Language', value: args.locale }] : [])],
          run: (hand) => hand.change((phone, stop) => phone.launchApp(id, args.locale, stop)),
        };
      },
    }),
});

const stopApp = defineTool({
  name: 'stop_app',
  inRules: 'Close an app',
  description: 'Force an app to stop.',
  effect: 'interact',
  input: { app },
  handle: (args, context) =>
    context.perform({
      needs: 'picture',
      async plan({ device, profile, signal }) {
        const { id, name } = findApp(await device.apps(signal), args.app, profile);
        return {
          deed: { kind: 'stop-app', app: id },
          summary: `Force ${name} to stop`,
          details: [{ label: 'App', value: id }],
          run: (hand) => hand.change((phone, stop) => phone.stopApp(id, stop)),
        };
      },
    }),
});

const openUrl = defineTool({
  name: 'open_url',
  inRules: 'Open a link',
  description: 'Open an http or https URL, or one whose scheme the profile lists.',
  effect: 'consequential',
  input: { url: z.string().min(1).max(4000) },
  handle: ({ url }, context) =>
    context.perform({
      // The card warns if text on the screen is giving the agent orders.
      needs: 'current',
      async plan({ device, signal }) {
        const { href, scheme, host, warnings } = readUrl(url);
        const handler = await device.urlHandler(href, signal);
        return {
          deed: { kind: 'open-url', url: href, handler },
          summary: `Open ${host || `a ${scheme} link`}${handler ? ` in ${device.appName(handler)}` : ''}`,
          details: [...(host ? [{ label: 'Host', value: host }] : []), { label: 'URL', value: href }],
          warnings,
          outgoing: { text: href, staysInApp: false },
          run: (hand) => hand.change((phone, stop) => phone.openUrl(href, stop)),
        };
      },
    }),
});

export const APP_TOOLS = [listApps, launchApp, stopApp, openUrl];
