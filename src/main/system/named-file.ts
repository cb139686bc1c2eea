/** A file from this computer, as it was when it was read. */
export interface NamedFile {
  name: string;
  bytes: Buffer;
}

/** Not a hidden file, such as the twin that macOS keeps beside each file in a zip or on a foreign disk. */
export function isApkName(path: string): boolean {
  return /(^|\/)[^./][^/]*\.apk$/i.test(path);
}
