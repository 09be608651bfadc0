import type { Examples } from '../examples.js';

export const examples: Examples = {
  detected: { ja: ['二階のプリンターが動きません', 'Outlook にログインできない'] },
  message: 'VPN が十分ごとに切れます。',
  replyHeaders: [
    '2026年10月5日(月) 9:12 佐藤 <sato@example.com>:',
    '-----元のメッセージ-----',
    '差出人: 佐藤\n送信日時: 2026年10月5日 9:12\n宛先: ヘルプデスク\n件名: VPN',
  ],
  footers: ['よろしくお願いいたします。\n佐藤', 'iPhoneから送信', 'このメールには機密情報が含まれています。'],
  automatic: {
    'auto-reply': ['自動応答: VPN', '休暇中のため返信できません。'],
    receipt: ['開封済み: VPN', ''],
    bounce: ['配信不能: VPN', '配信できませんでした。'],
  },
  credentials: [
    ['パスワードはsunflower42です。', 'sunflower42'],
    ['暗証番号：482913', '482913'],
  ],
  privateMatters: ['佐藤さんは休職中のため、転送設定を変更しました。'],
  smallTalk: ['ご連絡ありがとうございます。', '確認いたしますので、お待ちください。'],
  repairs: [
    'キーボードを USB のものに交換しました。',
    'プリントサーバーを再起動しました。',
    '原因はディスクの容量不足でした。',
  ],
  tones: {
    alert: ['db-1 のディスクのアラート'],
    outage: ['決済システムで障害が発生'],
    failure: ['Excel を起動できません'],
    request: ['モニター購入の依頼'],
  },
  sameWords: [['メールについて', 'メール']],
};
