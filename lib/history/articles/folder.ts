// Reads a folder of Markdown runbooks.

import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Failure, messageOf } from '../../support/errors.js';
import { readText } from '../../support/files.js';
import { parseMarkdown } from './markdown.js';
import { MAX_ARTICLES, type Shelf, tooMany } from './shelf.js';

const MARKDOWN = /\.(?:md|markdown|mdx)$/i;
const MAX_BYTES = 1_000_000;

/** Yields each Markdown file's path below `root`. Hidden files, `node_modules` and links to folders are left out. */
function* markdownIn(root: string, folder = ''): Generator<string> {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) yield* markdownIn(root, path);
    else if (MARKDOWN.test(entry.name)) yield path;
  }
}

function pathsIn(root: string): string[] {
  const paths: string[] = [];
  try {
    for (const path of markdownIn(root)) if (paths.push(path) > MAX_ARTICLES) break;
  } catch (error) {
    throw new Failure(`its folder cannot be read (${messageOf(error)})`);
  }
  if (paths.length > MAX_ARTICLES) throw tooMany();
  return paths;
}

/** `template` is the articles' address, with `{path}` in it. A file that cannot be read is left out, with a warning. */
export function folderShelf(root: string, template: string, warn: (problem: string) => void): Shelf {
  const read = (path: string): string | undefined => {
    try {
      if (statSync(join(root, path)).size > MAX_BYTES) throw new Failure(`${path} is larger than 1 MB.`);
      return readText(join(root, path), 'the runbook');
    } catch (error) {
      warn(`A runbook is not indexed. ${messageOf(error)}`);
      return undefined;
    }
  };
  const urlOf = (path: string): string =>
    template.replace(/\{\s*path\s*\}/gi, () => path.split('/').map(encodeURIComponent).join('/'));

  async function* articles(): ReturnType<Shelf['read']> {
    for (const path of pathsIn(root)) {
      const markdown = read(path);
      if (!markdown?.trim()) continue;
      const { title, text } = parseMarkdown(markdown);
      yield {
        url: urlOf(path),
        version: createHash('sha256').update(markdown).digest('base64url'),
        title: title ?? basename(path).replace(MARKDOWN, '').replace(/[-_]+/g, ' '),
        text,
      };
    }
  }
  return { list: articles, read: articles };
}
