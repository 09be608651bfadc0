// Quoting somebody's comment into another ticket. A password can be any word, so a sentence that may hand one over goes.
import { oneLine } from '../support/text.js';
import { mailBody } from './email/thread.js';
import { findSecrets } from './secrets/find.js';
import type { Masker } from './secrets/mask.js';
import { MASK } from './secrets/secret.js';

/** Far more than a quote shows. */
const MAX_READ = 4000;

const PASSWORD = String.raw`pass(?:word|wort|phrase|code)s?|\b(?:pwd?|pass|psk|pin(?! (?:the|it|version)\b)|puk|otp|cv[vc]|combination|credentials?|creds|community|word)\b|kennwort|zugangsdaten|密码|密碼|口令|验证码|パスワード|暗証番号|合言葉`;
const KEY = String.raw`\b(?:key|token|secret|code|answer|bypass|schlüssel)s?\b|密钥|令牌|[码碼]|キー|トークン|コード`;
const NAMES_PASSWORD = new RegExp(PASSWORD, 'i');
const NAMES_CREDENTIAL = new RegExp(`${PASSWORD}|${KEY}`, 'i');

/** What follows "is" when a sentence tells of a credential and does not give it. */
const STATE = String.raw`(?:now |still |already |also )?(?:\w+(?:ed|ing)\b|not\b|no\b|an?\b|the\b|in\b|on\b|fine|wrong|right|correct|valid|invalid|read\b|sent|set (?!to)|reset(?! to)|back\b(?! to))`;

const HANDS_OVER = [
  // "Your password is …", "PIN: …", "reset the password to …"
  new RegExp(
    `(?:${PASSWORD})[^.]{0,60}?(?:[:：=|→]|->| [-–—] | (?:is|are|was|be|to|as|lautet|ist|sind|auf) (?!${STATE})|(?:set|reset|changed|updated) to )`,
    'i',
  ),
  new RegExp(
    String.raw`(?:${KEY})(?: for [^.]{1,30}?)?(?:\s?[:：=|]| (?:is|lautet|ist) (?!${STATE})| (?:\w+ )?(?:rotated|set|reset|changed) to )`,
    'i',
  ),
  /\blogin(?: details)?(?::| is (?!unchanged|fixed|work))/i,
  /(?:密码|密碼|口令|验证码|密钥|令牌|パスワード|暗証番号|合言葉)[^，、]{0,12}(?:[为為是成はを]\s?[「“"]?[!-~]|[!-~]{4})/,
  // "New password sunshine"
  new RegExp(
    String.raw`\b(?:new|temp|temporary|initial|default|one-time|neues|vorläufiges) (?:\w+ )?(?:${PASSWORD})(?! (?:${STATE}|works|by|via|was|has|policy))[ ,]+\S`,
    'i',
  ),
  // "Sign in with …", "It's …", "Use … as your password"
  /\b(?:(?:log|sign) ?(?:in|on)\b[^.]{0,30}|(?:un)?lock(?:s|ed)?\b[^.]{0,20}|opens?|protected) (?:with|using) (?!sso\b|your\b|the\b|an?\b|their\b|his\b|her\b)/i,
  /\b(?:it['’]s|it is|set it(?: back)? to|reset(?: it)? to) (?:now )?["'“]?(?:\S+["'”]?(?:[.,!]|$| followed)|the usual)/i,
  /\b(?:use|try|type|enter) ["'“]?\S+["'”]? (?:as|for) (?:the |your |a )?(?:\w+ )?(?:pass|pin|login)|\b(?:use|try|type|enter) \S+ to (?:log|sign|get|unlock|open)/i,
  /\bmit \S+ (?:an\b|ein\b|anmeld|einlogg|entsperr|öffnen)|[!-~]{4}[」”"]? ?で(?:開|ログイン|解凍|入れ)|用 ?[“"]?[!-~]{4,40}[”"]? ?(?:登录|登入|解压|打开)|门禁/i,
];

/** An error's code is a name, and no credential. */
const HARMLESS_CODE =
  /\b(?:error|exit|status|return|response|reason|source|tax|company) codes?\b|错误码|状态码|代码|エラーコード/gi;
/** Such a sentence may go on from one that names a password. */
const CONTINUES =
  /^(?:it['’]s|it is|(?:the )?new one|use|try|here|now|temp|es |das neue|新的|改[成为]|それ)|^[!-~]+(?: [!-~]+)?$/i;

const PERSONAL =
  /\b(?:born|birth\w*|dob|passport|ssn|lives at|home address|salary|diagnos\w+ with|wohnt|geboren|geburts\w+)\b|出生|生日|身份证|住址|住所|生年月日/i;

function handsOver(sentence: string, previous: string): boolean {
  const text = sentence.replace(HARMLESS_CODE, 'number');
  if (HANDS_OVER.some((pattern) => pattern.test(text)) || findSecrets(sentence).length > 0) return true;
  // Beside a credential's name, a number, or anything in quotes, may be it.
  if (
    NAMES_CREDENTIAL.test(text) &&
    /(?<![\w.-])\d[\d -]{2,}\d(?![\w.-]\w)(?<!\b[45]\d\d)|["“「][^"”」]{3,40}["”」]/.test(text)
  )
    return true;
  const isAnnounced =
    NAMES_PASSWORD.test(previous) || (NAMES_CREDENTIAL.test(previous) && /[:：]$|below\W?$/.test(previous));
  return isAnnounced && (CONTINUES.test(text) || /[:：]$/.test(previous));
}

/** The sentences of a comment that are fit to be copied, on one line. `masker` knows its ticket's secrets. */
export function quotable(comment: string, masker: Pick<Masker, 'mask'>): string {
  const sentences = mailBody(comment.slice(0, MAX_READ))
    .split(/\n|(?<=[.!?]) (?![a-z]\S*\.?$)|(?<=[。！？])/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
  const kept = sentences.flatMap((sentence, index) => {
    if (handsOver(sentence, sentences[index - 1] ?? '')) return [];
    // A bare number of this length may be a code.
    const masked = masker.mask(sentence).replace(/(?<![\w.:-])\d{3}[ -]?\d{3,5}(?![\w-]|\.\d)/g, MASK);
    const isSensitive = masked.includes(MASK) && NAMES_CREDENTIAL.test(sentence);
    return isSensitive || (PERSONAL.test(sentence) && /\d/.test(sentence)) ? [] : masked;
  });
  return oneLine(kept.join(' '));
}
