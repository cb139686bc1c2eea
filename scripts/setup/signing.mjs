import { manifest, SetupError } from './run.mjs';

/** Each way to sign: the secrets that it needs, and the config and variables by which electron-builder takes them. */
export const SIGNERS = [
  {
    name: 'Apple',
    platform: 'darwin',
    secrets: [
      'MAC_CERTIFICATE',
      'MAC_CERTIFICATE_PASSWORD',
      'APPLE_ID',
      'APPLE_APP_SPECIFIC_PASSWORD',
      'APPLE_TEAM_ID',
    ],
    settings: (env) => ({
      variables: { CSC_LINK: env.MAC_CERTIFICATE, CSC_KEY_PASSWORD: env.MAC_CERTIFICATE_PASSWORD },
    }),
  },
  {
    name: 'Azure',
    platform: 'win32',
    secrets: [
      'AZURE_TENANT_ID',
      'AZURE_CLIENT_ID',
      'AZURE_CLIENT_SECRET',
      'AZURE_SIGNING_ENDPOINT',
      'AZURE_SIGNING_ACCOUNT',
      'AZURE_SIGNING_PROFILE',
      'AZURE_SIGNING_PUBLISHER',
    ],
    settings: (env) => ({
      config: {
        win: {
          azureSignOptions: {
            endpoint: env.AZURE_SIGNING_ENDPOINT,
            codeSigningAccountName: env.AZURE_SIGNING_ACCOUNT,
            certificateProfileName: env.AZURE_SIGNING_PROFILE,
            publisherName: env.AZURE_SIGNING_PUBLISHER,
          },
        },
      },
    }),
  },
  {
    name: 'a Windows certificate',
    platform: 'win32',
    secrets: ['WINDOWS_CERTIFICATE', 'WINDOWS_CERTIFICATE_PASSWORD'],
    settings: (env) => ({
      variables: { WIN_CSC_LINK: env.WINDOWS_CERTIFICATE, WIN_CSC_KEY_PASSWORD: env.WINDOWS_CERTIFICATE_PASSWORD },
    }),
  },
];

/** One machine for each processor, since npm installs the native packages for the machine that it runs on. */
const RUNNERS = { linux: ['ubuntu-24.04'], darwin: ['macos-15', 'macos-15-intel'], win32: ['windows-2025'] };

const refusal = (reason) => new SetupError(`${reason}. See docs/releasing.md.`);

/** The signers whose secrets are given. Half a set is a mistake, and must not leave a system out in silence. */
function givenSigners(env) {
  const given = SIGNERS.filter(({ secrets }) => secrets.some((name) => env[name]));
  for (const { name, platform, secrets } of given) {
    const rival = given.find((other) => other.platform === platform && other.name !== name);
    if (rival) throw refusal(`there are secrets for signing with both ${name} and ${rival.name}. Remove one set`);
    const missing = secrets.filter((secret) => !env[secret]);
    if (missing.length > 0) throw refusal(`signing with ${name} also needs ${missing.join(', ')}`);
  }
  return given;
}

function checkTag(env) {
  const missing = ['GITHUB_REPOSITORY', 'GITHUB_REPOSITORY_ID', 'GITHUB_REF_NAME'].filter((name) => !env[name]);
  if (missing.length > 0) throw refusal(`a release needs ${missing.join(', ')}`);
  if (env.GITHUB_REF_NAME !== `v${manifest.version}`) {
    throw new SetupError(`the tag is ${env.GITHUB_REF_NAME}, but package.json has version ${manifest.version}.`);
  }
}

/** The machines that build a release: Linux, and each system that can be signed. */
export function releaseRunners(env = process.env) {
  checkTag(env);
  return ['linux', ...givenSigners(env).map(({ platform }) => platform)].flatMap((platform) => RUNNERS[platform]);
}

/** How this system's release is signed. Stops one that would be unsigned, or numbered differently from its tag. */
export function releaseSigning(env = process.env, platform = process.platform) {
  checkTag(env);
  if (platform === 'linux') return {};
  const isForPlatform = (signer) => signer.platform === platform;
  const signer = givenSigners(env).find(isForPlatform);
  if (!signer) {
    const sets = SIGNERS.filter(isForPlatform).map(({ secrets }) => secrets.join(', '));
    throw refusal(`a release for this system needs ${sets.join('; or ')}`);
  }
  const { config, variables } = signer.settings(env);
  return { config: { ...config, forceCodeSigning: true }, variables };
}
