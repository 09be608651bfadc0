import type { Examples } from '../examples.js';

export const examples: Examples = {
  detected: { 'zh-hans': ['二楼的打印机无法连接', '接口返回 401 invalid token'], 'zh-hant': ['二樓的印表機無法連線'] },
  message: 'VPN 每十分钟断开一次。',
  replyHeaders: [
    '在 2026年10月5日 09:12，王芳 写道：',
    '------------------ 原始邮件 ------------------',
    '发件人: 王芳\n发送时间: 2026年10月5日 09:12\n收件人: 服务台\n主题: VPN',
  ],
  footers: ['此致敬礼\n王芳\n示例有限公司', '发自我的iPhone', '本邮件及其附件含有保密信息。'],
  automatic: {
    'auto-reply': ['自动回复：VPN', '我正在休假，无法回复。'],
    receipt: ['已读：VPN', ''],
    bounce: ['无法送达：VPN', '您的邮件无法送达。'],
  },
  credentials: [
    ['我的密码是sunflower42，登录不了。', 'sunflower42'],
    ['密碼：marigold77', 'marigold77'],
  ],
  privateMatters: ['她在休病假，已修改邮箱转发。'],
  smallTalk: ['感谢您的耐心等待，祝工作顺利！', '正在处理中，请稍候。'],
  repairs: ['已重启打印服务器并清空队列。', '原因是磁盘已满。'],
  tones: {
    alert: ['db-1 磁盘告警'],
    outage: ['支付系统宕机', '所有用户无法付款'],
    failure: ['Excel 打不开'],
    request: ['申请一台显示器'],
  },
  sameWords: [['请问我的邮箱', '邮箱']],
};
