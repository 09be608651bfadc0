import { classify, flagsOf } from '../policy/gates.js';
import { describeMatch, type RuleHit, subjectOf, unmetNeeds } from '../policy/match.js';
import type { Need, Policy } from '../policy/schema.js';
import { cut, oneLine } from '../support/text.js';
import { allClearIn } from '../ticket/all-clear.js';
import { factsOf } from '../ticket/facts.js';
import { inLanguage, languageOf } from '../ticket/language.js';
import type { MaskedTicket } from '../ticket/read.js';
import { speaksOfCredential } from '../ticket/secrets/handover.js';
import { stackHeadOf } from '../ticket/trace.js';
import type { Findings } from './findings.js';

function question({ ask }: Need, ticket: MaskedTicket): string {
  return typeof ask === 'string' ? ask : inLanguage(ask, languageOf(ticket));
}

/** A pattern is never shown: it means nothing to the reader. */
function describeHit({ key, value, found }: RuleHit): string[] {
  if (key === 'pattern') return found?.trim() && !speaksOfCredential(found) ? [`"${cut(oneLine(found), 60)}"`] : [];
  if (key === 'text' || key === 'summary') return [`"${value.replace(/^\*(?=\p{L})|(?<=[\p{L}-])\*$/gu, '')}"`];
  return [`${key.replace('Type', ' type')} "${value}"`];
}

/** Reads only the ticket and the policy, and so finds no similar tickets. */
export function examine(policy: Policy, ticket: MaskedTicket): Findings {
  const subject = subjectOf(ticket);
  const { scenario, match } = classify(policy, subject);
  const needs = allClearIn(ticket) ? [] : unmetNeeds(scenario.needs, subject);
  return {
    flags: flagsOf(policy, subject).map(({ name, say }) => ({ name, say })),
    scenario: scenario.name,
    matched: [...new Set(match?.hits.flatMap(describeHit))],
    rule: match && describeMatch(match),
    missing: needs.map((need) => ({ name: need.name, ask: question(need, ticket) })),
    steps: scenario.steps,
    runbook: scenario.runbook,
    escalate: scenario.escalate?.team,
    facts: factsOf(ticket),
    pictures: ticket.files.flatMap(({ name, picture }) =>
      picture?.errorLine ? { name: cut(name, 60), error: picture.errorLine } : [],
    ),
    ...stackHeadOf(ticket),
    attachments: ticket.files.map(({ name, text }) => ({ name: cut(name, 60), isRead: text !== undefined })),
    secrets: ticket.secrets,
    similar: [],
    related: [],
    fromReporter: [],
    evidence: [],
  };
}
