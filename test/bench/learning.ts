// Hindsight and recurring problems on the invented desks, beside the `problem` that each ticket is labelled with.
import { digestOf } from '../../lib/history/digest.js';
import { statsOf } from '../../lib/history/past.js';
import { groupProblems } from '../../lib/history/problems.js';
import { readTicket } from '../../lib/ticket/read.js';
import { deskFile, REPORTED, TUNED_ON } from './invented.js';
import { replayed, share, ticket } from './replay.js';
import { report } from './rig.js';

function ticketsOf(desk) {
  return [...deskFile(desk, 'past'), ...deskFile(desk, 'week')].map((row, index) => {
    const { key, created, resolved, comments = [] } = row;
    const remarks = comments.map(({ author, staff, body }) => ({
      by: staff ? 'staff' : 'customer',
      author: { name: author },
      body,
    }));
    const details = {
      ...row,
      key,
      projectKey: key.split('-')[0],
      remarks,
      resolvedAt: resolved && Date.parse(resolved),
    };
    // A ticket with no label is a problem of its own.
    return {
      ...ticket(index, 0, details),
      created: Date.parse(created),
      comments: undefined,
      problem: row.problem ?? key,
    };
  });
}

/** Each link on a resolved ticket's note: what hindsight says of it, and whether it has the ticket's label. */
async function linksOf(desk) {
  const tickets = ticketsOf(desk);
  const problems = new Map(tickets.map(({ key, problem }) => [key, problem]));
  return (await replayed(tickets)).flatMap(({ ticket: { key }, hindsight }) =>
    (hindsight?.lines ?? [])
      .filter(({ kind }) => kind !== 'team')
      .map(({ target, isRight }) => ({ isRight, isSame: problems.get(target) === problems.get(key) })),
  );
}

async function pairsOf(desk) {
  const tickets = ticketsOf(desk).map((one) => ({
    ...one,
    isResolved: one.done,
    digest: digestOf(one, readTicket(one), []),
  }));
  const groups = await groupProblems(statsOf(tickets, Infinity).corpus, tickets);
  const groupOf = (one) => groups.findIndex((group) => group.includes(one));
  return tickets.flatMap((a, index) =>
    tickets
      .slice(0, index)
      .map((b) => ({ isGrouped: groupOf(a) >= 0 && groupOf(a) === groupOf(b), isSame: a.problem === b.problem })),
  );
}

export async function learning() {
  for (const [title, desks] of Object.entries({ 'Tuning desks': TUNED_ON, 'Reported desks': REPORTED })) {
    const links = (await Promise.all(desks.map(linksOf))).flat();
    const pairs = (await Promise.all(desks.map(pairsOf))).flat();
    const figure = (name, list, test, target) =>
      report(`${title}: ${name}`, share(list, test), { ...target, digits: 3, note: `of ${list.length}` });
    const having = (list, property) => list.filter((one) => one[property]);
    figure('links on which hindsight agrees with the label', links, ({ isRight, isSame }) => isRight === isSame);
    figure('links borne out that have the same label', having(links, 'isRight'), ({ isSame }) => isSame);
    figure('links with the same label that are borne out', having(links, 'isSame'), ({ isRight }) => isRight);
    figure('pairs within a group that belong together', having(pairs, 'isGrouped'), ({ isSame }) => isSame, {
      atLeast: 0.7,
    });
    figure('pairs that belong together and are grouped', having(pairs, 'isSame'), ({ isGrouped }) => isGrouped);
  }
}
