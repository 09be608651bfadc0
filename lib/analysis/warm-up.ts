import { breadthOf } from '../history/breadth.js';
import type { Policy } from '../policy/schema.js';
import { readInlineTicket } from '../ticket/inline.js';
import { preview } from './on-demand.js';

const SAMPLE = {
  summary: 'Orders return 401',
  description: 'Hello,\nPOST /v1/orders fails with invalid_token since this morning.\n\nKind regards,\nPat Doe',
};

/** A process's first analysis compiles the patterns and weighs the words. This spares the first ticket that wait. */
export function warmUp(policy: Policy): void {
  preview(policy, readInlineTicket(SAMPLE));
  breadthOf([]);
}
