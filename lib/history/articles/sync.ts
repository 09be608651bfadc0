// Keeps the index of articles up to date.

import { dirname, resolve } from 'node:path';
import type { Settings } from '../../config/settings.js';
import type { Database } from '../../db/database.js';
import type { Jira } from '../../jira/client.js';
import type { Policy } from '../../policy/schema.js';
import { isIndexed, type SourceConfig } from '../../policy/sources.js';
import { Failure } from '../../support/errors.js';
import { nextTurn } from '../../support/event-loop.js';
import type { Logger } from '../../support/log.js';
import { clean, cut, oneLine } from '../../support/text.js';
import { Masker } from '../../ticket/secrets/mask.js';
import { READ_VERSION } from '../store.js';
import { termsOfArticle } from '../terms.js';
import { folderShelf } from './folder.js';
import { MAX_ARTICLES, type Shelf, tooMany } from './shelf.js';
import { readVersions, removeArticles, removeOtherSources, saveArticle } from './store.js';

/** An article is read up to this many characters. */
const MAX_TEXT = 20_000;

export interface ShelfDeps {
  jira: Jira;
  settings: Pick<Settings, 'AUTO_ONCALL_POLICY'>;
}

type SyncDeps = ShelfDeps & { db: Database; log: Logger; policy: Policy };

/** A folder's path counts from the policy file. A space that the account cannot see is empty, and `warn` hears of it. */
export function shelfOf({ jira, settings }: ShelfDeps, config: SourceConfig, warn: (problem: string) => void): Shelf {
  const { spaces, path = '', url = '' } = config;
  if (!spaces) return folderShelf(resolve(dirname(settings.AUTO_ONCALL_POLICY ?? ''), path), url, warn);
  return {
    list: () => jira.pagesIn(spaces, { withText: false, warn }),
    read: () => jira.pagesIn(spaces, { withText: true, warn }),
  };
}

/** Returns each article's version, by its address. */
export async function listArticles(shelf: Shelf): Promise<Map<string, string>> {
  const versions = new Map<string, string>();
  for await (const { url, version } of shelf.list()) {
    await nextTurn();
    if (versions.set(url, `${READ_VERSION}:${version}`).size > MAX_ARTICLES) throw tooMany();
  }
  return versions;
}

async function syncSource(deps: SyncDeps, config: SourceConfig): Promise<number> {
  const { db } = deps;
  const shelf = shelfOf(deps, config, (problem) => deps.log.warn({ source: config.name }, problem));
  const [listed, stored] = [await listArticles(shelf), await readVersions(db, config.name)];
  const gone = [...stored.keys()].filter((url) => !listed.has(url));
  if (gone.length > 0) await removeArticles(db, config.name, gone);
  const changed = new Map([...listed].filter(([url, version]) => stored.get(url) !== version));
  if (changed.size === 0) return listed.size;

  for await (const article of shelf.read()) {
    const version = changed.get(article.url);
    await nextTurn();
    if (!version) continue;
    const masker = new Masker();
    const [title = '', text = ''] = [article.title, article.text].map((part) => clean(part.slice(0, MAX_TEXT)));
    for (const part of [title, text]) masker.learn(part);
    const masked = cut(oneLine(masker.mask(title)), 200);
    const terms = termsOfArticle(masked, masker.mask(text));
    await saveArticle(db, config.name, { url: article.url, title: masked, terms }, version);
    changed.delete(article.url);
    if (changed.size === 0) break;
  }
  return listed.size;
}

/** Returns how many articles each source has. A source that fails keeps what it had, and is left out. */
export async function syncArticles(deps: SyncDeps): Promise<Record<string, number>> {
  const sources = deps.policy.sources.filter(isIndexed);
  await removeOtherSources(
    deps.db,
    sources.map(({ name }) => name),
  );
  const counts: Record<string, number> = {};
  for (const config of sources) {
    try {
      counts[config.name] = await syncSource(deps, config);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      deps.log.warn({ source: config.name }, `The articles of "${config.name}" were not updated: ${error.message}`);
    }
  }
  return counts;
}
