import type { Manifest } from './apk';

export interface Apk extends Manifest {
  name: string;
  bytes: Buffer;
}

/** What decides which splits a phone needs. */
export interface Hardware {
  /** Best first, as the phone spells them. */
  abis: string[];
  dpi: number;
}

const ABIS = ['armeabi', 'armeabi_v7a', 'arm64_v8a', 'x86', 'x86_64', 'mips', 'mips64', 'riscv64'];
const DENSITIES = new Map(
  Object.entries({ ldpi: 120, mdpi: 160, tvdpi: 213, hdpi: 240, xhdpi: 320, xxhdpi: 480, xxxhdpi: 640 }),
);
/** `atc` is a texture format. */
const LANGUAGE = /^(?!atc$)([a-z]{2,3}(_[A-Z]{2})?|other_lang)$/;

/** A split for one configuration is named `config.hdpi` in the base module, and `camera.config.hdpi` in another. */
function configOf({ split = '' }: Apk): { module: string; value: string } | undefined {
  const [, module = '', value] = /^(?:(.+)\.)?config\.([^.]+)$/.exec(split) ?? [];
  return value === undefined ? undefined : { module, value };
}

/** Gives the base APK. */
export function checkOneApp(apks: Apk[]): Apk {
  const [base, second] = apks.filter(({ split }) => !split);
  if (!base) throw new Error('it has only splits, and no base APK. Give the folder or the .apks that holds them all');
  const seen = new Map<string | undefined, string>();
  for (const { name, app, versionCode, split } of second ? [base, second] : apks) {
    if (app !== base.app) throw new Error(`${name} belongs to ${app}, and ${base.name} to ${base.app}`);
    if (versionCode !== base.versionCode) {
      throw new Error(`${name} has version code ${versionCode}, and ${base.name} has ${base.versionCode}`);
    }
    if (seen.has(split)) throw new Error(`${seen.get(split)} and ${name} are both the ${split ?? 'base'} APK`);
    seen.set(split, name);
  }
  return base;
}

/** An app runs under one ABI, so every module gets the same one. */
function chooseAbi(values: string[], { abis }: Hardware): string | undefined {
  const offered = ABIS.filter((abi) => values.includes(abi));
  const best = abis.map((abi) => abi.replaceAll('-', '_')).find((abi) => offered.includes(abi));
  if (best || offered.length === 0) return best;
  throw new Error(`its native code is for ${offered.join(', ')}, and this phone runs ${abis.join(', ')}`);
}

/** A picture looks better scaled down than up. */
function chooseDensity(values: string[], { dpi }: Hardware): string | undefined {
  const offered = [...DENSITIES].filter(([name]) => values.includes(name));
  return (offered.find(([, density]) => density >= dpi) ?? offered.at(-1))?.[0];
}

/** Every language is kept, since `launch_app` can ask for any of them. */
export function chooseSplits(splits: Apk[], hardware: Hardware): Apk[] {
  const configs = splits.flatMap((apk) => configOf(apk) ?? []);
  const abi = chooseAbi(
    configs.map(({ value }) => value),
    hardware,
  );
  return splits.filter((apk) => {
    const config = configOf(apk);
    if (!config || LANGUAGE.test(config.value)) return true;
    if (ABIS.includes(config.value)) return config.value === abi;
    const siblings = configs.filter(({ module }) => module === config.module).map(({ value }) => value);
    if (DENSITIES.has(config.value)) return config.value === chooseDensity(siblings, hardware);
    const unknown = siblings.filter((value) => !LANGUAGE.test(value) && !ABIS.includes(value) && !DENSITIES.has(value));
    if (unknown.length === 1) return true;
    throw new Error(
      `it cannot be told which of the splits ${unknown.join(', ')} suits this phone. ` +
        'Build it with `bundletool build-apks --connected-device`',
    );
  });
}
