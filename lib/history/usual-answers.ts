// On a real site, most custom fields hold a default. An answer that nearly every ticket has says nothing of any.
import { fold } from '../support/text.js';
import { type Reading, withoutAnswers } from '../ticket/read.js';
import type { Answer } from '../ticket/ticket.js';
import { hash } from './terms.js';

const USUAL = { share: 0.85, tickets: 15 };
const MAX_ANSWERS = 100;

const hashAnswer = ({ name, value }: Answer): number => hash(`${fold(name)}=${fold(value)}`);

export function hashAnswers(answers: Answer[]): number[] {
  return [...new Set(answers.slice(0, MAX_ANSWERS).map(hashAnswer))];
}

/** Counts the answers of a project's tickets. */
export class UsualAnswers {
  private tickets = 0;
  private readonly counts = new Map<number, number>();

  add(hashes: number[]): void {
    this.tickets++;
    for (const answer of hashes) this.counts.set(answer, (this.counts.get(answer) ?? 0) + 1);
  }

  has(answer: Answer): boolean {
    return (this.counts.get(hashAnswer(answer)) ?? 0) >= Math.max(USUAL.tickets, USUAL.share * this.tickets);
  }

  leaveOutOf({ ticket, masked }: Reading): Reading {
    return { ticket, masked: withoutAnswers(masked, (answer) => this.has(answer)) };
  }
}
