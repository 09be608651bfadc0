// How much two texts have in common.
import assert from 'node:assert/strict';
import { breadthOf } from '../../lib/history/breadth.js';
import { hash } from '../../lib/history/terms.js';
import { wordsOf } from '../../lib/ticket/words.js';
import { test } from '../support/suite.js';

const breadth = (text) => breadthOf(wordsOf(text).map(hash));

test('two words of the trade say more than three of everyday speech, in any form and language', () => {
  for (const everyday of ['friends, night, house', 'Freund, Nacht, Haus', 'amigo, noche, casa', 'vriend, nacht, huis'])
    assert.ok(breadth('spooler, firmware') > breadth(everyday), everyday);
});

test.run();
