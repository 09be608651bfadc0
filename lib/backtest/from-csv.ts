// Turns the rows of Jira's CSV export into tickets.
import { exactPattern } from '../language/match.js';
import { DAY } from '../support/clock.js';
import { UsageError } from '../support/errors.js';
import { cut, fold } from '../support/text.js';
import { ISSUE_KEY, projectOf } from '../ticket/key.js';
import { richText, shortText } from '../ticket/rich-text.js';
import { type Answer, isSamePerson, type Person, type Remark, TEAM, type Ticket } from '../ticket/ticket.js';
import { type Order, orderOf, parseDate } from './csv-dates.js';
import { type Column, type Row, readRows } from './csv-table.js';
import type { TicketSet } from './ticket-set.js';

/** Jira's own fields, which no customer fills in. */
const NO_ANSWER =
  /^(?:rank|sprint|development|epic .*|team|organi[sz]ations|request (?:participants|language)|approv\w+|time (?:to|in) .*|\[chart\].*|.* forms|satisfaction.*|sentiment|issue color|source|responders)$/;
/** An export does not tell a field's type. One with at most this many different values for each use is a list to pick from. */
const CHOICE_SHARE = 0.2;

/** A comment is "time;author;text". */
const COMMENT = /^([^;\n]{6,40});([^;\n]{0,200});(.*)$/s;

function choiceFields(rows: Row[]): Set<string> {
  const cellsByField = new Map<string, string[]>();
  for (const { other } of rows) {
    for (const [name, { cells }] of other) {
      if (!cellsByField.has(name)) cellsByField.set(name, []);
      cellsByField.get(name)?.push(...cells);
    }
  }
  const choices = [...cellsByField].filter(([, cells]) => new Set(cells).size <= CHOICE_SHARE * cells.length);
  return new Set(choices.map(([name]) => name));
}

function answersOf({ other }: Row, choices: Set<string>): Answer[] {
  return [...other].flatMap(([name, { isCustom, cells }]) => {
    const value = richText(cells.join(', '));
    const isAnswer = (isCustom && !NO_ANSWER.test(fold(name))) || fold(name) === 'environment';
    const isTextual = /\p{L}/u.test(value) && parseDate(value, 'dmy') === undefined;
    return isAnswer && isTextual ? { name: shortText(name), value, isChoice: choices.has(name) } : [];
  });
}

function valuesOf({ other, known }: Row): Ticket['values'] {
  const values = new Map([...other].map(([name, { cells }]) => [fold(name), cells.map(shortText)]));
  // Cloud gives a team's name in a column of its own.
  return values.set(TEAM, values.get('team name') ?? values.get(TEAM) ?? []).set('assignee', known.assignee ?? []);
}

/** Cloud gives a display name and an account id, and Data Center a user name. */
function personOf([name]: string[] = [], [id = name]: string[] = []): Person[] {
  return id ? [{ accountId: id, displayName: name }] : [];
}

/** An export does not say which comments are internal, so only assignees are known to be staff. */
function remarksOf(
  { known }: Row,
  { reporter, assignee }: Record<'reporter' | 'assignee', Person[]>,
  order: Order,
): Remark[] {
  return (known.comments ?? []).flatMap((cell): Remark[] => {
    const [, time = '', accountId, body] = COMMENT.exec(cell) ?? [];
    if (!accountId || body?.includes('Automated, internal')) return [];
    const author = { accountId };
    const by = isSamePerson(author, assignee[0]) ? 'staff' : isSamePerson(author, reporter[0]) ? 'customer' : 'unknown';
    return [{ by, author, body, created: parseDate(time, order) }];
  });
}

const DONE_CATEGORY = exactPattern(({ jiraExport }) => jiraExport.doneCategory);
const DONE_STATUS = exactPattern(({ jiraExport }) => jiraExport.doneStatus);
const UNRESOLVED = exactPattern(({ jiraExport }) => jiraExport.unresolved);

function isDone({ known }: Row): boolean {
  const [category, status, resolution] = [known.statusCategory, known.status, known.resolution].map((cells) =>
    fold(cells?.[0] ?? ''),
  );
  if (category) return DONE_CATEGORY.test(category);
  const hasResolution = Boolean(resolution) && !UNRESOLVED.test(resolution ?? '');
  return hasResolution || Boolean(known.resolved) || DONE_STATUS.test(status ?? '');
}

function ticketOf(row: Row, choices: Set<string>, order: Order): Ticket {
  const timeIn = (column: Column): number | undefined => {
    const [text] = row.known[column] ?? [];
    const time = parseDate(text ?? '', order);
    if (!text || time !== undefined) return time;
    const found = cut(shortText(text), 30);
    throw new UsageError(
      `In row ${row.number} of the export, "${found}" is not a date. One looks like 30/Sep/26 17:20.`,
    );
  };
  const first = (column: Column): string | undefined => row.known[column]?.map(shortText)[0];
  const id = first('id') ?? String(row.number);
  const key = first('key')?.toUpperCase() ?? `#${id}`;
  const created = timeIn('created') as number;
  const people = {
    reporter: personOf(row.known.reporter, row.known.reporterId),
    assignee: personOf(row.known.assignee, row.known.assigneeId),
  };
  const remarks = remarksOf(row, people, order);
  const restricted = Boolean(first('security'));
  return {
    id,
    key,
    projectKey: ISSUE_KEY.test(key) ? projectOf(key) : '',
    created,
    updated: timeIn('updated') ?? created,
    summary: first('summary') ?? '',
    description: richText(row.known.description?.[0]),
    fields: answersOf(row, choices),
    replies: remarks.filter(({ by }) => by === 'customer').map(({ body }) => richText(body)),
    issueType: first('issueType'),
    requestType: first('requestType'),
    labels: row.known.labels?.map(shortText) ?? [],
    components: row.known.components?.map(shortText) ?? [],
    priority: first('priority'),
    status: first('status') ?? 'Resolved',
    done: isDone(row),
    resolution: first('resolution'),
    resolvedAt: timeIn('resolved'),
    restricted,
    mayBeRestricted: restricted,
    people,
    values: valuesOf(row),
    remarks,
    ...{ files: [], attachments: [], hasForms: false, partial: false, readAt: 0 },
  };
}

/** All of the file's tickets are judged, or those of the `days` up to its newest. */
export function readFromCsv(path: string, days?: number): TicketSet {
  const rows = readRows(path);
  const order = orderOf(rows.flatMap(({ known }) => [...(known.created ?? []), ...(known.resolved ?? [])]));
  const choices = choiceFields(rows);
  const all = rows.filter(({ known }) => known.created).map((row) => ticketOf(row, choices, order));
  const tickets = [...new Map(all.map((ticket) => [ticket.key, ticket])).values()];
  const times = tickets.map(({ created }) => created).sort((a, b) => a - b);
  const [oldest = 0, newest = 0] = [times[0], times.at(-1)];
  return {
    tickets,
    isJudged: ({ created }) => created >= newest - (days ?? Infinity) * DAY,
    unreadable: rows.length - all.length,
    days: days ?? Math.max(1, Math.ceil((newest - oldest) / DAY)),
    site: { timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone, link: (key) => key },
  };
}
