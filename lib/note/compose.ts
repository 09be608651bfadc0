import { GENERAL } from '../policy/schema.js';
import { groupBy } from '../support/lists.js';
import type { PastedSecret } from '../ticket/read.js';
import type { TicketContent } from '../ticket/ticket.js';
import type { AnalyzerResult } from './advice.js';
import { type Block, type Document, paragraph, type Span, tidy, toText } from './document.js';
import { LABELS } from './feedback.js';
import type { Findings } from './findings.js';
import {
  burstLine,
  clearsLine,
  fixLines,
  openLine,
  projectLines,
  recurringLine,
  relatedLine,
  reporterLine,
  resolvedLine,
  teamLine,
} from './history-lines.js';
import { CUTS, fitsScreen, type NoteContent } from './screen.js';

/** The Jira site that shows the note. `timeZone` is the Jira account's. */
export interface NoteSite {
  timeZone?: string;
  link(issueKey: string): string;
}

/** A labelled line, or nothing if there is nothing to say. */
function line(label: string, text: string | undefined): Block[] {
  return text ? [paragraph({ strong: `${label}:` }, ` ${text}`)] : [];
}

function list(label: string, items: Span[][], ordered = false): Block[] {
  return items.length > 0 ? [paragraph({ strong: `${label}:` }), { type: 'list', ordered, items }] : [];
}

function flagLines({ flags }: Findings): Block[] {
  return flags.flatMap(({ name, say }) => (say ? line(name, say) : line('Flag', name)));
}

/** Whether the scenario names a runbook, a team or who is on call. */
const hasPointers = ({ runbook, escalate, onCall }: Findings): boolean => Boolean(runbook ?? escalate ?? onCall);

/** Whether the scenario adds anything to the note. */
export function hasScenarioLines(findings: Findings): boolean {
  return findings.steps.length > 0 || findings.missing.length > 0 || hasPointers(findings);
}

/** Says why the scenario was chosen, if it added anything to the note. */
function whyMatched(findings: Findings): string {
  const { matched } = findings;
  return hasScenarioLines(findings) && matched.length > 0 ? `Matched ${matched.slice(0, 6).join(', ')}.` : '';
}

/** The scenario with its first step, and then the others. */
function stepLines(findings: Findings): Block[] {
  const { scenario } = findings;
  const [first, ...others] = findings.steps;
  const title = scenario.charAt(0).toUpperCase() + scenario.slice(1);
  if (!first) return scenario !== GENERAL && hasPointers(findings) ? [paragraph({ strong: `${title}.` })] : [];
  const rest =
    others.length === 1
      ? line('Then', others[0])
      : list(
          'Then',
          others.map((step) => [step]),
        );
  return [...line(scenario === GENERAL ? 'First' : title, first), ...rest];
}

function causeItems({ causes = [] }: AnalyzerResult, site?: NoteSite): Span[][] {
  return causes.map(({ cause, evidence, files = [], tickets = [] }, index) => [
    cause,
    evidence && evidence !== causes[index - 1]?.evidence ? ` Evidence: ${evidence}` : '',
    files.length > 0 ? ` (${files.join(', ')})` : '',
    ...tickets.flatMap((key) => [' ', site ? { link: key, href: site.link(key) } : key]),
  ]);
}

function pictureLines({ pictures = [] }: Findings): Block[] {
  return groupBy(pictures, ({ error }) => error).flatMap(([{ name, error }]) =>
    line(`From the picture ${name}`, `"${error}"`),
  );
}

/** The facts that a picture's line does not show already. */
function factsLine({ facts, pictures = [] }: Findings): Block[] {
  return line('Facts', facts.filter((fact) => !pictures.some(({ name }) => fact.endsWith(` (${name})`))).join(' · '));
}

function evidenceLines({ evidence }: Findings): Block[] {
  return evidence.flatMap(({ source, lines }) =>
    lines.length === 1
      ? line(source, lines[0])
      : list(
          source,
          lines.map((text) => [text]),
        ),
  );
}

function articleLines({ evidence }: Findings): Block[] {
  return evidence.flatMap(({ source, articles = [] }) => {
    const links = articles.flatMap(({ title, url }, index): Span[] => [
      index > 0 ? ' · ' : ' ',
      { link: title, href: url },
    ]);
    return links.length > 0 ? [paragraph({ strong: `${source}:` }, ...links)] : [];
  });
}

/** Lists the sources that failed, so that a missing line is not mistaken for an empty log. */
function uncheckedLine({ evidence }: Findings): Block[] {
  const failed = evidence.filter(({ problem }) => problem);
  return line('Could not check', failed.map(({ source, problem }) => `${source} (${problem})`).join(' · '));
}

const and = new Intl.ListFormat('en-GB');

function secretWarning(secrets: PastedSecret[]): string {
  const kindsIn = (place: string): string[] =>
    secrets.filter((secret) => secret.place === place).map(({ kind }) => kind);
  const places = [...new Set(secrets.map(({ place }) => place))].map(
    (place) => `${place} seems to hold ${and.format(kindsIn(place))}`,
  );
  return places.length > 0 ? `${places.join(', and ')}. Have ${secrets.length > 1 ? 'them' : 'it'} rotated.` : '';
}

const MAX_FILES_NAMED = 6;

function fileNames(attachments: Findings['attachments']): string {
  const names = attachments
    .toSorted((a, b) => Number(b.isRead) - Number(a.isRead))
    .map(({ name, isRead }) => (isRead ? name : `${name} (not read)`));
  const more = names.splice(MAX_FILES_NAMED).length;
  return [...names, ...(more > 0 ? [`${more} more`] : [])].join(' · ');
}

function footer(advice?: AnalyzerResult): string {
  if (advice?.problem)
    return `Automated, internal. This is the built-in note; the analyser added nothing, because ${advice.problem}.`;
  if (advice?.isPending && !advice.model)
    return 'Automated, internal. This is the built-in note; the analyser may add to it.';
  const cutShort = advice?.wasCut ? ' Its server seems to have cut its prompt.' : '';
  const age = advice?.outdated
    ? ` The analyser's part is from an earlier version of the ticket, because ${advice.outdated}.`
    : '';
  if (advice?.model)
    return `Automated, internal, partly written by a model (${advice.model}): check it before you act.${cutShort}${age}`;
  return advice ? `Automated, internal.${age}` : 'Automated, internal, no model.';
}

/** Orders the note by urgency: warnings, evidence, similar tickets, advice, and then details. */
function bodyOf(findings: Findings, advice: AnalyzerResult = {}, site?: NoteSite): Document {
  const { secrets, stackHead = '', missing, runbook, escalate } = findings;
  return tidy([
    ...flagLines(findings),
    ...line('Secret', secretWarning(secrets)),
    ...line('More urgent than it looks', advice.urgency),
    ...burstLine(findings, site?.timeZone),
    ...clearsLine(findings),
    ...line('Translation', advice.translation),
    ...line('Summary', advice.summary),
    ...pictureLines(findings),
    ...evidenceLines(findings),
    ...reporterLine(findings),
    ...fixLines(findings, site?.timeZone),
    ...projectLines(findings, site?.timeZone),
    ...recurringLine(findings),
    ...articleLines(findings),
    ...openLine(findings),
    ...stepLines(findings),
    ...teamLine(findings),
    ...missing.flatMap(({ name, ask }) => line('Missing', `${name}. Ready to send: "${ask}"`)),
    ...line('Try first', advice.firstStep),
    ...line('Ask', missing.length === 0 && advice.question ? `"${advice.question}"` : undefined),
    ...list('Possible causes', causeItems(advice, site)),
    ...list('Next steps', advice.nextSteps?.filter(Boolean).map((step) => [step]) ?? [], true),
    ...resolvedLine(findings, site?.timeZone),
    ...relatedLine(findings),
    ...factsLine(findings),
    ...line('Trace', findings.stackHeadFile && `from ${findings.stackHeadFile}`),
    { type: 'code', text: stackHead },
    ...line('Attached', fileNames(findings.attachments)),
    ...line('Draft reply, for a person to check and send', advice.draftReply && `"${advice.draftReply}"`),
    paragraph(
      runbook ? { link: 'Runbook', href: runbook } : '',
      runbook && escalate ? ' · ' : '',
      ...(escalate ? [{ strong: 'Escalate to:' }, ` ${escalate}`] : []),
    ),
    ...line('On call', findings.onCall && (findings.onCall.join(', ') || 'nobody, by the schedule')),
  ]);
}

function layOut({ findings, advice }: NoteContent, site?: NoteSite, isShortened = false): Document {
  const body = bodyOf(findings, advice, site);
  const rating = `To rate it, add the label ${LABELS.helpful}, ${LABELS.useless} or ${LABELS.wrong}.`;
  return tidy([
    ...(body.length > 0 ? body : [paragraph('Nothing to add to this ticket.')]),
    ...uncheckedLine(findings),
    paragraph(`${whyMatched(findings)} ${isShortened ? 'Shortened.' : ''} ${footer(advice)} ${rating}`),
  ]);
}

/** Lays the findings out as the note that the engineer reads, on one screen. */
export function composeNote(findings: Findings, advice?: AnalyzerResult, site?: NoteSite): Document {
  let content: NoteContent = { findings, advice };
  const whole = layOut(content, site);
  let note = whole;
  for (const shorten of CUTS) {
    if (fitsScreen(note)) break;
    content = shorten(content);
    note = layOut(content, site, toText(layOut(content, site)) !== toText(whole));
  }
  return note;
}

/** Whether the note would be empty, not counting portal answers, file names or a failed source. */
export function hasNothingToSay({ fields }: TicketContent, findings: Findings, advice?: AnalyzerResult): boolean {
  const facts = findings.facts.filter((fact) => !fields.some(({ value }) => fact.endsWith(`: ${value}`)));
  return bodyOf({ ...findings, facts, attachments: [] }, advice).length === 0;
}
