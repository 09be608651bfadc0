import { classify } from '../policy/gates.js';
import { type RuleHit, subjectOf, unmetNeeds } from '../policy/match.js';
import type { Need, Policy } from '../policy/schema.js';
import { cut, oneLine } from '../support/text.js';
import { factsOf } from '../ticket/facts.js';
import type { MaskedTicket } from '../ticket/read.js';
import type { TicketContent } from '../ticket/ticket.js';
import { stackHeadOf } from '../ticket/trace.js';
import type { Findings } from './findings.js';

// Japanese has Chinese characters too, so it comes first.
const SCRIPTS = {
  ja: /[\p{sc=Hiragana}\p{sc=Katakana}]/gu,
  ko: /\p{sc=Hangul}/gu,
  zh: /\p{sc=Han}/gu,
  ru: /\p{sc=Cyrillic}/gu,
};

/** Told by the script. An English ticket may quote a foreign error or name, and any ticket may paste an English log. */
function languageOf({ summary, description }: TicketContent): string {
  const opening = `${summary}\n${description.slice(0, 300)}`;
  const latinWords = opening.match(/[a-z]+/gi)?.length ?? 0;
  const found = Object.entries(SCRIPTS).find(([, script]) => (opening.match(script)?.length ?? 0) * 2 > latinWords);
  return found?.[0] ?? 'en';
}

function question({ ask }: Need, language: string): string {
  if (typeof ask === 'string') return ask;
  const versions = Object.entries(ask);
  const inLanguage = (code: string): string | undefined =>
    versions.find(([tag]) => tag.toLowerCase().startsWith(code))?.[1];
  return inLanguage(language) ?? inLanguage('en') ?? versions[0]?.[1] ?? '';
}

function describeHit({ key, value, found }: RuleHit): string {
  if (found?.trim()) return `"${cut(oneLine(found), 60)}"`;
  return key === 'text' || key === 'summary' ? `"${value}"` : `${key.replace('Type', ' type')} "${value}"`;
}

/** Reads only the ticket and the policy, and so finds no similar tickets. */
export function examine(policy: Policy, ticket: MaskedTicket): Findings {
  const subject = subjectOf(ticket);
  const { scenario, match } = classify(policy, subject);
  const language = languageOf(ticket);
  return {
    scenario: scenario.name,
    matched: match?.hits.map(describeHit) ?? [],
    missing: unmetNeeds(scenario.needs, ticket).map((need) => ({ name: need.name, ask: question(need, language) })),
    steps: scenario.steps,
    runbook: scenario.runbook,
    escalate: scenario.escalate,
    facts: factsOf(ticket),
    ...stackHeadOf(ticket),
    attachments: ticket.files.map(({ name, text }) => ({ name: cut(name, 60), isRead: text !== undefined })),
    secrets: ticket.secrets,
    similar: [],
  };
}
