import { describe, expect, it } from 'vitest';
import { group, list, phoneState, rect, row, screenOf, text } from '../testing/builders';
import { buildScreen } from './build';
import { Refs } from './refs';

describe('the title', () => {
  const inBar = (x, height = 60) => ({ bounds: rect(x, 120, 200, height) });

  it('is the name, and not the initials or status beside it', () => {
    const bar = [
      text('Chats', { clickable: true, ...inBar(0) }),
      text('AB', inBar(200, 90)),
      text('Ann Bell', inBar(400)),
      text('online', inBar(600, 40)),
    ];
    expect(screenOf(bar).title).toBe('Ann Bell');
  });

  it('is the one that the app calls a title', () => {
    const bar = [
      text('online', { id: 'a:id/subtitle', ...inBar(0, 90) }),
      text('Ann', { id: 'a:id/title', ...inBar(300) }),
    ];
    expect(screenOf(bar).title).toBe('Ann');
  });

  it('is found on the lower side of a split screen, which is no dialog', () => {
    const state = phoneState({ windows: [{ kind: 'app', app: 'com.other', bounds: rect(0, 0, 1080, 1190) }] });
    const root = group([text('Ann', { bounds: rect(0, 1250, 300, 60) })], { bounds: rect(0, 1210, 1080, 1190) });
    const { title, dialog } = buildScreen(state, { roots: [root], truncated: false }, new Refs());
    expect([title, dialog]).toEqual(['Ann', undefined]);
  });

  it('is never a row of a list', () => {
    expect(screenOf([list([row([text('Accounts', { id: 'android:id/title' })])])]).title).toBe('');
  });

  it('is that of a sheet behind a scrim', () => {
    const sheet = group([text('Pick one', { bounds: rect(0, 900, 500, 90) })], { bounds: rect(0, 800, 1080, 1600) });
    const screen = screenOf([row([], { description: 'Gaze', bounds: rect(0, 0, 1080, 800) }), sheet]);
    expect(screen).toMatchObject({ title: 'Pick one', dialog: ['Pick one'] });
  });
});
