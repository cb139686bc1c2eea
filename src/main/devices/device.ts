import type { EventEmitter } from 'node:events';
import type { AppTrait } from '../../shared/app-access';
import type {
  App,
  DeviceEntry,
  DeviceList,
  DeviceSettings,
  Key,
  LaunchArgument,
  Link,
  LogLevel,
  Mode,
  PackageFacts,
  RouteId,
} from '../../shared/device';
import { PlainError } from '../../shared/errors';
import type { Point, Size } from '../../shared/geometry';
import type { GrabbedFrame, ManualInput, MirrorPacket } from '../../shared/mirror';
import type { PhoneState, UiTree } from '../screen/tree';
import type { NamedFile } from '../system/named-file';
import type { Digest } from './digest';

/** A call that certainly changed nothing on the phone, or that the phone certainly refused. */
export class DeviceError extends PlainError {}

/** An input that may or may not have reached the phone. It must never be sent again. */
export class DoubtError extends PlainError {}

export interface Picture extends Size {
  /** At `pictureSize` of the screen, and 500 KB at most. */
  jpeg: Buffer;
  /** Equal for two pictures only if their pixels are. */
  fingerprint: string;
  /** What a secure window looks like. Such a picture proves nothing. */
  black: boolean;
  /** Tells where two screenshots differ. A video frame has none, since compression moves its pixels. */
  digest?: Digest;
}

export interface Stroke {
  from: Point;
  to: Point;
}

export interface Toast {
  app: string;
  text: string;
}

/** One input. Points are screen pixels as currently rotated. */
export type Input =
  | { kind: 'tap'; point: Point; count: number; holdMs: number }
  /** With `holdMs`, the finger rests before it moves, which drags. It moves for `moveMs`, or at the driver's own pace. */
  | { kind: 'swipe'; from: Point; to: Point; holdMs: number; moveMs?: number }
  | { kind: 'pinch'; fingers: [Stroke, Stroke] }
  | { kind: 'key'; key: Key }
  /** Goes to the focused field. A secret never passes through the clipboard or an error message. */
  | { kind: 'text'; text: string; secret: boolean }
  /** Empties the focused field, which holds `length` characters. */
  | { kind: 'clear'; length: number };

export type Capability = 'clipboard' | 'logs' | 'recorder' | 'settings' | 'packages' | 'files' | 'fingerprint';

/** Something that not every device can do. */
export type Feature =
  | { kind: 'key'; key: Key }
  | { kind: 'locale' }
  | { kind: 'pinch' }
  | { kind: 'settings'; settings: DeviceSettings }
  | { kind: 'logs'; of: 'log' | 'crashes' }
  | { kind: 'manage'; action: 'uninstall' | 'clear_data' | 'grant' | 'revoke'; permission: string };

export interface Mirror {
  /** Sends a new viewer what it needs to start, then every packet. Returns a function that stops it. */
  watch(viewer: (packet: MirrorPacket) => void): () => void;
  /** Asks for a fresh key frame, for a decoder that fell behind or failed. */
  refresh(): void;
  /** Lets `picture` use the frames that a window has already decoded. */
  takePicturesFrom(grab: ((size: Size) => Promise<GrabbedFrame | undefined>) | undefined): void;
  /** The person's own input. Calls are delivered in order. */
  manualInput(input: ManualInput): Promise<void>;
}

export interface Clipboard {
  read(signal: AbortSignal): Promise<string>;
  write(text: string, signal: AbortSignal): Promise<void>;
}

export interface LogEntry {
  /** One log line, or one whole crash report. */
  text: string;
  /** The apps that may have written it: empty for the system's own, absent where that cannot be told. */
  apps?: string[];
}

export interface Logs {
  /** The newest entries, oldest first. */
  read(
    query: { kind: 'log' | 'crashes'; app?: string; level: LogLevel; limit: number },
    signal: AbortSignal,
  ): Promise<LogEntry[]>;
}

export interface Recording {
  /** Marks as safe to keep every frame received before `time`, on the `performance.now()` clock. */
  keepUntil(time: number): void;
  /** Stops, and returns an MP4 of the frames marked to keep, if there are any. */
  finish(): Promise<{ mp4: Buffer; seconds: number } | undefined>;
}

export interface Recorder {
  start(limits: { seconds: number; bytes: number }, signal: AbortSignal): Promise<Recording>;
}

export interface Settings {
  /** `close` puts back what this changed. */
  change(settings: DeviceSettings, signal: AbortSignal): Promise<void>;
  isOn?(mode: Mode, signal: AbortSignal): Promise<boolean>;
}

/** An app, with exactly the files that one device needs of it. */
export interface Installable {
  facts: PackageFacts;
  files: Buffer[];
}

export interface Packages {
  /** What the person should know before approving any install on this device. */
  readonly installWarning?: string;
  /** Takes one file, or the APKs of a folder. It changes nothing. */
  inspect(given: NamedFile[], signal: AbortSignal): Promise<Installable>;
  /** Takes the files that `inspect` chose, and installs all of them or none. */
  install(files: Buffer[], signal: AbortSignal): Promise<void>;
  uninstall(app: string, signal: AbortSignal): Promise<void>;
  clearData(app: string, signal: AbortSignal): Promise<void>;
  setPermission(app: string, permission: string, granted: boolean, signal: AbortSignal): Promise<void>;
  /** Those that can be granted to an app, with whether each is, where the phone says. */
  permissionsOf?(app: string, signal: AbortSignal): Promise<Map<string, boolean | undefined>>;
}

export interface Files {
  /** Where people would find a file of this name, such as "Pictures". Throws for one that cannot be added. */
  placeFor(name: string): string;
  /** Puts it where the gallery or a file picker lists it. It never replaces a file, and `close` leaves it there. */
  add(file: NamedFile, signal: AbortSignal): Promise<void>;
}

/** Only an emulator or a simulator has one that a program can touch. */
export interface FingerprintSensor {
  touch(matches: boolean, signal: AbortSignal): Promise<void>;
}

/**
 * One phone, for as long as one session has it. Every call has its own deadline and obeys its signal.
 * A call that changes the phone is tried once, and fails with a DeviceError or a DoubtError.
 */
export interface Device {
  readonly entry: DeviceEntry;
  /** The same for one phone however it is attached. */
  readonly hardwareId: string;
  /** Set where it cannot be told which phone this really is, so that it could be any. */
  readonly identityUnproven?: boolean;
  readonly link: Link;
  readonly events: EventEmitter<{ link: [] }>;

  state(signal: AbortSignal): Promise<PhoneState>;
  /** Never old and never empty: a tree that cannot be read is a DeviceError. */
  tree(signal: AbortSignal): Promise<UiTree>;
  picture(signal: AbortSignal): Promise<Picture>;
  /**
   * Returns once the screen is still after an input, or sooner where the reads wait for that themselves.
   * Then only the first `state` may be from before it is still.
   */
  settle(signal: AbortSignal): Promise<void>;

  /** The toasts that `state` has come across since this was last called. No privacy filter has seen them. */
  takeToasts?(): Toast[];

  /** Throws the DeviceError that `input` would, for text that cannot be typed on this phone. */
  checkText(text: string, secret: boolean): void;
  /** Throws the DeviceError that a call is certain to end in, so that the person is not asked about it first. */
  check?(feature: Feature): void;
  input(input: Input, signal: AbortSignal): Promise<void>;

  /** The current user's launchable apps. */
  apps(signal: AbortSignal): Promise<App[]>;
  /** The best name known for an app, without asking the phone. */
  appName(app: string): string;
  /** What is known of an app that `state` or `apps` has named, without asking the phone. */
  traitsOf(app: string): AppTrait[];
  /** The installed version of an app, as people would quote it. */
  appVersion?(app: string, signal: AbortSignal): Promise<string | undefined>;
  launchApp(app: string, locale: string | undefined, signal: AbortSignal, args?: LaunchArgument[]): Promise<void>;
  /** Throws the DeviceError of an app that must not be force-stopped, as erasing its data or removing it also does. */
  checkStop?(app: string, signal: AbortSignal): Promise<void>;
  stopApp(app: string, signal: AbortSignal): Promise<void>;
  /** Ends an app's process as the system does when memory is short, so that the app may restore its state. */
  killApp?(app: string, signal: AbortSignal): Promise<void>;
  /** The app that would open a URL, where the phone can name just one. */
  urlHandler(url: string, signal: AbortSignal): Promise<string | undefined>;
  /** Only Android can be told which `app` is to open it. */
  openUrl(url: string, signal: AbortSignal, app?: string): Promise<void>;

  readonly mirror: Mirror;
  // A back end leaves out what it cannot do.
  readonly clipboard?: Clipboard;
  readonly logs?: Logs;
  readonly recorder?: Recorder;
  readonly settings?: Settings;
  readonly packages?: Packages;
  readonly files?: Files;
  readonly fingerprint?: FingerprintSensor;
  /** Why each is left out, and how to enable it. */
  readonly lacks?: Partial<Record<Capability, string>>;

  /** From now on, uses every route but these. Present where a job has a fast route and a fallback. */
  avoid?(routes: RouteId[]): void;
  /** The present value of each thing that the driver may change on the phone and must put back, by name. */
  footprint?(signal: AbortSignal): Promise<Map<string, string>>;

  /** Restores what was changed, and leaves nothing of ours running. */
  close(): Promise<void>;
}

export interface OpenOptions {
  /** The person's consent to installing the snapshot helper. */
  installHelper: boolean;
  /** Less than a session needs: `routes` waits until the fast routes are up but changes no setting, and `nothing` only connects. */
  setUp?: 'routes' | 'nothing';
}

/** A family of devices, such as those of one adb server. */
export interface Backend {
  readonly events: EventEmitter<{ change: [] }>;
  /** Also starts watching, so that `change` fires from then on. */
  list(): Promise<DeviceList>;
  owns(id: string): boolean;
  open(id: string, options: OpenOptions): Promise<Device>;
  /** Takes a `removable` device off the list. */
  remove?(id: string): Promise<void> | void;
  close(): Promise<void>;
}
