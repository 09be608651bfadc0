// Quoting somebody's comment into another ticket. A password can be any word, so a sentence that may hand one over goes.
import { oneLine } from '../support/text.js';
import { mailBody } from './email/thread.js';
import { anyOf, pattern, words } from './patterns.js';
import * as credential from './secrets/credential-words.js';
import { findSecrets } from './secrets/find.js';
import type { Masker } from './secrets/mask.js';
import { MASK } from './secrets/secret.js';
import { understood } from './understood.js';

/** Far more than a quote shows. */
const MAX_READ = 4000;

/** Too vague for a warning, but enough to drop a sentence. */
const MAYBE_PASSWORD = words`\b(?:pass|otp|combination|community|word)\b, passcodes, (?:recovery|seed) (?:phrase|words), 验证码`;
const MAYBE_KEY = words`\b(?:code|answer|bypass|keypad|wi-?fi|wlan)s?\b, [码碼], コード`;
const PASSWORD = String.raw`(?:${credential.PASSWORD}|(?!pin (?:the|it|version)\b)${credential.PIN}|${MAYBE_PASSWORD})`;
const KEY = String.raw`(?:(?!\B\w)(?:${credential.KEY}|${credential.TOKEN}|${credential.SECRET})s?(?!\B\w)|${MAYBE_KEY})`;
const NAMES_PASSWORD = pattern`${PASSWORD}`;
const NAMES_CREDENTIAL = pattern`${PASSWORD}|${KEY}`;

/** What follows "is" when a sentence tells of a credential and does not give it. */
const STATE = `(?:now |still |already |also )?${words`
  \w+(?:ed|ing)\b, (?:not?|an?|the|in|on|up|down|read)\b, fine, stable, wrong, right, correct, valid, invalid, sent,
  set (?!to), reset(?! to), back\b(?! to)`}`;
const CHANGED = words`set, reset, changed, updated, rotated`;
const NEW = words`new, temp, temporary, initial, default, one-time, neues, vorläufiges`;

const HANDS_OVER = anyOf(
  // "Your password is …", "PIN: …", "reset the password to …"
  pattern`${PASSWORD}[^.]{0,60}?(?:(?:[:：=|→]|->| [-–—](?= ))(?! (?:that|this|it|which) \w+ \w)|${CHANGED} to )`,
  pattern`${PASSWORD}[^.]{0,60}? (?:is|are|was|be|to|as|lautet|ist|sind|auf) (?!${STATE})`,
  pattern`${KEY}(?: for [^.]{1,30}?)?(?:\s?[:：=|]| (?:is|are|lautet|ist) (?!${STATE})| (?:\w+ )?${CHANGED} to )`,
  pattern`\b${CHANGED} .{0,30}${KEY} to `,
  /\blogin(?: details)?(?::| is (?!unchanged|fixed|work))|\b(?:user ?(?:name)?|account):? \S+ \/ \S/,
  /(?:パスワード|暗証番号|合言葉)は(?!.*(?:期限|無効|正し|変更|リセット|再設定|送)).+です|(?:密码|密碼|口令)(?:已?(?:改|重置|设置?))?[为為是成](?!.*(?:错|过期|正确))/,
  /(?:密码|密碼|口令|验证码|密钥|令牌|パスワード|暗証番号|合言葉)[^，、]{0,12}(?:[为為是成はを]\s?[「“"]?[!-~]|[!-~]{4})/,
  // "New password sunshine"
  pattern`\b${NEW} (?:\w+ )?${PASSWORD}(?! (?:${STATE}|works|by|via|was|has|policy))[ ,]+\S`,
  // How to type it.
  /\b(?:all one word|(?:with(?:out)?|no) (?:the )?spaces|(?:lower|upper) ?case|capital \w\b|case.sensitive)/,
  /kleingeschrieben|großgeschrieben|[大小]写|[大小]文字/,
  // What it opens.
  /\b(?:log|sign|get) ?(?:in|on)\b[^.]{0,30} (?:with|using) (?!(?:sso|your|the|an?|their|his|her)\b)/,
  /\b(?:(?:un)?lock(?:s|ed)?\b[^.]{0,20}|opens?|protected) (?:with|using) (?!(?:sso|your|the|an?|their|his|her)\b)/,
  /\b(?:use|try|type|enter) \S+ (?:as|for) (?:the |your |a )?(?:\w+ )?(?:pass|pin|login)/,
  /\b(?:use|try|type|enter) \S+ to (?:log|sign|get|unlock|open)|\b(?:gets?|lets?) you in/,
  /\bmit \S+ (?:an\b|ein\b|anmeld|einlogg|entsperr|öffnen)/,
  /[!-~]{4}[」”"]? ?で(?:開|ログイン|解凍|入れ)|用 ?[“"]?[!-~]{4,40}[”"]? ?(?:登录|登入|解压|打开)|门禁/,
  // "It's …"
  pattern`\b${CHANGED} it(?: back)? to (?!\d{1,3}\b|(?:the|an?|true|false|use)\b)`,
  pattern`\b(?:it['’]s|it is|reset to) (?:the usual|(?!${STATE}|done)(?:now )?\S+(?:[.,!]|$| followed))`,
);

/** An error's code is a name, and no credential. */
const HARMLESS_CODE =
  /\b(?:error|exit|status|return|response|reason|source|tax|company) codes?\b|错误码|状态码|代码|エラーコード/gi;
/** Beside a credential's name, a number, or anything in quotes, may be it. */
const A_VALUE =
  /(?<![\w.-])\d[\d -]{2,}\d(?![\w.-]\w)(?<!\b[45]\d\d)(?! ?(?:ms|s|sec\w*|min\w*|bits?|bytes)\b)|["“「][^"”」]{3,40}["”」]/;
/** Such a sentence may go on from one that names a password. */
const CONTINUES =
  /^(?:it['’]s|it is|(?:the )?new one|use|try|here|now|temp|es |das neue|新的|改[成为]|それ)|^[!-~]+(?: [!-~]+)?$/i;

const PERSONAL = anyOf(
  /\b(?:born|birth\w*|dob|passport|ssn|lives at|home address|salary|diagnos\w+ with|card\b.*\bexp\w*)\b/,
  /\b(?:wohnt|geboren|geburts\w+)\b|出生|生日|身份证|住址|住所|生年月日/,
);

/** Somebody's health or standing, which needs no number beside it. */
const PRIVATE_MATTER =
  /\b(?:(?:sick|maternity|paternity|parental|medical) leave|off sick|pregnan\w+|in hospital|bereave\w+|disciplinary|krank\w*|elternzeit)\b|病假|[产產]假|住院|休職|産休|入院/i;

/** One of this length may be a code. */
const BARE_NUMBER = /(?<![\w.:#-]|\b(?:build|pr|mr|change|release|order|invoice) )\d{3}[ -]?\d{3,5}(?![\w-]|\.\d)/gi;

function handsOver(sentence: string, previous: string): boolean {
  const text = sentence.replace(HARMLESS_CODE, 'number');
  if (HANDS_OVER.test(text) || findSecrets(sentence).length > 0) return true;
  if (NAMES_CREDENTIAL.test(text) && A_VALUE.test(text)) return true;
  const isAnnounced =
    NAMES_PASSWORD.test(previous) || (NAMES_CREDENTIAL.test(previous) && /[:：]$|below\W?$/.test(previous));
  return isAnnounced && (CONTINUES.test(text) || /[:：]$/.test(previous));
}

/** Without the trimmings of a mail. */
export function sentencesOf(comment: string): string[] {
  return mailBody(comment.slice(0, MAX_READ))
    .split(/\n|(?<=[.!?]) (?![a-z]\S*\.?$)|(?<=[。！？])/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

/** The sentences of a comment that are fit to be copied. `masker` knows its ticket's secrets. */
export function quotable(comment: string, masker: Pick<Masker, 'mask'>): string[] {
  const sentences = sentencesOf(comment);
  const isUnderstood = understood(sentences);
  let wasHandedOver = false;
  return sentences.flatMap((sentence, index) => {
    // A list of codes, or a user's name and then the password, goes on in short lines.
    const goesOn = wasHandedOver && /^(?:[!-~]+(?: [!-~]+){0,2})$(?<![.!?])/.test(sentence);
    wasHandedOver = goesOn || handsOver(sentence, sentences[index - 1] ?? '');
    if (wasHandedOver || !isUnderstood[index]) return [];
    const masked = masker.mask(sentence).replace(BARE_NUMBER, MASK);
    const isSensitive = masked.includes(MASK) && NAMES_CREDENTIAL.test(sentence);
    const isPersonal = PRIVATE_MATTER.test(sentence) || (PERSONAL.test(sentence) && /\d/.test(sentence));
    return isSensitive || isPersonal ? [] : oneLine(masked);
  });
}
