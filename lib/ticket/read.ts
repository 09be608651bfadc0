// The one place where a ticket is read. The policy, the facts, the history and the models all take the result.

import { anyText, anyWord } from '../language/match.js';
import { mailBody } from './email/thread.js';
import { pattern } from './patterns.js';
import { kindAskedFor } from './secrets/labels.js';
import { Masker } from './secrets/mask.js';
import { asksForPersonalData } from './secrets/personal.js';
import { MASK, type SecretKind } from './secrets/secret.js';
import { namesCredential } from './secrets/settings.js';
import type { Answer, FiledContent, Ticket, TicketContent } from './ticket.js';

export interface PastedSecret {
  /** Such as "the description". */
  place: string;
  /** Such as "an API key". */
  kind: string;
}

declare const isMasked: unique symbol;

/**
 * What the reporter wrote, without its trimmings, its secrets and people's data. Only `readTicket` makes one, so the
 * type is the proof.
 */
export interface MaskedTicket extends TicketContent {
  readonly [isMasked]: true;
  /** Where secrets were, and of what kind. */
  secrets: PastedSecret[];
  /** Masks another text, knowing this ticket's secrets. */
  mask(text: string): string;
  /** For the policy to match, and never to copy: a rule may look for a pasted key, or for an address. */
  unmasked(): FiledContent;
}

/** A ticket from Jira, beside its masked text. It is made once for each ticket, and passed on. */
export interface Reading {
  ticket: Ticket;
  masked: MaskedTicket;
}

const EMPTY_ANSWER = pattern`^(?:${anyText(({ forms }) => forms.emptyAnswer)}|\W+)$`;
const EXTERNAL_TAG = pattern`[[【]${anyText(({ mail }) => mail.externalTag)}[\]】] ?`;
const ASKS_FOR_REQUEST_ID = pattern`${anyWord(({ technical }) => technical.request)}[ _-]?id`;

/** The kind of secret that an answer is, judged by its question: the value alone may look harmless. */
function secretAnswered({ name, value, isChoice }: Answer): SecretKind | undefined {
  const isNoSecret = isChoice || EMPTY_ANSWER.test(value);
  return isNoSecret ? undefined : kindAskedFor(name);
}

/** Looks in all of the ticket, trimmings included. */
function learnSecrets({ summary, description, fields, replies, files }: TicketContent, masker: Masker): PastedSecret[] {
  const secrets: PastedSecret[] = [];
  const add = (place: string, kinds: string[]): void => {
    for (const kind of kinds)
      if (!secrets.some((known) => known.place === place && known.kind === kind)) secrets.push({ place, kind });
  };
  add('the summary', masker.learn(summary));
  add('the description', masker.learn(description));
  for (const answer of fields) {
    const kind = secretAnswered(answer);
    const found = masker.learn(answer.value);
    if (kind) masker.learnValue(answer.value);
    add(`the field "${answer.name}"`, kind ? [kind] : found);
  }
  for (const reply of replies) add('a comment', masker.learn(reply));
  for (const { name, text = '' } of files) add(`the file ${name}`, masker.learn(text));
  return secrets.map(({ place, kind }) => ({ place: masker.mask(place), kind }));
}

function withoutTrimmings(ticket: TicketContent): TicketContent {
  const { issueType, requestType, labels, components, priority, fields, files } = ticket;
  return {
    summary: ticket.summary.replace(EXTERNAL_TAG, ''),
    description: mailBody(ticket.description, ticket.summary),
    replies: ticket.replies.map((reply) => mailBody(reply)).filter(Boolean),
    ...{ fields, files, issueType, requestType, labels, components, priority },
  };
}

export function readTicket(ticket: FiledContent): MaskedTicket {
  const masker = new Masker();
  const secrets = learnSecrets(ticket, masker);
  const mask = (text: string): string => masker.mask(text);
  const maskAnswer = (answer: Answer): Answer => {
    const { name, isChoice } = answer;
    const isPrivate = secretAnswered(answer) || (!isChoice && (namesCredential(name) || asksForPersonalData(name)));
    // A request id looks like a key, so the masking is shown the question's label.
    const label = ASKS_FOR_REQUEST_ID.test(name) ? 'request id: ' : '';
    return { ...answer, value: isPrivate ? MASK : mask(label + answer.value).replace(label, '') };
  };
  const trimmed = withoutTrimmings(ticket);
  const { projectKey, people, values } = ticket;
  const unmasked: FiledContent = { ...trimmed, projectKey, people, values };
  return {
    ...trimmed,
    summary: mask(trimmed.summary),
    description: mask(trimmed.description),
    fields: trimmed.fields.map(maskAnswer),
    replies: trimmed.replies.map(mask),
    files: trimmed.files.map(({ name, text }) => ({ name: mask(name), text: text && mask(text) })),
    labels: trimmed.labels.map(mask),
    secrets,
    mask,
    unmasked: () => unmasked,
  } as MaskedTicket;
}

export function readingOf(ticket: Ticket): Reading {
  return { ticket, masked: readTicket(ticket) };
}

/** A masked ticket as plain data, for an analyser. */
export function contentOf({
  secrets: _secrets,
  mask: _mask,
  unmasked: _unmasked,
  ...content
}: MaskedTicket): TicketContent {
  return content;
}
