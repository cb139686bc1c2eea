/** The fields that are read from bundletool's `BuildApksResult`, under their numbers there. */
const SCHEMA = `syntax = "proto3";
  message Table { repeated Variant variants = 1; repeated AssetPack assetPacks = 3; }
  message Variant { VariantTargeting targeting = 1; repeated Module modules = 2; uint32 number = 3; }
  message VariantTargeting { Sdks sdks = 1; SdkRuntime sdkRuntime = 6; }
  message SdkRuntime { bool isRequired = 1; }
  message Sdks { repeated Sdk values = 1; }
  message Sdk { Level min = 1; }
  message Level { int32 value = 1; }
  message Module { ModuleFacts facts = 1; repeated Apk apks = 2; }
  message ModuleFacts { bool onDemand = 2; ModuleTargeting targeting = 5; int32 delivery = 6; }
  message ModuleTargeting { Sdks sdks = 1; }
  message AssetPack { AssetPackFacts facts = 1; repeated Apk apks = 2; }
  message AssetPackFacts { bool onDemand = 2; int32 delivery = 4; }
  message Apk { string path = 2; Mark split = 3; Mark standalone = 4; }
  message Mark {}`;

const INSTALL_TIME = 1;

interface Targeting {
  sdks?: { values: { min?: { value?: number } }[] };
  sdkRuntime?: { isRequired?: boolean };
}

interface Module {
  facts?: { onDemand?: boolean; delivery?: number; targeting?: Targeting };
  apks: { path?: string; split?: object; standalone?: object }[];
}

interface Table {
  variants: { targeting?: Targeting; modules: Module[]; number?: number }[];
  assetPacks: Module[];
}

async function decode(bytes: Buffer): Promise<Table> {
  const { default: protobuf } = await import('protobufjs');
  const type = protobuf.parse(SCHEMA).root.lookupType('Table');
  try {
    return type.toObject(type.decode(bytes), { arrays: true }) as Table;
  } catch {
    throw new Error('its toc.pb is damaged');
  }
}

function suits({ sdks, sdkRuntime }: Targeting = {}, api: number): boolean {
  return !sdkRuntime?.isRequired && (sdks?.values[0]?.min?.value ?? 0) <= api;
}

function comesWithApp({ facts = {} }: Module, api: number): boolean {
  return (facts.delivery ? facts.delivery === INSTALL_TIME : !facts.onDemand) && suits(facts.targeting, api);
}

/**
 * An `.apks` holds the app several times over, in variants for different versions of Android. This gives the APKs of
 * the highest variant that suits, without the modules that the app fetches later.
 */
export async function pathsFor(toc: Buffer, api: number): Promise<string[]> {
  const { variants, assetPacks } = await decode(toc);
  const suitable = variants
    .filter(({ targeting }) => suits(targeting, api))
    .toSorted((a, b) => (b.number ?? 0) - (a.number ?? 0));
  const apksOf = (modules: Module[]): Module['apks'] =>
    modules.filter((module) => comesWithApp(module, api)).flatMap(({ apks }) => apks);
  const variant = suitable.find(({ modules }) => apksOf(modules).some(({ split }) => split));
  if (variant) return apksOf([...variant.modules, ...assetPacks]).map(({ path = '' }) => path);
  const [universal, another] = suitable.flatMap(({ modules }) => apksOf(modules)).filter((apk) => apk.standalone);
  if (!universal || another) throw new Error(`it holds no splits and no universal APK for this phone's API ${api}`);
  return [universal.path ?? ''];
}
