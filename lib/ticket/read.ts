// The one place where a ticket is read. The policy, the facts, the history and the models all take the result.

import { anyText, anyWord } from '../language/match.js';
import { withRealLinks } from './email/links.js';
import { type Mail, readMail } from './email/thread.js';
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
  for (const { name, text = '', picture } of files)
    add(`the ${picture ? 'picture' : 'file'} ${name}`, picture?.secrets ?? masker.learn(text));
  return secrets.map(({ place, kind }) => ({ place: masker.mask(place), kind }));
}

/** An attached mail's text begins with its subject. */
function readAttachedMail(text: string): Mail {
  const [subject = '', ...lines] = text.split('\n');
  const { body, earlier } = readMail(withRealLinks(lines.join('\n')), subject, { isAttached: true });
  return { body: `${subject}\n${body}`, earlier };
}

function withoutTrimmings(ticket: TicketContent): TicketContent {
  const { issueType, requestType, labels, components, priority, fields } = ticket;
  const attached = ticket.files.map(({ isMail, text }) => (isMail && text ? readAttachedMail(text) : undefined));
  const files = ticket.files.map((file, index) => (attached[index] ? { ...file, text: attached[index].body } : file));
  const mail = readMail(ticket.description, ticket.summary);
  return {
    summary: ticket.summary.replace(EXTERNAL_TAG, ''),
    description: mail.body,
    earlierMail: [mail, ...attached].flatMap((one) => one?.earlier ?? []).join('\n') || undefined,
    replies: ticket.replies.map((reply) => readMail(reply).body).filter(Boolean),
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
    earlierMail: trimmed.earlierMail && mask(trimmed.earlierMail),
    fields: trimmed.fields.map(maskAnswer),
    replies: trimmed.replies.map(mask),
    files: trimmed.files.map(({ name, text, isMail, picture }) => ({
      name: mask(name),
      text: text && mask(text),
      isMail,
      picture: picture && { ...picture, errorLine: picture.errorLine && mask(picture.errorLine) },
    })),
    labels: trimmed.labels.map(mask),
    secrets,
    mask,
    unmasked: () => unmasked,
  } as MaskedTicket;
}

export function readingOf(ticket: Ticket): Reading {
  return { ticket, masked: readTicket(ticket) };
}

/** `isLeftOut` gets each masked answer. A policy's `field` still sees what the field is set to. */
export function withoutAnswers(ticket: MaskedTicket, isLeftOut: (answer: Answer) => boolean): MaskedTicket {
  const isKept = ticket.fields.map((answer) => !isLeftOut(answer));
  if (isKept.every(Boolean)) return ticket;
  const kept = ({ fields }: TicketContent): Answer[] => fields.filter((_, index) => isKept[index]);
  const unmasked = { ...ticket.unmasked(), fields: kept(ticket.unmasked()) };
  return { ...ticket, fields: kept(ticket), unmasked: () => unmasked };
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
