// Chinese, in simplified and traditional characters. language.ts says what each field is for.
import { zho } from 'stopword';
import { type Language, list, plain } from './language.js';

export const zh: Language = {
  tag: 'zh',
  writing: {
    detectorCode: 'cmn',
    scripts: ['Han'],
    hasSpaces: false,
    variants: [
      {
        tag: 'zh-hans',
        otherTags: ['zh-cn', 'zh'],
        characters:
          '无请这个们说话时会开关电脑网连线错误码号帐账统问题应该机还没讯软体装档资邮权发现为与从对点显谢么务员单视议',
      },
      {
        tag: 'zh-hant',
        otherTags: ['zh-tw', 'zh-hk', 'zh'],
        characters:
          '無請這個們說話時會開關電腦網連線錯誤碼號帳統問題應該機還沒訊軟體裝檔資郵權發現爲為與從對點顯謝麼務員單視議',
      },
    ],
  },
  grammar: {
    is: list`是, 为`,
    firstPerson: list`我(?![们方司公的])`,
  },
  search: {
    stopWords: zho,
    filler: plain`
      我们 我的 你们 您 你好 您好 后 之后 以后 请问 这个 一个 一下 一直 无法 不能 提示 从 被 谢谢 问题 帮忙 麻烦 紧急`,
    vague: plain`如何 怎么 解决 指南 错误 失败 方法 使用 失敗 需要 没有 沒有 錯誤 無法 問題 异常`,
    seeAttached: list`[请請]?[见見看](?:附件|截[图圖]), 如(?:下)?[图圖](?:所示)?`,
  },
  mail: {
    forwardPrefix: list`转发, 轉寄`,
    replyPrefix: list`回复, 答复, 回覆`,
    forwardMarker: list`以下是转发的邮件, 转发的?邮件(?:信息)?`,
    threadMarker: list`原始邮件, 原始郵件, 回复的原邮件`,
    attribution: list`[\s>]*[在于]?\s?20\d\d[^\n]{4,200}(?:写道|寫道|@[\w.-]{1,80}>)\s?[:：]`,
    wrote: list`写道, 寫道`,
    from: list`发件人, 寄件者`,
    date: list`发送时间, 时间, 日期, 寄件日期`,
    subject: list`主题, 主旨`,
    otherHeaders: list`收件人, 收件者, 抄送`,
    seeBelow: list`见下, 如下, 以下`,
    externalTag: list`外部, 外部邮件`,
    machineLine: list`^(?:发自|來自|来自|从)我的.{1,20}$, ^(?:获取|取得) ?outlook`,
    banner: list`
      ^[\W_]{0,4}外部[邮郵]件\s?(?:[\]】*:：!-]|$), (?:此|该|本|这封)(?:电子)?邮件.{0,10}(?:来自|来源于|发自).{0,8}外部,
      请勿.{0,6}点击.{0,6}链接`,
    disclaimer: list`
      (?:本|此|该)(?:电子)?(?:邮件|郵件).{0,40}(?:保密|机密|機密|仅限|仅供|病毒), ^.{0,2}(?:保密|免责)(?:声明|提示),
      如果?您.{0,10}(?:误收|错收|并非|不是).{0,10}(?:邮件|收件人),
      (?:^.{0,4}|(?:邮件|保密|机密|内部|授权|许可).{0,40})(?:请勿|不得|严禁).{0,12}(?:泄露|泄漏|外传|传播)`,
    boilerplate: list`请, 保密, 收件人, 如果`,
  },
  automatic: {
    replyLabel: list`自动回复, 自动答复, 自動回覆`,
    readLabel: list`已读`,
    bounceLabel: list`无法送达, 未送达, 系统退信, 退信`,
    bounce: list`收件人, 您的邮件, 您发送`,
  },
  signature: {
    farewell: list`(?:非常|多)?(?:谢谢|謝謝|感谢|多谢), 此致(?: ?敬礼)?, 敬礼, 祝好, 顺[祝颂]商祺, 祝工作顺利`,
    phoneLabel: list`电话, 手机, 传真, 座机, 電話`,
    emailLabel: list`邮箱`,
    addressLine: list`^地址[:：], ^\S{0,40}\d{1,5}室$`,
    title: list`有限公司, 经理, 工程师`,
    postscript: list`另外, 补充`,
  },
  credentials: {
    password: list`密码, 密碼, 口令, 授权码, 登录信息, 解压码, 提取码`,
    key: list`密钥, 秘钥, 密鑰, 金鑰`,
    token: list`令牌`,
    recoveryCode: list`(?:恢复|备用)(?:码|密钥)`,
    suffix: list`码`,
    harmlessKind: list`公`,
    lookAlike: list`公钥`,
    becomes: list`為, 改成了?`,
    otherThing: list`请求, 编号`,
    signingIn: list`登录, 登入, 连上, 解压`,
    used: list`用 ?`,
    onlyAfterPassword: list`连上, 解压`,
  },
  handover: {
    maybePassword: list`验证码`,
    maybeKey: list`[码碼]`,
    harmlessCode: list`错误码, 状态码, 代码, [编編条條维維号號页頁乱亂][码碼]`,
    phrases: list`
      <name>(?:已?(?:改|重置|设置?))?(?:[为為是]|成(?!功[^!-~]*$))(?!.*(?:错|过期|正确)), [大小]写,
      用 ?[“"]?[!-~]{4,40}[”"]? ?(?:登录|登入|解压|打开), 门禁`,
    leadsToValue: list`[为為是成]`,
    continues: list`新的, 改[成为]`,
    harmlessNumber: list`端口, 埠, 分机, 分機`,
  },
  personal: {
    privateMatter: list`病假, [产產]假, 住院`,
    details: list`出生, 生日, 身份证, 住址`,
    birthLabel: list`生日, 出生`,
    idLabel: list`[护護]照, 身份[证證]`,
    phoneLabel: list`电话, 手[机機], 電話`,
    // Japanese addresses have the same form.
    streetAddress: list`
      \p{sc=Han}{2,3}[省市都府県]\p{sc=Han}{1,8}[区市县町村][^\s，。、]{0,20}?\d[\d号栋室楼单元丁目番地-]{1,20}`,
    device: list`型[号號]`,
    question: list`姓名, 证件, 手机, 电话, 邮箱, 住址, 银行, 卡号, 工号`,
  },
  support: {
    explains: list`原因(?:[是为為:：]|在[于於]), 根因, 导致, 導致, 解决(?:方法|方案|办法)`,
    repairs: list`
      [过過]期, 重[启啟装裝置建], 更[换換], 清[除理空], 解[锁鎖], 回[滚滾], [扩擴]容,
      已.{0,6}(?:添加|[删刪]除|修改|[调調]整|更新|[开開]通|改)`,
    actions: list`
      [请請](?!.{0,30}(?:截[图圖]|[发發][给給]|上[传傳])).{0,20}(?:[点點][击擊]|[选選][择擇]|另存|重新|改[为為成])`,
    courtesy: list`^.{0,12}[您你]好[，,！!]?$, 感[谢謝], [谢謝]{2}, 不客[气氣], 抱歉, 祝, 辛苦`,
    closing: list`
      [关關](?:单|單|[闭閉].{0,2}工[单單]), [结結][案单單], 工[单單](?!系), [本此][案单單], 已解[决決], 完[毕畢],
      [满滿]意度, [随隨][时時], 如.?有, [评評][价價]`,
    pending: list`
      ^收到, 正在, [处處]理中, 稍[候等后後], [转轉][给給交], 我(?:去|来|來|先|看), 再追, 提醒, 跟[进進], 排查中,
      [请請]提供`,
    questionEnding: list`[吗嗎]`,
    suggests: list`[试試]`,
    stillBroken: list`[还還]是, 仍然, 依然, 依[旧舊], 不行, [没沒]用, 一[样樣]`,
    didNotHelp: list`[没沒]有?效果`,
    worksNow: list`可以了, 好了, 正常, 成功, [谢謝]`,
    givenUp: list`未回[复覆], [没沒]有?回[复覆], 重[复複], 撤[回销銷], 自[己行](?:好|恢[复復]), 无法[复重]现, 無法重現`,
    aboutPerson: list`[他她], 客[户戶], 本人`,
    sameAs: list`同, 一[样樣], 重[复複], [参參][见見考]`,
    unrelated: list`[无無][关關], 不同, 不一[样樣]`,
    followUp: list`
      (?:之前|上次|昨天|前天|上[周週]).{0,8}(?:工[单單]|提交|反[馈饋映]|[邮郵]件), [进進][展度](?:如何|怎|[吗嗎]),
      有消息, 催一下`,
  },
  tone: {
    allClear: list`(?:告警|警報)?已?恢[复復], 已解[决決]`,
    alert: list`告警, 警[报報]`,
    outage: list`
      宕机, [挂掛崩]了, [瘫癱][痪瘓], 不可用, 中[断斷],
      (?:用[户戶]|客[户戶]|所有|全部).{0,8}(?:[无無]法|不能|不了|失[败敗])`,
    request: list`申[请請], 咨询, 如何, 怎[么麼], 入[职職]`,
  },
  failure: {
    complaint: list`
      [无無]法, 不能, 不了, 不上, 不[开開], 失[败敗], [错錯][误誤], [报報][错錯], 超[时時], 逾時, [异異]常, [转轉]圈,
      白屏, 卡住`,
    errorMessage: list`失败, 错误, 报错, 异常, 超时, 无法`,
    ofJob: list`失[败敗], 異常`,
  },
  technical: {
    noErrorCode: list`[时時][间間]戳[记記]?, 偏移量`,
    errorCode: list`错误码`,
    version: list`版本`,
    request: list`请求`,
    frame: list`在, 于, 於`,
    job: list`作业, 作業, 任务, 任務`,
  },
  numbers: {
    statusLabel: list`状态码, 狀態碼, 错误码, 返回值?, 回傳, 傳回, 报错?, 响应`,
    particle: list`是, 为`,
    article: list`显示, 提示, 出现, 收到, 遇到, 给, 一直, 都是`,
    statusNoun: list`错误, 錯誤, 报错`,
    aboutCalls: list`访问, 接口, 网关, 请求, 页面, 网站`,
    deniedBefore: list`(?:没有?|不是|并非|未|不会|不再)(?:出现|返回|报|收到|遇到)?过? ?(?:[45]\d\d ?[或、和/]者? ?)*`,
    counted: list`[ ]?(?:[条个次元行笔张封人室号台件名個秒分天份万]|会议室|房间)`,
    numbered: list`房间, 分机, 第, 行号, 工号`,
  },
  forms: {
    emptyAnswer: list`[是否无]`,
    aboutCredential: list`原因`,
    valueHeading: list`值, 内容`,
  },
  jiraExport: {
    columns: {
      summary: ['概要', '摘要'],
      key: ['问题关键字', '事务密钥'],
      id: ['问题id'],
      description: ['描述'],
      created: ['创建日期', '已创建'],
      updated: ['已更新'],
      resolved: ['已解决'],
      status: ['状态'],
      resolution: ['解决结果'],
      issueType: ['问题类型'],
      priority: ['优先级'],
      labels: ['标签'],
      components: ['模块', '组件'],
      reporter: ['报告人'],
      assignee: ['经办人'],
      comments: ['评论', '备注'],
      security: ['安全级别'],
    },
    customField: list`自定义字段`,
    unresolved: list`未解[决決]`,
    morning: list`上午`,
    afternoon: list`下午`,
  },
};
