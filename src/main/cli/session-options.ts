import { type Command, InvalidArgumentError } from 'commander';
import { PlainError } from '../../shared/errors';
import { appPatternSchema } from '../../shared/profile';
import { isIosId } from '../devices/ios/discovery';
import type { Secret, SecretSource } from '../observe/known-values';
import { checkSecret } from '../session/vault';

interface SecretOption {
  name: string;
  apps: string[];
}

export interface SessionOptions<Device = string> {
  device: Device;
  profile: string;
  installHelper?: boolean;
  secret?: SecretOption[];
  secretAnyField?: SecretOption[];
}

/** The options of every command that runs a session with no window. */
export function withSessionOptions(command: Command, { severalDevices = false } = {}): Command {
  const device = 'a device, as `chaperone devices` lists it';
  if (severalDevices) command.requiredOption('--device <id>', `${device}; repeat it to share the flows`, addDevice);
  else command.requiredOption('--device <id>', device);
  return command
    .requiredOption('--profile <name|file>', 'a built-in or saved profile, or a profile file')
    .option('--install-helper', 'consent to installing the snapshot helper, which reads the screen faster')
    .option(
      '--secret <VARIABLE=app,...>',
      "offer an environment variable as a secret for those apps' password fields",
      addSecret,
    )
    .option('--secret-any-field <VARIABLE=app,...>', 'the same, for any field', addSecret);
}

function addDevice(id: string, earlier: string[] = []): string[] {
  return [...new Set([...earlier, id])];
}

function addSecret(text: string, earlier: SecretOption[] = []): SecretOption[] {
  const [, name, list = ''] = /^(\w+)=(.+)$/.exec(text) ?? [];
  const apps = list.split(',').map((app) => app.trim());
  if (!name || !apps.every((app) => appPatternSchema.safeParse(app).success)) {
    throw new InvalidArgumentError(
      'Write the name of a variable and its apps, such as SHOP_PASSWORD=com.example.shop.',
    );
  }
  return [...earlier, { name, apps }];
}

export function secretsFromEnvironment({
  device,
  secret = [],
  secretAnyField = [],
}: SessionOptions<string | string[]>): SecretSource {
  const read = (option: SecretOption, anyField: boolean): Secret => {
    const value = process.env[option.name];
    if (value === undefined) throw new PlainError(`The environment variable ${option.name} is not set.`);
    const found = { ...option, anyField, value };
    checkSecret(found, [device].flat().some(isIosId));
    return found;
  };
  const secrets = [
    ...secret.map((option) => read(option, false)),
    ...secretAnyField.map((option) => read(option, true)),
  ];
  return { secrets: () => secrets };
}
