# Which tickets get a note, and what it says. Letter case never matters, and one value may stand for a list.
# In `match`, any one entry is enough; an entry needs all of its keys; a key needs any one of its values.

# No note, and no part in the history or in bursts: auto-replies and bounces. `^` is the start of the summary.
ignore:
  - pattern:
      - '^(automatic reply|auto(matic|mated)?[ -]?(reply|response)|automatische antwort|abwesenheitsnotiz) ?([:：]|\n)'
      - '^(réponse automatique|respuesta automática) ?:|^auto: .*(out of (the )?office|außer haus)'
      - '^[\[【]?(自动回复|自动答复|自動回覆|自動応答|自動返信|auto[ -]?reply)\s?[:：\]】]'
  # A person may begin a summary so too. So the body must be empty, or tell of an absence.
  - pattern:
      - '^(out of (the )?office( auto ?reply| reply)?|abwesend|abwesenheit) ?([:：]|\n|until |bis ).*\s*$'
      - '(?s)^(out of (the )?office|ooo)\b.*?\n.*\b(i am|i.m|i will be|i.ll be) (currently )?(out|away|back|on (annual )?(leave|holiday|vacation))\b'
      - '(?s)^abwesen(d|heit)\b.*?\n.*\bbin\b.{0,60}(abwesend|außer haus|nicht im büro|im urlaub|wieder)'
    not:
      - &urgent { priority: [Highest, Blocker, Critical, Urgent, P0, P1, 最高, 紧急] }
      - summary: [auto-reply, outlook, how do i, how to]
      - text: [please check, please help, could you, can you, not working, does not work, funktioniert nicht]
  - pattern:
      - '^(undeliverable|undelivered|returned mail|unzustellbar|无法送达|未送达|配信不能|系统退信|退信) ?[:：]'
      - '^(undelivered mail returned to sender|delivery status notification \(|mail delivery (failed|failure) ?:|failure notice\n)'
    not: *urgent

# Plain questions get no note, unless they have the top priority. `action: only` would analyse nothing else.
qa:
  action: skip
  match:
    - requestType: [Q&A, Ask a question, Question, 咨询, 提问, 问答]
      not: *urgent
    - issueType: [Q&A, Question, 咨询]
      not: *urgent
    - label: [question, q&a, 咨询]
      not: *urgent

# The first match wins, but words in the summary beat words in the body. A number such as 401 counts only where it reads
# as an HTTP status. A scenario may also have `runbook: https://…`.
scenarios:
  - name: security
    match:
      - text: [phishing, malware, ransomware, leaked, compromised, hacked, data breach, suspicious login,
          suspicious email, stolen, vulnerability, 钓鱼, 病毒, 勒索, 泄露, 泄漏, 被盗, 可疑登录, 漏洞]
    needs:
      - &when
        name: when it started
        pattern: '\d{1,2}[:：]\d\d|\d{4}[-/]\d\d?[-/]\d|\d\s?[ap]m\b|\d\s?[点月号]'
        text: [since, ago, today, yesterday, this morning, last night, 今天, 昨天, 今早, 昨晚, 上午, 下午, 刚才,
          分钟前, 小时前]
        ask:
          en: When did this start, and in which time zone?
          zh: 请问问题是从什么时间开始的（请注明时区）？
    steps:
      - Contain first. Revoke the exposed credential or session, or take the device off the network.
      - Keep the evidence. Ask the reporter to delete nothing.
      - Check the account's recent sign-ins and activity.
    escalate: Security team

  - name: authentication
    match:
      - text: ["401", unauthorized, unauthorised, invalid token, invalid_token, token expired, expired token,
          invalid api key, invalid_api_key, invalid_client, invalid_grant, invalid signature, authentication failed,
          authentication error, 鉴权失败, 认证失败, 签名错误, 签名失败, 令牌过期, 令牌无效, 密钥无效, token 过期,
          token过期]
    needs:
      - &request-id
        name: request id
        pattern: '\breq[_-]\w{4,}|(request|trace|correlation|log|请求)[ _-]?id\W{0,4}(is |是|为)?\W{0,3}[\w-]*\d|[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-'
        ask:
          en: Could you send the request id of one failed call?
          zh: 请提供一次失败调用的 request id。
    steps:
      - Check whether the key or token was rotated, revoked or has expired.
      - Check that it belongs to the environment being called.
      - Find the request in the gateway's log, and read why it was rejected.
    escalate: Identity team

  - name: rate limit
    match:
      - text: ["429", rate limit, rate limits, rate limited, rate-limited, rate_limit_exceeded, too many requests,
          throttled, throttling, quota, 限流, 频率限制, 请求过多, 请求过于频繁, 配额]
    needs: [*request-id]
    steps:
      - Compare the caller's recent traffic with their limit.
      - Look for retries that ignore Retry-After.
    escalate: API platform team

  - name: outage
    match:
      - text: [outage, is down, are down, went down, "500", "502", "503", "504", internal server error, bad gateway,
          service unavailable, 宕机, 服务不可用, 服务中断, 服务器错误]
    needs: [*when]
    steps:
      - Check the status page and open alerts for a known incident.
      - Look for a deploy or a configuration change just before it began.
      - Find out whether it affects one customer, one region or everyone.
    escalate: Incident commander

  - name: webhooks
    match:
      - text: [webhook, webhooks, callback, callbacks, 回调, 事件推送]
    needs:
      - name: receiving address
        pattern: "https?://"
        ask:
          en: Which address should receive the events, and which event was missed?
          zh: 请提供回调地址，以及一条未收到的事件。
    steps:
      - Read the delivery log for the receiver's status code.
      - Check the receiver's certificate and firewall, and the signing secret.
    escalate: API platform team

  - name: network
    match:
      - text: [vpn, wifi, wi-fi, dns, firewall, no internet, connection refused, certificate, tls handshake,
          无法上网, 断网, 无线网, 防火墙, 证书, 网络不通, 域名解析]
    needs:
      - name: location
        text: [office, home, remote, floor, hotel, region, 办公室, 家里, 在家, 楼, 出差, 机房]
        ask:
          en: Where are you connecting from, and does it work on another network?
          zh: 请问您在哪里连接？换一个网络是否正常？
    steps:
      - Check whether others in the same place are affected.
      - Try name resolution, the route and the certificate, in that order.
    escalate: Network team

  - name: sign-in
    match:
      - text: [cannot log in, can't log in, unable to log in, cannot login, can't login, cannot sign in,
          can't sign in, login failed, locked out, account locked, password reset, reset my password,
          forgot my password, mfa, 2fa, sso, 无法登录, 登录失败, 登录不了, 登不上, 忘记密码, 重置密码, 账号被锁,
          验证码, 单点登录]
    needs:
      - name: account
        pattern: '\w@\w|(user ?name|account|账号|用户名)\s*(is|[:：是])'
        ask:
          en: Which account is it? Please don't send the password.
          zh: 请问是哪个账号？请不要发送密码。
    steps:
      - Confirm who is asking before you reset anything.
      - Read the account's sign-in log for a lock, an expiry or a failed second factor.
    escalate: Identity team

  - name: access
    match:
      - text: ["403", forbidden, access denied, permission denied, no permission, need access, request access,
          grant access, no access, 没有权限, 无权限, 权限不足, 申请权限, 开通权限, 拒绝访问]
    steps:
      - Compare the account's roles or scopes with what the resource needs.
      - Get the owner's approval before granting anything.
    escalate: The resource's owner

  - name: performance
    match:
      - text: [timeout, timeouts, timed out, times out, timing out, slow, latency, hangs, 超时, 很慢, 缓慢, 变慢,
          延迟, 卡顿]
    needs: [*when]
    steps:
      - Compare latency now with the same hour last week.
      - Follow one slow request, and see where the time goes.
    escalate: The service's owner

  - name: bad request
    match:
      - text: [bad request, "400", "404", "422", invalid parameter, missing parameter,
          validation error, 参数错误, 参数无效, 缺少参数, 校验失败]
    needs: [*request-id]
    steps:
      - Compare the request with the reference for that API version.
      - Check whether the endpoint or the SDK changed recently.
    escalate: API platform team

  - name: billing
    match:
      - text: [invoice, refund, charged, billing, subscription, payment failed, 发票, 退款, 扣费, 账单, 计费, 欠费]
    needs:
      - name: invoice or order number
        pattern: '\b(inv|ord)[_-]?\d|(invoice|order|发票|订单)\D{0,12}\d{3}'
        ask:
          en: Could you send the invoice or order number?
          zh: 请提供发票号或订单号。
    steps:
      - Compare the charge with the usage recorded for that period.
    escalate: Billing team

  - name: email
    match:
      - text: [mailbox, outlook, bounced, undeliverable, not receiving email, not receiving emails,
          cannot send email, 收不到邮件, 退信, 邮件发送失败, 邮箱已满]
    needs: [*when]
    steps:
      - Trace one message, and look in quarantine.
      - Check the mailbox's size and its forwarding rules.
    escalate: Messaging team

  - name: device
    match:
      - text: [laptop, printer, keyboard, docking station, external monitor, blue screen, won't boot, battery,
          笔记本, 打印机, 显示器, 键盘, 蓝屏, 无法开机, 电池]
    needs:
      - name: asset tag
        text: [asset tag, serial, s/n, 资产编号, 序列号]
        ask:
          en: What is the device's asset tag or serial number?
          zh: 请提供设备的资产编号或序列号。
    steps:
      - Look the device up for its warranty and recent updates.
      - Offer a spare if the person cannot work.
    escalate: Desktop support

  # What a ticket gets when nothing above matched.
  - name: general
    steps:
      - Find out what was expected, what happened instead, and who is affected.

# Only these scenarios get a note. Left out: all of them.
# coverage: [authentication, outage]

# Only tickets assigned to these people get a note. Cloud often hides emails, so prefer account ids.
# l1:
#   field: assignee
#   people: [5b10ac8d82e05b22cc7d4ef5]
#   unassigned: analyze
