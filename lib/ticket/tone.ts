// What kind of news a ticket is, whatever it is about. Bursts count each kind by itself.
import { anyOf, pattern, words } from './patterns.js';
import { statusCodesIn } from './status-codes.js';
import type { Person, TicketContent } from './ticket.js';

export type Tone = 'alert' | 'outage' | 'failure' | 'request';

const OPENING = 300;

const ALERT = anyOf(
  /^\W*(?:firing|alert|alarm|triggered|critical|problem|warning)\b ?[\]:]|\[(?:firing|alert|critical|triggered)|\balert(?:name)?\W*$/,
  /\b(?:threshold|high ?cpu|disk ?(?:space|free)|(?:cpu|memory|disk) usage|(?:host|node) (?:\S+ )?(?:is )?down|health ?check|heartbeat)/,
  /\b(?:at|above|over|is) \d{2,3}(?:\.\d+)? ?%|crashloop|oomkilled|^\[(?:sentry|grafana|datadog|prometheus|nagios|zabbix)/,
  /\bjob\b.{0,80}\b(?:failed|abended)|\babended\b|告警|警[报報]|アラート|障害検知/,
);

/** A sender's name or address. */
const MONITOR =
  /alert|monitor|prometheus|nagios|icinga|zabbix|datadog|sentry|grafana|cloudwatch|newrelic|pagerduty|opsgenie/i;

const MANY = words`customers, users, clients, shoppers, merchants, everyone, everybody, all \w+, kunden, alle`;
const OUTAGE = anyOf(
  /\b(?:outage|(?:is|are|went|seems|site|api|production|system) down|bad gateway|gateway time-?out|unavailable|unreachable|internal server error)\b/,
  pattern`\b${MANY}\b.{0,40}\b(?:can(?:no|['’])t|unable|fail\w*|error\w*|stuck|nicht|kein\w*)\b|\b(?:nobody|no one) can\b`,
  /ausfall|ausgefallen|nicht (?:erreichbar|verfügbar)|störung/,
  /宕机|[挂掛崩]了|[瘫癱][痪瘓]|不可用|中[断斷]|(?:用[户戶]|客[户戶]|所有|全部).{0,8}(?:[无無]法|不能|不了|失[败敗])|障害|ダウン(?!ロード)|(?:お客様|ユーザー|全員).{0,12}でき(?:ません|ない)/,
);

const FAILURE = anyOf(
  pattern`\b${words`
    can(?:no|['’])t, can not, unable, (?:wo|does|is|are)n['’]t, not (?:work|load|respond|go|process)\w*, fail\w*, errors?, broken,
    down, time[ds]? ?outs?, timing out, hang\w*, stuck, crash\w*, declined, rejected, blank, spin\w*, stopped, loop\w*, froze\w*, freez\w*, wrong with`}\b`,
  /\bnicht\b|fehler|fehlgeschlagen|schl[äa]g\w* fehl|hängt|abgelehnt/,
  /[无無]法|不能|不了|不上|不[开開]|失[败敗]|[错錯][误誤]|[报報][错錯]|超[时時]|逾時|[异異]常|[转轉]圈|白屏|卡住|できません|できない|エラー|失敗|止ま|つながら/,
);

const REQUEST = anyOf(
  /^(?:please |pls )?(?:install|add|create|order|remove|request|need (?:a|an|new|access)\b|new (?:hire|starter|user|laptop)|how (?:do|to|can)|where (?:do|is|can)|question)/,
  /\b(?:bestell\w+|beantragen|neuer? mitarbeiter\w*)|申[请請]|咨询|如何|怎[么麼]|入[职職社]|依頼|方法/,
);

export function toneOf(
  { summary, description }: TicketContent,
  { displayName, emailAddress, name }: Person = {},
): Tone | undefined {
  const opening = `${summary}\n${description.slice(0, OPENING)}`;
  if (ALERT.test(summary) || MONITOR.test([displayName, emailAddress?.split('@')[0], name].join(' '))) return 'alert';
  if (OUTAGE.test(opening) || statusCodesIn(opening).some(({ code }) => code.startsWith('5'))) return 'outage';
  if (FAILURE.test(summary)) return 'failure';
  return REQUEST.test(summary) ? 'request' : undefined;
}
