// The notes on a real IT desk. Its tickets have no dates, so they are put 20 minutes apart and resolved two hours later.
import { dryRun } from '../../lib/analysis/on-demand.js';
import { syncProject } from '../../lib/history/sync.js';
import { HOUR, MINUTE } from '../../lib/support/clock.js';
import { realTickets } from '../support/real-tickets.js';
import { replayed, share, ticket } from './replay.js';
import { report, withRig } from './rig.js';

const NEWEST = 1000;

/** As this desk's scheduler words it, which the product knows nothing of. */
const jobOf = (summary) => /^job (\S+) failed|^abended job in \S+ (\S+)/.exec(summary)?.slice(1).find(Boolean);

function reportTeams(title, suggestions, targets) {
  const made = suggestions.filter(({ suggested }) => suggested);
  const right = share(made, ({ suggested, team }) => suggested === team);
  report(`${title}: share with a suggestion`, made.length / suggestions.length, { ...targets?.[0], digits: 3 });
  report(`${title}: share of those that are right`, right, { ...targets?.[1], digits: 3 });
}

/** With the worker's own history in Postgres, which learns nothing from the newest tickets. */
function fromThoseBefore(cluster, rows, createdAt) {
  return withRig(cluster, {}, async ({ context, site }) => {
    const issues = rows.map(({ summary, description, reporter, label }, index) =>
      site.addIssue({
        ...{ project: 'SUP', summary, description, created: createdAt(index) },
        reporter: { id: reporter, name: reporter, isCustomer: true },
        ...(index < rows.length - NEWEST && { resolution: 'Done', resolved: createdAt(index) + 2 * HOUR, team: label }),
      }),
    );
    for await (const _ of syncProject(context, 'SUP'));
    const suggestions = [];
    for (let index = rows.length - NEWEST; index < rows.length; index++) {
      const { analysis } = await dryRun(context, issues[index].key);
      suggestions.push({ suggested: analysis.suggestedTeam, team: rows[index].label });
    }
    return suggestions;
  });
}

export async function desk(cluster) {
  const rows = realTickets('it-desk');
  if (!rows) return console.log('The desk is not measured: REAL_TICKETS is not set.');
  const createdAt = (index) => start + index * 20 * MINUTE;
  const start = Date.now() - rows.length * 20 * MINUTE;
  const targets = [{ atLeast: 0.45 }, { atLeast: 0.85 }];
  reportTeams(
    'Team, newest 1,000, from the 3,250 before them',
    await fromThoseBefore(cluster, rows, createdAt),
    targets,
  );

  const trials = await replayed(
    rows.map(({ summary, description, reporter, label: team }, index) =>
      ticket(index, createdAt(index), {
        summary,
        description,
        reporter,
        team,
        resolvedAt: createdAt(index) + 2 * HOUR,
      }),
    ),
  );
  reportTeams(
    'Team, newest 1,000, each from all that were resolved by then',
    trials.slice(-NEWEST).map(({ findings, team }) => ({ suggested: findings.suggestedTeam, team: team.name })),
    targets,
  );

  const seen = new Set();
  const repeats = trials.filter(({ ticket: { summary } }) => {
    const job = jobOf(summary);
    const isRepeat = job && seen.has(job);
    seen.add(job);
    return isRepeat;
  });
  const showsSameJob = ({ ticket, findings }) =>
    findings.similar.some((past) => jobOf(past.summary) === jobOf(ticket.summary));
  report('Repeats of a failed job shown the same job', share(repeats, showsSameJob), {
    atLeast: 0.9,
    digits: 3,
    note: `of ${repeats.length}`,
  });
  const isGeneral = ({ scenario }) => scenario === 'general';
  report('Tickets that are general', share(trials, isGeneral), {
    atMost: 0.45,
    digits: 3,
    note: `${share(trials.slice(trials.length / 2), isGeneral).toFixed(3)} in the newer half`,
  });
}
