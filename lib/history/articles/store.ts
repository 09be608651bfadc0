// The SQL of the articles. Their postings are in the same table as the tickets'.
import { type Database, json, type Queryable, type SQLQuery, sql } from '../../db/database.js';
import { Corpus } from '../corpus.js';
import { salted, saltedTags } from '../index-queries.js';
import type { Terms } from '../terms.js';
import type { Vector } from '../vector.js';

/** How many of an article's words are indexed, and how many articles a search returns. */
const KEY_WORDS = 150;
const CANDIDATES = 12;

export interface IndexedArticle {
  url: string;
  title: string;
  terms: Terms;
}

/** No project's key has a space, so no source shares a salt with one. */
const saltOf = (source: string): string => `source ${source}`;

export async function readVersions(db: Queryable, source: string): Promise<Map<string, string>> {
  const rows = await db.query<{ url: string; version: string }>(
    sql`select url, version from auto_oncall_articles where source = ${source}`,
  );
  return new Map(rows.map(({ url, version }) => [url, version]));
}

/** Each article once, even if two sources index it. */
export function readTitles(db: Queryable): Promise<Omit<IndexedArticle, 'terms'>[]> {
  return db.query(sql`select distinct url, title from auto_oncall_articles order by url`);
}

async function remove(db: Queryable, which: SQLQuery): Promise<void> {
  await db.query(sql`
    with gone as (delete from auto_oncall_articles where ${which} returning id, key_terms)
    delete from auto_oncall_history_terms
    where (term, created_at, issue_id) in (select unnest(key_terms), 'epoch'::timestamptz, id from gone)`);
}

export function removeArticles(db: Queryable, source: string, urls: string[]): Promise<void> {
  return remove(db, sql`source = ${source} and url = any (${urls})`);
}

export function removeOtherSources(db: Queryable, sources: string[]): Promise<void> {
  return remove(db, sql`source <> all (${sources})`);
}

/** Adds the article, or replaces the one with its address. */
export function saveArticle(db: Database, source: string, article: IndexedArticle, version: string): Promise<void> {
  // An article serves every project, so its words are weighed by their counts alone. A search supplies their rarity.
  const { terms, weights } = salted(new Corpus().keyTerms(article.terms, KEY_WORDS), saltOf(source));
  return db.transaction(async (tx) => {
    await removeArticles(tx, source, [article.url]);
    await tx.query(sql`
      with added as (
        insert into auto_oncall_articles (source, url, title, version, terms_json, key_terms)
        values (${source}, ${article.url}, ${article.title}, ${version}, ${json(article.terms)}, ${terms})
        on conflict do nothing
        returning id
      )
      insert into auto_oncall_history_terms (term, created_at, issue_id, weight)
      select term, 'epoch', id, weight from added, unnest(${terms}::integer[], ${weights}::real[]) as key_term (term, weight)`);
  });
}

/** The source's articles whose postings overlap `vector` most. */
export function readOverlappingArticles(db: Queryable, source: string, vector: Vector): Promise<IndexedArticle[]> {
  const { terms, weights } = salted(vector, saltOf(source));
  return db.query<IndexedArticle>(sql`
    select url, title, terms_json as terms
    from (
      select issue_id as id, sum(mine * weight) as overlap
      from unnest(${terms}::integer[], ${weights}::real[]) as wanted (term, mine)
      join auto_oncall_history_terms using (term)
      where created_at = 'epoch'
      group by issue_id
      order by overlap desc, issue_id
      limit ${CANDIDATES}
    ) as scored
    join auto_oncall_articles using (id)
    where source = ${source}
    order by overlap desc, url`);
}

/** Those of the words that an article of the source is listed under. */
export async function readListedWords(db: Queryable, source: string, words: number[]): Promise<Set<number>> {
  if (words.length === 0) return new Set();
  const rows = await db.query<{ word: number }>(sql`
    select word
    from unnest(${words}::integer[], ${saltedTags(words, saltOf(source))}::integer[]) as wanted (word, term),
      lateral (
        select from auto_oncall_history_terms where term = wanted.term and created_at = 'epoch' limit 1
      ) as listed`);
  return new Set(rows.map(({ word }) => word));
}
