import { Script } from 'node:vm';
import { messageOf } from '../../../shared/errors';

/** The first syntax error in a script. It is compiled and never run. */
export function syntaxFault(source: string): { line: number; message: string } | undefined {
  try {
    new Script(`'use strict';${source.replace(/^#!/, '//')}`, { filename: 'script' });
    return undefined;
  } catch (error) {
    const line = /^script:(\d+)/.exec((error as Error).stack ?? '')?.[1];
    return { line: Number(line ?? 1), message: messageOf(error) };
  }
}
