// What mail programs and companies add to one message: banners, signatures, footers and disclaimers.
import { REQUEST_ID } from '../secrets/mask.js';
import { statusCodesIn } from '../status-codes.js';

/** No line of a signature is longer. */
const MAX_LINE = 160;

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');

/** A line that says only this was added by a machine, wherever it stands. */
const MACHINE_LINE = anyOf(
  String.raw`^(?:please )?excuse (?:any |the |my )?(?:brevity|typos)|^classification ?: ?(?:internal|public|confidential|restricted)|^\w{0,20}Banner(?:Start|End)$`,
  String.raw`^(?:sent(?: securely)?|gesendet) (?:from|with|via|using|von|mit) (?:my |meinem |a |the )?(?:[\w-]{1,20} ){0,2}(?:iphone|ipad|android|outlook|mail|galaxy|samsung|blackberry|mobile|smartphone|phone|huawei|pixel)\b.{0,60}$`,
  String.raw`^get outlook for\b|^von meine[mr] .{1,40} gesendet\.?$|^outlook für .{1,20} (?:herunterladen|beziehen)`,
  '^(?:发自|來自|来自|从)我的.{1,20}$|^(?:获取|取得) ?outlook|^i(?:phone|pad) ?から送信$|^outlook for .{1,10}を(?:取得|入手)',
  String.raw`^received from: ?\S+$|^[\W_]{0,4}report (?:as )?(?:phish\w*|suspicious|spam)\b.{0,30}$`,
);

/** A warning above mail from outside. */
const BANNER = anyOf(
  String.raw`^[\W_]{0,4}(?:warning|caution|attention|achtung)\W{1,3}(?:this is an )?extern`,
  String.raw`^[\W_]{0,4}(?:external|extern|外部邮件|外部郵件|社外メール|外部メール)(?: (?:e-?mail|sender|message))?\s?(?:[\]】*:：!-]|$)`,
  String.raw`\b(?:e-?mail|message|sender)\b.{0,40}\b(?:originated|came|comes|was sent|sent|is) (?:from )?(?:outside|an? (?:external|untrusted))`,
  String.raw`(?:^|[.:!,\]-] ?|please )do(?: not|n['’]t) (?:click|open)\b.{0,30}\b(?:links?|attachments?)\b|^you don['’]t often get e-?mail from`,
  '^some people who received this message|^sie erhalten nicht (?:oft|häufig) e-?mails von',
  'e-?mail.{0,60}(?:von außerhalb|externen (?:absender|quelle))|klicken sie (?:nicht|nur|auf keine).{0,30}links',
  '(?:此|该|本|这封)(?:电子)?邮件.{0,10}(?:来自|来源于|发自).{0,8}外部|请勿.{0,6}点击.{0,6}链接',
  '(?:この|本)メールは.{0,6}(?:社外|外部|組織外)',
);

/** A sentence that only a disclaimer has. From there on, a message is all disclaimer. */
const DISCLAIMER = anyOf(
  String.raw`^you(?: are|['’]re)? receiv(?:ed|ing) this (?:message|e-?mail) because|\bfreedom of information\b`,
  String.raw`\b(?:this|the (?:information|contents?) (?:contained )?(?:in|of) this) (?:e-?mail|message|communication|transmission)\b.{0,120}\b(?:confidential|privileged|intended (?:solely|only|for the)|(?:scanned|checked) (?:for|by)|does not constitute)`,
  String.raw`\bif you (?:are not the (?:intended|named)|(?:have )?received? this .{0,30}(?:in error|by mistake))`,
  String.raw`^[\W_]{0,4}(?:confidentiality (?:notice|note|statement)|disclaimer|legal notice|(?:privileged (?:and|&) )confidential|fraud warning) ?[:*-]`,
  String.raw`\b(?:scanned|checked|swept) for (?:the presence of )?(?:all known |computer )?(?:virus|malware)|^virus-free\b`,
  String.raw`\bconsider the environment before|\b(?:views|opinions) (?:or opinions )?(?:expressed|presented) .{0,30}are (?:solely )?those of`,
  String.raw`\bregistered (?:in england|office|number)\b|^(?:to |click here to )?unsubscribe(?: from th| [|·]|$)|^manage your .{0,20}preferences|^(?:©|copyright (?:© ?)?20\d\d)`,
  'diese (?:e-?mail|nachricht).{0,80}(?:vertraulich|auf viren)|nicht der (?:richtige|beabsichtigte|vorgesehene) (?:adressat|empfänger)',
  String.raw`^(?:geschäftsführ(?:er|ung)|sitz der gesellschaft|registergericht|amtsgericht|handelsregister|ust-?id)\S{0,6}[: ]|hinweise zum datenschutz|denken sie an die umwelt`,
  '(?:本|此|该)(?:电子)?(?:邮件|郵件).{0,40}(?:保密|机密|機密|仅限|仅供|病毒)|^.{0,2}(?:保密|免责)(?:声明|提示)|如果?您.{0,10}(?:误收|错收|并非|不是).{0,10}(?:邮件|收件人)',
  '(?:^.{0,4}|(?:邮件|保密|机密|内部|授权|许可).{0,40})(?:请勿|不得|严禁).{0,12}(?:泄露|泄漏|外传|传播)',
  '(?:この|本)(?:電子)?メール.{0,40}(?:機密|秘密|送信専用|ウイルスチェック)|誤って.{0,10}受信',
);

const FAREWELL = [
  '(?:(?:with |many )?(?:thanks?|thank you|thx|danke)(?: (?:and|&|und))?,? ?)?(?:(?:with )?(?:my )?(?:very )?(?:best|kind(?:est)?|warm(?:est)?) ?)?(?:regards?|rgds|wishes)',
  '(?:many |best )?thanks?(?: you)?(?: (?:so|very) much| a lot| again| in advance| for your (?:help|support|time))?|thx|tia|cheers|br',
  String.raw`(?:all the )?best|warm(?:ly)?|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|respectfully|sorry for the \w{1,20}`,
  '(?:(?:vielen )?danke? (?:und|&) )?(?:mit )?(?:(?:freundliche|beste|viele|liebe|herzliche|schöne)[nmr]? )?gr(?:u|ü|ue)(?:ß|ss)(?:en?)?|mfg|vg|lg|(?:vielen|besten) dank(?: im voraus)?|danke(?: im voraus|schön)?',
  '(?:非常|多)?(?:谢谢|謝謝|感谢|多谢)|此致(?: ?敬礼)?|敬礼|祝好|顺[祝颂]商祺|祝工作顺利',
  '(?:以上、?)?(?:何卒|どうぞ|引き続き)?(?:よろしく|宜しく)お願い(?:いた|致|申し上げ)?し?ます|以上(?:です)?|敬具',
].join('|');
/** A farewell in one or two languages, perhaps with the writer's name. */
const SIGN_OFF = new RegExp(`^(?:${FAREWELL})(?: ?[/|] ?.{0,40}|[ ,，.。!！]*)$`, 'iu');
const SIGN_OFF_WITH_NAME = new RegExp(String.raw`^(?:${FAREWELL})[ ,]+(?<name>\p{L}{2,20}(?: \p{L}{1,20})?)\.?$`, 'iu');
const SEPARATOR = /^(?:--(?:=20)?|[-—–_=~*━─]{3,}|—)$/;

/** A line of contact details. */
const CONTACT = anyOf(
  String.raw`^(?:tel(?:ephone|efon)?|phone|mob(?:ile?)?|cell|fax|direct|office|ext|[tmfp]|电话|手机|传真|座机|電話|携帯|内線)\.? ?[:：.]? ?[+(\d][\d\s()./+-]{6,}`,
  String.raw`^[+(\d][\d ()+-]{8,}$|^(?:(?:e-?mail|邮箱) ?[:：] ?)?[\w.+-]{1,64}@[\w.-]{1,100}$|^(?:web ?: ?)?www\.\S+$`,
  String.raw`^(?:地址|住所)[:：]|^〒|^(?:suite|ste|level|floor|room|unit)\.? \d\S{0,6}(?:$|, )|\b(?:street|road|avenue|straße|st|rd|ave)\b.{0,40}\b(?:suite|floor|\d{5})\b`,
  String.raw`^\S{0,40}\d{1,5}室$|^[^.:!?]{2,50} [|·｜] [^:!?]{2,100}$`,
  String.raw`^[^.:!?。，]{0,50}(?:\b(?:manager|director|engineer|analyst|specialist|administrator|assistant|officer|paralegal|secretary|producer|accountant|consultant|coordinator|supervisor|inc|ltd|llc|gmbh)\.?|有限公司|株式会社[^。]{0,20}|经理|工程师)(?: [^\s\d]{2,6}|(?:,| to| at| of) [^.:!?。]{2,40})?$`,
);

/** A line that tells of a fault is never a signature's. */
const FAULT =
  /\b(?:error|exception|fail(?:ed|s)?|fehler|traceback|panic|not|cannot)\b|n['’]t\b|^at \S+\(|错误|失败|无法|エラー/i;
const POSTSCRIPT = /^(?:p\.? ?s\b|btw\b|edit:|update:|另外|补充|追伸)/i;

/** No banner or disclaimer speaks in the first person, or tells of a failed call. A ticket about phishing may read like one. */
function isReporters(text: string): boolean {
  const isFirstPerson = /(?<![\w'’/.-])(?:I|i(?= )|[Mm]y|me|[Ii]ch|mir|meine?)\b(?!\.\w)|我(?![们方司公的])|私/.test(
    text,
  );
  return isFirstPerson || statusCodesIn(text).length > 0 || text.search(REQUEST_ID) >= 0;
}

function isDisclaimer(text: string): boolean {
  // One that shares a line with the message begins with a sentence of its own.
  return DISCLAIMER.test(text) && sentencesOf(text).some((part) => DISCLAIMER.test(part.trim()) && !isReporters(part));
}

function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?] |[。！？])/);
}

/** Short, and no sentence: a name, a title or a company. */
function isNameLike(line: string): boolean {
  if (FAULT.test(line) || POSTSCRIPT.test(line) || statusCodesIn(line).length > 0) return false;
  if (CONTACT.test(line) || SIGN_OFF.test(line)) return true;
  return line.length <= 60 && line.split(' ').length <= 7 && !/[:：?？!。=(){}]|[a-z]{3}\.$|^[-*•\d]+ /.test(line);
}

function signsOff(line: string, below: string[]): boolean {
  const name = SIGN_OFF_WITH_NAME.exec(line)?.groups?.name;
  const isFarewell =
    SIGN_OFF.test(line) || (name !== undefined && /^\p{Lu}/u.test(name)) || /^-\p{Lu}\p{Ll}+$/u.test(line);
  const [next, afterNext = ''] = below;
  if (isFarewell) return next === undefined || isNameLike(next) || POSTSCRIPT.test(next) || SEPARATOR.test(next);
  if (!SEPARATOR.test(line) || next === undefined || !isNameLike(next)) return false;
  // A rule is also drawn in logs and tables.
  return line === '--' || line === '—' || CONTACT.test(next) || CONTACT.test(afterNext);
}

/** Where the contact details at the end of a message with no farewell begin. Takes lines that are not blank. */
function startOfContacts(lines: string[]): number {
  let start = lines.length;
  for (let at = lines.length - 1; at >= Math.max(0, lines.length - 8); at--) {
    const line = lines[at] ?? '';
    if (line.length > MAX_LINE || !isNameLike(line)) break;
    if (CONTACT.test(line)) start = at;
  }
  const isName = (line = ''): boolean => /^(?:[\p{Lu}][\p{L}.'-]{0,20} ?){2,4}$/u.test(line);
  if (start < lines.length && start > 1 && isName(lines[start - 1])) start--;
  // After a colon, they are what the message is about.
  return /[:：]$/.test(lines[start - 1] ?? '') ? lines.length : start;
}

function withoutSignature(lines: string[]): string[] {
  const filled = lines.flatMap((line, index) => (line.trim() ? { text: line.trim(), index } : []));
  const texts = filled.map(({ text }) => text);
  // A signature is near the end, and has something above it.
  const isStart = (text: string, at: number): boolean =>
    at > 0 && at >= texts.length - 25 && text.length <= MAX_LINE && signsOff(text, texts.slice(at + 1, at + 3));
  const signOff = texts.findIndex(isStart);
  const start = filled[signOff > 0 ? signOff : startOfContacts(texts)]?.index ?? lines.length;

  const signature = lines.slice(start);
  const postscript = signature.filter((line) => POSTSCRIPT.test(line.trim()));
  const pastedBelow = signature.findIndex((line) =>
    /^\s*(?:at \S+\(|Traceback|\S{0,100}(?:Error|Exception)\b|ERROR\b)/.test(line),
  );
  return [...lines.slice(0, start), ...(pastedBelow < 0 ? postscript : signature.slice(pastedBelow))];
}

/** The lines above the disclaimer. One that shares a line with the message is cut off at its sentence. */
function withoutDisclaimer(lines: string[]): string[] {
  const textAt = (at: number): string => (lines[at] ?? '').slice(0, 1000).trim();
  // It may be wrapped.
  const start = lines.findIndex(
    (_, at) =>
      textAt(at) &&
      isDisclaimer(`${textAt(at)} ${textAt(at + 1)}`.trim()) &&
      (isDisclaimer(textAt(at)) || !DISCLAIMER.test(textAt(at + 1))),
  );
  // After a colon, it is what the message is about.
  if (start < 0 || /[:：]\s*$/.test(lines.slice(0, start).findLast((line) => line.trim()) ?? '')) return lines;
  const sentences = sentencesOf(textAt(start));
  const first = sentences.findIndex((sentence) => isDisclaimer(sentence.trim()));
  const above = [...lines.slice(0, start), sentences.slice(0, Math.max(first, 0)).join('')];
  if (above.some((line) => line.trim())) return above;
  // With nothing above it, it is a banner, and ends with its paragraph or its line.
  return withoutLeadingParagraph(lines.slice(start + 1));
}

function withoutLeadingParagraph(lines: string[]): string[] {
  const goesOn = (line: string): boolean => /^[a-z]/.test(line) || DISCLAIMER.test(line.slice(0, 1000));
  const end = lines.findIndex((line) => !goesOn(line));
  return end < 0 ? [] : lines.slice(end);
}

/** A picture in a signature, and the copy of an address that Outlook puts after it. */
const LEFTOVERS = /\[(?:cid|image):[^[\]\n]{0,100}\]|<(?:mailto|tel):[^<>\n]{0,200}>/gi;

export function withoutTrimmings(message: string[]): string[] {
  let filled = 0;
  const lines = message
    .map((line) => line.replace(LEFTOVERS, ''))
    .filter((line, at) => {
      const text = line.slice(0, 500).trim();
      if (!text) return true;
      // If the sentence goes on, the ticket is about that footer.
      if (MACHINE_LINE.test(text)) return /^and\b/.test(message[at + 1] || message[at + 2] || '');
      return ++filled > 4 || !BANNER.test(text) || /["“「]/.test(text) || isReporters(text);
    });
  return withoutSignature(withoutDisclaimer(lines));
}
