import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { messageOf, UsageError } from './errors.js';

/** The path of a file that ships with the package. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(path, import.meta.resolve('auto-oncall/package.json')));
}

/** Reads a file that a person saved: UTF-8, or UTF-16 with a byte order mark. `what` names it in errors. */
export function readText(path: string, what: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new UsageError(`Cannot read ${what} at ${path} (${messageOf(error)}). Check the path and its permissions.`);
  }
  const text = legacyHookDecode(bytes, 'utf-8');
  if (text.includes('\uFFFD') && !isUtf8(bytes))
    throw new UsageError(`${path} is not valid UTF-8. Save ${what} as UTF-8.`);
  if (text.includes('\0')) throw new UsageError(`${path} has a NUL byte, so it is no text. Save ${what} as UTF-8.`);
  // Text copied from a web page or typed with an input method has spaces that only look like spaces.
  return text.replace(/\r\n?/g, '\n').replace(/[\u00A0\u3000]/g, ' ');
}

export function readManifest(): { description: string; version: string } {
  return JSON.parse(readText(packagePath('package.json'), 'package.json'));
}
