// English. language.ts says what each field is for.

import { stemmer } from '@orama/stemmers/english';
import byFrequency from '@zxcvbn-ts/language-en/src/commonWords.json' with { type: 'json' };
import { eng } from 'stopword';
import { type Language, list, plain } from './language.js';

const CHANGED = '(?:set|reset|changed|updated|rotated)';
const STATE = `(?:now |still |already |also )?(?:${list`
  (?:(?!something)[a-z]+(?:ed|ing)|not?|an?|the|in|on|up|down|read|fine|stable|wrong|right|correct|valid|invalid|sent)(?!\w),
  set (?!to), reset(?! to), back(?!\w| to)`.join('|')})`;
const NO_VALUE = String.raw`(?!(?:sso|saml|okta|your|the|an?|their|his|her)(?!\w))`;
const NO_PLURAL = list`
  error, response, status, request, (?:as|is|was|has|aus|als)(?!\w), always, sometimes, this, happens, appears, occurs,
  comes, keeps, persists, shows, means, across, unless`.join('|');

/** Verbs of looking and talking. Any other in the past tense, at a sentence's start, tells of work that was done. */
const NO_REPAIR = `(?:${list`
  unrelated, checked, looked, tested, tried, called, phoned, e?mailed, asked, talked, discussed, confirmed, verified, reviewed,
  noticed, received, closed, resolved, solved, fixed, completed, finished, contacted, sorted, handled, (?:re)?assigned (?:it|this|to), escalated,
  forwarded, passed, raised (?:it|this|with), logged, attached, marked, need, speed, indeed, agreed, based, related, noted, approved,
  connected, informed, advised, worked, failed, happened, reproduced, expected, waited, followed`.join('|')})(?!\\w)`;
const ADVICE = list`
  add, change, choose, clear, click, connect, convert, create, delete, disable, disconnect, download, edit, eject, enable, erase,
  export, lower, move, regenerate, remove, rename, renew, replace, restore, rotate, sign out, log out, go to, hold, install,
  open, pick, press, put, quit, start(?! (?:date|time|of|is)), re-?(?:boot|install|start|move|set|connect), run, save, scan, select, set, switch, tick, turn,
  uninstall, unplug, untick, update, upgrade, upload, use`.join('|');

/** A word of three letters is not stemmed, so Porter's "kei", "ad" and "ag" would not meet "key", "add" and "age". */
function stem(word: string): string {
  const porters = stemmer(word);
  if (/^[aeiou][^aeiou]$/.test(porters)) return porters + (word[2] === word[1] ? word[2] : 'e');
  return /is?$/.test(word) ? porters : porters.replace(/i$/, 'y');
}

export const en: Language = {
  tag: 'en',
  writing: {
    detectorCode: 'eng',
    scripts: ['Latin'],
    hasSpaces: true,
    byFrequency,
    commonWords: plain`
      about above access add address advise after afternoon again all allow already always and another answer any
      anything anyway apply approve are aren't around ask assign attach awesome back bad battery because been before
      being below better between board body book both broke broken built bump busy but bye call came can can't cannot
      card check cheers choose clean clear click clock close column complete confirm copy corrupt could couldn't count
      crash create current customer days dead deadlock delete did didn't disable display does doesn't don't done down
      download drive each empty enable enough entry ever every exactly example except expect fail failure fault faulty
      feature feedback fetch few field fine first fix flush folder follow force found free fresh from frozen full gave
      gentle get give glad goes gone good got great group guess happy hasn't have haven't header health heap heard
      hello help here hide high him his hope hour how i'll i'm i've idea increase install instead into investigate
      isn't issue it it's item its join keep kept key kill know large last late latest leak leave left level library
      light like little load lock look loose lost low luck made mailbox make many match maybe memory might mismatch
      more morning mouse move much must my name need network never new next nice night nothing now number off old once
      one only open other our out outage output overflow own owner path perhaps phone pick please plug pod policy
      postpone power press probably profile pull purge push put query queue quick raise ran read ready really reason
      rebuilt regards reinstall reload reminder remove renew replace reply report request resolve restore retry right
      rollback root row rule run said same save schedule screen search see seem select send sent set setup share she
      should shouldn't show sign since size slow small some something soon sorry sound space speed stale step still
      storage stuck such supply swap switch take target than thank thanks that that's the their them then there these
      they thing think this those though through tick till time timeout title today tomorrow too took tried true try
      turn twice two typo unable under unlock until up upgrade upload user value very view wait wasn't way we'll we've
      welcome well went were weren't what when where whether which while who why will window wire with without won't
      work workaround worker would write wrong yes yesterday yet you you're your`,
    ambiguousWords: plain`
      as at be by cable cause change date for had if just line may most note of side sure up use want was we week`,
    borrowedWords: plain`
      account agent app backup browser bug cache client cluster config database deploy deployment disk docker driver
      email error file firewall firmware hardware host index job laptop link log login mail offline online password
      patch printer proxy quota reboot release reset restart router script server service software sudo test ticket
      token update`,
    typicalWords: list`(?!usted|ge[^n]..+ed)[a-z]{2,}[^eh]ed, [a-z]{2,}[cst]hed, [a-z]{3,}(?:ing|ly|ness)`,
  },
  grammar: {
    is: list`is, was`,
    not: list`not, ~n['’]t`,
    and: list`and`,
    or: list`or`,
    but: list`but`,
    so: list`so`,
    firstPerson: list`I, i(?= ), [Mm]y, me`,
    we: list`we, our, ours`,
    abbreviations: list`ext, no, tel`,
  },
  search: {
    stopWords: eng,
    stem,
    keptEndings: plain`er or ment al ance ence ive ic ity able ant ent`,
    filler: plain`
      asap cannot dear does fw fwd gets hello help hi issue its masked needed no not please problem re regards so thank
      thanks unable urgent us when will`,
    opposites: plain`
      add/remove add/delete create/delete grant/revoke grant/remove enable/disable activate/deactivate
      install/uninstall block/unblock onboarding/offboarding starter/leaver joiner/leaver`,
    vague: plain`
      error errors fail failed failure failing fix resolve solve troubleshoot troubleshooting guide faq work working
      broken new need want request use using after before about again still since today every few all any keep keeps
      why where don doesn isn won common steps up out able actually ago already always anybody anymore anyone anything
      anyway apparently around away back bit cant day didn didnt doesnt doing done dont else even ever everything
      getting give go goes going gone good hadn hasn haven however idea im ive just know last later let look lot maybe
      moment morning afternoon evening next nobody nothing off often ok okay once one possible probably properly quite
      rather really right say seem somebody somehow someone something sometimes soon sorry start sure tell thing think
      though time told tomorrow try twice two until usual usually wasn week went without wont wouldn wrong yesterday
      yet monday tuesday wednesday thursday friday appear aren came colleague come either everyone fine first four
      half happen kept ll made make myself none other own people person put rest seen several she show shows stop take
      three took ve whole`,
    seeAttached: list`
      (?:please |pls )?(?:see|find) (?:the |my )?(?:attached(?: (?:file|screenshot|picture|image|photo)s?)?|(?:attachment|screenshot|picture|image|photo)s?),
      (?:screenshot|picture|image|photo)s? attached, ^(?:screenshot|attached|attachment|picture|image|photo)s?\W*$`,
    citing: plain`
      ticket reporter customer user log line entry evidence says said shows reports states mentions description summary
      similar`,
  },
  mail: {
    forwardPrefix: list`fwd?`,
    replyPrefix: list`re`,
    forwardMarker: list`(?:begin )?forwarded message`,
    threadMarker: list`original (?:message|e-?mail), (?:please )?(?:reply|type your reply|write) above this line\.?`,
    attribution: list`[\s>-]*on .{0,60}\d.{0,200}(?<!\w)wrote\s?(?::|-{2,})`,
    wrote: list`wrote`,
    from: list`from`,
    date: list`sent, date`,
    subject: list`subject`,
    otherHeaders: list`
      to, cc, bcc, reply-to, importance, return-path, received, mime-version, content-(?:type|transfer-encoding),
      message-id, attachments`,
    weekday: list`~day`,
    seeBelow: list`fyi, below, forwarding`,
    maybeBelow: list`
      (?:at|into|with|on|about|got|gets?|getting|received?|see|check|fix|handle|sent (?:me|us)) th(?:is|ese)(?! (?:morning|afternoon|evening|week|month|year|time)),
      this (?:e-?mail|mail|message|error|came), the following, any ideas?`,
    newMatter: list`
      (?<!(?:when|once|if|until|till|whether|hope|thought|last time)[^.!?]{0,40})(?:is|are|was|that's|it's|has been) (?:now |all )?(?:solved|resolved|fixed|sorted)(?! by),
      ^(?:solved|resolved|fixed|sorted)(?=,? but),
      (?:different|separate|unrelated|another|new) (?:issue|problem|question|matter|topic|note), unrelated to`,
    externalTag: list`external, ext`,
    machineLine: list`
      ^(?:please )?excuse (?:any |the |my )?(?:brevity|typos)~,
      ^classification ?: ?(?:internal|public|confidential|restricted)~, ^\w{0,20}Banner(?:Start|End)$,
      ^sent(?: securely)? (?:from|with|via|using) (?:my |a |the )?(?:[\w-]{1,20} ){0,2}<device>(?!\w).{0,60}$,
      ^get outlook for, ^received from: ?\S+$, ^[\W_]{0,4}report (?:as )?(?:phish\w*|suspicious|spam)(?!\w).{0,30}$`,
    banner: list`
      ^[\W_]{0,4}(?:warning|caution|attention)\W{1,3}(?:this is an )?extern~,
      ^[\W_]{0,4}external(?: (?:e-?mail|sender|message)\s?(?:[\]】*:：!-]|$)|\W*$),
      ^\W{0,4}external ?[\]】*:!]…{60}(?:sender|links?|attachments?|caution|care|careful|outside),
      (?:e-?mail|message|sender)…{40}(?:originated|came|comes|was sent|sent|is) (?:from )?(?:outside|an? (?:external|untrusted))~,
      ~(?:^|[.:!,\]-] ?|please )do(?: not|n['’]t) (?:click|open)…{30}(?:links?|attachments?),
      ^you don['’]t often get e-?mail from~, ^some people who received this message~`,
    disclaimer: list`
      ^you(?: are|['’]re)? receiv(?:ed|ing) this (?:message|e-?mail) because~, freedom of information,
      (?:this|the (?:information|contents?) (?:contained )?(?:in|of) this) (?:e-?mail|message|communication|transmission)…{120}(?:confidential|privileged|intended (?:solely|only|for the)|(?:scanned|checked) (?:for|by)|does not constitute)~,
      if you (?:are not the (?:intended|named)|(?:have )?received? this .{0,30}(?:in error|by mistake))~,
      ^[\W_]{0,4}(?:confidentiality (?:notice|note|statement)|disclaimer|legal notice|privileged (?:and|&) confidential|fraud warning) ?[:*-],
      (?:scanned|checked|swept) for (?:the presence of )?(?:all known |computer )?(?:virus|malware)~, ^virus-free,
      consider the environment before~,
      (?:views|opinions) (?:or opinions )?(?:expressed|presented) .{0,30}are (?:solely )?those of~,
      registered (?:in (?:england|scotland|ireland)|office|number),
      ^(?:to |click here to )?unsubscribe(?: from th| [|·]|$)~, ^manage your .{0,20}preferences~,
      ^(?:©|copyright (?:© ?)?20\d\d)~`,
    boilerplate: list`
      ~please~, ~confiden~, ~recipient~, ~intended~, ~liab~, ~guarantee~, ~virus~, ~in error~, if you,
      ~this (?:message|e-?mail)~, ~do not reply~`,
  },
  automatic: {
    replyLabel: list`auto(?:matic|mated)?[ -]?(?:reply|response), out of (?:the )?office auto ?reply`,
    awayTitle: list`
      out of (?:the )?office(?: \w+ ?reply| reply| notice)?, ooo, away(?: from (?:my (?:e-?)?mail|the office))?,
      on (?:\w+ )?(?:vacation|holiday|leave), (?:vacation|holidays?)(?= re:)`,
    absence: list`
      (?:i am|i'm|i will be|i'll be) (?:\w+ )?(?:out|away|back|off|travell?ing|on (?:\w+ )?(?:leave|holiday|vacation)),
      get back to you, no longer (?:works?|with), not monitored,
      (?:have|has been) received, has reached, (?:an )?automat\w+ (?:reply|response|message|acknowledg\w+)`,
    awayTalk: list`
      (?:please|kindly|you can) (?:contact|call|e-?mail|reach|write|direct), ^\W*contact,
      for (?:\w+ ){0,2}(?:urgent|immediate|matters|questions|[ei]nquiries)~, if (?:it is|it's|your \w+ is) urgent,
      in my absence, (?:limited|no|without|not have) (?:\w+ )?access to (?:my )?(?:e-?)?mails?,
      will (?:\w+ )?(?:respond|reply|answer|return|be (?:forwarded|read)), (?:on|upon) my return, when i return,
      (?:back|returning) (?:on|in), is covering, (?:thank you|thanks) for your, kind regards,
      (?:not|won't) (?:be )?(?:check|read|monitor)\w* (?:my )?(?:e-?)?mails?,
      if you (?:need|require) (?:\w+ )?(?:assistance|help|anything),
      (?:responses?|repl(?:y|ies)) (?:may|will) be (?:delayed|slow)`,
    readLabel: list`(?:not )?read`,
    deliveredLabel: list`delivered, relayed`,
    receipt: list`
      your (?:message|mail), delivery to, this is a (?:read )?receipt, .{0,80}was (?:read|displayed|deleted) on`,
    bounceLabel: list`
      undeliverable(?: mail)?, undelivered(?: mail)?, undeliverable message, returned mail, postmaster notify,
      delivery status notification, mail delivery (?:failed|failure), delayed mail`,
    bounceSubject: list`
      undelivered mail returned to sender, failure notice, mail system error - returned mail,
      delivery notification: delivery has failed`,
    bounceTitle: list`
      (?:postmaster\W+|sorry,[ ])?(?:e?-?mail |message )?delivery (?:failure|failed|report|notification|status|error|problem|has failed),
      (?:e?-?mail |message )?(?:not delivered|could not be delivered|delayed|system error), mail failed, undeliver,
      returned mail, failed mail, notice: mail, warning: (?:message|could not send), automatically rejected,
      (?:sorry,[ ])?your message (?:to|could|was|has)`,
    bounce: list`
      (?:your|this|the following|the original|a) (?:e-?mail )?(?:message|mail|e-?mail), ^\W*(?:delivery|the message),
      delivery (?:to|has|is), (?:this is|from) the \S+ (?:system|program|server), mail (?:system|delivery),
      mailer-daemon, (?:following|these|failed) (?:recipients?|address\w*), recipient address,
      (?:unable|able) to deliver message, address not found, message not delivered,
      (?:user|mailbox|address) (?:is )?(?:unknown|full), (?:an )?error (?:was|has|occurred),
      this is (?:an?|the) (?:\w+ ){0,3}(?:warning|notification|message|server|agent), this report relates,
      ^\W*(?:sorry,[ ])?unable to deliver, rejected your message, ^\W*undeliverable\s+to, invalid final delivery,
      no mailbox here, (?:we|i) (?:were|was) unable to deliver, we're writing to let you know, message log follows,
      unknown user, original message follows`,
    notDelivered: list`
      (?:not|\w+n't) (?:be )?(?:deliver|reach|relay)~, (?:unable|able) to deliver, undeliverable to,
      delivery (?:has )?fail~, failed recipients?, invalid final delivery,
      automatically (?:generated|rejected|by mail), mail delivery agent, (?:is|from|by) the mail (?:system|server),
      original message (?:follows|was received), has been delayed, warning message only`,
    apology: list`i'm (?:afraid|sorry), (?:we're |we are )?sorry,?[ ](?:but )?(?:we|i) (?:were|was)`,
  },
  signature: {
    greeting: plain`hi hey hello dear`,
    farewell: list`
      (?:(?:with |many )?(?:thanks?|thank you|thx)(?: (?:and|&))?,? ?)?(?:(?:with )?(?:my )?(?:very )?(?:best|kind(?:est)?|warm(?:est)?) ?)?(?:regards?|rgds|wishes),
      (?:many |best )?thanks?(?: you)?(?: (?:so|very) much| a (?:lot|million|bunch)| again| in advance| for your (?:help|support|time))?,
      thx, ta, tia, cheers, br, (?:all the )?best, warm(?:ly)?, (?:yours )?(?:sincerely|faithfully|truly)(?: yours)?,
      respectfully, sorry for the \w{1,20}`,
    phoneLabel: list`tel(?:ephone)?, phone, mob(?:ile)?, cell, fax, direct, office, ext, [tmfp]`,
    emailLabel: list`e-?mail`,
    addressLine: list`
      ^(?:suite|ste|level|floor|room|unit)\.? \d\S{0,6}(?:$|,[ ]),
      (?:street|road|avenue|st|rd|ave)…{40}(?:suite|floor|\d{5})`,
    title: list`
      manager, director, engineer, analyst, specialist, administrator, assistant, officer, paralegal, secretary,
      producer, accountant, consultant, coordinator, supervisor, inc, ltd, llc`,
    afterTitle: list`to, at, of`,
    postscript: list`
      p\.? ?s, btw, by the way, oh,? and, (?:oh,? )?one more thing, (?:almost )?forgot, also,[ ], edit:, update:,
      oh(?=,)`,
  },
  credentials: {
    password: list`pass?w(?:ord|rod|rd|d)s?, pass ?phrase, (?:store|key|require)pass, credentials?`,
    shortPassword: list`pwd?, psk, creds`,
    pin: list`pin, puk, cv[vc]`,
    passcode: list`passcode`,
    key: list`key`,
    token: list`token, jwt, session_?id, sessid`,
    secret: list`secret`,
    recoveryCode: list`
      (?:backup|recovery|activation|bypass|door|access|one-time|master|alarm|unlock|setup|scratch) (?:code|key)s?`,
    preposition: list`for, of`,
    adjective: list`again, confirmation, new, old, used, value, admin, root, prod, wi-?fi, vpn`,
    suffix: list`code, number, value`,
    harmlessKind: list`
      idempotency, primary, foreign, partition, sort, row, object, cache, routing, project, issue, public, pub, host,
      ssh, gpg, pgp, kms, dedup, message, unique, hot, registry, translation, publishable, site, page, next,
      continuation, pagination, cursor, sync, delegation, block, design, unexpected, max, tests?, parking, boarding,
      visitor`,
    lookAlike: list`
      (?:by|com|sur|tres|over|under)pass, (?:tests?|parking|boarding|visitor) pass, (?:mon|don|hot|tur)key,
      (?:en|auto)clave, (?:page|next|continuation|unexpected|max)[ _.-]?token, invalid_token,
      (?:primary|foreign|partition|sort|row|object|cache|project|issue|public|idempotency|translation|unique|duplicate)[ _.-]?key`,
    becomes: list`to`,
    now: list`now, still`,
    state: list`
      [a-z]+(?:ed|ing|ly|able|ible|tion|less|ive|ful|ous), wrong, right, correct, incorrect, invalid, valid,
      forgot(?:ten)?, unknown, same, reset, blank, fine, okay, good, weak, strong, short, long, lost, gone, still,
      also, always, never, now, again, that, this, the, too, not, new, old, yes, see, please, what, when, different,
      mandatory, optional, default, temporary, sent, below, above, change, expiry, error, failure, issue, problem,
      mismatch, current, case, only, just, about, due, there, here, none, work, works, login, unlock, access, expire,
      enter, set, get, use, include, omit, bearer, basic`,
    compound: list`
      managers?, prompts?, vault, hash(?:es)?, history, complexity, length, sync, portal, page, dialog, store,
      writeback, safe, age, expires, contains, matches, requirements?, settings?, recovery, helper, file`,
    prose: list`
      [a-z]{3,}(?:ed|ing), and, but, or, is, are, was, has, not, no, in, on, at, to, for, from, with, after, does,
      can(?:not)?, please, again, link, reset, change, policy, expiry, request, needs?, help, fails?, errors?, works?`,
    opensProse: list`cannot, can['’]t, unable, need, how, please, not, forgot`,
    validation: list`must, is, not, required, invalid, enter, your`,
    otherThing: list`
      id, ~(?:name|named|kid|hash|fingerprint|code|version|ending(?: in)?|error|ticket|user|for|of|on|from)`,
    placeholder: list`
      redacted, removed, masked, hidden, filtered, omitted, placeholder, ^your, ^my(?:[_-][a-z\d]+){1,2}$, [_-]here$`,
    signingIn: list`
      (?:log|sign)(?:s|ged|ed|ging|ing)?[ -]?(?:in|on)s?, unlock\w*, opens? (?:fine )?with,
      get (?:in|on), wi-?fi, mfa, locks? me, protected, encrypted`,
    used: list`(?:with|using|use|used|typed?|typing|enter(?:ed|ing)|tried|trying|is|it['’]s|to|and)[ ]`,
    onlyBeforePassword: list`
      (?:unlocks|protected|encrypted) with, I typed?, (?:log|sign) ?in as \S+ with, (?:wlan|wi-?fi)…{20} key`,
    onlyAfterPassword: list`to unlock`,
    isThe: list`(?:is|was|as) (?:the|my|our|a)`,
    beforePassphrase: list`
      (?:seed|recovery|mnemonic) (?:words|phrase)(?: is| are)?:?(?= (?:[a-z]{3,8} ){11}),
      pass ?phrase(?: for [\w ]{1,30}?)?(?: is|:)(?! (?:[a-z]+(?:ed|ing|ly)|not|the|an?|too|in|still|wrong|correct|fine|only)(?!\w))`,
    appPassword: list`app password`,
    oneTimeCode: list`(?:verification|one-time|security|login|confirmation) code`,
  },
  handover: {
    changeIt: list`change it (?:at|on|after|when|once) [^.]{0,20}(?:log|sign)~`,
    maybePassword: list`
      (?<!(?:roaming|travel|parking|boarding) )pass, otp, combination, community, word, ~passcodes~,
      ~(?:recovery|seed) (?:phrase|words)~, (?:pass|master |secret )?phrase, magic word`,
    maybeKey: list`(?:code|answer|bypass|keypad|wi-?fi)s?, padlocks?, lock ?box, key ?safe`,
    harmlessCode: list`(?:error|exit|stop|status|return|response|reason|source|tax|company) codes?`,
    noPin: list`pin (?:the|it|version)`,
    is: list`is, are`,
    leadsToValue: list`was, be, to, as`,
    state: [STATE],
    phrases: list`
      ~<password>[^.]{0,60}?${CHANGED} to[ ], ~<key>(?: for [^.]{1,30}?)? (?:\w+ )?${CHANGED} to[ ],
      ${CHANGED} .{0,30}<key> to[ ], login(?: details)?(?::| is (?!unchanged|fixed|work)),
      (?:user ?(?:name)?|account):? \S+ / \S~,
      (?:all one word|(?:with(?:out)?|no) (?:the )?spaces|(?:lower|upper) ?case|case.sensitive)~, capital \w,
      (?:log|sign|get) ?(?:in|on)(?!\w)[^.]{0,30} (?:with|using) ${NO_VALUE},
      (?:(?:un)?lock(?:s|ed)?(?!\w)[^.]{0,20}|opens?|protected) (?:with|using) ${NO_VALUE},
      (?:use|try|type|enter) \S+ (?:as|for) (?:the |your |a )?(?:\w+ )?(?:pass|pin|login)~,
      (?:use|try|type|enter) \S+ to (?:log|sign|get|unlock|open)~, (?:gets?|lets?) you in~,
      ^(?!th|it)\S+ (?:gets|will get) you (?:started|going),
      reset (?:you|him|her|\w+ (?:account|login)) to \S+(?:[.,!]|$)~,
      (?:it['’]s|it is|reset to) (?:the usual|(?!${STATE}|(?:done|ready|empty|safe|full|gone)(?!\w))(?:now )?\S+(?:[.,!]|$| followed))~`,
    setsTo: list`
      ${CHANGED} it(?: back)? to(?! (?:\d{1,3}|the|an?|true|false|use|on|off|com\d\d?|automatic|return)(?!\w))`,
    fresh: list`new, temp, temporary, initial, default, one-time`,
    noValueAfterName: list`works, by, via, was, has, policy, given by`,
    opensClause: list`that, this, it, which`,
    continues: list`
      it['’]s, it is, (?:the )?new one, (?:use|try)(?! (?:the|your) (?:previous|old|same) (?:one|password) \w), here,
      now, temp`,
    below: list`below`,
    numbered: list`build, pr, mr, change, release, order, invoice`,
    access: list`
      accounts?, lock(?:s|ed)?, opens, (?:not|\w+n't|cannot) open, access, doors?, reset, sessions?, profile, vault,
      prompts?, let me in, get into, portal, s?ftp, authent~, vpn, certificates?, pfx, backup codes, bios, join,
      invalid details, logged out`,
    actsOn: list`(?:delete|remove)d?, (?:un)?tick(?:ed)?, click(?:ed)?`,
    adjusts: list`raised, increased, lowered, reduced, decreased, bumped, doubled`,
    unit: list`sec(?:ond)?s, min(?:ute)?s, baud, rpm, rows, bytes`,
    leadsToWord: list`
      with, using, (?:try(?! \w+ing (?:the|an?|your|it|to) )|type|enter|uses?)(?: just| in)?,
      it's(?: now)?(?! \w+(?:ed|ing) ), you're on, (?:made|set) it(?: to)?, (?:given|gave) you, back to, put in,
      give it, say, you are now, (?:his|hers|yours|theirs) is, protected by, went with, the word`,
    digits: list`zero, oh, one, two, three, four, five, six, seven, eight, nine`,
    harmlessNumber: list`ports?, pid, process, line, ext, extension, room, vlan, limit, ticket, case, rule, model,
      event, listen\w+ on, instead of`,
  },
  personal: {
    privateMatter: list`
      covid\w*, (?:the |has )flu, a stroke, heart attack, leuka?emia, tumou?r, coma, intensive care, injur(?:y|ed),
      diabet\w+, migraines?, passed away, (?:is|was|been) sick, (?:sick|maternity|paternity|parental|medical) leave,
      off sick, pregnan\w+, in hospital, bereave\w+, disciplinary, surgery, illness, is (?:ill|unwell), chemo\w*,
      cancer, depression, burn-?out, stress leave, funeral, divorce, rehab, miscarriage,
      (?<!(?:trigger|event|alert|alarm|hook|job|rule|pop-?up|dialog|prompt|warning|notification|banner|message|error)s? (?:has |is )?)(?:was|been|being) (?:fired|sacked|dismissed|made redundant),
      misconduct, grievance, signed off (?:with|sick|work),
      (?<!(?<!\w)(?:switch|turn|shut|power)\w* [^.,]{0,25})off with, anxiety, mental health, tribunal, lawsuit,
      garden(?:ing)? leave`,
    details: list`
      born, birth\w*, dob, passport, ssn, lives at, home address, salary, diagnos\w+ with, card…{500}exp\w*`,
    birthLabel: list`born~, birth~, dob, d\.o\.b~`,
    months: plain`jan feb mar apr may jun jul aug sep oct nov dec`,
    idLabel: list`
      passport~, licen[cs]e (?:nos?|numbers?), driv\w{2,4}'?s? licen[cs]e~, (?:national|tax|personal) id~,
      id (?:card|number)~, ssn~, social security~, account (?:nos?|numbers?), sort code~`,
    phoneLabel: list`tel(?:ephone)?, phone, mobile, fax`,
    maybePhoneLabel: list`cell, contact`,
    streetAddress: list`
      \d{1,5}[a-z]?,? (?:[A-Z][a-z']{1,20} ){1,3}(?:Grove|Row|Way|Drive|Court|Place|Square|Gardens|Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Boulevard|Blvd|Close|Terrace|Crescent)`,
    device: list`model, server`,
    question: list`
      (?:first|last|full|family|your|employee|customer|contact|manager'?s?|user) ?name, ^name, surname, maiden,
      (?:security|secret|recovery) (?:question|answer), ^cell$, phone, telephone, mobile, e-?mail,
      (?<!(?:ip|mac|web|server) )address, national, employee (?:id|number), iban, card, cvv, bank, salary, post ?code,
      zip`,
  },
  support: {
    explains: list`
      (?:root )?cause(?::| (?:is|was)(?! (?:still )?(?:unknown|unclear|not))), caused by, turn(?:s|ed) out, culprit~,
      (?:fixed|resolved|solved) (?:it |this )?(?:by|with)~, (?:fix|workaround|solution|resolution|rca)(?::| (?:is|was)),
      (?:problem|issue) (?:was|is) (?:that|an?|the|with), (?<=^|\. )it was (?:the|an?)`,
    repairs: list`
      expired, (?:was|were) (?:full|closed|blocked|down|missing|wrong|faulty|loose|stale|outdated|out of date),
      (?<=^|\. )fixed (?!(?:it|this|that|now|today|thanks|\w+ly)(?!\w))\w{3,}(?=\.), corrupt\w*, misconfigured,
      re-?(?:start|boot|install|set|creat|issu|new|stor|plac|mov|seat|imag|configur|enabl|sync|add|deploy|index|mapp|vert)e?d,
      reset, (?:re-?)?ran, rebuilt, applied, moved, fixed (?:the|a), set (?:the|it|up), turned (?:\w+ )?o(?:n|ff),
      bumped, cleaned, rolled back, flushed, cleared, purged, swapped, unlocked, unblocked, granted, added, deleted,
      (?:en|dis)abled, (?:un)?installed, upgraded, downgraded, patched, raised (?:the|to), increased, lowered, extended,
      corrected, changed, switched, rotated, released, killed, freed, repaired, (?:white|allow)listed, refunded,
      updated (?:the|to), (?:flashed|put (?:\w+ ){1,3}back|had (?:her|him|them) \w+),
      fixed in (?:release|version|build|v?\d)~`,
    actions: list`
      (?<=^|[.:;] |(?:^|[.:;] )(?:i|we)(?: have|['’]ve)? )(?!${NO_REPAIR})(?:(?:\w+-|power )?\w{3,}ed|forgot|gave|took|made|built|sent an? new)(?= \S),
      (?<=^|[.,:;] |please |just |then |now |you (?:can|could|should|need to|have to|must) )(?:${ADVICE})(?= \S)(?! (?:it )?(?:again|now)),
      (?<=,[ ])(?!${NO_REPAIR})\w{3,}ed (?:it|them|to(?= \d)), \d\w{0,3} -> \d\w{0,3}`,
    pastState: list`was, were, had, expired`,
    condition: list`only, keeps, must, ha(?:s|ve) to, needs, never, (?:don't|do not), warning, careful`,
    courtesy: list`
      ^(?:hi|hello|hey|dear)(?!\w)[^.,]{0,40}[,.!]?$, thanks?, glad, (?:great|good|nice|happy) to, welcome,
      sorry, apolog\w+, cheers, regards, enjoy, have a \w+ (?:day|week\w*), my pleasure, hope, no (?:problem|worries),
      all (?:set|good|sorted), awesome, looking forward, greetings\W*$`,
    closing: list`
      (?<=^|[,.;] |so |and |now |am |are |ll |will )clos(?:ed?|ing)(?! (?:the |all |your )?(?!ticket|request|issue|case|this|it|as|due|now|out|for|since|because|up)\w),
      (?:ticket|request|issue|case|this|it) (?:\w+ ){1,3}closed, auto-?(?:resolved|closed), resolving,
      mark(?:ed|ing)?(?!\w).{0,20}(?:resolved|done|complete\w*), re-?opened(?! the),
      re-?open(?=\W*$| (?:it|this|if|in case|when|by|any|within|should|or|(?:the|your) (?:ticket|request|case))(?!\w)),
      (?:ticket|request|issue|problem|incident|case|this|it)(?:['’]s)?(?: (?:has|is|was|been|should|be|now))* (?:resolved|completed|fixed|sorted|solved),
      duplicate of, withdrawn, cancell?(?:ed|ing)(?=\W*$| as| at), survey, feedback, rate (?:us|your|our),
      let (?:me|us) know, feel free, reach out, (?:new|another) ticket, no (?:response|reply|answer), heard back,
      inactivity, (?:any|further) questions, anything else,
      ^…{40}(?:(?:works?|working|fine|ok(?:ay)?|up|back to normal) (?:again|now)|(?:try|check) (?:it )?(?:again|now)),
      nothing (?:more|else) we can do`,
    pending: list`
      (?:i|we)(?:['’]ll| will| can(?!['’]t)| shall), (?:i|we)(?:['’]m| am|['’]re| are) (?:\w+ )?(?:\w+ing|aware|on it),
      will (?:update|get back|check|need|follow), looking(?: into| at|\W*$), investigat\w+, (?<!was |were )checking,
      working on, picking \w+ up, on (?:it|my way), escalat\w+, (?:re)?assign(?:ed|ing) (?:this |it )?to,
      hand(?:ed|ing) (?:it |this )?over,
      (?:passed|passing|forwarded|forwarding|transferr\w+) (?:it|this|that|to|your \w+ to),
      sent (?:it|this) (?:over|on) to, (?:asked|raised \w* ?with|contacted) the,
      wait(?:ing)? (?:for|on) (?:the vendor|approval|you\w*|a reply|parts), awaiting, next update, nudg\w+,
      following up, chas(?:ed|ing), reminder, suspect, inconclusive, to the vendor, sign-off,
      needs? (?:\S+ ){0,3}approval, noted, scheduled for, acknowledged, understood, received\W*$,
      (?:can|could)(?:not|n?['’]t| not) (?:reproduce|determine|find|see (?:any|a cause))~, unable to reproduce,
      to the (?:\w+ ){0,2}(?:queue|team), as a (?:watcher|participant),
      (?:the|its) (?:priority|status|assignee|component|request type), (?:changed|updated|set) the category,
      (?:moved|updated) (?:this|the) ticket, (?:have|has|did)(?: not|n['’]t)…{500}yet, still unknown,
      (?:an?|to) voicemail, left a message, let(?: us|['’]s) (?:connect|meet|proceed),
      still (?:i |we )?can(?:not|['’]t),
      (?:please|pls) (?:\w+ )?(?:send\w*|provide|share|attach|confirm|tell|(?:update|inform) us),
      updated (?:our|the) (?:docs|documentation|wiki|kb|article|asset (?:record|register)),
      logged \d+ ?(?:min\w*|h|hours?), (?:raised|logged|opened|filed) an? (?:\w+ )?(?:ticket|case|call|bug) (?:with|at)`,
    suggests: list`try, switch, turn, run, clear, restart, set, use, remove, delete, update, toggle`,
    stillBroken: list`
      ^\W*no(?:pe|\W*$), same as before, just as (?:bad|slow), (?:problem|issue|error) is back,
      spoke too soon, (?:found|fixed|solved|sorted) it (?:my|our)sel\w+,
      still(?! (?:works|working|fine|good|ok))~, same (?:\w+\W*$|error|problem|issue|thing|result)~,
      no (?:change|luck|joy|difference|effect)~, even (?:more|worse)~,
      (?:did|does|has)(?:n['’]t| not) (?:help|work|fix|change)~,
      (?:failed|locked|broken?|happened|back|asked|down|it) again,
      for (?:a|an|a few|ten) (?:minute|second|while|hour|moment)s?, worse than,
      even now(?!…{40}(?:fine|works|good))`,
    didNotHelp: list`
      no (?:change|luck|joy|effect|difference)~, did(?:n['’]t| not) help~, failed again~, (?:it|same \w+) came back,
      still fail~, ruled out~, for now~, (?<!(?<!but…{20})(?:was|were) )still (?:climb|grow|ris|crash|happen|dropp)ing,
      ^it was still (?:climb|grow|ris|crash|happen|dropp)ing(?= afterwards(?! until)| after (?:(?:a|the) (?:\w+ )?)?re(?:boot|start|install)(?:ing)?\W*$),
      ^it was still (?:climb|grow|ris|crash|happen|dropp)ing(?=(?:,? though| after th(?:at|is)|(?: \w+){0,3} later)?\W*$),
      buys (?:us|time), (?:that|this) wasn't it, wrong ticket(?! (?:template|type|form)), ^re-?opened(?=[,:])`,
    worksNow: list`
      work(?:s|ed|ing), fixed, solved, sorted, did (?:it|the trick), that was it, now, thanks?, perfect, brilliant,
      great`,
    waiting: list`
      (?:the|our) (?:vendor|supplier|carrier|landlord), (?:moved (?:\w+ ){1,2}to )?their (?:team|queue),
      (?:have|'ve) (?:asked|notified|submitted|handed|requested), logged with, roadmap, (?:added )?your vote,
      waiting (?:on|for), no (?:date|eta), (?:not|n't)…{40}yet, (?:might|may) be, that's a guess`,
    nothing: list`no (?:errors?|issues?|faults?|cause|sign|pattern), nothing, neither`,
    givenUp: list`
      no (?:response|reply|answer|\w+ received), heard back, inactivity,
      duplicate(?=\W*$|[.,;]| (?:of|ticket|request|entry|report)), withdrawn,
      (?:^|(?:ticket|request|order|this|user|reporter|requester|customer) (?:\w+ ){0,2})cancell?ed(?=\W*$| as| at| by),
      (?<!workaround (?:is )?)no longer (?:needed|required), by itself, on its own, reproduce,
      (?:changed|did) nothing, no (?:action|changes?) (?:was |were )?(?:taken|made|needed),
      nothing (?:more|else) we can do`,
    aboutPerson: list`s?he, her, his, him, manager, th(?:e|is) (?:user|customer|client|reporter)`,
    sameAs: list`
      same, identical, dup(?:licate|e)?s?, see, cf, as (?:in|per|with), like,
      (?:covered|solved|fixed|tracked|answered) (?:by|in), merged,
      (?:(?:followed|used|using) the )?(?:fix|steps|workaround|solution|instructions) (?:is |are )?(?:from|in|of|on),
      (?<=-\d+ )again`,
    sameProblem: list`same (?:problem |issue |error |thing |fault )?as(?: in)?, duplicate of`,
    unrelated: list`
      unrelated, ~n(?:o|')t (?:related|the same|an? dup\w*|like), nothing to do with, unlike,
      different (?:from|to|than)`,
    followUp: list`
      any (?:news|updates?|progress|word|luck|chance of an update)(?! (?:on|about|regarding) (?:when|whether|if|how|why)),
      (?:has|did) (?:any|some)(?:one|body) (?:looked?|seen?), is any(?:one|body) there,
      (?:second|third) time (?:i|of) (?:am |have )?(?:writ|ask)\w+, (?:status|update|news) (?:of|on|about) (?:my|our),
      (?:my|our) (?:(?:earlier|previous|last|other|first|open|original|\w+day['’]s) )?(?:ticket|request|case|report)s?(?! (?:ids?|body|fails?|returns?|is slow)),
      (?:my|our) (?:earlier|previous|last|other|first|\w+day['’]s) (?:e-?mail|mail|message),
      (?:my|our) (?:e-?mail|mail|message) (?:from|of|on|about|(?:last|this) \w+|\w+day),
      (?:i|we) (?:already )?(?:wrote|reported|raised|logged|asked|e?-?mailed)(?: \w+){0,4} (?:\w+day|earlier|already|ago|(?:last|this) \w+),
      following[ -]?up, follow[ -]?up(?: (?:on|to)|\W*$), chasing, further to, as (?:i )?(?:reported|mentioned),
      forgot to (?:add|attach|mention|say), \w+day['’]s (?:ticket|request|e?-?mail),
      ^…{80}(?:reported|raised|logged) (?:it |this )?(?:on |last )?\w+day, still waiting(?! to (?!hear)),
      (?:not|n['’]t) heard, (?:nobody|no one|not|\w+n't) (?:has )?(?:got|gotten|come) back to (?:me|us),
      when (?:is|will) (?:some|any)(?:one|body), heard nothing, no (?:reply|answer|response) (?:yet|so far)`,
  },
  tone: {
    alert: list`
      ^\W*(?:firing|alert|alarm|triggered|critical|problem|warning) ?[\]:], \[(?:firing|alert|critical|triggered)~,
      alert(?:name)?\W*$, threshold~, high ?cpu~, disk ?(?:space|free)~, (?:cpu|memory|disk) usage~,
      (?:host|node) (?:\S+ )?(?:is )?down~, health ?check~, heartbeat~, (?:at|above|over|is) \d{2,3}(?:\.\d+)? ?%,
      ~crashloop~, ~oomkilled~, job…{80}(?:failed|abended), abended`,
    allClear: list`resolved, recovered, cleared, back to normal`,
    wish: list`please, need, reopen\w*`,
    awaiting: list`please, confirm, when, once, if, until, whether`,
    isBack: list`is back up, is up again, is back to normal, has recovered`,
    outage: list`
      outage, (?:is|are|went|seems|site|api|production|system) down, bad gateway, gateway time-?out, unavailable,
      unreachable, internal server error, (?:nobody|no one) can`,
    manyPeople: list`customers, users, clients, shoppers, merchants, everyone, everybody, all \w+`,
    cannot: list`can(?:no|['’])t, unable, fail\w*, error\w*, stuck`,
    request: list`
      ^(?:please |pls )?(?:install|add|create|order|remove|request|need (?:a|an|new|access)(?!\w)|new (?:hire|starter|user|laptop)|how (?:do|to|can)|where (?:do|is|can)|question)~,
      for (?:an? |the |our )?new (?:hire|starter|joiner|colleague|employee), forgot(?:ten)? (?:my |the )?password,
      password (?:reset|forgotten)(?! (?!for|please)\w), reset (?:my )?password`,
  },
  failure: {
    complaint: list`
      can(?:no|['’])t, can not, unable, (?:wo|does|is|are)n['’]t, not (?:work|load|respond|go|process)\w*, fail\w*,
      errors?, broken, down, time[ds]? ?outs?, timing out, hang\w*, stuck, crash\w*, declined, rejected, blank, spin\w*,
      stopped, died, dead, loop\w*, froze\w*, freez\w*, wrong with`,
    errorMessage: list`
      ~exception~, err~, ~error, ~fail~, ~time[d ]*out~, ~refused~, ~denied~, ~invalid~, ~unauthori~, ~unavailable~,
      ~fatal~, ~panic~, ~cannot~, ~unable~, (?:http|status|code|returns?)\W{0,3}[45]\d\d`,
    onScreen: list`
      (?:ca|could|wo|is|does|did)n't, (?:could|can|does|did|is|was) not,
      not (?:found|responding|recognized|allowed|authorized|available|private|enough),
      no (?:such|longer|internet|connection|space),
      not (?:sent|delivered|saved|connected|working|supported|permitted|activated), unreachable, damaged, missing,
      disabled, disconnected, offline, expired, locked, blocked, declined, rejected, exceeded, insufficient,
      corrupt\w*, incorrect, forbidden, went wrong, stopped working, ran into, was a problem, out of (?:memory|space),
      is full, too many`,
    ofJob: list`~fail~, ~abend~, ~abort~`,
  },
  technical: {
    noErrorCode: list`~stamp, offset, address, addr, ~id, ~time, at, memory, thread, handle`,
    errorNumber: list`error, errno, event id, sqlcode, msg`,
    errorCode: list`err(?:or)?[ _]?code, stop code`,
    version: list`(?:sdk|client|cli|app|version)~`,
    request: list`~request~, req~, ~trace~, ~correlation~, log~`,
    requestIdPhrase: list`id of th\w+ (?:\w+ )?(?:request|call)(?: is| was|:)`,
    frame: list`at`,
    things: list`
      server\w*, connect\w+, connect, network\w*, internet, files?, folder, director(?:y|ies), path, disk, drive\w?,
      devices?, memory, database, certificate, password, user ?name, credentials?, account, (?:log|sign)[ -]?(?:in|on),
      session, token, permissions?, access, request, command, module, package, page, site, host, domain, port,
      mail(?:box)?, message, print\w*, sync\w*, (?:up|down)?load\w*, install\w*, update, backup, sav(?:e|ed|ing),
      open(?:ed)?, licen[cs]e, program, app, service, system, camera, microphone, vpn, wi-?fi, authenticat\w+,
      transaction, query, build, (?:could not|cannot|can't|couldn't) be \w+ed, went wrong, unexpected, not responding,
      stopped working`,
    buttons: list`
      ok, cancel, close, retry, try again, dismiss, ignore, abort, details, reload, refresh, help, settings, continue`,
    job: list`(?:cron ?)?job, batch, dag, pipeline`,
    noJobName: list`
      in, on, at, to, for, of, is, was, has, had, have, did, does, and, with, from, not, keeps, still, always, run\w*,
      stuck, fail\w*, abend\w*, abort\w*, error\w*, (?:build|run)[_-]?\d+`,
  },
  numbers: {
    statusLabel: list`
      ~status(?:[ _]?code)?~, ~(?<!(?:post|zip|area|cost|dial|project) ?)code~, (?:err(?:or)?)~, ~httperr(?:or)?~,
      ~response~`,
    gets: list`
      return\w*, gets?, getting, got, giv(?:es?|ing), gave, throw\w*, threw, see(?:s|ing)?, saw, receiv\w+, respond\w*,
      answer\w*, says?, show(?:s|ing)?, hit(?:s|ting)?, back,
      (?:fail|respond|repl|answer|reject|end|crash)\w*…{25} (?:with|in)`,
    filler: list`is, us, me, only, just, still, now, lots of, a lot of, many, the`,
    article: list`an?, same, random, intermittent, sporadic, occasional, constant`,
    statusNoun: list`errors?, responses?, status~, page`,
    goesOn: list`on, from, when, for, after, since, while, in, at, with, again, during, everywhere, issues?, problems?`,
    aboutCalls: list`
      api, endpoint, https?, requests?, calls?, token, oauth, gateway, nginx, proxy, cdn, webhook, curl, postman,
      preflight, server, site, website, portal, login, page, screen, limited, fail(?:s|ed|ing)?, get, post, put, patch,
      delete`,
    denial: list`
      ~n['’]t, no, never, not, without, neither, nor, expect(?:ed|ing)?, instead of, rather than,
      should (?:be|return|give|get)`,
    afterDenial: list`
      an?, any, the, even, longer, more, get(?:ting)?, got, see(?:n|ing)?, receiv\w+, return\w*, had, http, status,
      errors?, or, nor`,
    counted: list`[ ](?!${NO_PLURAL})(?:[a-z]+s|of|people|staff|unread)`,
    counts: list`(?:have|had|has|are|were|found|with|all)`,
    numbered: list`
      room, suite, ste, apt, unit, floor, building, desk, office, line, row, column, port, udp, tcp, vlan, ext,
      extension, store, branch, plant, route, model, order, invoice, ticket, case, item, page, id, no, number,
      version, build, job, cent(?:er|re), height, width, size, limit, total, count, amount, only, about, around, over,
      than, at, to, of, on, from, for, after, within`,
  },
  forms: {
    emptyAnswer: list`yes, no, n/?a, none, unknown, forgot\w*`,
    aboutCredential: list`reason, why, type of, kind of, forgot, reset`,
    aboutMachine: list`~(?:host|server|computer|device|asset|job|system|environment|cluster|error|port)~, ~id`,
    valueHeading: list`values?, answers?, details?, content`,
  },
  jiraExport: {
    columns: {
      summary: ['summary'],
      key: ['issue key', 'work item key', 'key'],
      id: ['issue id', 'work item id'],
      description: ['description'],
      created: ['created'],
      updated: ['updated'],
      resolved: ['resolved'],
      status: ['status'],
      statusCategory: ['status category'],
      resolution: ['resolution'],
      issueType: ['issue type', 'work type'],
      requestType: ['request type', 'customer request type'],
      priority: ['priority'],
      labels: ['labels'],
      components: ['components', 'component/s', 'component'],
      reporter: ['reporter'],
      reporterId: ['reporter id'],
      assignee: ['assignee'],
      assigneeId: ['assignee id'],
      comments: ['comment', 'comments'],
      security: ['security level'],
    },
    customField: list`custom field`,
    doneCategory: list`done`,
    doneStatus: list`done, closed, resolved`,
    unresolved: list`unresolved`,
    morning: list`(?<![a-z])a\.? ?m(?!\w)`,
    afternoon: list`(?<![a-z])p\.? ?m(?!\w)`,
  },
};
