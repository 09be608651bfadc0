/** What test/language/examples/<tag>.ts exports as `examples`. Every list needs at least one entry. */
export interface Examples {
  /** Tickets' titles, by the tag that they must be detected as. */
  detected: Record<string, string[]>;
  /** A line that reports a fault. The headers and footers below are put under it. */
  message: string;
  /** What a mail program puts between a reply and the earlier message. */
  replyHeaders: string[];
  /** Signatures, disclaimers and lines such as "Sent from my iPhone". */
  footers: string[];
  /** Mail that a program wrote, by its kind. */
  automatic: Record<'auto-reply' | 'receipt' | 'bounce', [summary: string, body: string]>;
  /** Sentences that give a credential away, each with the credential. */
  credentials: [sentence: string, secret: string][];
  /** Sentences that hand over a password without naming it. */
  handovers?: string[];
  /** Sentences about somebody's health or standing. */
  privateMatters: string[];
  /** Whole comments that tell no fix. */
  smallTalk: string[];
  /** Whole comments that tell a cause or a repair. */
  repairs: string[];
  /** Titles of each kind. */
  tones: Record<'alert' | 'outage' | 'failure' | 'request', string[]>;
  /** Pairs of texts that must be searched by the same words. */
  sameWords: [string, string][];
}
