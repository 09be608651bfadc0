import type { Remark } from '../ticket/ticket.js';
import { type Digest, hashPerson, hashSentence } from './digest.js';
import { mainTitleWordsOf } from './terms.js';

/**
 * A sentence that closed REPEATED_FROM tickets may be a macro. It is one if it closed MACRO_FROM on different subjects.
 */
const REPEATED_FROM = 3;
const MACRO_FROM = 5;

/** Who works a project's tickets, and which sentences they close many of them with. */
export class Staff {
  private readonly people = new Set<number>();
  /** By sentence: how many tickets it closed, and the words that all of their titles have. */
  private readonly closings = new Map<number, { tickets: number; topic: number[] }>();

  add({ staff = [], closing = [], title }: Digest): void {
    for (const person of staff) this.people.add(person);
    const words = mainTitleWordsOf({ title });
    for (const sentence of closing) {
      const { tickets = 0, topic = words } = this.closings.get(sentence) ?? {};
      this.closings.set(sentence, { tickets: tickets + 1, topic: topic.filter((word) => words.includes(word)) });
    }
  }

  wrote({ by, author }: Remark): boolean {
    return by === 'staff' || (by === 'unknown' && this.people.has(hashPerson(author) ?? Number.NaN));
  }

  /** A `repeated` sentence may be a macro too, or the fix that one problem always has. */
  kindOf(sentence: string): 'own' | 'repeated' | 'macro' {
    const { tickets = 0, topic = [] } = this.closings.get(hashSentence(sentence)) ?? {};
    if (tickets >= MACRO_FROM && topic.length === 0) return 'macro';
    return tickets >= REPEATED_FROM ? 'repeated' : 'own';
  }
}
