// How a desk's comments are worded, in English, Chinese, German and Japanese.
import { anyOf, pattern, words } from './patterns.js';

/** It says why it happened, or what cured it. */
export const EXPLAINS = anyOf(
  pattern`\b${words`
    (?:root )?cause(?::| (?:is|was)\b(?! (?:still )?(?:unknown|unclear|not))), caused by, turn(?:s|ed) out, culprit, (?:fixed|resolved|solved) (?:it |this )?(?:by|with),
    (?:fix|workaround|solution|resolution|rca)(?::| (?:is|was)\b), (?:problem|issue) (?:was|is) (?:that|an?|the|with)\b`}`,
  /\b(?:ursache|lösung)(?::| (?:war|ist)\b)|\blag (?:an|am|daran)\b|\bbehoben durch\b/,
  /原因(?:[是为為:：]|在[于於]|は(?!不明|特定でき))|根因|导致|導致|解决(?:方法|方案|办法)|が原因|対処[:：]|回避策/,
);

/** It tells of a repair, or of a fault that was found. */
export const REPAIRS = anyOf(
  /\b(?:expired|(?:was|were) (?:full|closed|blocked|down|missing|wrong|faulty|loose|stale)|corrupt\w*|misconfigured|abgelaufen)\b|[过過]期|期限切れ/,
  pattern`\b${words`
    re-?(?:start|boot|install|set|creat|issu|new|stor|plac|mov|seat|imag|configur|enabl|sync|add|deploy|index|mapp|vert)e?d,
    reset, (?:re-?)?ran, rebuilt, applied, moved, fixed (?:the|a), set (?:the|it|up), turned (?:\w+ )?o(?:n|ff), bumped, cleaned, rolled back, flushed, cleared, purged, swapped, unlocked, unblocked, granted, added, deleted,
    (?:en|dis)abled, (?:un)?installed, upgraded, downgraded, patched, raised (?:the|to), increased, lowered, extended,
    corrected, changed, switched, rotated, released, killed, freed, repaired, (?:white|allow)listed, refunded, updated (?:the|to)`}\b`,
  pattern`${words`
    neu (?:gestartet|installiert|angelegt|eingerichtet), getauscht, ersetzt, zurückgesetzt, entsperrt, gelöscht, geleert,
    entfernt, hinzugefügt, (?:de)?aktiviert, korrigiert, erneuert, erhöht, umgestellt, freigeschaltet, [ae](?:us|in)geschaltet`}`,
  /重[启啟装裝置建]|更[换換]|清[除理空]|解[锁鎖]|回[滚滾]|[扩擴]容|已.{0,6}(?:添加|[删刪]除|修改|[调調]整|更新|[开開]通|改)/,
  /(?:再起動|交換|再インストール|リセット|削除|追加|解除|変更|修正|更新|再設定|付与)(?:し|を|済|いたし)/,
);

/** It is about the ticket or the people, and not about the problem. */
export const SMALL_TALK = anyOf(
  // Greetings, thanks and goodbyes.
  /^(?:hi|hello|hey|dear|hallo|guten \w+|liebe\w?|sehr geehrte\w?)\b[^.,]{0,40}[,.!]?$|^.{0,12}(?:様|さん|[您你]好[，,！!]?)$/,
  /(?:部|課|デスク|サポート|担当)の.{1,6}です。?$/,
  pattern`\b${words`
    thanks?, merci, gracias, glad, (?:great|good|nice|happy) to, welcome, sorry, apolog\w+, cheers, regards, enjoy, have a \w+ (?:day|week\w*),
    my pleasure, hope, wünsche\w*, no (?:problem|worries), all (?:set|good|sorted), dank\w*, gerne?, freu\w+, schön\w*, prima, grüßen?, entschuldig\w+`}\b`,
  /感[谢謝]|[谢謝]{2}|不客[气氣]|抱歉|祝|辛苦|ありがと|よろしく|お世話|お疲れ|申し訳|安心|何より|恐れ入り/,
  // Closing it.
  pattern`\b${words`
    (?<=^|[,.;] |so |and |now |am |are |ll |will )clos(?:ed?|ing)(?! (?:the |all |your )?(?!ticket|request|issue|case|this|it|as|due|now|out|for|since|because|up)\w),
    (?:ticket|request|issue|case|this|it) (?:\w+ ){1,3}closed, auto-?(?:resolved|closed), resolving, mark(?:ed|ing)?\b.{0,20}(?:resolved|done|complete\w*), re-?open(?! the)(?:ed)?(?! the),
    (?:ticket|request|issue|problem|incident|case|this|it)(?:['’]s)?(?: (?:has|is|was|been|should|be|now))* (?:resolved|completed|fixed|sorted|solved),
    duplicate of, withdrawn, cancell?(?:ed|ing)(?=\W*$| as| at), survey, feedback, rate (?:us|your|our), let (?:me|us) know, feel free, reach out,
    (?:new|another) ticket, no (?:response|reply|answer), heard back, inactivity, (?:any|further) questions, anything else`}\b`,
  /schließe|(?:ticket|vorgang|anfrage|wird).{0,30}geschlossen|erledigt|gelöst|bewertung|rückmeldung|rückfrage|erinnerung|melden sie sich|melde dich|duplikat/,
  /[关關](?:单|單|[闭閉].{0,2}工[单單])|[结結][案单單]|工[单單](?!系)|[本此][案单單]|已解[决決]|完[毕畢]|[满滿]意度|[随隨][时時]|如.?有|[评評][价價]|クローズ|解決済|終了と|本件|チケット|アンケート|ご不明/,
  // That it works again, and no more.
  /^.{0,40}\b(?:(?:works?|working|fine|ok(?:ay)?|up|back to normal) (?:again|now)|(?:try|check) (?:it )?(?:again|now)|wieder (?:da|nutzbar|normal|gehen))\b/,
  // Work that is still to come.
  pattern`\b${words`
    (?:i|we)(?:['’]ll| will| can| shall), (?:i|we)(?:['’]m| am|['’]re| are) (?:\w+ )?(?:\w+ing|aware|on it), will (?:update|get back|check|need|follow),
    looking(?: into| at|\W*$), investigat\w+, (?<!was |were )checking, working on, picking \w+ up, on (?:it|my way), escalat\w+, (?:re)?assign(?:ed|ing) (?:this |it )?to,
    hand(?:ed|ing) (?:it |this )?over, (?:passed|passing|forwarded|forwarding) (?:it|this|that|to), (?:asked|raised \w* ?with|contacted) the,
    wait(?:ing)? (?:for|on) (?:the vendor|approval|you\w*|a reply|parts), awaiting, next update, nudg\w+, following up, chas(?:ed|ing), reminder,
    suspect, inconclusive, to the vendor, sign-off, needs? (?:\S+ ){0,3}approval, noted, scheduled for, acknowledged, understood, received\W*$, (?:can|could)(?:not|n['’]t| not) (?:reproduce|determine|find), unable to reproduce`}(?!\w)`,
  /weiterge(?:geben|leitet)|eskaliert|\b(?:prüfen?|schauen?|kümmern?|melden?) (?:das|es|uns|mich|mir)\b|\bwir (?:prüfen|schauen)|unklar|\bwarten? auf/,
  /^收到|正在|[处處]理中|稍[候等后後]|[转轉][给給交]|我(?:去|来|來|先|看)|再追|提醒|跟[进進]|排查中|確認(?:いたし|し)ます|調査(?:中|いたし|します)|確認中|お待ち|エスカレ|引き継|承知/,
  // Housekeeping, and what was not done.
  /\b(?:to the (?:\w+ ){0,2}(?:queue|team)|as a (?:watcher|participant)|the (?:priority|status|assignee|component|request type))\b/,
  /\b(?:(?:have|has|did)(?: not|n['’]t)\b.*\byet|still unknown|voicemail|left a message)\b/,
  // Asking for more.
  /\b(?:please|pls|bitte) (?:\w+ )?(?:send|provide|share|attach|confirm|tell|schick\w*|send\w*)\b|[请請]提供|ご(?:確認|連絡|共有|提供)|教えて/,
);

export const ASKS = /[?？]$|[吗嗎]。?$|(?:ですか|ますか|でしょうか)。?$/;

/** It suggests something to do. In a question, only this makes it more than a request for details. */
export const SUGGESTS =
  /\b(?:try|switch|turn|check|run|clear|restart|set|use|remove|delete|update|toggle)\b|versuch|probier|[试試]|みて|お試し/i;

/** The reply says that it did not help. */
export const STILL_BROKEN = anyOf(
  /\b(?:still(?! (?:works|working|fine|good|ok))|same (?:\w+\W*$|error|problem|issue|thing|result)|no (?:change|luck|joy|difference|effect)|even (?:more|worse))/,
  /\b(?:did|does|has)(?:n['’]t| not) (?:help|work|fix|change)|\b(?:failed|locked|broken?|happened|back|asked|down) again\b/,
  /immer noch|noch immer|weiterhin|trotzdem|unverändert|nichts (?:gebracht|geändert)|nicht geholfen|leider/,
  /[还還]是|仍然|依然|依[旧舊]|不行|[没沒]用|一[样樣]|変わ(?:りません|らず|らない)|まだ|改善(?:しません|せず|され[なま])|再発|解消(?:しません|せず)/,
);

/** The writer says so of their own attempt. */
export const DID_NOT_HELP =
  /\b(?:no (?:change|luck|joy|effect)|did(?:n['’]t| not) help|failed again|still fail|ruled out|for now)|ohne erfolg|[没沒]有?效果|改善せず/i;

/** The reply says that it helped. */
export const WORKS_NOW = anyOf(
  /\b(?:work(?:s|ed|ing)|fixed|solved|sorted|did (?:it|the trick)|that was it|now|thanks?|perfect|brilliant|great)\b/,
  /funktioniert|läuft|\bgeht\b|klappt|geklappt|danke?\b|可以了|好了|正常|成功|[谢謝]|ました|ありがと/,
);

/** The ticket ended with no fix. */
export const GIVEN_UP = anyOf(
  /\b(?:no (?:response|reply|answer)|heard back|inactivity|duplicate|withdrawn|cancell?ed|no longer (?:needed|required)|by itself|on its own|reproduce)\b/,
  /keine (?:rückmeldung|antwort)|duplikat|storniert|zurückgezogen|von (?:selbst|allein)|nicht (?:reproduz|nachvollzieh)/,
  /未回[复覆]|[没沒]有?回[复覆]|重[复複]|撤[回销銷]|自[己行](?:好|恢[复復])|无法[复重]现|無法重現|返信がな|重複|取り下げ|再現(?:せず|しな|でき)/,
);

/** It may be gossip. */
export const ABOUT_A_PERSON =
  /\b(?:s?he|her|his|him|manager|(?:th(?:e|is)) (?:user|customer|client|reporter)|kunde|kundin|herr|frau)\b|[他她]|客[户戶]|お客様|本人/i;
