import { z } from 'zod';
import { counted } from '../../shared/counted';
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
      resolve: () => ({ kind: 'list-apps' }),
      reply({ apps = [] }) {
        const shown = apps.filter(
          ({ id, name }) => !isBlocked(context.profile, id) && fold(`${name} ${id}`).includes(fold(query)),
        );
        return { message: `${counted(shown.length, 'app')}.`, quoted: listing(shown) };
      },
    }),
});

const launchApp = defineTool({
  name: 'launch_app',
  inRules: 'Open an app',
  description: 'Open an app. fresh stops it first, and keeps its data.',
  effect: 'consequential',
  input: {
    app,
    locale: z
      .string()
      .regex(/^[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}$/i, 'must be a language tag such as fr-FR')
      .optional()
      .describe('Such as fr-FR'),
    fresh: z.boolean().optional(),
  },
  handle: ({ app, locale, fresh }, context) =>
    context.perform({
      needs: 'picture',
      async resolve({ profile }) {
        if (locale) context.device.check?.({ kind: 'locale' });
        return { kind: 'launch-app', app: findApp(await context.apps(), app, profile).id, locale, fresh };
      },
    }),
});

const stopApp = defineTool({
  name: 'stop_app',
  inRules: 'Close an app',
  description: 'Force an app to stop.',
  effect: 'consequential',
  input: { app },
  handle: (args, context) =>
    context.perform({
      needs: 'picture',
      resolve: async ({ profile }) => ({ kind: 'stop-app', app: findApp(await context.apps(), args.app, profile).id }),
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
      async resolve() {
        const { href } = readUrl(url);
        return { kind: 'open-url', url: href, handler: await context.device.urlHandler(href, context.signal) };
      },
    }),
});

export const APP_TOOLS = [listApps, launchApp, stopApp, openUrl];
