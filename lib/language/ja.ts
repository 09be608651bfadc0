// Japanese. language.ts says what each field is for.
import { jpn } from 'stopword';
import { type Language, list, plain } from './language.js';

const PASSWORD = list`パスワード, 初期パス, パスフレーズ, 合言葉`;
const PASSCODE = list`暗証番号, パスコード`;

export const ja: Language = {
  tag: 'ja',
  writing: {
    detectorCode: 'jpn',
    scripts: ['Han', 'Hiragana', 'Katakana'],
    hasSpaces: false,
  },
  grammar: {
    is: list`は`,
    firstPerson: list`私`,
  },
  search: {
    stopWords: jpn,
    filler: [],
    vague: [],
    inAnyTitle: plain`エラー について でき ない ません お願い`,
  },
  mail: {
    forwardPrefix: list`転送`,
    replyPrefix: list`返信`,
    forwardMarker: list`転送(?:された)?メッセージ`,
    threadMarker: list`元のメッセージ`,
    attribution: list`[\s>]*20\d\d[^\n]{4,200}(?:のメッセージ|書きました|@[\w.-]{1,80}>)\s?[:：]`,
    wrote: list`のメッセージ, 書きました`,
    from: list`差出人, 送信者`,
    date: list`送信日時, 日時, 日付`,
    subject: list`件名`,
    otherHeaders: list`宛先`,
    seeBelow: list`以下, 下記`,
    externalTag: list`外部, 社外`,
    machineLine: list`^i(?:phone|pad) ?から送信$, ^outlook for .{1,10}を(?:取得|入手)`,
    banner: list`^[\W_]{0,4}(?:社外|外部)メール\s?(?:[\]】*:：!-]|$), (?:この|本)メールは.{0,6}(?:社外|外部|組織外)`,
    disclaimer: list`(?:この|本)(?:電子)?メール.{0,40}(?:機密|秘密|送信専用|ウイルスチェック), 誤って.{0,10}受信`,
  },
  signature: {
    farewell: list`
      (?:以上、?)?(?:何卒|どうぞ|引き続き)?(?:よろしく|宜しく)お願い(?:いた|致|申し上げ)?し?ます, 以上(?:です)?, 敬具`,
    phoneLabel: list`電話, 携帯, 内線`,
    addressLine: list`^住所[:：], ^〒`,
    title: list`株式会社[^。]{0,20}`,
    postscript: list`追伸`,
  },
  credentials: {
    password: PASSWORD,
    passcode: PASSCODE,
    key: list`キー(?!ボード|ワード), 秘密鍵`,
    token: list`トークン`,
    secret: list`シークレット(?!モード|ウ[ィイ]ンドウ|タブ)`,
    recoveryCode: list`(?:バックアップ|リカバリー?)コード`,
    harmlessKind: list`外部`,
    lookAlike: list`外部キー`,
    afterValue: list`です`,
    signingIn: list`ログイン, 解凍`,
    used: list`「 ?`,
    onlyAfterPassword: list`で(?:解凍|開け)`,
  },
  handover: {
    maybeKey: list`コード`,
    harmlessCode: list`エラーコード`,
    phrases: list`
      (?:${[...PASSWORD, ...PASSCODE].join('|')})は(?!.*(?:期限|無効|正し|変更|リセット|再設定|送)).+です, [大小]文字,
      [!-~]{4}[」”"]? ?で(?:開|ログイン|解凍|入れ)`,
    leadsToValue: list`[はを]`,
    continues: list`それ`,
  },
  personal: {
    privateMatter: list`休職, 産休, 入院`,
    details: list`住所, 生年月日`,
    birthLabel: list`生年月日`,
    idLabel: list`マイナンバー, 口座番号, 旅券番号, パスポート番号`,
    phoneLabel: list`電話, 携帯`,
    question: list`氏名, 住所, 電話, 携帯番号`,
  },
  support: {
    explains: list`原因(?:[:：]|は(?!不明|特定でき)), が原因, 対処[:：], 回避策`,
    repairs: list`
      期限切れ, (?:再起動|交換|再インストール|リセット|削除|追加|解除|変更|修正|更新|再設定|付与)(?:し|を|済|いたし)`,
    courtesy: list`
      ^.{0,12}(?:様|さん)$, (?:部|課|デスク|サポート|担当)の.{1,6}です。?$, ありがと, よろしく, お世話, お疲れ, 申し訳, 安心,
      何より, 恐れ入り`,
    closing: list`クローズ, 解決済, 終了と, 本件, チケット, アンケート, ご不明`,
    pending: list`
      確認(?:いたし|し)ます, 調査(?:中|いたし|します), 確認中, お待ち, エスカレ, 引き継, 承知, ご(?:確認|連絡|共有|提供), 教えて`,
    questionEnding: list`ですか, ますか, でしょうか`,
    suggests: list`みて, お試し`,
    stillBroken: list`変わ(?:りません|らず|らない), まだ, 改善(?:しません|せず|され[なま]), 再発, 解消(?:しません|せず)`,
    didNotHelp: list`改善せず`,
    worksNow: list`ました, ありがと`,
    givenUp: list`返信がな, 重複, 取り下げ, 再現(?:せず|しな|でき)`,
    aboutPerson: list`お客様, 本人`,
  },
  tone: {
    alert: list`アラート, 障害検知`,
    outage: list`障害, ダウン(?!ロード), (?:お客様|ユーザー|全員).{0,12}でき(?:ません|ない)`,
    request: list`申請, 入社, 依頼, 方法`,
  },
  failure: {
    complaint: list`できません, できない, エラー, 失敗, 止ま, つながら`,
    errorMessage: list`エラー, 失敗`,
    ofJob: list`失敗, 異常`,
  },
  technical: {
    request: list`リクエスト`,
    frame: list`場所`,
    job: list`ジョブ, バッチ`,
  },
  numbers: {
    statusLabel: list`レスポンス, (?:ステータス|エラー)(?:コード)?`,
    particle: list`が, は`,
    statusNoun: list`エラー, になり, が(?:返|出|表示), と(?:出|表示), で(?:落|弾|失敗)`,
    aboutCalls: list`サイト`,
    deniedAfter: list`[ ]?(?:エラー)?(?:は|では|も)(?:出て?い?ま?せん|出ない|ありません|なく|ない)`,
    counted: list`[ ]?[円個通回番件名人台秒分]`,
    numbered: list`内線`,
  },
  forms: {
    emptyAnswer: list`はい, いいえ`,
    valueHeading: list`値, 内容`,
  },
  jiraExport: {
    columns: {
      summary: ['要約'],
      key: ['課題キー'],
      id: ['課題id', '課題 id'],
      description: ['説明'],
      created: ['作成日'],
      updated: ['更新日'],
      resolved: ['解決日'],
      status: ['ステータス'],
      resolution: ['解決状況'],
      issueType: ['課題タイプ'],
      priority: ['優先度'],
      labels: ['ラベル'],
      components: ['コンポーネント'],
      reporter: ['報告者'],
      assignee: ['担当者'],
      comments: ['コメント'],
      security: ['セキュリティ レベル'],
    },
    customField: list`カスタム ?フィールド`,
    unresolved: list`未解決`,
    morning: list`午前`,
    afternoon: list`午後`,
  },
};
