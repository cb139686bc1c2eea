import { safeStorage } from 'electron';
import type { Keychain } from '../session/vault';

function isReal(): boolean {
  // On macOS, asking would unlock the keychain, and so might prompt a person who keeps no secret.
  if (process.platform === 'darwin') return true;
  // With no keyring, Chromium on Linux encrypts under a password that is the same everywhere.
  if (process.platform === 'linux' && ['basic_text', 'unknown'].includes(safeStorage.getSelectedStorageBackend())) {
    return false;
  }
  return safeStorage.isEncryptionAvailable();
}

/**
 * Electron 41 has only the synchronous calls, and 46 removes them. Their successors open what these have sealed, but
 * report a keychain even where Linux's is locked, which e2e/window/keychain.test.ts tests for.
 */
export async function systemKeychain(): Promise<Keychain | undefined> {
  if (!isReal()) return undefined;
  return {
    encrypt: async (text) => safeStorage.encryptString(text),
    decrypt: async (bytes) => safeStorage.decryptString(bytes),
  };
}
