// What a language's file must provide. A field marked `?` only fine-tunes, and can be left out at first.

/**
 * Words and phrases, in small letters, as `list` reads them. Each matches as whole words, in any letter case.
 *
 * - An entry may be a piece of a regular expression, with no capturing group and no `\b`. `\w` is any letter or digit.
 * - `~` at either end lets the word go on there: `~fehler~` is also found in "Druckerfehlermeldung".
 * - People leave accents out, so they are optional in a word of four letters or more, unless written as `[é]`.
 * - `'` is either kind of apostrophe.
 * - `…{40}` stands for up to 40 characters between two words.
 */
export type Phrases = readonly string[];

/** Reads entries that are separated by a comma and white space. Write `,[ ]` for those two inside an entry. */
export function list(entries: TemplateStringsArray, ...parts: string[]): Phrases {
  return String.raw(entries, ...parts)
    .trim()
    .split(/,\s+/);
}

/** Reads plain words that are separated by white space. They are looked up as they are, so no pattern is allowed. */
export function plain(words: TemplateStringsArray): Phrases {
  return String.raw(words).trim().split(/\s+/);
}

export interface Language {
  /** ISO 639-1, as in a policy's questions. */
  tag: string;
  writing: Writing;
  grammar: Grammar;
  search: Search;
  mail: Mail;
  automatic: Automatic;
  signature: Signature;
  credentials: Credentials;
  handover: Handover;
  personal: Personal;
  support: Support;
  tone: Tone;
  failure: Failure;
  technical: Technical;
  numbers: Numbers;
  forms: Forms;
  jiraExport: JiraExport;
}

/** How the language is recognised. */
interface Writing {
  /** ISO 639-3, as `franc` has it. */
  detectorCode: string;
  /** The scripts, by their Unicode names. */
  scripts: string[];
  /** False if no spaces are written between words. Its phrases are then found anywhere. */
  hasSpaces: boolean;
  /** Its small letters beyond a to z, if it has an alphabet. */
  letters?: string;
  /** The words of everyday speech, the most frequent first. */
  byFrequency?: Phrases;
  /** Plain words that are frequent in support, and are no common word of another language. They identify a short text. */
  commonWords?: Phrases;
  /** Plain frequent words that other languages have too. They count neither for a text nor against it. */
  ambiguousWords?: Phrases;
  /** Plain words that every other language borrows, and that so identify none. */
  borrowedWords?: Phrases;
  /** Patterns of whole words that only this language has, usually by their ending. */
  typicalWords?: Phrases;
  /** Written forms that need questions of their own, the default first. */
  variants?: Variant[];
}

interface Variant {
  /** In small letters, such as `zh-hant`. */
  tag: string;
  /** Other tags that a policy may use for it, the nearest first. */
  otherTags: string[];
  /** Frequent characters that the other forms write differently. */
  characters: string;
}

interface Grammar {
  /** "Is" and "was", as in "the password is …". */
  is: Phrases;
  /** "Not". A line with it is a sentence, and no part of a signature. */
  not?: Phrases;
  /** "And". */
  and?: Phrases;
  /** "Or". */
  or?: Phrases;
  /** "But". */
  but?: Phrases;
  /** "So", where it joins two clauses. */
  so?: Phrases;
  /** "I", "my" and "me". Letter case counts here. */
  firstPerson: Phrases;
  /** "We" and "our". */
  we?: Phrases;
  /** Abbreviations whose full stop ends no sentence, as in "ext. 404". */
  abbreviations?: Phrases;
}

/** What texts are compared by. Every list here holds plain words. */
interface Search {
  /** Grammar's small words, from `stopword`. They help to detect the language, and are dropped from texts. */
  stopWords: Phrases;
  /** Keeps the stop words, at a low weight. On a mixed desk, they tell which team speaks the language. */
  keepsStopWords?: boolean;
  /** A stemmer from `@orama/stemmers`. It gets the words that have one of `endings`. */
  stem?: (word: string) => string;
  /** Endings that English words do not have, as patterns. */
  endings?: Phrases;
  /** Endings that make a word of another meaning, which the stemmer must leave: a "manager" is no "management". */
  keptEndings?: Phrases;
  /** Words that any request for help may have: "please", "urgent", "problem". They are dropped too. */
  filler: Phrases;
  /** Words that name no subject, and so count for little in a search: "error", "yesterday", "seems". */
  vague: Phrases;
  /** What only points to a file or a picture: "see attached". */
  seeAttached?: Phrases;
  /** Pairs of verbs, of which one undoes the other: "add/remove". */
  opposites?: Phrases;
  /** Words with which a model introduces its evidence: "the log shows". */
  citing?: Phrases;
}

/** What mail programs and companies put around a message. */
interface Mail {
  /** A subject's prefix in a forwarded mail, without the colon. */
  forwardPrefix: Phrases;
  /** A subject's prefix in a reply, without the colon. */
  replyPrefix: Phrases;
  /** The line above a forwarded message, without its dashes. */
  forwardMarker: Phrases;
  /** The line above the earlier messages, without its dashes. */
  threadMarker: Phrases;
  /** The whole line "On DATE, NAME wrote:". */
  attribution: Phrases;
  /** "Wrote", between an address and a colon. */
  wrote: Phrases;
  /** The header "From". */
  from: Phrases;
  /** The headers "Sent" and "Date". */
  date: Phrases;
  /** The header "Subject". */
  subject: Phrases;
  /** "To", "Cc" and the other headers. */
  otherHeaders: Phrases;
  /** The days of the week, or their common ending. */
  weekday?: Phrases;
  /** Words that only point to the message below: "FYI". */
  seeBelow: Phrases;
  /** Words that may point to it, or to anything else: "this". */
  maybeBelow?: Phrases;
  /** What says that a reply is no longer about its subject: "that is solved", "another question". */
  newMatter?: Phrases;
  /** The word in the tag "[External]" of a subject. */
  externalTag: Phrases;
  /** Lines that a program adds: "Sent from my iPhone". `<device>` stands for the names of phones and mail apps. */
  machineLine: Phrases;
  /** Warnings above mail from outside: "Do not click links". */
  banner: Phrases;
  /** Sentences that only a disclaimer has. All that follows one is dropped. */
  disclaimer: Phrases;
  /** Signs that a sentence about errors is a form's or a footer's: "please", "in error". */
  boilerplate?: Phrases;
}

/** Mail that a program wrote. A ticket that is taken for one gets no note, so err on the side of fewer. */
interface Automatic {
  /** What a mail program puts before the subject of an auto-reply, without the colon. */
  replyLabel: Phrases;
  /** Subjects of an auto-reply that a person may write too: "Out of office". */
  awayTitle?: Phrases;
  /** What an auto-reply is there to say: "I am away", "we have received". */
  absence?: Phrases;
  /** All else that it says, one entry for a clause: "please contact", "will reply". */
  awayTalk?: Phrases;
  /** What stands before the subject of a read receipt. */
  readLabel: Phrases;
  /** The same for a delivery receipt. People say "Delivered" of parcels too, so its body may not be empty. */
  deliveredLabel?: Phrases;
  /** How a receipt's body begins. */
  receipt?: Phrases;
  /** What stands before the subject of a bounce. Alone, a person may write it too. */
  bounceLabel: Phrases;
  /** Whole subjects that only a mail server writes. */
  bounceSubject?: Phrases;
  /** How a subject begins that a bounce has, or a person: "Delivery failure". */
  bounceTitle?: Phrases;
  /** What a bounce says first: "your message". */
  bounce?: Phrases;
  /** What it must also say under such a subject: "could not be delivered". */
  notDelivered?: Phrases;
  /** How a mail server speaks of itself: "I'm afraid". */
  apology?: Phrases;
}

interface Signature {
  /** "Hello" and "Dear", as plain words that a name follows. */
  greeting?: Phrases;
  /** Whole lines such as "Kind regards". */
  farewell: Phrases;
  /** Labels of a telephone number: "Tel", "Mobile". */
  phoneLabel?: Phrases;
  /** Labels of an e-mail address. */
  emailLabel?: Phrases;
  /** Lines of a postal address. */
  addressLine?: Phrases;
  /** Job titles and companies' legal forms: "Engineer", "Ltd". */
  title?: Phrases;
  /** Words that join a job title to its company: "at", "of". */
  afterTitle?: Phrases;
  /** What opens a line that goes on below the signature: "PS". */
  postscript?: Phrases;
}

/** The names of credentials. The warning, the masking and the quotes all use these. */
interface Credentials {
  /** "Password" and its synonyms. They are also found inside a longer name, as in PGPASSWORD. */
  password: Phrases;
  /** Words for a password that are short enough to be part of an unrelated word: "pwd". */
  shortPassword?: Phrases;
  /** Abbreviations for a secret number: "PIN". */
  pin?: Phrases;
  /** Unmistakable words for a secret number: "passcode". */
  passcode?: Phrases;
  /** "Key". */
  key: Phrases;
  /** "Token". */
  token?: Phrases;
  /** "Secret". */
  secret?: Phrases;
  /** "Recovery code", "backup key". */
  recoveryCode: Phrases;
  /** "For" and "of", as in "password for the kiosk: …". */
  preposition?: Phrases;
  /** Words that may follow a credential's name in a label: "password again: …". */
  adjective?: Phrases;
  /** "Number" and "code", where they end a credential's name: "PIN number". */
  suffix?: Phrases;
  /** Words before "key" or "token" that make it open nothing: "foreign", "public". */
  harmlessKind?: Phrases;
  /** Names that end like a credential's and are none: "bypass", "primary key". */
  lookAlike?: Phrases;
  /** What leads from the name to the value, besides "is": "changed to". */
  becomes?: Phrases;
  /** "Now" and "still", between "is" and the value. */
  now?: Phrases;
  /** A word that ends the sentence straight after the value. */
  afterValue?: Phrases;
  /** Single words that people say of a password, where its value could stand: "expired", "wrong". */
  state?: Phrases;
  /** Words that make a compound with "password": "manager", "prompt". */
  compound?: Phrases;
  /** Words which show that the text after "password:" is a sentence, and no passphrase. */
  prose?: Phrases;
  /** Words that open such a sentence: "cannot", "forgot". */
  opensProse?: Phrases;
  /** Words of a message in quotes, as in `"password": "is required"`. */
  validation?: Phrases;
  /** Words after which a value is something's id or name, and no secret. */
  otherThing?: Phrases;
  /** What people write in place of a secret: "redacted". */
  placeholder?: Phrases;
  /** Words about signing in, or unlocking something. The words for a password need not be repeated. */
  signingIn: Phrases;
  /** What stands straight before a value that somebody used: "with ", "typed ". */
  used?: Phrases;
  /** Phrases that nothing but a password follows: "encrypted with". */
  onlyBeforePassword?: Phrases;
  /** Phrases that follow nothing but a password: "to unlock". */
  onlyAfterPassword?: Phrases;
  /** What stands between a value and the word for a password: "is my". */
  isThe?: Phrases;
  /** What announces a passphrase of several words, with any check of what follows. */
  beforePassphrase?: Phrases;
  /** "App password". */
  appPassword?: Phrases;
  /** "Verification code", as a log names a code that it sent. */
  oneTimeCode?: Phrases;
}

/** How somebody gives a credential to another. Such a sentence is never quoted, so err on the side of more. */
interface Handover {
  /** "Change it at the first login." That sentence, and the one before it, may hold a password. */
  changeIt?: Phrases;
  /** Words that may mean a password, but are too vague for a warning: "combination". */
  maybePassword?: Phrases;
  /** Words that may mean a key: "code". */
  maybeKey?: Phrases;
  /** Codes that open nothing: "error code". */
  harmlessCode?: Phrases;
  /** Phrases in which a word for a PIN means something else: "pin the version". */
  noPin?: Phrases;
  /** "Is" and "are" in the present, between a credential's name and its value. */
  is?: Phrases;
  /** Other words that may stand before a password's value: "to", "as". */
  leadsToValue?: Phrases;
  /** What follows those when the sentence tells of a credential and does not give it: "expired", "not". */
  state?: Phrases;
  /**
   * Other ways to give one. `<password>` and `<key>` stand for those words in every language, vague ones included.
   * `<name>` stands only for the sure words for a password or PIN.
   */
  phrases: Phrases;
  /** "Changed it to", which leads to a password as well as to a setting. */
  setsTo?: Phrases;
  /** What is done to a quantity and never to a PIN, and what a quantity is counted in: "raised", "seconds". */
  adjusts?: Phrases;
  unit?: Phrases;
  /** What is done to a named thing and never to a password: "delete", "click". */
  actsOn?: Phrases;
  /** "New" and "temporary", as in "new password sunshine". */
  fresh?: Phrases;
  /** Words after "new password" that are not the password: "works", "policy". */
  noValueAfterName?: Phrases;
  /** Words that open a clause after "password:", where a value could stand: "that", "which". */
  opensClause?: Phrases;
  /** Openings of a sentence that goes on from one which named a password: "It's", "Try". */
  continues: Phrases;
  /** "Below", where it ends the sentence that announces a value. */
  below?: Phrases;
  /** Words about getting into an account, a file or a room, besides those for signing in. */
  access?: Phrases;
  /** What stands before a password that is not called one: "try", "with". */
  leadsToWord?: Phrases;
  /** The words for 0 to 9, in which a PIN may be spelt out. */
  digits?: Phrases;
  /** Words after which a short number is no PIN: "port", "extension". */
  harmlessNumber?: Phrases;
  /** Words after which a long number is no code: "build", "invoice". */
  numbered?: Phrases;
}

/** People's data. */
interface Personal {
  /** Somebody's health or standing. A sentence with one of these is never quoted. */
  privateMatter: Phrases;
  /** Birth, home and pay. A sentence with one of these and a digit is never quoted. */
  details: Phrases;
  /** Labels of a date of birth. */
  birthLabel: Phrases;
  /** The first three letters of each month. */
  months?: Phrases;
  /** Labels of a passport's, an id card's or an account's number. */
  idLabel: Phrases;
  /** Labels of a telephone number. */
  phoneLabel: Phrases;
  /** Words that label a telephone number only where a number follows: "contact". */
  maybePhoneLabel?: Phrases;
  /** Words after a phone's label that make a question one about the device: "model". */
  device?: Phrases;
  /** Patterns of a street address. Letter case counts here, and `\p{…}` may be used. */
  streetAddress?: Phrases;
  /** Words of a form's question that asks for a person's data, besides the labels above. */
  question: Phrases;
}

/** How support staff and those whom they help write to each other. */
interface Support {
  /** Why it happened, or what cured it: "caused by". */
  explains: Phrases;
  /** A repair that was made, or a fault that was found: "restarted", "expired". */
  repairs: Phrases;
  /** The grammar of any work that was done or is advised: "Tagged the", "Please restart". It proves no language. */
  actions?: Phrases;
  /** How things stood, as a cause tells it: "was", "had". */
  pastState?: Phrases;
  /** A condition of a repair: "must", "never". */
  condition?: Phrases;
  /** Greetings, thanks and goodbyes. */
  courtesy: Phrases;
  /** Closing the request, or saying no more than that it works again. */
  closing: Phrases;
  /** Work still to come, housekeeping, and requests for details. */
  pending: Phrases;
  /** What ends a question that has no question mark. */
  questionEnding?: Phrases;
  /** Something to try: "try", "restart". */
  suggests: Phrases;
  /** A reply that it did not help: "still", "no luck". */
  stillBroken: Phrases;
  /** A writer's word that their own attempt failed. */
  didNotHelp: Phrases;
  /** A reply that it helped. */
  worksNow: Phrases;
  /** Signs that the matter lies with others: "the vendor", "have asked", "no date". */
  waiting?: Phrases;
  /** "No" and "nothing", as in "nothing in the logs". */
  nothing?: Phrases;
  /** An end with no fix: "no response", "duplicate". */
  givenUp: Phrases;
  /** Talk about a person: "she", "the customer". */
  aboutPerson: Phrases;
  /** What staff say of another ticket that is the same problem, and of one that is not. */
  sameAs: Phrases;
  unrelated: Phrases;
  /** What a reporter writes just before the key of a ticket that is the same problem. */
  sameProblem?: Phrases;
  /** A reporter's reference to their own earlier request: "any news", "my mail from". */
  followUp: Phrases;
}

/** What kind of news a title is. */
interface Tone {
  /** A monitor's wording. */
  alert?: Phrases;
  /** How a monitor labels the end of an alert: "resolved". */
  allClear?: Phrases;
  /** The same as the end of a title: "is back up". */
  isBack?: Phrases;
  /** What makes such a title a person's wish: "please confirm", "when". */
  awaiting?: Phrases;
  /** What makes any title a person's wish: "need", "reopen". */
  wish?: Phrases;
  /** A whole service is down. */
  outage: Phrases;
  /** "Customers", "everyone". With `cannot` after it, it means an outage. */
  manyPeople?: Phrases;
  /** "Cannot", "fail". */
  cannot?: Phrases;
  /** Somebody wants something, and nothing is broken. */
  request: Phrases;
}

interface Failure {
  /** How a person says that something does not work. */
  complaint: Phrases;
  /** How a program says so, in a message or a log. */
  errorMessage: Phrases;
  /** How a dialog or a page says so, besides those. */
  onScreen?: Phrases;
  /** How a scheduler says that a job has failed. */
  ofJob: Phrases;
}

/** Labels of technical facts. */
interface Technical {
  /** "Error code". */
  errorCode?: Phrases;
  /** "Error", straight before its number. */
  errorNumber?: Phrases;
  /** What else a Windows event gives in the form of an error's code: "time stamp", "offset". */
  noErrorCode?: Phrases;
  /** Words before a version's number. */
  version?: Phrases;
  /** "Request" and "trace", where "id" follows. */
  request?: Phrases;
  /** Longer ways to announce a request's id. */
  requestIdPhrase?: Phrases;
  /** "At", as .NET translates it in a stack trace. */
  frame?: Phrases;
  /** What a program's error speaks of, and a person's bad news does not: "server", "file". */
  things?: Phrases;
  /** The buttons of an error's dialog. */
  buttons?: Phrases;
  /** "Job", "batch". */
  job?: Phrases;
  /** Words that follow "job" and are not its name. */
  noJobName?: Phrases;
}

/** What tells an HTTP status from any other number. */
interface Numbers {
  /** Labels of a status: "status", "error". */
  statusLabel: Phrases;
  /** Particles between such a label and the number, each a single character. */
  particle?: Phrases;
  /** Verbs before a status: "returns", "getting". */
  gets?: Phrases;
  /** Words that may stand between such a verb and the status: "only", "still". */
  filler?: Phrases;
  /** Words straight before a status: "a", "intermittent". */
  article?: Phrases;
  /** Words after a status: "error", "page". */
  statusNoun?: Phrases;
  /** Words after a status that opens a title: "401 on login". */
  goesOn?: Phrases;
  /** Words about web calls. In their sentence, an unexplained number is a status. */
  aboutCalls?: Phrases;
  /** Denials before a status: "no", "instead of". */
  denial?: Phrases;
  /** Words that may stand between the denial and the status. */
  afterDenial?: Phrases;
  /** Whole denials that end where the status begins, in a language without spaces. */
  deniedBefore?: Phrases;
  /** Denials that begin where the status ends. */
  deniedAfter?: Phrases;
  /** Units, and things that are counted, beginning where the number ends: " people". */
  counted?: Phrases;
  /** "Had", "found": with one of these, "500 errors" is a count. */
  counts?: Phrases;
  /** Words that make the next number a name or an amount: "room", "about". */
  numbered?: Phrases;
}

/** Forms and tables. */
interface Forms {
  /** Whole answers that hold no secret: "yes", "no". */
  emptyAnswer: Phrases;
  /** Words of a question that is about a credential and does not ask for it: "reason". */
  aboutCredential?: Phrases;
  /** Words of a question about a machine, whose answer is no person's data. */
  aboutMachine?: Phrases;
  /** Headings of a table's second column that say nothing: "Value". */
  valueHeading: Phrases;
}

export type ExportColumn =
  | 'summary'
  | 'key'
  | 'id'
  | 'description'
  | 'created'
  | 'updated'
  | 'resolved'
  | 'status'
  | 'statusCategory'
  | 'resolution'
  | 'issueType'
  | 'requestType'
  | 'priority'
  | 'labels'
  | 'components'
  | 'reporter'
  | 'reporterId'
  | 'assignee'
  | 'assigneeId'
  | 'comments'
  | 'security';

/** Jira's own translations, as a CSV export has them. */
interface JiraExport {
  /** The columns' headings, as plain text. */
  columns?: Partial<Record<ExportColumn, Phrases>>;
  /** "Custom field". */
  customField?: Phrases;
  /** The status category "Done". */
  doneCategory?: Phrases;
  /** The usual names of a final status. */
  doneStatus?: Phrases;
  /** The resolution "Unresolved". */
  unresolved?: Phrases;
  /** "AM". */
  morning?: Phrases;
  /** "PM". */
  afternoon?: Phrases;
  /** Months' abbreviations that `Intl` lacks, with their numbers. */
  months?: Record<string, number>;
}
