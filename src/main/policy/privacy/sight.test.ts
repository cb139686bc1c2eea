import { describe, expect, it } from 'vitest';
import sensitive from '../../../../resources/apps/sensitive.json';
import { APP, phoneState } from '../../screen/testing/builders';
import { isBlocked } from '../apps';
import { BANK, builtIn } from '../testing/cases';
import { judgeSight } from './sight';

const profile = builtIn('test-device');

describe('sensitive apps', () => {
  it('lists at least 200, each once and with its source', () => {
    const ids = sensitive.sources.flatMap(({ apps }) => Object.values(apps).flat());
    expect(new Set(ids).size).toBe(ids.length);
    expect(ids.length).toBeGreaterThanOrEqual(200);
    expect(ids.filter((id) => !isBlocked(profile, id.toUpperCase()))).toEqual([]);
    expect(sensitive.sources.filter(({ source }) => !source.startsWith('https://'))).toEqual([]);
  });

  it.each([
    BANK,
    'com.example.mybank.app',
    'org.acme.MobileBanking',
    'io.acme.wallet',
    'com.acme.pay',
    'com.acme.password_safe',
    'net.acme.authenticator2',
    'es.bancoejemplo.movil',
    'com.x8bit.bitwarden.beta',
    'com.acme.otp',
    'com.otp.authenticator',
  ])('blocks %s', (app) => {
    expect(isBlocked(profile, app)).toBe(true);
  });

  it.each([
    APP,
    'org.foodbank.volunteer',
    'com.acme.power_bank',
    'com.acme.embankment',
    'art.banksy.gallery',
    'com.acme.wallpaper',
    'com.acme.display',
    'com.acme.payroll',
    'com.acme.compass',
    'com.acme.hotpot',
    'com.acme.author',
    'com.otp.octopilauncher',
    'com.otp.gowidget',
    'com.dv.adm.pay',
    'com.android.settings',
    'com.android.systemui',
  ])('leaves %s', (app) => {
    expect(isBlocked(profile, app)).toBe(false);
  });
});

describe('judgeSight', () => {
  const beside = (window) => ({ windows: [{ kind: 'app', app: APP }, window] });

  it.each([
    ['an ordinary app', beside({ kind: 'keyboard', app: 'org.keys' }), [false, false, 'observe']],
    ['a blocked app', { app: BANK }, [true, true, 'observe']],
    ['split screen', beside({ kind: 'app', app: BANK }), [true, true, 'observe']],
    ['an overlay', beside({ kind: 'overlay', app: 'com.x8bit.bitwarden' }), [true, true, 'observe']],
    ['recents', beside({ kind: 'recents' }), [true, true, 'observe']],
    ['a pop-up notification', beside({ kind: 'pop-up-notification' }), [false, true, 'observe']],
    ['the shade', beside({ kind: 'shade' }), [false, false, 'private']],
    ['an unknown app', { app: undefined }, [false, false, 'private']],
    ['a locked phone', { locked: true }, [true, true, 'observe']],
  ])('judges %s', (_, state, expected) => {
    const { treeWithheld, pictureWithheld, effect } = judgeSight(profile, phoneState(state));
    expect([Boolean(treeWithheld), Boolean(pictureWithheld), effect]).toEqual(expected);
  });
});
