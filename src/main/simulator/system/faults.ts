/** The ways in which real phones are known to be awkward. */
export type Fault =
  /** Never idle, so `uiautomator dump` fails, and redrawn 60 times a second. */
  | 'animating'
  /** The bank has verified `bank.example.com`, and opens its links in place of the browser. */
  | 'app-links'
  /** The caret of the focused field blinks, so the pixels change while the tree does not. */
  | 'blinking-cursor'
  /** Each app has a button at its very foot, whose label is a node of its own. */
  | 'buy-bar'
  /** The window in which Android 13 previews the clipboard is listed, while the clipboard holds text. */
  | 'clipboard-preview'
  /** A Compose button, whose drawing order is 0, lies over a video at the top of each app. */
  | 'compose-over-video'
  /** The focused field has a list of suggestions, in a window that takes no focus. `uiautomator dump` leaves it out. */
  | 'drop-down'
  /** The shop is a debug build, with a library's launcher entry ahead of its own. */
  | 'debug-build'
  /** An app ends as soon as it is started, so what was in front stays there. */
  | 'dies-at-launch'
  /** A WebView has no children in the tree. */
  | 'empty-webview'
  /** `pm grant` and `pm revoke` change nothing, and exit with 0. */
  | 'fixed-permissions'
  /** Fields take Ctrl+V and ignore the Paste key, as Flutter's do. */
  | 'flutter'
  /** Fields lay out ten digits as a phone number. */
  | 'formatted-numbers'
  /** No shell command ends, or has any effect. */
  | 'hang'
  /** An input takes effect, but its command never ends. */
  | 'hang-after-input'
  /** The snapshot helper reports the status bar alone. */
  | 'helper-blind'
  /** What is in front is always sideways, as a game or a video is. */
  | 'landscape-app'
  /** The launcher's and the notifications' dumps hold more than 4 MiB of logs. */
  | 'long-dumps'
  /** Fields lose the last character of each text that they are given. */
  | 'lossy-typing'
  /** Setting the clipboard fails silently. */
  | 'no-clipboard'
  /** `mCurrentFocus` is null. */
  | 'no-focus-line'
  /** The tree has no hints, so a placeholder cannot be told from text. */
  | 'no-hints'
  /** Input is refused for want of INJECT_EVENTS. */
  | 'no-injection'
  /** Installs are refused. */
  | 'no-install'
  /** Changing a setting is refused, as on a OnePlus until "Disable permission monitoring" is on. */
  | 'no-secure-settings'
  /** `cmd package` does not know `query-services`. */
  | 'no-service-queries'
  /** `uiautomator dump` finds no root node. */
  | 'null-root'
  /** Switches have the class `android.view.View`, as in Compose. */
  | 'plain-toggles'
  /** The focus is on a `Pop-Up Window`, whose title names no package. */
  | 'pop-up-window'
  /** An app's clear window lies over the whole screen, and lets every touch through. */
  | 'screen-filter'
  /** Every app's window is secure. */
  | 'secure'
  /** Listing packages is refused unless a user is named. */
  | 'secure-folder'
  /** Both readers answer with the home screen's tree, whichever app is in front. */
  | 'stale-tree'
  /** Each app's page runs on under a tab bar. */
  | 'tab-bar'
  /** Select all does nothing, so clearing leaves old text. */
  | 'no-select-all'
  /** The status bar has a meter that is drawn anew every second. No tree has it. */
  | 'ticking-status-bar'
  /** The system shows a toast for the bank. */
  | 'toast'
  /** `screencap` fails while a secure window shows. */
  | 'secure-refused'
  /** The panel is a third larger than the size in use. */
  | 'size-override'
  /** A foldable, whose first display is the dark one. */
  | 'two-displays'
  /** Another tool holds the one UiAutomation connection. */
  | 'uiautomation-taken'
  /** Icon buttons have no description, and empty fields no hint. */
  | 'unlabelled'
  /** What is in front does not turn, as most launchers do not. */
  | 'upright-app';
