// Whether a number is an HTTP status that the reporter gets. It may as well be a room, a price, a line or a telephone.

const NUMBER = /(?<![A-Za-z\d])(4(?:0\d|1[0-8]|2[1-9]|31|51|99)|5(?:0\d|1[01]|2\d))(?:'?s|er)?(?![A-Za-z\d])/g;
const REASONS =
  'bad request|unauthori[sz]ed|forbidden|(?:page )?not found|method not allowed|request time-?out|conflict|unprocessable|too many requests|internal server error|server error|bad gateway|service (?:temporarily )?unavailable|gateway time-?out';

/** What follows a status: its reason, or an API's own code such as invalid_token. */
export const STATUS_REASON = new RegExp(`^ (?:${REASONS}|[a-z]{2,20}(?:_[a-z]{2,20}){1,4})\\b`, 'i');

// Each pattern below is tried on a few words before the number, or after it.

/** It is part of a longer number, a price, a key, a path or a place in a file. */
const GLUED_BEFORE = /(?:[$€£¥￥#+]\s?|[\w)]-|\d[.,:/]|\.\w{1,5}[:(]|\w\/|\d{2} |-)$/;
const GLUED_AFTER = /^(?:[.,:/-]\d|\) ?\d{3}|\(k\)| \d{3}[ -]?\d{2,4}\b(?! ["-])| ?[%€$£°])/;
/** A unit, or things that are being counted. */
const COUNTED =
  /^ ?(?:[条个次元行笔张封人室号台件名円個通回番ms秒分天份]|会议室|房间|万)(?<![ms])|^ ?(?:ms|s|[kmgt]b|mbps|km|kg|eur|usd|euro?)\b|^ (?!error|response|status|request|as\b|is\b|was\b|has\b|always|sometimes|this|happens|appears|occurs|comes|keeps|persists|shows|means|across|unless|aus\b|als\b)(?:[a-z]+s|of|people|staff)\b/i;
/** The reporter says that they don't get it. */
const DENIED_BEFORE =
  /(?:\b(?:no|never|not|without|n['’]t|neither|nor|kein\w{0,2}|expect(?:ed|ing)?|instead of|rather than|should (?:be|return|give|get))\b(?: (?:an?|any|the|even|longer|more|get(?:ting)?|got|see(?:n|ing)?|receiv\w+|return\w*|had|http|status|errors?|[45]\d\ds?,?|or|nor|oder))* |(?:没有?|不是|并非|未|不会|不再)(?:出现|返回|报|收到|遇到)?过? ?(?:[45]\d\d ?[或、和/]者? ?)*)$/i;
const DENIED_AFTER =
  /^ (?:bekommen|erhalten|sehen) \w+ nicht|^ ?(?:エラー)?(?:は|では|も)(?:出て?い?ま?せん|出ない|ありません|なく|ない)/i;

const SAYS_STATUS =
  /(?:\bhttp(?:\/[\d.]{1,3}"?)?|status(?:[ _]?code)?|(?<!(?:post|zip|area|cost|dial|project) ?)code|\berr(?:or)?|fehler(?:code)?|response|状态码|狀態碼|错误码|返回值?|报错?|ステータス(?:コード)?|エラー(?:コード)?)["']?[\s:：=是为([「"'#-]{0,4}$/i;
const SAYS_GETTING =
  /(?:\b(?:return\w*|gets?|getting|got|giv(?:es?|ing)|gave|throw\w*|threw|see(?:s|ing)?|saw|receiv\w+|respond\w*|answer\w*|says?|show(?:s|ing)?|hit(?:s|ting)?|(?:fail|respond|repl|answer|reject|end|crash|antworte|scheiter)\w*\b.{0,25} (?:with|in|mit)|back|liefert|meldet|bekomm\w+|erhalt\w+|kommt)\b(?: (?:is|us|me|an?|only|just|still|now|random|intermittent|sporadic|constant|occasional|lots of|a lot of|many|the same|einen?|nur|noch|immer|ich|wir))*|\b(?:an?|same|einen|einer|random|intermittent|sporadic|occasional|constant)|显示|提示|出现|收到|遇到|给|一直|都是)[\s"'“「(:：]{0,3}$/i;
const NAMED_AFTER = new RegExp(
  `^[\\s"'”)\\]:-]{0,3}(?:${REASONS}|errors?\\b|responses?\\b|status|fehler|seite|page\\b|错误|錯誤|报错|エラー|になり|が(?:返|出|表示)|と(?:出|表示)|で(?:落|弾|失敗))`,
  'i',
);
/** With one of these in the sentence, a number that nothing else explains is a status. */
const ABOUT_CALLS =
  /\b(?:api|endpoint|https?|requests?|calls?|token|oauth|gateway|nginx|webhook|curl|postman|preflight|server|site|website|portal|login|page|screen|limited|get|post|put|patch|delete)\b|\/v\d|接口|网关|请求|页面|网站|サイト/i;
/** Words that make it a name or an amount. */
const NAMES_IT =
  /(?:\b(?:room|suite|ste|apt|unit|floor|building|desk|office|line|row|column|port|udp|tcp|vlan|ext|extension|store|branch|plant|route|model|order|invoice|ticket|case|item|page|id|no|nr|number|version|build|cent(?:er|re)|raum|zimmer|zeile|kostenstelle|durchwahl|height|width|size|limit|total|count|amount|only|about|around|over|than|at|to|of|on|from|for|after|within)\.?|房间|分机|内線|第|行号|工号)[\s:：=#]{0,3}$/i;

function isStatus(before: string, after: string, isPlural: boolean): boolean {
  if (/HTTP\/[\d.]+"? $/i.test(before)) return true;
  // One of a list, such as "502/503" or "401, 403".
  const lead = before.replace(/(?:\b[45]\d\ds? ?(?:[/,、]|or|and|und) ?)+$/i, '');
  const trail = after.replace(/^(?: ?(?:[/,、]|or|and|und) ?[45]\d\ds?\b)+/i, '');
  if (DENIED_BEFORE.test(before) || DENIED_AFTER.test(trail) || GLUED_AFTER.test(trail)) return false;
  if (SAYS_STATUS.test(lead)) return !COUNTED.test(trail);
  if (GLUED_BEFORE.test(lead)) return false;
  if (STATUS_REASON.test(trail)) return true;
  if (
    COUNTED.test(trail) ||
    (/\b(?:have|had|has|are|were|found|with|all) $/i.test(lead) && /^ (?:errors|requests|responses)/.test(trail))
  )
    return false;
  if (isPlural || SAYS_GETTING.test(lead)) return true;
  if (NAMES_IT.test(lead)) return false;
  const standsAlone =
    !/[\p{L}\d]/u.test(lead) &&
    (!/\p{L}/u.test(trail) ||
      /^ (?:on|from|when|for|after|since|while|in|at|with|again|during|everywhere|issues?|problems?|bei|beim)\b/i.test(
        trail,
      ));
  return standsAlone || NAMED_AFTER.test(trail) || ABOUT_CALLS.test(`${lead} ${trail}`);
}

export function isStatusNumber(text: string): boolean {
  return /^\d{3}$/.test(text) && text.search(NUMBER) === 0;
}

/** Each status in the text, with the words after it. */
export function statusCodesIn(text: string): { code: string; after: string }[] {
  return [...text.matchAll(NUMBER)].flatMap(({ 0: whole, 1: code = '', index }) => {
    const before =
      text
        .slice(Math.max(0, index - 80), index)
        .split(/\n|[.!?] |。/)
        .at(-1) ?? '';
    const after = text.slice(index + whole.length, index + 80).split(/\n|[.!?] |。/)[0] ?? '';
    return isStatus(before, after, whole !== code) ? { code, after } : [];
  });
}
