// Whether a number is an HTTP status that the reporter gets. It may as well be a room, a price, a line or a telephone.
import { anyOf, matchesIn, pattern, words } from './patterns.js';

const NUMBER = /(?<![A-Za-z\d])(4(?:0\d|1\d|2[1-9]|31|51|99)|5(?:0\d|1[01]|2\d))(?:'?s|er|ing)?(?![A-Za-z\d])/g;

const REASON = words`
  bad request, unauthori[sz]ed, forbidden, (?:page )?not found, method not allowed, request time-?out, conflict, locked,
  unprocessable, too many requests, internal server error, server error, bad gateway, gateway time-?out,
  service (?:temporarily )?unavailable`;

/** What follows a status: its reason, or an API's own code such as invalid_token. */
export const STATUS_REASON = pattern`^ (?:${REASON}|[a-z]{2,20}(?:_[a-z]{2,20}){1,4})\b`;

// Each pattern below is tried on a few words before the number, or after it.

/** It is part of a longer number, a price, a key, a path or a place in a file. */
const GLUED_BEFORE =
  /(?:[$€£¥￥#+]\s?|[\w)]-|\b(?!http|status|err|code)[a-z]+_|\d[.,:/]|\.\w{1,5}[:(]|\w\/|\d{2} |-)$/i;
const GLUED_AFTER = /^(?:[.,:/-]\d|\) ?\d{3}|\(k\)| \d{3}[ -]?\d{2,4}\b(?! ["-])| ?[%€$£°])/;

const NO_PLURAL = words`
  error, response, status, request, as\b, is\b, was\b, has\b, always, sometimes, this, happens, appears, occurs, comes,
  keeps, persists, shows, means, across, unless, aus\b, als\b`;
/** A unit, or things that are being counted. */
const COUNTED = anyOf(
  /^ ?(?:[条个次元行笔张封人室号台件名円個通回番秒分天份万]|会议室|房间)/,
  /^ ?(?:ms|s|[kmgt]b|mbps|km|kg|eur|usd|euro)\b/,
  pattern`^ (?!${NO_PLURAL})(?:[a-z]+s|of|people|staff|unread|tage?n?|stunden|mal|benutzer|dateien)\b`,
);

const DENIAL = words`
  no, never, not, without, neither, nor, kein\w{0,2}, expect(?:ed|ing)?, instead of, rather than,
  should (?:be|return|give|get)`;
const AFTER_DENIAL = words`
  an?, any, the, even, longer, more, get(?:ting)?, got, see(?:n|ing)?, receiv\w+, return\w*, had, http, status, errors?,
  [45]\d\ds?,?, or, nor, oder`;
/** The reporter says that they don't get it. */
const DENIED_BEFORE = anyOf(
  pattern`(?:n['’]t|\b${DENIAL})(?: ${AFTER_DENIAL})* $`,
  /(?:没有?|不是|并非|未|不会|不再)(?:出现|返回|报|收到|遇到)?过? ?(?:[45]\d\d ?[或、和/]者? ?)*$/,
);
const DENIED_AFTER = anyOf(
  /^ (?:bekommen|erhalten|sehen) \w+ nicht/,
  /^ ?(?:エラー)?(?:は|では|も)(?:出て?い?ま?せん|出ない|ありません|なく|ない)/,
);

const STATUS = words`
  \bhttp(?:/[\d.]{1,3}"?)?, status(?:[ _]?code)?, (?<!(?:post|zip|area|cost|dial|project) ?)code, (?:\b|http)err(?:or)?,
  fehler(?:code)?, response, 状态码, 狀態碼, 错误码, 返回值?, 回傳, 傳回, 报错?, 响应, レスポンス, (?:ステータス|エラー)(?:コード)?`;
const SAYS_STATUS = pattern`${STATUS}["']?[\s:：=是为がは([「"'#-]{0,4}$`;

const GET = words`
  return\w*, gets?, getting, got, giv(?:es?|ing), gave, throw\w*, threw, see(?:s|ing)?, saw, receiv\w+, respond\w*,
  answer\w*, says?, show(?:s|ing)?, hit(?:s|ting)?, back, liefert, meldet, bekomm\w+, erhalt\w+, kommt,
  (?:fail|respond|repl|answer|reject|end|crash|antworte|scheiter)\w*\b.{0,25} (?:with|in|mit)`;
const FILLER = words`
  is, us, me, only, just, still, now, lots of, a lot of, many, the, nur, noch, immer, sporadisch, ständig, manchmal,
  wieder, ich, wir`;
const ARTICLE = words`an?, same, eine[nr]?, random, intermittent, sporadic, occasional, constant`;
const SAYS_GETTING = pattern`(?:\b${GET}(?: ${FILLER})*|\b${ARTICLE}|显示|提示|出现|收到|遇到|给|一直|都是)[\s"'“「(:：]{0,3}$`;

const NOUN = words`
  errors?\b, responses?\b, status, fehler, seite, page\b, 错误, 錯誤, 报错, エラー, になり, が(?:返|出|表示), と(?:出|表示),
  で(?:落|弾|失敗)`;
const NAMED_AFTER = pattern`^[\s"'”)\]:-]{0,3}(?:${REASON}|${NOUN})`;

const CALL = words`
  api, endpoint, https?, requests?, calls?, token, oauth, gateway, nginx, proxy, cdn, webhook, curl, postman, preflight,
  server, site, website, portal, login, page, screen, limited, fail(?:s|ed|ing)?, get, post, put, patch, delete`;
/** With one of these in the sentence, a number that nothing else explains is a status. */
const ABOUT_CALLS = pattern`\b${CALL}\b|/v\d|访问|接口|网关|请求|页面|网站|サイト`;

const NUMBERED = words`
  room, suite, ste, apt, unit, floor, building, desk, office, line, row, column, port, udp, tcp, vlan, ext, extension,
  store, branch, plant, route, model, order, invoice, ticket, case, item, page, id, no, nr, number, version, build, job,
  cent(?:er|re), raum, zimmer, zeile, kostenstelle, durchwahl, height, width, size, limit, total, count, amount, only,
  about, around, over, than, at, to, of, on, from, for, after, within`;
/** Words that make it a name or an amount. */
const NAMES_IT = pattern`(?:\b${NUMBERED}\.?|房间|分机|内線|第|行号|工号)[\s:：=#]{0,3}$`;

/** As in the summary "401 on login". */
const GOES_ON =
  /^ (?:on|from|when|for|after|since|while|in|at|with|again|during|everywhere|issues?|problems?|beim?)\b/i;

function isStatus(before: string, after: string, isPlural: boolean): boolean {
  if (/HTTP(?:\/[\d.]+"?| Error) $/i.test(before)) return true;
  // One of a list, such as "502/503" or "401, 403".
  const lead = before.replace(/(?:\b[45]\d\ds? ?(?:[/,、]|or|and|und) ?)+$/i, '');
  const trail = after.replace(/^(?: ?(?:[/,、]|or|and|und) ?[45]\d\ds?\b)+/i, '');
  if (DENIED_BEFORE.test(before) || DENIED_AFTER.test(trail) || GLUED_AFTER.test(trail)) return false;
  if (SAYS_STATUS.test(lead)) return !COUNTED.test(trail);
  if (GLUED_BEFORE.test(lead)) return false;
  if (STATUS_REASON.test(trail)) return true;
  const countsCalls =
    /\b(?:have|had|has|are|were|found|with|all) $/i.test(lead) && /^ (?:errors|re[a-z]+s)/.test(trail);
  if (countsCalls || COUNTED.test(trail)) return false;
  if (isPlural || SAYS_GETTING.test(lead)) return true;
  if (NAMES_IT.test(lead)) return false;
  const standsAlone = !/[\p{L}\d]/u.test(lead) && (!/\p{L}/u.test(trail) || GOES_ON.test(trail));
  return standsAlone || NAMED_AFTER.test(trail) || ABOUT_CALLS.test(`${lead} ${trail}`);
}

const SENTENCE_END = /\n|(?<!\b(?:ext|no|nr|tel))[.!?] |。/i;

export function isStatusNumber(text: string): boolean {
  return /^\d{3}$/.test(text) && text.search(NUMBER) === 0;
}

/** Each status in the text, with the words after it. */
export function statusCodesIn(text: string): { code: string; after: string }[] {
  return matchesIn(text, NUMBER).flatMap(({ 0: whole, 1: code = '', index }) => {
    const before =
      text
        .slice(Math.max(0, index - 80), index)
        .split(SENTENCE_END)
        .at(-1) ?? '';
    const after = text.slice(index + whole.length, index + 80).split(SENTENCE_END)[0] ?? '';
    return isStatus(before, after, whole !== code) ? { code, after } : [];
  });
}
