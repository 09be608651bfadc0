// The notes on the invented desks, made by the worker's own code on Postgres. test/data/desks/README.md has the format.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dryRun } from '../../lib/analysis/on-demand.js';
import { syncArticles } from '../../lib/history/articles/sync.js';
import { describe } from '../../lib/history/describe.js';
import { syncProject } from '../../lib/history/sync.js';
import { LANGUAGES } from '../../lib/language/registry.js';
import { readingOf } from '../../lib/ticket/read.js';
import { share } from './replay.js';
import { report, withRig } from './rig.js';

export const TUNED_ON = ['office', 'shops', 'hospital', 'platform', 'freight', 'newsroom', 'payroll'];
export const REPORTED = ['campus', 'council', 'firm', 'hotels', 'factory'];
/** Desks of 25 terse tickets, whose week is nearly half near misses. */
const SMALL = { tunedOn: ['clinic', 'school'], reported: ['studio', 'startup'] };
/** A comment in any other language is never quoted. */
const KNOWN_LANGUAGES = LANGUAGES.map(({ tag }) => tag);

export const deskFile = (desk, name) =>
  readFileSync(`test/data/desks/${desk}/${name}.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Runs `work` with a policy whose one source is a folder of these articles, at `address`. */
export async function withArticles(articles, address, work) {
  const folder = mkdtempSync(join(tmpdir(), 'auto-oncall-articles-'));
  for (const { id, title, body } of articles) {
    mkdirSync(join(folder, id, '..'), { recursive: true });
    writeFileSync(join(folder, `${id}.md`), `# ${title}\n\n${body}`);
  }
  const source = `{ name: Articles, kind: folder, path: ., url: '${address}/{path}' }`;
  writeFileSync(join(folder, 'policy.yaml'), `extends: builtin\nsources: [${source}]`);
  const idsIn = ({ evidence }) => evidence[0].articles.map(({ url }) => url.slice(address.length + 1, -'.md'.length));
  return work(join(folder, 'policy.yaml'), idsIn).finally(() => rmSync(folder, { recursive: true }));
}

function addTicket(
  site,
  project,
  { summary, description, created, resolved, reporter, assignee, team, comments = [] },
) {
  const person = (name, isCustomer) => ({ id: name, name, isCustomer });
  const issue = site.addIssue({
    ...{ project, summary, description, created: Date.parse(created), reporter: person(reporter, true) },
    ...(resolved && { resolution: 'Done', resolved: Date.parse(resolved), team, assignee: person(assignee) }),
  });
  for (const { author, staff, public: isPublic, body } of comments) {
    const properties = { 'sd.public.comment': { internal: !isPublic } };
    site.addComment(issue, { author: person(author, !staff), body, internal: !isPublic, properties });
  }
}

/** What would be quoted of each past ticket, beside its label. */
async function quotesOf(context, past) {
  const quotes = [];
  for (const { key, fix, comments, language } of past) {
    const ticket = await context.jira.ticket(key);
    const hit = { ticket, score: 1, isSure: true };
    const { lastAgentComment: quote } = await describe(context, readingOf(ticket), hit);
    const isUsable = Boolean(fix?.phrases.every((phrase) => quote?.includes(phrase)));
    const isOfFix = fix && quote?.split(/(?<=[.。]) ?/).some((part) => comments[fix.comment].body.includes(part));
    quotes.push({ key, fix, language, quote, isUsable, isWrong: Boolean(quote) && !isUsable && !isOfFix });
  }
  return quotes;
}

/** Gives each ticket of the desk's week with its findings, and each past ticket's quote. */
export function runDesk(cluster, desk, { env: more, change = (rows) => rows, isAsked = () => true } = {}) {
  const [past, week, articles] = ['past', 'week', 'articles'].map((name) => change(deskFile(desk, name), name));
  const project = past[0].key.split('-')[0];
  return withArticles(articles, 'https://wiki.example.com/kb', (policy, idsIn) => {
    const env = { AUTO_ONCALL_PROJECTS: project, AUTO_ONCALL_POLICY: policy, AUTO_ONCALL_HISTORY_DAYS: '36500' };
    return withRig(cluster, { env: { ...env, ...more } }, async ({ context, site }) => {
      for (const row of [...past, ...week]) addTicket(site, project, row);
      await syncArticles(context);
      for await (const _ of syncProject(context, project));
      const notes = [];
      for (const row of week.filter(isAsked)) {
        const { analysis, text } = await dryRun(context, row.key);
        notes.push({ row, text, ...analysis, articles: idsIn(analysis) });
      }
      return { notes, quotes: await quotesOf(context, past) };
    });
  });
}

function figuresOf({ notes, quotes }) {
  const helps = ({ row }, tickets) => tickets.some(({ key }) => row.helps.includes(key));
  const sureOf = ({ similar }) => similar.filter(({ resolved }) => resolved);
  const helpable = notes.filter(({ row }) => row.helps.length > 0);
  const sureLinks = notes.flatMap((note) => sureOf(note).map((link) => helps(note, [link])));
  const suggested = notes.filter(({ suggestedTeam }) => suggestedTeam);
  const shownArticles = notes.flatMap(({ row, articles }) => articles.map((id) => row.articles.includes(id)));
  const withArticle = notes.filter(({ row }) => row.articles.length > 0);
  const following = notes.filter(({ row }) => row.follows);
  const isNamed = ({ row, fromReporter }) => fromReporter.some(({ key }) => key === row.follows);
  const fixes = quotes.filter(({ fix }) => fix);
  const ofAll = (list, test, target) => [share(list, test), list.length, target];
  return {
    'a helping ticket is sure': ofAll(helpable, (note) => helps(note, note.similar), { atLeast: 0.3 }),
    'notes whose sure tickets hold one that helps': ofAll(
      notes.filter((note) => sureOf(note).length > 0),
      (note) => helps(note, note.similar),
      { atLeast: 0.85 },
    ),
    'sure links that help': ofAll(sureLinks),
    'a helping ticket is linked': ofAll(helpable, (note) => helps(note, [...note.similar, ...note.related]), {
      atLeast: 0.65,
    }),
    'notes with "Perhaps related"': ofAll(notes, ({ related }) => related.length > 0),
    'a team is suggested': ofAll(notes, ({ suggestedTeam }) => suggestedTeam, { atLeast: 0.6 }),
    'suggested teams that are right': ofAll(suggested, ({ row, suggestedTeam }) => suggestedTeam === row.team, {
      atLeast: 0.85,
    }),
    'a helping article is found': ofAll(
      withArticle,
      ({ row, articles }) => articles.some((id) => row.articles.includes(id)),
      { atLeast: 0.333 },
    ),
    'shown articles that help': ofAll(shownArticles, Boolean, { atLeast: 0.75 }),
    'follow-ups that name their ticket': ofAll(following, isNamed),
    "other notes that name the reporter's tickets": ofAll(
      notes.filter(({ row }) => !row.follows),
      ({ fromReporter }) => fromReporter.length > 0,
    ),
    'a usable fix is quoted': ofAll(fixes, ({ isUsable }) => isUsable, { atLeast: 0.85 }),
    'the same, in languages that have a file': ofAll(
      fixes.filter(({ language }) => KNOWN_LANGUAGES.includes(language)),
      ({ isUsable }) => isUsable,
    ),
    'threads with a wrong quote': ofAll(quotes, ({ isWrong }) => isWrong, { atMost: 0.05 }),
  };
}

async function measure(cluster, title, desks, hasTargets) {
  const results = [];
  for (const desk of desks) results.push(await runDesk(cluster, desk));
  const pooled = { notes: results.flatMap(({ notes }) => notes), quotes: results.flatMap(({ quotes }) => quotes) };
  for (const [name, [value, of, target]] of Object.entries(figuresOf(pooled)))
    report(`${title}: ${name}`, value, { ...(hasTargets && target), digits: 3, note: `of ${of}` });
}

export async function tuning(cluster) {
  await measure(cluster, 'Tuning desks', TUNED_ON, false);
  await measure(cluster, 'Small tuning desks', SMALL.tunedOn, false);
}

export async function invented(cluster) {
  for (const desk of REPORTED) await measure(cluster, `Reported, ${desk}`, [desk], false);
  await measure(cluster, 'Reported desks', REPORTED, true);
  await measure(cluster, 'Small reported desks', SMALL.reported, false);
}
