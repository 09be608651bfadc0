// Puts past tickets through the worker's gates and analysis, each as the desk stood when it came in.
import { analyzeTicket } from '../analysis/pipeline.js';
import type { Settings } from '../config/settings.js';
import type { SearchDeps, TicketSource } from '../history/deps.js';
import { type Digest, digestOf } from '../history/digest.js';
import { MemoryPast } from '../history/memory.js';
import { byAge } from '../history/past.js';
import { present } from '../history/present.js';
import { recheck } from '../history/recheck.js';
import { thresholdOf } from '../history/score.js';
import { fieldInUse } from '../history/team.js';
import { withExtras } from '../jira/extras.js';
import { toText } from '../note/document.js';
import type { Findings } from '../note/findings.js';
import { ignoreGate } from '../policy/gates.js';
import { subjectOf } from '../policy/match.js';
import { teamFieldsOf } from '../policy/schema.js';
import { applyGates } from '../poll/decide.js';
import type { Verdict } from '../poll/ledger.js';
import { MINUTE } from '../support/clock.js';
import { fold } from '../support/text.js';
import { type Reading, readingOf, readTicket } from '../ticket/read.js';
import { richText } from '../ticket/rich-text.js';
import type { Ticket } from '../ticket/ticket.js';
import type { TicketSet } from './ticket-set.js';

export interface ReplayDeps extends Pick<SearchDeps, 'policy' | 'log'> {
  settings: Pick<Settings, 'AUTO_ONCALL_HISTORY_DAYS' | 'AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES'>;
}

/** The result of replaying one ticket, as it was when it reached the minimum age for analysis. */
export interface Trial extends Verdict, Reading {
  /** Set only if the ticket would get a job. */
  findings?: Findings;
  /** The ticket's current team, and the field that holds it. */
  team?: { name: string; field: string };
  /** Renders the ticket's full note. This may make requests to Jira, if the tickets came from there. */
  note(): Promise<string>;
}

const resolvedAt = (ticket: Ticket): number => Math.max(ticket.created, ticket.resolvedAt ?? ticket.updated);

/** Rewinds a ticket to its arrival: open, with no team, and without later replies. */
function asItCameIn({ settings, policy }: ReplayDeps, ticket: Ticket): Ticket {
  const oldEnoughAt = ticket.created + settings.AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES * MINUTE;
  const later = ticket.remarks.filter(({ by, created = 0 }) => by === 'customer' && created > oldEnoughAt);
  const laterTexts = later.map(({ body }) => richText(body));
  return {
    ...ticket,
    done: false,
    fields: ticket.fields.filter(({ name }) => !teamFieldsOf(policy).includes(fold(name))),
    replies: ticket.replies.filter((reply) => !laterTexts.includes(reply)),
  };
}

/**
 * A TicketSource that returns each ticket as it was at `time`. Unless `live`, it uses search results and never asks
 * Jira.
 */
function sourceAt(time: number, byId: Map<string, Ticket>, source: TicketSet, live: boolean): TicketSource {
  const jira = live ? source.jira : undefined;
  const asItWas = (ticket: Ticket): Ticket => {
    const isOpen = ticket.done && resolvedAt(ticket) > time;
    const then = isOpen ? { ...ticket, done: false, resolution: undefined, resolvedAt: undefined } : ticket;
    return jira || !ticket.mayBeRestricted ? then : { ...then, mayBeRestricted: false };
  };
  return {
    link: source.site.link,
    ticketsByIds: async (ids) => ids.flatMap((id) => byId.get(id) ?? []).map(asItWas),
    ticket: async (id) => {
      const ticket = await jira?.ticket(id);
      return ticket && 'done' in ticket ? asItWas(ticket) : undefined;
    },
    withAllComments: async (ticket, hasUnknownAuthor) => jira?.withAllComments(ticket, hasUnknownAuthor) ?? ticket,
  };
}

/** Renders the note with the ticket's forms and files, and with its similar tickets rechecked in Jira. */
async function noteInFull(deps: SearchDeps, source: TicketSet, bare: Reading, findings: Findings): Promise<string> {
  const { jira, site, tickets } = source;
  const reading = jira ? readingOf(await withExtras({ jira, log: deps.log }, bare.ticket)) : bare;
  const { burst, suggestedTeam, teamVotes } = findings;
  // The history now holds later tickets, so reuse the original hits instead of searching again.
  const hits = findings.similar.flatMap(({ key, score, resolved }) => {
    const past = tickets.find((other) => other.key === key);
    return past ? { ...past, score, isResolved: resolved } : [];
  });
  const similar = jira
    ? await present(deps, reading, await recheck(deps.jira, reading.ticket, hits))
    : findings.similar;
  const fromHistory = { similar, burst, suggestedTeam, teamVotes };
  return toText((await analyzeTicket(deps, reading, { site, fromHistory })).note);
}

async function* replayProject(given: ReplayDeps, source: TicketSet, tickets: Ticket[]): AsyncGenerator<Trial> {
  const { policy, settings } = given;
  const teamFields = teamFieldsOf(policy);
  const digests = new Map<Ticket, Digest>();
  for (const ticket of tickets.filter(({ restricted }) => !restricted)) {
    const masked = readTicket(ticket);
    if (!ignoreGate(policy, subjectOf(masked))) digests.set(ticket, digestOf(ticket, masked, teamFields));
  }
  const kept = [...digests.keys()];
  const byId = new Map(kept.map((ticket) => [ticket.id, ticket]));
  const toResolve = kept.filter(({ done }) => done).sort((a, b) => resolvedAt(b) - resolvedAt(a) || byAge(b, a));
  const field = fieldInUse(
    toResolve.flatMap((ticket) => digests.get(ticket) ?? []),
    teamFields,
  );
  const past = new MemoryPast(settings.AUTO_ONCALL_HISTORY_DAYS, thresholdOf(policy), field);

  for (const now of tickets) {
    // A ticket that was resolved in the minute of its creation is still open for its own analysis.
    for (
      let next = toResolve.at(-1);
      next && resolvedAt(next) <= now.created && byAge(next, now) < 0;
      next = toResolve.at(-1)
    ) {
      past.resolve(next.id);
      toResolve.pop();
    }
    const digest = digests.get(now);
    if (digest) past.add({ ...now, digest });
    if (!source.isJudged(now)) continue;

    const reading = readingOf(asItCameIn(given, now));
    const depsWith = (live: boolean): SearchDeps => ({
      ...{ policy, settings, log: given.log },
      past,
      jira: sourceAt(now.created, byId, source, live),
    });
    const verdict = applyGates(policy, reading, false);
    // No team is suggested if the ticket already has it, as this one does by now. So clear the fields that name a team.
    const unrouted = { ...reading, ticket: { ...reading.ticket, components: [], labels: [], values: new Map() } };
    const { findings } =
      verdict.decision === 'enqueued' ? await analyzeTicket(depsWith(false), unrouted, { site: source.site }) : {};
    const name = field && digest?.teams?.[field];
    yield {
      ...verdict,
      ...reading,
      findings,
      team: field && name ? { name, field } : undefined,
      note: async () => (findings ? noteInFull(depsWith(true), source, reading, findings) : ''),
    };
  }
}

/** The judged tickets, project by project, oldest first. */
export async function* replay(deps: ReplayDeps, source: TicketSet): AsyncGenerator<Trial> {
  const tickets = source.tickets.toSorted(byAge);
  for (const project of new Set(tickets.map(({ projectKey }) => projectKey))) {
    yield* replayProject(
      deps,
      source,
      tickets.filter(({ projectKey }) => projectKey === project),
    );
  }
}
