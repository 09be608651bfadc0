import type { Remark } from '../ticket/ticket.js';
import { type Digest, hashPerson, hashSentence } from './digest.js';

/** A sentence is a macro once it has closed this many tickets. Alike ones may truly have had the same fix. */
const MACRO_FROM = { unlike: 3, alike: 10 };

/** Who works a project's tickets, and which sentences they close many of them with. */
export class Staff {
  private readonly people = new Set<number>();
  /** By sentence: how many tickets it closed, and the words that all of their titles have. */
  private readonly closings = new Map<number, { tickets: number; topic: number[] }>();

  add({ staff = [], closing = [], title }: Digest): void {
    for (const person of staff) this.people.add(person);
    const words = title.at(-1)?.slice(1) ?? [];
    for (const sentence of closing) {
      const { tickets = 0, topic = words } = this.closings.get(sentence) ?? {};
      this.closings.set(sentence, { tickets: tickets + 1, topic: topic.filter((word) => words.includes(word)) });
    }
  }

  wrote({ by, author }: Remark): boolean {
    return by === 'staff' || (by === 'unknown' && this.people.has(hashPerson(author) ?? Number.NaN));
  }

  isMacro(sentence: string): boolean {
    const { tickets = 0, topic = [] } = this.closings.get(hashSentence(sentence)) ?? {};
    return tickets >= (topic.length > 0 ? MACRO_FROM.alike : MACRO_FROM.unlike);
  }
}
