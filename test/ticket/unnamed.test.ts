// Passwords and codes that staff hand over without calling them so.
import assert from 'node:assert/strict';
import { quotable } from '../../lib/ticket/quote.js';
import { mask } from '../../lib/ticket/secrets/mask.js';
import { test } from '../support/suite.js';

const REPAIR = 'Merged the two records.';
const quote = (summary, sentence) => quotable(`${REPAIR} ${sentence}`, { mask, summary });

test('a made-up word or a loose number is not quoted, whatever the ticket is about', () => {
  for (const sentence of [
    'You are on Copper-Finch-47 until you pick your own.',
    'The settings screen wants 2468 if you ever have to go in there.',
    'Te he puesto de momento Alcachofa.Gris47',
    'Zur Not kommen Sie mit 8053 rein.',
    'Die Tür öffnet mit der Kombination 8053.',
    'Your temporary one is Welcome 1234.',
    'En el segundo paso pon F1rma$Sur.',
    'I set it to Changeme for now.',
    'Line up 6-1-9-3 and push the slider down.',
    'Put in your extension and 19283.',
    'Pour le vestiaire, il faut composer le 4719B.',
    'Devolvemos o valor do boleto para a conta 58217-4.',
    'Hold the menu key on the tablet and enter two two nine four.',
    'Am Tablet tippst du sieben, eins, null, vier.',
  ])
    assert.deepEqual(quote('Tablet is stuck', sentence), [REPAIR], sentence);
});

test('an unknown word where a password would stand is not quoted, on a ticket about getting in', () => {
  for (const sentence of [
    'Try marmalade for now.',
    'I reset it, try marmalade for now.',
    'I reset it and gave you marmalade.',
    'Workaround: use marmalade for now.',
    'Je vous ai mis clafoutis en attendant.',
    'I went with sunflower5 for you.',
    'Su usuario es isanz y la clave de primer acceso, cierzo.Tren.62.',
    'Saisir le code du trimestre, à savoir mirabelle-quai-2046.',
    'First time in, she should type plum tractor window.',
    'Paste wq81-Lantern-zz into the payroll portal and rerun.',
    'The payroll portal will ask for Zx5_nuage_Q.',
  ])
    assert.deepEqual(quote('Cannot open the payroll portal', sentence), [REPAIR], sentence);
  assert.equal(quote('Charts look odd', 'Try incognito for now.').length, 2);
  assert.deepEqual(quotable('Try sunflower.', { mask, summary: 'Cannot get into the training PC' }), []);
  assert.deepEqual(quotable('Deze maand is het stroopwafel.', { mask, summary: 'Gastenwifi werkt niet' }), []);
});

test('ports, settings, years, errors and commands are still quoted there', () => {
  for (const sentence of [
    'The client must use port 8443 from now on.',
    'Lowered the MTU to 1350.',
    'Restarted vpn-gateway-02.',
    'Renewed the certificate with certbot and reloaded nginx.',
    'Fix: reinstalled the authenticator app.',
    'Updated the BIOS on the Latitude 5420.',
    'It was listening on 5433 instead of 5432.',
    '已在防火墙开放8443端口，登录恢复正常。',
    'The client needs Office 2021 or later.',
    'That was the cause of error 1603.',
    'Then type ipconfig /flushdns and try again.',
    'Use lark deploy unlock --env staging.',
  ])
    assert.deepEqual(quote('Cannot sign in to the VPN', sentence), [REPAIR, sentence]);
});

test('to speak of a password, or of setting something, hands none over', () => {
  for (const comment of [
    'Reset your password. Use the previous one on the tablet.',
    'Click Restore, and you get a mail when it is ready.',
    'Added the roaming pass to your line.',
    'Desbloqueé la cuenta y te generé una contraseña provisoria.',
    '请把条码列设为文本格式，再选择“更新现有商品”。',
  ])
    assert.equal(quotable(comment, { mask }).join(' '), comment);
});

test('a password that begins like a harmless word, or follows one, is not quoted', () => {
  for (const comment of [
    'I reset your password to freedom.',
    'The guest wifi code is openhouse.',
    'Your password is finesse.',
    'I reset your password. Use the standard Welcome1 for now.',
    'Gave him a new password with value sunshine.',
    'The visitor pass is sunflower.',
    'Try marmalade for now --Dave',
    'Toegangscode appeltaart.',
    'Changed it to Lisbon.',
    'I have reset your account to Lisbon.',
    "I changed the password to something easy, your dog's name Lisbon.",
    'Ran net user labadmin Lisbon on the machine and it works.',
    'Lisbon gets you started. I reset the till account.',
    'I reset the password for Jane and Tom in the finance team to sunflower.',
    'Use the temporary password from the sheet, sunflower.',
    'Use Alarm 58217 when you come in.',
    'The cause was a typo: marmalade',
    'Agência 3906, conta corrente 58217-4.',
    "J'ai changé le mot de passe et je l'ai remis à tournesol pour le moment.",
  ])
    assert.doesNotMatch(
      quotable(comment, { mask, summary: 'Cannot log in' }).join(' '),
      /freedom|openh|finesse|Welcome|sun|marma|appel|Lisbon|58217|tourne/,
    );
});

test('a repair and its cause are kept, with no more than a doubtful word masked', () => {
  for (const [summary, comment, expected = comment] of [
    ['Wrong time', 'The region was set to Lisbon. Changed it to UK.'],
    ['Tablet is stuck', 'Restarted it. I set it to Sunshine.', 'Restarted it.'],
    ['Wrong time', 'Changed it to Berlin.', 'Changed it to [masked].'],
    ['Router is slow', 'Reset the router to Falcon 7342.', ''],
    [
      'Router is slow',
      'Restarted it and changed the line to Winter 7342.',
      'Restarted it and changed the line to [masked].',
    ],
    ['Locked out', 'Unlocked the account. An old iPhone kept sending stale credentials.'],
    ['Cannot sign in to the VPN', 'Cause: outdated driver.'],
    ['Cannot sign in to the VPN', 'Turned out to be a conflict with antivirus.'],
    ['Fan is loud', 'Install the BIOS update for Latitude 5420.'],
    ['Replica lags', 'Killed pid 4411.'],
    ['Outlook nags', 'Deleted the MicrosoftOffice16 entries.', 'Deleted the [masked] entries.'],
    ['Phone is silent', 'Added 3428 to the hunt group.', 'Added [masked] to the hunt group.'],
  ])
    assert.equal(quotable(comment, { mask, summary }).join(' '), expected);
});

test('a remark beside a repair is not quoted unless something ties it to the problem', () => {
  for (const sentence of [
    'The wizard will prompt you, and thistledown is the answer.',
    'Daffodil followed by nothing else gets you started.',
    'Weitergeben dürft ihr brezelundbier.',
    'Het is deze maand trouwens koffie staat al klaar.',
  ])
    assert.deepEqual(quote('Tablet is stuck', sentence), [REPAIR], sentence);
  for (const sentence of [
    'The tablet had both of them.',
    'The older record was a leftover.',
    'The previous version is in OneDrive.',
    'They are under People > Duplicates.',
    'That made no difference, sadly.',
    'Still unsuccessful.',
    'autossh -N -L3307:localhost:3306',
    'Details are in https://wiki.example.com/kb/merging',
  ])
    assert.deepEqual(quote('Tablet is stuck', sentence), [REPAIR, sentence]);
});

test('a password is not quoted from a command, a list or a sentence about a quantity', () => {
  for (const [summary, comment] of [
    ...[
      'net use Z: \\\\fs01\\scans marmalade /user:scanner',
      'schtasks /change /tn Backup /ru svcbackup /rp marmalade',
      'psexec /u admin /p marmalade cmd',
      'reg add HKLM\\Winlogon /v DefaultPassword /d marmalade /f',
      'New-LocalUser kiosk (ConvertTo-SecureString marmalade -AsPlainText -Force)',
      'Add-VpnConnection -Name Depot -L2tpPsk marmalade -Force',
    ].map((command) => ['Kiosk stuck', `Fixed with these commands:\n${command}`]),
    ['Cannot log in', 'Reset the account.\n- jsmith\n- Marmalade Meadow'],
    ['Kiosk stuck', 'Steps that worked:\n1. Restart the kiosk\n2. Pick Admin\n3. Purple Monkey Marmalade'],
    ['Kiosk stuck', 'Restarted the service.\nautologon kiosk corp marmalade /accepteula'],
    ['Kiosk stuck', 'Reinstalled it and set it to fox marmalade high.'],
    ['Cannot print', 'Increased your quota, type 4821 at the copier.'],
    ['Kopierer', 'Kontingent erhöht, deine Nummer am Kopierer ist 4821.'],
    ['Cannot log in', 'Your account was locked. Marmalade gets you back in. I have unlocked the account.'],
    ['Voicemail locked', 'Unlocked the mailbox. Bumped it to 4821.'],
    ['Alarm panel', 'Replaced the battery. Tap your badge first, enter 4821 second.'],
    ['Account locked', 'Unlocked the account. Click Login "purple monkey marmalade".'],
    ['Label printer', 'Reinstalled the firmware and changed it to purplemonkey marmalade.'],
  ])
    assert.doesNotMatch(quotable(comment, { mask, summary }).join(' '), /marmalade|4821/i);
});

test.run();
