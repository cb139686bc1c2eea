export const HELPER_APP = 'com.callstack.agentdevice.snapshothelper';
export const SHELL_APP = 'com.android.shell';

export interface Package {
  id: string;
  uid: number;
  /** The process that it has whenever it runs. */
  pid: number;
  system: boolean;
  versionCode: number;
  versionName: string;
  /** Every file that is installed counts as the developer's, so none can replace an app that came with the phone. */
  signer: 'maker' | 'developer';
  /** The runtime permissions that it asks for, and whether each is granted. */
  permissions: Map<string, boolean>;
  locales: string;
  /** The URL schemes that it opens besides the web's, and the actions of its services. */
  handles: string[];
  apk?: Buffer;
  splits?: string[];
}

/** Granted by the install, and never asked for at run time. */
export const INSTALL_PERMISSIONS = ['android.permission.INTERNET', 'android.permission.VIBRATE'];

const PREINSTALLED_PERMISSIONS = ['CAMERA', 'ACCESS_FINE_LOCATION', 'POST_NOTIFICATIONS'];

export class Packages extends Map<string, Package> {
  /** The installs that have begun, by id, with the files written to each. */
  readonly sessions = new Map<string, Map<string, Buffer>>();
  #added = 0;

  add(id: string, facts: Partial<Package> = {}): void {
    this.#added += 1;
    const known = this.get(id);
    this.set(id, {
      id,
      uid: known?.uid ?? 10100 + this.#added,
      pid: 2000 + this.#added * 37,
      system: !id.startsWith('com.example.'),
      versionCode: 1,
      versionName: '1.0',
      signer: 'maker',
      permissions: new Map(PREINSTALLED_PERMISSIONS.map((name) => [`android.permission.${name}`, false])),
      locales: '',
      handles: [],
      ...facts,
    });
  }
}
