// Real support forums: is the thread or the article that a reply went on to cite in the note?
import { dryRun } from '../../lib/analysis/on-demand.js';
import { syncArticles } from '../../lib/history/articles/sync.js';
import { syncProject } from '../../lib/history/sync.js';
import { DAY } from '../../lib/support/clock.js';
import { realTickets } from '../support/real-tickets.js';
import { withArticles } from './invented.js';
import { replayed, share, ticket } from './replay.js';
import { report, withRig } from './rig.js';

/** A thread counts as resolved a week after it began, with the replies of that week. */
const WEEK = 7 * DAY;
const repliesOf = ({ created, comments = [] }) =>
  comments.filter((comment) => Date.parse(comment.created) < Date.parse(created) + WEEK);

/** A forum's threads as tickets. Whoever is not the asker counts as staff. */
export function threadsOf(rows) {
  return rows.map((row, index) => {
    const { id: key, summary, description, reporter } = row;
    const remarks = repliesOf(row).map(({ author, body, created }) => ({
      ...{ by: author === reporter ? 'customer' : 'staff', author: { name: author }, body },
      created: Date.parse(created),
    }));
    const created = Date.parse(row.created);
    return ticket(index, created, { key, summary, description, reporter, remarks, resolvedAt: created + WEEK });
  });
}

async function slicer() {
  const rows = realTickets('slicer-forum');
  const started = performance.now();
  const notes = (await replayed(threadsOf(rows))).slice(rows.length / 2);
  const seconds = (performance.now() - started) / 1000;
  const cited = ({ ticket }) => rows[ticket.id].answered_by ?? [];
  const [answered, others] = [true, false].map((is) => notes.filter((note) => cited(note).length > 0 === is));
  const links = (note, tickets) => tickets.some(({ key }) => cited(note).includes(key));
  const figure = (name, list, test, target) =>
    report(`Slicer, newer half: ${name}`, share(list, test), { ...target, digits: 3, note: `of ${list.length}` });
  figure(
    'the cited thread is linked',
    answered,
    (note) => links(note, [...note.findings.similar, ...note.findings.related]),
    { atLeast: 0.18 },
  );
  figure('the cited thread is sure', answered, (note) => links(note, note.findings.similar));
  figure('others with "Perhaps related"', others, ({ findings }) => findings.related.length > 0, { atMost: 0.667 });
  figure('others with a sure thread', others, ({ findings }) => findings.similar.length > 0);
  report(`A backtest of Slicer's ${rows.length} threads, s`, seconds, { digits: 0 });
}

/** Each thread is stored as of the end of its week, so that no question can find a later reply. */
export function redash(cluster) {
  const rows = realTickets('redash-forum');
  return withArticles(realTickets('redash-articles'), 'https://redash.io/help', (policy, idsIn) => {
    const env = { AUTO_ONCALL_POLICY: policy, AUTO_ONCALL_HISTORY_DAYS: '36500' };
    return withRig(cluster, { env }, async ({ context, site }) => {
      const add = ({ summary, description, reporter }, created, details) =>
        site.addIssue({
          project: 'SUP',
          summary,
          description,
          created,
          reporter: { id: reporter, name: reporter },
          ...details,
        });
      for (const row of rows) {
        const issue = add(row, Date.parse(row.created) + WEEK, { resolution: 'Done' });
        for (const { author, body } of repliesOf(row))
          site.addComment(issue, { author: { id: author, name: author }, body });
      }
      await syncArticles(context);
      for await (const _ of syncProject(context, 'SUP'));

      const shown = [];
      for (const row of rows.filter(({ article }, index) => article || index % 10 === 0)) {
        const { analysis } = await dryRun(context, add(row, Date.parse(row.created)).key);
        shown.push({ cited: [row.article ?? []].flat(), ids: idsIn(analysis) });
      }
      const [answered, others] = [true, false].map((is) => shown.filter(({ cited }) => cited.length > 0 === is));
      const found = share(answered, ({ cited, ids }) => ids.some((id) => cited.includes(id)));
      report('Redash: the cited article is linked', found, { atLeast: 0.3, digits: 3, note: `of ${answered.length}` });
      report(
        'Redash: others with an article',
        share(others, ({ ids }) => ids.length > 0),
        { digits: 3, note: `of ${others.length}` },
      );
    });
  });
}

export async function forums(cluster) {
  if (!process.env.REAL_TICKETS) return console.log('The forums are not measured: REAL_TICKETS is not set.');
  await redash(cluster);
  await slicer();
}
