import { fold } from '../support/text.js';
import { allClearIn } from '../ticket/all-clear.js';
import type { MaskedTicket } from '../ticket/read.js';
import type { Ticket } from '../ticket/ticket.js';
import { type Person, personId } from '../ticket/ticket.js';
import { describeMatch, firstMatch, keyInWords, type Match, type Subject, subjectOf } from './match.js';
import { GENERAL, type Policy, type Scenario, type Trigger } from './schema.js';

/** Why a ticket is to be ignored, if it is. */
export function ignoreGate({ ignore = [] }: Pick<Policy, 'ignore'>, subject: Subject): string | undefined {
  const match = firstMatch(ignore, subject);
  return match && `by ignore ${describeMatch(match, keyInWords)}`;
}

/** Why the Q&A gate stops a ticket, if it does. */
export function qaGate({ qa }: Policy, subject: Subject): string | undefined {
  if (!qa) return undefined;
  const match = firstMatch(qa.match, subject);
  if (qa.action === 'only') return match ? undefined : 'only questions get a note, and this is none';
  return match && `it is a question, by ${describeMatch(match, keyInWords)}`;
}

interface Classification {
  scenario: Scenario;
  match?: Match;
}

function firstScenario(scenarios: Scenario[], subject: Subject, inSummary: boolean): Classification | undefined {
  for (const scenario of scenarios) {
    const match = firstMatch(scenario.match ?? [], subject, { inSummary });
    if (match) return { scenario, match };
  }
  return undefined;
}

/** The first scenario that matches. If only words outside the summary matched, the first with words in the summary wins. */
function bestScenario(scenarios: Scenario[], subject: Subject): Classification | undefined {
  const first = firstScenario(scenarios, subject, false);
  if (!first) return undefined;
  const isByWords = first.match?.hits.every(({ key }) => key === 'text' || key === 'pattern');
  const isInSummary = firstMatch(first.scenario.match ?? [], subject, { inSummary: true });
  return (isByWords && !isInSummary && firstScenario(scenarios, subject, true)) || first;
}

/** A ticket's scenario. Those that `extends` supplied are tried only if none of the file's own matches. */
export function classify({ scenarios }: Policy, whole: Subject): Classification {
  const subject = whole.news ?? whole;
  const own = scenarios.filter(({ isInherited }) => !isInherited);
  const inherited = scenarios.filter(({ isInherited }) => isInherited);
  const best = bestScenario(own, subject) ?? bestScenario(inherited, subject);
  if (best) return best;
  const general = scenarios.find(({ name }) => fold(name) === GENERAL);
  return { scenario: { steps: [], needs: [], ...general, name: GENERAL } };
}

/** A flag is not raised by the words that an all-clear repeats from its alert. */
export function flagsOf({ flags }: Pick<Policy, 'flags'>, whole: Subject): Policy['flags'] {
  const subject = whole.news && allClearIn(whole.ticket.unmasked()) ? whole.news : whole;
  return flags.filter(({ match }) => firstMatch(match, subject));
}

/** The flags that a ticket matches, and its scenario. */
export function triggersOf(policy: Policy, subject: Subject): Trigger[] {
  return [...flagsOf(policy, subject), classify(policy, subject).scenario];
}

/** Whether a flag or a scenario asks for anything beyond the note. */
export function isActing({ urgent, labels, notify }: Trigger): boolean {
  return Boolean(urgent || labels || notify);
}

export function hasUrgent({ flags, scenarios }: Policy): boolean {
  return [...flags, ...scenarios].some(({ urgent }) => urgent);
}

export function isUrgent(policy: Policy, subject: Subject): boolean {
  if (flagsOf({ flags: policy.flags.filter(({ urgent }) => urgent) }, subject).length > 0) return true;
  return policy.scenarios.some(({ urgent }) => urgent) && classify(policy, subject).scenario.urgent === true;
}

/** Whether a ticket's note may quote other tickets, and theirs may quote it. */
export function mayQuote(policy: Policy, ticket: MaskedTicket): boolean {
  if (!policy.scenarios.some(({ quote }) => quote === false)) return true;
  // A summary that is out of date is still shown.
  const subject = subjectOf(ticket);
  return [subject, { ...subject, news: undefined }].every((one) => classify(policy, one).scenario.quote !== false);
}

/** The scenario, and whether it is one that gets a note. */
export function coverageGate(
  policy: Policy,
  subject: Subject,
): { decision: 'enqueued' | 'not_covered'; reason: string; scenario: string } {
  const { scenario, match } = classify(policy, subject);
  const reason = match
    ? `${scenario.name}, by ${describeMatch(match, keyInWords)}`
    : `${GENERAL}, as no scenario matched`;
  if (!policy.coverage || policy.coverage.map(fold).includes(fold(scenario.name))) {
    return { decision: 'enqueued', reason, scenario: scenario.name };
  }
  return {
    decision: 'not_covered',
    reason: `${reason}; notes are written only for [${policy.coverage.join(', ')}]`,
    scenario: scenario.name,
  };
}

export function isListed(people: string[], person: Person): boolean {
  const names = [person.accountId, person.name, person.key, person.emailAddress].flatMap((name) => name ?? []);
  return names.some((name) => people.map(fold).includes(fold(name)));
}

/** Why the L1 gate stops a ticket, if it does. `onCall` are those on the schedule of `l1`. */
export function l1Gate(
  { l1 }: Policy,
  ticket: Ticket,
  onCall: Person[] = [],
): { code: 'not_l1' | 'l1_unknown'; reason: string } | undefined {
  if (!l1) return undefined;
  const people = ticket.people[l1.field];
  if (!people) return { code: 'l1_unknown', reason: `l1.field "${l1.field}" is not a user field of this site` };
  if (people.length === 0) {
    // The field may be the one that failed to load.
    if (ticket.partial) return undefined;
    return l1.unassigned === 'skip'
      ? { code: 'not_l1', reason: `${l1.field} is empty, and l1.unassigned is "skip"` }
      : undefined;
  }
  const listed = [...l1.people, ...onCall.flatMap((person) => personId(person) ?? person.emailAddress ?? [])];
  if (people.some((person) => isListed(listed, person))) return undefined;
  const who = `${l1.field} ${people.map(personId).join(', ')}`;
  const where = [l1.people.length > 0 && 'in l1.people', l1.schedule && `on call in "${l1.schedule}"`]
    .filter(Boolean)
    .join(' or ');
  if (people.some((person) => !person.emailAddress) && listed.some((name) => name.includes('@'))) {
    const fix = l1.schedule ? 'let the account browse users' : 'list account ids';
    return { code: 'l1_unknown', reason: `cannot tell whether ${who} is ${where}: Jira hides their email, so ${fix}` };
  }
  return { code: 'not_l1', reason: `${who} is not ${where}` };
}
