import { plural } from '../support/text.js';
import type { PastedSecret } from '../ticket/read.js';
import { type Block, type Document, type Span, tidy } from './document.js';
import type { Burst, Consultation, Findings, SimilarTicket } from './findings.js';

/** Where the note is read: `timeZone` is the Jira account's. */
export interface NoteSite {
  timeZone?: string;
  link(issueKey: string): string;
}

const paragraph = (...spans: Span[]): Block => ({ type: 'paragraph', spans });
const keyLink = ({ key, url }: { key: string; url: string }): Span => ({ link: key, href: url });

/** A labelled line, or nothing if there is nothing to say. */
function line(label: string, text: string | undefined): Block[] {
  return text ? [paragraph({ strong: `${label}:` }, ` ${text}`)] : [];
}

function list(label: string, items: Span[][], ordered = false): Block[] {
  return items.length > 0 ? [paragraph({ strong: `${label}:` }), { type: 'list', ordered, items }] : [];
}

const DAY = { day: 'numeric', month: 'short', year: 'numeric' } as const;
const TIME = { hour: '2-digit', minute: '2-digit', timeZoneName: 'short' } as const;

function when(time: string, format: Intl.DateTimeFormatOptions, site?: NoteSite): string {
  return new Date(time).toLocaleString('en-GB', { ...format, timeZone: site?.timeZone ?? 'UTC' });
}

function headline({ scenario, matched, burst }: Findings): Block {
  const title = scenario.charAt(0).toUpperCase() + scenario.slice(1);
  const why = matched.length > 0 ? ` Matched ${matched.slice(0, 6).join(', ')}.` : ' No scenario matched.';
  if (!burst) return paragraph({ strong: `${title}.` }, why);
  return paragraph({ strong: `${title}, probably part of a burst:` }, ' check ', keyLink(burst.first), ` first.${why}`);
}

function burstLine({ tickets, reporters, atLeast, first }: Burst, site?: NoteSite): Block {
  const size = `${atLeast ? 'at least ' : ''}${tickets} similar tickets from ${plural(reporters, 'reporter')}`;
  const since = when(first.createdAt, TIME, site);
  return paragraph(
    { strong: 'Burst:' },
    ` ${size} since ${since}. First: `,
    keyLink(first),
    first.resolved ? ' (resolved).' : ' (open).',
  );
}

function similarItem(past: SimilarTicket, site?: NoteSite): Span[] {
  const date = past.resolvedAt ? ` ${when(past.resolvedAt, DAY, site)}` : '';
  const ending = past.resolved ? `${past.resolution ?? past.status}${date}` : 'open';
  const lastWord = past.lastAgentComment ? ` Last agent comment: "${past.lastAgentComment}"` : '';
  return [keyLink(past), ` "${past.summary}", ${ending}.${lastWord}`];
}

function causeItems({ causes = [] }: Consultation, site?: NoteSite): Span[][] {
  return causes.map(({ cause, evidence, files = [], tickets = [] }) => [
    cause,
    evidence ? ` Evidence: ${evidence}` : '',
    files.length > 0 ? ` (${files.join(', ')})` : '',
    ...tickets.flatMap((key) => [' ', site ? { link: key, href: site.link(key) } : key]),
  ]);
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

function footer(advice?: Consultation): string {
  if (advice?.problem)
    return `Automated, internal. This is the built-in note; the analyser added nothing, because ${advice.problem}.`;
  if (advice?.model)
    return `Automated, internal, partly written by a model (${advice.model}): check it before you act.`;
  return advice ? 'Automated, internal.' : 'Automated, internal, no model.';
}

/** Lays the findings out as the note that the engineer reads, most urgent first. */
export function composeNote(findings: Findings, advice?: Consultation, site?: NoteSite): Document {
  const { burst, secrets, facts, stackHead = '', missing, similar, steps, runbook, escalate } = findings;
  return tidy([
    headline(findings),
    ...(burst ? [burstLine(burst, site)] : []),
    ...line('Secret', secretWarning(secrets)),
    ...line('Summary', advice?.summary),
    ...line('Facts', facts.join(' · ')),
    ...line('Trace', findings.stackHeadFile && `from ${findings.stackHeadFile}`),
    { type: 'code', text: stackHead },
    ...line('Attached', fileNames(findings.attachments)),
    ...missing.flatMap(({ name, ask }) => line('Missing', `${name}. Ready to send: "${ask}"`)),
    ...list(
      'Similar',
      similar.map((past) => similarItem(past, site)),
    ),
    ...list('Possible causes', causeItems(advice ?? {}, site)),
    ...list(
      'First steps',
      [...steps, ...(advice?.nextSteps ?? [])].filter(Boolean).map((step) => [step]),
      true,
    ),
    ...line('Draft reply, for a person to check and send', advice?.draftReply && `"${advice.draftReply}"`),
    paragraph(
      runbook ? { link: 'Runbook', href: runbook } : '',
      runbook && escalate ? ' · ' : '',
      ...(escalate ? [{ strong: 'Escalate to:' }, ` ${escalate}`] : []),
    ),
    paragraph(footer(advice)),
  ]);
}
