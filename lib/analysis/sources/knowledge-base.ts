// `kind: knowledge-base`: the desk's own articles. Jira's search gives no score, so each is judged here.

import type { Article } from '../../jira/articles.js';
import type { Jira } from '../../jira/client.js';
import { projectOf } from '../../ticket/key.js';
import type { TicketContent } from '../../ticket/ticket.js';
import { VAGUE_WORDS, wordsOf } from '../../ticket/words.js';
import type { RecentAnswers } from './recent.js';
import type { Lookup } from './source.js';

const MAX_ARTICLES = 2;
const MAX_QUERY_WORDS = 8;
/** The problem is stated early. */
const OPENING = 500;

/** In lower case, or "GitHub" would count as three words. Six letters let "disconnects" meet "disconnection". */
function topicOf(text: string): Set<string> {
  const words = wordsOf(text.toLowerCase()).filter((word) => !VAGUE_WORDS.has(word));
  return new Set(words.map((word) => (/^[a-z]+$/.test(word) ? word.slice(0, 6) : word)));
}

const countIn = (words: Set<string>, others: Set<string>): number =>
  [...words].filter((word) => others.has(word)).length;

/** An article's fit, from 0 to 1; a weak fit is 0. One shared word is too few: "VPN" fits every article on the VPN. */
export function fitOf(
  { summary, description }: Pick<TicketContent, 'summary' | 'description'>,
  article: Omit<Article, 'url'>,
): number {
  const [asked, told] = [topicOf(summary), topicOf(`${summary}\n${description.slice(0, OPENING)}`)];
  const [title, whole] = [topicOf(article.title), topicOf(`${article.title}\n${article.excerpt}`)];
  if (countIn(title, asked) === 0) return 0;
  // "Install Office" is no answer to "Install Zoom": each names something that the other does not.
  const names = topicOf(article.title.match(/(?<=\s)\p{Lu}\S*|^\p{Lu}{2,}\S*/gu)?.join(' ') ?? '');
  if (countIn(names, told) < names.size && countIn(asked, whole) < asked.size) return 0;
  const shareOf = (words: Set<string>, others: Set<string>): number =>
    countIn(words, others) >= 2 ? countIn(words, others) / words.size : 0;
  // How much of the title the ticket says, and how much of the summary the article says.
  const [ofTitle, ofSummary] = [shareOf(title, told), shareOf(asked, whole)];
  const fits =
    Math.max(ofTitle, ofSummary) >= 0.75 || Math.min(ofTitle, ofSummary) > 0.5 || shareOf(title, asked) > 0.6;
  return fits ? (ofTitle + ofSummary) / 2 : 0;
}

/** Bare words, so that nothing in a summary is the search's syntax. */
function queryFor(summary: string): string {
  const words = summary.toLowerCase().match(/[\p{L}\p{M}\d_]+/gu) ?? [];
  return [...new Set(words.filter((word) => topicOf(word).size > 0))].slice(0, MAX_QUERY_WORDS).join(' ');
}

export function knowledgeBase({ jira, recent }: { jira: Jira; recent: RecentAnswers }): Lookup {
  const ask: Lookup['ask'] = async ({ ticket, signal }) => {
    if (!(await jira.site()).isCloud) return { lines: [], skipped: 'Data Center has no search for articles' };
    const [project, query] = [projectOf(ticket.key), queryFor(ticket.summary)];
    const found = await recent.to(['articles', project, query], () => jira.searchArticles(project, query, signal));
    const articles = found
      .filter(({ url }, index) => found.findIndex((other) => other.url === url) === index)
      .map((article) => ({ ...article, fit: fitOf(ticket, article) }))
      .filter(({ fit }) => fit > 0)
      .sort((a, b) => b.fit - a.fit);
    return { lines: [], articles: articles.slice(0, MAX_ARTICLES).map(({ title, url }) => ({ title, url })) };
  };
  return {
    ask,
    whyNot: ({ ticket }) => (queryFor(ticket.summary) ? undefined : 'its summary has no word to search for'),
  };
}
