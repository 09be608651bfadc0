// A quote has the whole of the repair that worked: its cause, its conditions, its steps and its commands.
import assert from 'node:assert/strict';
import { topicTest } from '../../lib/history/digest.js';
import { fixIn } from '../../lib/ticket/fix/choose.js';
import { quotable } from '../../lib/ticket/quote.js';
import { mask } from '../../lib/ticket/secrets/mask.js';
import { test } from '../support/suite.js';

const reporter = (text) => ({ isByStaff: false, sentences: [text] });

/** A comment is staff's text, or a `reporter`'s. */
function quoteOf(summary, ...comments) {
  const thread = comments.map((one) =>
    typeof one === 'string' ? { isByStaff: true, sentences: quotable(one, { mask, summary }) } : one,
  );
  return fixIn(thread, topicTest({ summary, description: '' }));
}

test('a cause or a condition beside the repair is quoted with it', () => {
  for (const [summary, comment] of [
    ['Blank labels', 'Reinstalled the Zebra driver. Ribbon was in upside down, flipped it.'],
    ['Laptop will not wake', 'Updated the BIOS. Fast Startup must be off too.'],
    ['Guest wifi portal', 'Restarted the portal. On iPhones, Private Relay needs turning off.'],
    ['Cannot log in to Sage', 'Deleted QUEUE.DTA. Everyone has to be out of the company first.'],
    ['Door rejects cards', 'Controller had lost its time. Power cycled it and pushed the schedule from Paxton.'],
    ['Kein Bild', 'Das Kabel wurde getauscht. Der Eingang muss auf HDMI2 stehen.'],
    ['No display', 'Replaced the dock. Only the left Thunderbolt socket carries video.'],
    ['Outlook hangs', 'Deleted the OST file. Warning: unsent drafts are lost.'],
    ['Cannot sign in', 'Your certificate expired. A new one is in Company Portal under Devices.'],
    ['Import fails', 'Changed the encoding to Windows-1252.'],
    ['Slow network', 'Reset the port speed to auto.'],
    ['Sync drops', 'Checked the logs. Kaspersky intercepts the handshake. Uninstalled it.'],
    ['Disk is full', 'Logs were still growing, so I enabled logrotate.'],
    ['Shop errors', 'The server logged 500 HTTP errors because the disk was full.'],
    ['Cannot print', 'Reinstalled the driver because the spooler was still crashing.'],
    ['Disk is full', 'Purged the temp folder that was still growing.'],
    ['Outlook crashes', 'It was still crashing until I disabled the Zoom add-in.'],
    ['Cannot print', 'Reinstalled the driver since the spooler was still crashing.'],
    ['Cannot print', 'The spooler was still crashing this morning and I reinstalled the driver.'],
    ['Disk is full', 'Logs were still growing, purged the temp folder and fixed logrotate.'],
    ['Odd form', 'Wrong ticket template was set as default, I changed it.'],
    ['Scanner', 'Reinstalled the scanner driver, that should get you going.'],
    ['Too many open files', 'Raised the ulimit from 1024 to 65535.'],
    ['Agent goes offline', 'Increased the timeout from 1250 to 3750.'],
    ['Backup times out', 'Changed the schedule. The timeout is now 7250 seconds.'],
  ])
    assert.equal(quoteOf(summary, comment), comment);
  const cause = 'Your Fritzbox blocks IPsec passthrough.';
  assert.equal(quoteOf('VPN drops', `Hi Kim,\n${cause}`, reporter('That fixed it')), cause);
});

test('a cause in one comment is quoted with the repair in the next', () => {
  for (const comments of [
    ['The disk on web02 was full.', 'Cleared it and restarted nginx.'],
    ['The SMTP relay certificate expired on Sunday.', 'Renewed it and restarted the relay.'],
  ])
    assert.equal(quoteOf('Intranet is down', ...comments), comments.join(' '));
});

test('a list keeps all of its steps', () => {
  for (const steps of [
    'Do this:\n1. Quit Teams\n2. Open Keychain\n3. Delete "teams identities cache"\n4. Start Teams',
    'Steps that worked:\n1. Quit FortiClient\n2. Disable IPv6 on the adapter\n3. Reboot\n4. Sign in with SAML',
  ])
    assert.equal(quoteOf('Login hangs', steps, reporter('That fixed it')), steps.replaceAll('\n', ' '));
});

test('commands are quoted, and do not run into each other', () => {
  for (const commands of [
    ['net stop spooler', 'del /q C:\\Windows\\System32\\spool\\PRINTERS\\*', 'net start spooler'],
    ['net stop wuauserv', 'ren SoftwareDistribution SoftwareDistribution.old', 'net start wuauserv'],
    ['ipconfig /flushdns', 'netsh winsock reset', 'Reboot afterwards'],
    ['kubectl cordon node3', 'kubectl drain node3', 'kubectl uncordon node3'],
    ['Stop-Service spooler', 'Start-Service spooler'],
  ])
    assert.equal(
      quoteOf('It is stuck', `Fixed with these commands:\n${commands.join('\n')}`),
      `Fixed with these commands: ${commands.join(' ; ')}`,
    );
});

test("a reporter's thanks are no verdict on a repair, and a later reply may be", () => {
  const thanks = reporter('Thanks, will test.');
  assert.equal(quoteOf('Word hangs', 'Repaired Office.', thanks, reporter('Still broken.')), undefined);
  const after = (...replies) => quoteOf('Word hangs', 'Repaired Office.', ...replies.map(reporter));
  assert.equal(after('Still broken.', 'When will this be fixed?'), undefined);
  assert.equal(after('Works now.', 'Still broken after all.'), undefined);
  for (const aside of ['Do I still need the loan laptop?', 'Thanks, I will open a ticket if I see the same error.'])
    assert.equal(after('Works now.', aside), 'Repaired Office.');
  assert.equal(after('Thanks, works. Even now at peak it is fine.'), 'Repaired Office.');
  const scaling = 'Scaling override under Compatibility, High DPI, System.';
  const thread = ['Reinstalled SAP GUI.', thanks, reporter('Sorry, spoke too soon'), scaling, reporter('Good now')];
  assert.equal(quoteOf('SAP GUI font is tiny', ...thread), scaling);
});

test('an attempt that staff take back, or that only buys time, is not the fix', () => {
  const fix = 'missing index on orders.cart_id after the migration, created it concurrently';
  for (const attempts of [
    ['restarted consumers, lag still climbing'],
    ['restarted the spooler but it was still crashing'],
    ['Reinstalled the driver. It was still crashing.'],
    ['restarted the pods, buys us ~6h'],
    ['rolled back checkout to v212', "that wasn't it, latency unchanged"],
    ['pruned images on runner-3', 'sorry wrong ticket, ignore the above'],
  ])
    assert.equal(quoteOf('Checkout is slow', ...attempts, fix), fix);
  for (const attempts of [
    ['Reinstalled the driver, still crashing, so I am escalating to the vendor.'],
    ['Reinstalled the driver.', 'Still crashing so that was not the cause.'],
    ['Restarted the spooler but after that it was still crashing.'],
    ['Still failing after we reinstalled the driver.'],
    ['No change, restarted it twice already.'],
    ['Reinstalled the driver. It was still crashing after the reboot.'],
    ['Reinstalled the driver. It was still crashing though.'],
    ['Reinstalled the driver. It was still crashing, though.'],
    ['Reinstalled the driver. It was still crashing afterwards with the same error.'],
    ['Reinstalled the driver.', 'It was still crashing afterwards, so I escalated to the vendor.'],
    ['Replaced the cable, still dropping.'],
    ['Reinstalled the driver. It was still crashing after the reinstall.'],
    ['Reinstalled the driver. It was still crashing after rebooting.'],
    ['Reinstalled the driver. It was still crashing after this.'],
    ['Reinstalled the driver. It was still crashing an hour later.'],
    ['Changed the driver, no effect, so reverted the change.'],
    ['Cleared the queue, no joy, so the printer needs to be replaced.'],
    ['It hung, so I restarted the spooler, no change.'],
    ['Reinstalled the driver. It was still crashing.'],
  ])
    assert.equal(quoteOf('Cannot print', ...attempts), undefined, attempts[0]);
  assert.ok(quoteOf('Outlook crashes', 'Disabled the Zoom add-in. It was still crashing after every meeting.'));
  assert.equal(
    quoteOf('Backup mismatch', 'Replaced the tape.', 'reopened, mismatch is back on the new tape')?.includes(
      'Replaced',
    ) ?? false,
    false,
  );
  for (const reply of ["It's worse than before", 'Nada, seguimos sin internet', 'Ça ne change rien'])
    assert.equal(quoteOf('Router', 'Restarted the router.', reporter(reply)), undefined, reply);
});

test('a short remark is no fix if more work is promised after it, and neither is a vote or a transfer', () => {
  const thread = ['The laptop has been offline since noon.', reporter('Oh.'), 'We will call you.', 'Closing.'];
  assert.equal(quoteOf('Laptop is missing', ...thread), undefined);
  for (const comment of ["I've added your vote to the request.", "I've moved your request to their queue."])
    assert.equal(quoteOf('Dark mode', comment), undefined);
});

test('thanks that go on with an objection refute a repair, and those that go on with a wish do not', () => {
  const after = (reply) => quoteOf('Scale is off', 'Recalibrated the scale.', reporter(reply), 'Closing.');
  for (const reply of [
    'Thanks, but the problem is back.',
    'Thanks, but it is wrong again today.',
    'Thank you but the display is purple.',
    'Even now the error appears.',
    'Thanks, Tom, but it jams.',
    'Merci ! Mais les pages sortent blanches.',
    'Thanks a lot, but it jams.',
    'It is just as bad as it was.',
    'Gracias, pero el peso sale mal.',
  ])
    assert.equal(after(reply), undefined, reply);
  for (const reply of [
    'Works, but the display is dim.',
    'Sorry for the late reply, but that fixed it.',
    'Thanks! Took a while but it works now.',
    'Danke, das ging aber schnell!',
    'Super, danke! Aber das ging schnell.',
    'Thanks, all good. But keep the ticket open until Friday.',
    'Bedankt, sluit maar.',
    'Works now, not as slow as before.',
    'Thanks, but could you also bring paper?',
    "Thanks, but I'd like a spare.",
  ])
    assert.equal(after(reply), 'Recalibrated the scale.', reply);
});

test('a case with the vendor and bookkeeping are no fix, and a terse repair is one', () => {
  for (const comment of [
    'Raised a ticket with Dropbox support.',
    'We have logged a ticket with Zoom.',
    'We have opened a case with Slack.',
  ])
    assert.equal(quoteOf('Dropbox, Zoom and Slack hang', comment), undefined, comment);
  const fix = 'The clock was ten minutes off. Fixed NTP.';
  const bookkeeping = 'Logged 30 min. Updated the asset record and changed the category to Email.';
  for (const later of [bookkeeping, 'Fixed remotely.']) assert.equal(quoteOf('Voucher rejected', fix, later), fix);
  assert.match(quoteOf('Mail bounces', 'The allow list was out of date. Fixed it.'), /allow list/);
});

test.run();
