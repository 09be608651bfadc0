# The built-in policy. A file of your own adds to it with `extends: builtin`, and need not copy it.
# It says which tickets get a note, and what the note says. Letter case never matters, and one value may stand for a list.
# In `match`, any one entry is enough; an entry needs all of its keys; a key needs any one of its values.

# No note, and no part in the history or in bursts: auto-replies, receipts and bounces. `^` is the start of the summary.
ignore:
  - automatic: [auto-reply, receipt, bounce]
    not: &urgent { priority: [Highest, Blocker, Critical, Urgent, P0, P1, 最高, 紧急] }
  - pattern:
      - '^(risposta automatica|non recapitabile) ?:'
      - '^(e?-?mail|message) (delivery (failed|failure|error|report)|not delivered)\s*$'
    not: *urgent
  - reporter: ['mailer-daemon*', 'mail delivery *system', 'mail.delivery.*', 'microsoftexchange329e*']
    not: *urgent
  - reporter: ['postmaster', 'postmaster@*', 'post_master@*']
    text: [deliver*, undeliver*, returned, recipient*, user unknown, invalid user, failed mail]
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

# Every flag that matches adds a line at the top of the note. `urgent` skips the minimum age, `qa` and `coverage`, and goes
# first. A flag or a scenario may also have `labels: [vip]` and `notify: oncall`.
# flags:
#   - name: VIP
#     match: [{ organization: Wayne Enterprises }, { reporter: '*@wayne.example' }]
#     say: Tell the account manager.

# The first match wins, but words in the summary beat words in the body. Everyday words are looked for in the `summary`
# alone, and unmistakable ones in all of the `text`. A `*` lets a word begin or go on, and a number such as 401 counts only
# where it reads as an HTTP status. A scenario may also have `runbook: https://…` and `escalate: Your team`.
# A built-in scenario has a step only where a wrong first move does harm, and a question only where no work can start
# without the answer. The others add no line to a note. They are there for your own runbooks, channels and sources.
scenarios:
  - name: security
    match:
      # A title that only says "Mail" would choose the scenario for mail.
      - summary: &mail [mail, e-mail, email, correo, courriel, link, lien, enlace]
        text: [suspicious mail*, suspicious email*, suspicious e-mail*, verdächtige mail, verdächtigen mail, correo sospechoso,
          mail suspect, e-mail suspeito, verdachte mail]
      - summary: *mail
        pattern:
          - '(?s)\bclicked\b.{0,20}\blink\b.{0,80}\b(typed|entered|filled in) (my|our) (\w+ )?(login|password|credentials|details)'
          - '(?s)(pinch|clic).{0,20}enlace.{0,80}(met[ií]|puse|puesto|introduj?|ingres).{0,10} mis? (datos|contrase|clave)'
          - '(?s)cliqu.{0,20}lien.{0,80}(saisi|entr|rentr|tap).{0,3} (mes|mon) (identifiants|mot de passe|coordonn)'
          - '(?s)cliquei.{0,20}link.{0,80}(digitei|coloquei|inseri|informei) (a |os )?(minha|meus) (senha|dados|palavra)'
          - '(?s)link.{0,60}geklikt.{0,60}(gegevens|wachtwoord) (ingevuld|ingevoerd)'
        not: &expectedLink
          - text: [reset link, reset mail, reset email, reset e-mail, invitation, invite]
          - summary: [meeting link, restablec*, réinitialis*, redefin*, resetlink, herstellink]
      - text: [phishing*, phish, malware, ransomware, trojan*, spyware, key leaked, key was leaked,
          leaked key, leaked password, data leak*, compromised, hacked, data breach,
          security incident*, suspicious login*, suspicious sign-in*, suspicious email*, suspicious e-mail*,
          suspicious mail*, suspicious activity, stolen, ransom, buy gift cards, was not me, wasn't me, schadsoftware, gehackt, gestohlen, geklaut, verdächtige*,
          sicherheitsvorfall, datenleck, 钓鱼, 釣魚, 勒索, 木马, 木馬, 泄露, 泄漏, 洩漏, 外泄, 外洩, 被盗, 被盜, 被偷, 遭竊, 可疑,
          异地登录, 不是我本人, を装った, フィッシング, マルウェア, ランサムウェア, 不正アクセス, 不審な, 漏洩, 漏えい, 盗難, 盗まれ,
          robado, robada, robaron, troyano, hackead*, suplantación, correo sospechoso, mensaje sospechoso, no fui yo, hameçonnage,
          rançongiciel, été piraté, est piraté, compte piraté, piratage, volé, mail suspect, message suspect, frauduleux, es un virus, é golpe, roubado, roubada, roubaram, furtado,
          invadida, e-mail suspeito, não fui eu, vazamento de dados, gestolen, datalek, verdachte]
        not: { summary: [phishing training link, phishing course] }
      - summary: [virus, infected, infection, vulnerability, cve-*, suspicious, scam, spoof*, impersonat*, gift card*,
          sicherheitslücke, 病毒, 中毒, 漏洞, 诈骗, 詐騙, 冒充, 假冒, ウイルス, 脆弱性, なりすまし, 怪しい,
          sospechos*, estafa, fraude, vulnerabilidad, arnaque, usurpation, vulnérabilité, suspeit*, golpe, burla, vazou,
          vazada, nepmail, oplichting, kwetsbaarheid]
        not: { summary: [anti-virus, anti virus, sick with, ill with, 防病毒, ウイルス対策] }
      - summary: [lost, verloren, 丢失, 丢了, 遺失, 紛失]
        pattern: '^.*(lost (my |a |the |company |work )*(laptop|phone|iphone|tablet)|(laptop|handy|notebook) verloren|(电脑|電腦|笔记本|筆電|手机|手機|PC|パソコン|スマホ|携帯).{0,4}(丢|遺失|紛失))'
      - summary: [leaked, leak, exposed]
        text: [key*, token*, secret*, password*, credential*, data]
        not: { summary: [memory, keyboard, water] }
      # Somebody gave their login to a page that a message led them to.
      - text: [typed, entered, gave, put in, filled in, eingegeben]
        pattern:
          - '(?s)\b(typed|entered|gave|put in|filled in) (in )?(my|our) (\w+ ){0,2}(login|password|credentials|details)\b.{0,40}\b(page|site|website|link|form)\b.{0,20}\b(from|in) an? (\w+ ){0,2}(e-?mail|mail|text|sms|message)\b'
          - '(?s)\b(clicked|opened|followed)\b.{0,20}\blink\b.{0,80}\b(typed|entered|gave|put in|filled in) (in )?(my|our) (\w+ ){0,2}(login|password|credentials)\b'
          - '\bgave (out )?(my|our) (\w+ ){0,2}(login|password|code|pin)\b.{0,10}\b(someone|somebody|caller|man|woman)\b'
          - '(?s)\blink\b.{0,40}geklickt.{0,80}(passwort|kennwort|zugangsdaten).{0,30}eingegeben'
        not: *expectedLink
      # Somebody sees what is not theirs.
      - text: [other, another, else's, elses, anderer, anderen, fremde*, 别人, 別人, 其他, 他人, 他の, 別の, 他社]
        pattern:
          - '\b(can|could|able to|am|are|i.m) (see|read|view|download|seeing)\b.{0,30}\b((other|another) (customer|merchant|user|tenant|client|compan|account|people|employee)\w*(.s|s.) |(someone|somebody) else.s )(\w+ )?(data|payment|order|invoice|record|account|detail|pay ?slip|salar|transaction|address)'
          - '(sehe|sichtbar|einsehen).{0,40}(anderer|fremder?) (kunden|daten|mitarbeiter|händler)|(看到|查到|看見|看见).{0,6}(别人|別人|其他(客|商|用|公司|同事))|(他人|他社|他の(顧客|お客様|社員|ユーザー))の.{0,12}(見え|表示され|閲覧でき)'
    steps:
      - Find out what is exposed (a key, an account, a device, data) and contain that first. Keep the evidence.

  - name: failed job
    match:
      - summary: [job, jobs, cron*, batch*, backup*, etl, dag, pipeline, scheduled task, nightly, overnight, '*sicherung', nachtlauf,
          '*job', 任务, 任務, 作业, 排程, 批处理, 批次, 跑批, 备份, 備份, ジョブ, バッチ, バックアップ,
          tarea programada, proceso nocturno, carga nocturna, copia de seguridad, respaldo, tâche planifiée, sauvegarde*,
          traitement de nuit, tarefa agendada, rotina, cópia de segurança, back-up*, geplande taak, nachtelijke, '*batch',
          '*backup', nachttaak, tarea nocturna, tâche nocturne]
        text: [fail*, abend*, error, stuck, abort*, did not run, didn't run, didnt run, not run, no backup, running longer, exit code, exited, timed out,
          fehlgeschlagen, abgebrochen, nicht gelaufen, 失败, 失敗, 中断, 中斷, 没跑, 沒跑, 沒有跑, 没有跑, 挂了, 未执行, 未執行, 異常終了, 止ま, エラー,
          falló, fallo, falla, fallid*, fallado, no se ejecutó, no corrió, échec, échou*, ko, en erreur, erreur, planté, pas tourné,
          falh*, erro, não rodou, não correu, mislukt, niet gelukt, afgebroken, gefaald, niet gedraaid, fout*]
        not: { summary: [print*, druck*, job title, access to, circuit, backup line, backup link, job posting, job application, 打印, 列印, 印刷] }
    steps:
      - Read the failed run's log before any rerun. It may have done half of its work, and other jobs may wait on it.

  - name: alert
    match:
      - summary: ['[firing', '[alert', '[alarm', '[triggered', '[critical]', '[warning]', '[warn]', 'alarm:', 'alert:', 'critical:',
          '** problem', 'problem alert', 'is critical',
          highcpu*, cpu alert, cpu alarm, alerte cpu, alerta cpu, 告警, 警報, アラート, 監視, 障害検知,
          'alerta:', '[alerta', 'alarma:', 'alerte :', 'alerte:', '[alerte', 'alarme:', '[critique]', '[crítico]',
          '[kritiek]', 'waarschuwing:', '[problema]', '[problème]']
      - summary: [cpu, memory, disk*, filesystem, file system, volume, swap, load average, festplatte*, speicherplatz,
          磁盘, 磁碟, 内存, 記憶體, ディスク, メモリ,
          disco, memoria, disque, mémoire, schijf*, geheugen*]
        text: [threshold, usage, utilization, utilisation, disk free, space consumed, is full, auslastung, schwellwert,
          使用率, 阈值, 閾值, 閾値,
          umbral, uso de, ocupación, casi lleno, quase cheio, presque plein, bijna vol, seuil, utilisation, saturé, limite, utilização, drempel*, gebruik]
        not: &personal { summary: [my, laptop*, notebook*, pc, computer, phone, mein*, rechner, ordenador, mi equipo, mi disco, mon poste, mon disque, meu, mijn, portátil, ordinateur, 电脑, 電腦, 筆電, パソコン] }
      - text: [nagios, zabbix, icinga, prtg, alertmanager, cloudwatch, datadog, alertname]
        pattern: 'alert|alarm|critical|warning|trigger|firing|meldet|melding|告警|警[报報]|検知'
      - summary: [host down, node down, host unreachable, heartbeat, health check, healthcheck, instances of process]

  - name: onboarding
    match:
      - summary: [onboard*, new hire*, new starter*, new joiner*, new employee*, new colleague, new intern, new interns, joiner, joins us, starter next, joins on,
          starts on, starting on, starts monday, neuer mitarbeiter, neue mitarbeiter*, neue kollegin, neuer kollege,
          neueinstellung, eintritt, 入职, 入職, 到職, 報到, 新员工, 新員工, 新同事, 新進, 入社, 新入社員,
          nuevo empleado, nueva empleada, nuevo compañero, nueva compañera, incorporación, nuevo ingreso, ingreso nuev*, nuevo colaborador, nueva colaboradora, se incorpora, practicante, nouveau collègue, nouvelle collègue, stagiair*, estagiári*, alta de usuario,
          alta de empleado, nouvel arrivant, nouvelle arrivante, nouveau collaborateur, nouvelle collaboratrice,
          arrivée de, embauche, novo colaborador, nova colaboradora, novo funcionário, nova funcionária, admissão,
          nieuwe medewerk*, nieuwe collega, indiensttreding, in dienst]
        not: { summary: [not able, unable, cannot, can't, don't have, login, customer*] }
    needs:
      - name: start date
        when: { not: &failing { text: [cannot, can't, unable, not working, error, nicht, no puede, impossible, não consegue, niet, 无法, 無法, できません, できない] } }
        pattern: &date '\d[./-]\d|\d(st|nd|rd|th)\b|\d(\.|er|º)? ?(de )?(月|日|号|號|jan|ene|f[eé][bv]|m[aä]a?r|a[pbv]r|m[ae][iy]|ju[nli]|a[ugo][goû]|se[pt]|o[cku]t|nov|d[eéi][cz])|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\.? \d'
        text: &day [today, tomorrow, yesterday, next week, next month, started, joined, left, immediately, now, asap, at once, monday, tuesday,
          wednesday, thursday, friday, heute, morgen, sofort, jetzt, umgehend, 立即, 马上, 馬上, 至急, 今すぐ, nächste*, montag, dienstag, mittwoch, donnerstag, freitag, 今天,
          明天, 已, 周, 週, 下个月, 下個月, 本日, 明日, 来月, 月末, 曜,
          hoy, mañana, ahora, inmediat*, lunes, martes, miércoles, jueves, viernes, próxim*, aujourd'hui, demain,
          immédiat*, lundi, mardi, mercredi, jeudi, vendredi, prochain*, hoje, amanhã, agora, imediat*, segunda*, terça*,
          quarta*, quinta*, sexta*, vandaag, per direct, maandag, dinsdag, woensdag, donderdag, vrijdag, volgende]
        ask:
          en: What is their first day?
          de: Wann ist der erste Arbeitstag?
          es: ¿Cuál es su primer día de trabajo?
          fr: Quel est son premier jour de travail ?
          pt: Qual é o primeiro dia de trabalho?
          nl: Wat is de eerste werkdag?
          zh: 请问入职日期是哪天？
          zh-Hant: 請問到職日是哪天？
          ja: 入社日を教えてください。

  - name: offboarding
    match:
      - summary: [offboard*, leaver*, last day is, last day on, s last day, last working day, is leaving, has left, left today, leaves today, left the company, resign*, retiring,
          employee termination, austritt, ausgeschieden, verlässt, letzter arbeitstag, 离职, 離職, 退職, 退社,
          baja de usuario, baja de empleado, baja del empleado, baja de la empleada, baja de cuenta, último día,
          desvinculación, deja la empresa, départ de, dernier jour, fin de contrat, desligamento,
          saída de colaborador*, saída do colaborador, saída da colaboradora, uit dienst, uitdienst*, vertrek van,
          laatste werkdag]
        not: { summary: [desligamento inesperado, desligamento repentino, desligamento automático] }
    needs:
      - name: last day
        when: { not: *failing }
        pattern: *date
        text: *day
        ask:
          en: When should their access end, and who takes over their mail and files?
          de: Wann sollen die Zugänge enden, und wer übernimmt Postfach und Dateien?
          es: ¿Cuándo deben terminar sus accesos, y quién se hace cargo de su correo y sus archivos?
          fr: Quand ses accès doivent-ils prendre fin, et qui reprend sa messagerie et ses fichiers ?
          pt: Quando devem terminar os acessos, e quem fica com o e-mail e os documentos?
          nl: Wanneer moet de toegang stoppen, en wie neemt de mail en de bestanden over?
          zh: 请问权限应在何时停用？邮件和文件由谁接手？
          zh-Hant: 請問權限應在何時停用？郵件和檔案由誰接手？
          ja: アカウントの停止日と、メール・ファイルの引き継ぎ先を教えてください。
    steps:
      - Confirm it with HR. Disable the account and end its sessions, but delete nothing yet.

  - name: authentication
    match:
      - text: ['401', invalid token, invalid_token, token expired, expired token, invalid api key, invalid_api_key,
          invalid_client, invalid_grant, invalid signature, 鉴权失败, 鑑權失敗, 签名错误, 簽章錯誤, 签名失败, 令牌过期, 令牌无效,
          密钥无效, 金鑰無效, token 过期, token过期]
      - summary: [api key*, api-key*, api token*, api-token*, access token*, access_token, refresh token*, jwt, oauth*, client secret,
          api-schlüssel, apiキー, api 金鑰, api金鑰, api 密钥, api密钥, アクセストークン,
          clave de api, clave api, token de acceso, clé api, clé d'api, jeton, chave de api, chave da api, token de acesso,
          api-sleutel]
      - summary: [unauthorized, unauthorised, authentication, authentifizierung, autenticación, authentification, autenticação, authenticatie, 认证失败, 認證失敗, 驗證失敗, 認証]
        text: &api [api*, endpoint*, sdk, curl, token*, request*, call, calls, /v1, /v2, schnittstelle, 接口, 调用, 呼叫]
    needs:
      - &request-id
        name: request id
        when: { text: ['400', '401', '422', '429', invalid*, unauthori*, fail*, reject*, error*, fehler*, erreur*, erro, fout*, 失败, 失敗, 错误, 錯誤, エラー] }
        pattern: '\breq[_-]\w{4,}|(request|trace|correlation|log|anfrage|请求|請求|リクエスト)[ _-]?id\W{0,4}(is |ist |lautet |是|为|為|は)?\W{0,3}[\w-]*\d|[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-'
        ask:
          en: Could you send the request id of one failed call?
          de: Können Sie uns die Request-ID eines fehlgeschlagenen Aufrufs senden?
          es: ¿Podría enviarnos el request id de una llamada fallida?
          fr: Pourriez-vous nous envoyer le request id d'un appel en échec ?
          pt: Poderia enviar o request id de uma chamada que falhou?
          nl: Kunt u de request id van één mislukte aanroep sturen?
          zh: 请提供一次失败调用的 request id。
          zh-Hant: 請提供一次失敗呼叫的 request id。
          ja: 失敗した呼び出しのリクエスト ID を 1 件お送りください。

  - name: rate limit
    match:
      - text: ['429', rate limit*, rate-limit*, ratelimit*, rate_limit_exceeded, quota_exceeded, too many requests, throttled, throttling,
          gedrosselt, 限流, 频率限制, 頻率限制, 速率限制, 请求过多, 請求過多, 过于频繁, 過於頻繁, レート制限, レートリミット,
          límite de peticiones, límite de solicitudes, demasiadas solicitudes, trop de requêtes, limite de requêtes,
          limite de requisições, te veel verzoeken]
      - summary: [quota, qps, kontingent, 配额, 配額]
        text: [api, qps, requests per, 接口, 调用, 呼叫]

  - name: webhooks
    match:
      - text: [webhook*, 回调, 回調, 回呼, 事件推送, コールバック]
      - summary: [callback*]
        text: [url, http*, event*, evt, endpoint*, payment*, '200']

  - name: outage
    match:
      - text: ['500', '502', '503', '504', internal server error, bad gateway, service unavailable, production down,
          production is down, prod is down, prod down, site is down, down for everyone, down for all, totalausfall, 宕机,
          服务不可用, 服务中断, 服務中斷, 服务器错误, 伺服器錯誤, 全社で,
          servicio no disponible, service indisponible, panne générale, serviço indisponível, grote storing,
          web está caída, caída para todos, caído para todos, site est en panne, site web est en panne,
          en panne pour tout le monde,
          site está fora do ar, fora do ar para todos, site ligt eruit, plat voor iedereen]
      - summary: [outage*, is down, are down, went down, hard down, seems down, site down, system down, server down,
          service down, network down, website down, api down, '*ausfall', ausgefallen, 挂了, 掛了, 崩了, 瘫痪, 癱瘓, システム障害, 障害発生, 障害が, 通信障害, ダウンし,
          落ちて,
          caído, se cayó el sistema, sistema caiu, site caiu, plus rien ne marche, plus rien ne fonctionne,
          web caída, red caída, página caída, caída de, caída del, caída general, fuera de servicio, hors service, indisponible, fora do ar, em baixo,
          indisponível, ligt eruit, liggen eruit, ligt plat, onbereikbaar, netwerkstoring]
        not:
          - *personal
          - summary: [printer*, drucker*, impresora*, impressora*, imprimante*, price*, sales, revenue, planned, scheduled,
              tráfego do site, cámara web, souris, clavier]
      # Many people, in plain words.
      - summary: [nobody can, no one can, no-one can, nobody in, no one in, everyone is, everyone's, for everyone, for everybody, all users, all customers, all payments, all orders,
          all requests, customers cannot, customers can't, users cannot, users can't, whole office, entire office, niemand,
          keiner kann, bei keinem, nichts geht mehr, 所有人, 所有用户, 全公司, 大家都, 用户都, 用戶都, 用户无法, 客户无法, 客戶無法, 全員, 全店, 全社, 誰も,
          nadie, para todos, toda la oficina, personne ne, tout le monde, pour tous, ninguém, todo mundo, iedereen]
        text: [can, cannot, can't, unable, down, fail*, not working, error*, nicht*, kann, geht, 不能, 无法,
          無法, 不了, 不开, 不開, 不上, 失败, 失敗, ません, ない,
          puede*, funciona, peut, arrive, panne, consegue*, kan, niet]
        not: { summary: [hear me, me oye, me escucha, m'entend, me ouve, hoort mij, hoort me, hört mich] }

  - name: sign-in
    match:
      - summary: [password*, pasword, passwd, pwd, pw, login*, logon*, log in, log on, log into, log-in, logging in, sign in, sign-in,
          log onto, logging into, sign into, signin, sign on, signing in, locked out, lock out, lockout*, mfa, 2fa, sso, authenticator, two-factor,
          verification code, '*passwort*', '*kennwort*', anmeld*, einlogg*, 登录, 登陆, 登入, 登不, 密码, 密碼, 口令, 验证码, 驗證碼,
          ログイン, サインイン, パスワード, 多要素認証, 二段階認証, アカウントロック,
          contraseña, iniciar sesión, inicio de sesión, doble factor, mot de passe, mdp, double authentification,
          connecter à mon compte, senha, palavra-passe, logar, iniciar sessão, dois fatores, autenticador, '*wachtwoord*',
          inlog*, aanmelden, tweestaps*]
        not: { summary: [wifi password, wi-fi password, wlan-passwort, del wifi, du wifi, do wifi, do wi-fi, wifi-wachtwoord] }
      - summary: [locked, unlock*, blocked, gesperrt, entsperr*, '*bloque*', verrouillé, '*blokke*', vergrendeld, vencida, caducada, 锁, 鎖, ロック]
        text: [account*, '*user*', '*konto', benutzer*, clave, cuenta, usuario, compte, conta, utilizador, 账号, 帐号, 账户, 帳號, 帳戶, アカウント]
      - text: [cannot log in, can't log in, unable to log in, cannot login, can't login, unable to login, cannot sign in,
          can't sign in, login failed, locked out, account locked, account is locked, password reset, reset my password,
          forgot my password, authenticator app, passwort vergessen, nicht anmelden, nicht einloggen, 无法登录, 無法登入, 登录失败, 登入失敗, 忘记密码,
          忘記密碼, 重置密码, ログインできな, ログインできま,
          no puedo iniciar sesión, olvidé mi contraseña, cuenta bloqueada, cuenta está bloqueada, mot de passe oublié,
          compte bloqué, compte est bloqué, compte verrouillé, esqueci minha senha, esqueci a senha, conta bloqueada,
          conta está bloqueada, niet inloggen, niet meer inloggen, wachtwoord vergeten]

  - name: install
    match:
      - summary: [install*, reinstall*, re-install*, uninstall*, licence*, license*, new software, software request, '*lizenz*', neuinstall*,
          安装, 安裝, 重装, 重灌, 装个, 裝個, 装一下, 许可证, インストール, ライセンス,
          instal*, licencia*, réinstall*, licença*, '*licentie*']
        not:
          - summary: [installed, installment*, shelf, desk, not working, error, crash*]
      - text: [please install, pls install, can you install, could you install, need to install, bitte installieren, instalarme, podrían instalar, pueden instalar, pourriez-vous installer, podem instalar, installeren,
          インストールして, インストールをお願い]
      - summary: [upgrade, update, aktualisier*, 升级, 升級, アップデート, バージョンアップ]
        text: [latest version, new version, newer version, neue version, neueste version, 最新版, 新版]

  - name: network
    match:
      - summary: [vpn*, wifi, wi-fi, wlan*, wireless network, wireless access, to wireless, lan, dns, firewall*, proxy,
          internet*, network, ethernet, packet loss, netzwerk*, 上网, 上網, 断网, 斷網, 网络, 網路, 网线, 无线网, 无线信号, 無線, 防火墙, 防火牆,
          域名解析, ネットワーク, ネットに, インターネット,
          la red, sin red, réseau, pare-feu, a rede, sem rede, netwerk*]
        not: { summary: [internet explorer, network drive*, network folder, network share*, network printer, netzwerklaufwerk*,
          lecteur réseau, dossier réseau, netwerkschijf, netwerkmap] }
      - text: [no internet, nxdomain, connection refused, tls handshake, certificate expired, certificate has expired, 无法上网, 無法上網]

  - name: access
    match:
      - text: ['403', access denied, accessdenied, access is denied, permission denied, no permission, don't have permission, do not have permission, need access,
          needs access, grant access, zugriff verweigert,
          keine berechtigung, 没有权限, 沒有權限, 无权限, 權限不足, 权限不足, 拒绝访问, 拒絕存取, 権限がありません, アクセスが拒否,
          acceso denegado, no tengo permiso*, no tengo acceso, necesito acceso, accès refusé, pas les droits,
          acesso negado, sem permissão, não tenho permissão, preciso de acesso, toegang geweigerd, geen toegang, toegang nodig,
          geen rechten]
      - summary: [access, permission*, authorization*, authorisation*, admin rights, forbidden, add me to, ad group, '*zugriff*',
          '*berechtigung*', zugang, freischalt*, '*rechte', 权限, 權限, 権限, アクセス権,
          acceso, permiso*, accès, droits, habilitation*, acesso, permissão, permissões, toegang, '*rechten', machtiging*]
        not: { summary: [access database, access query, accessの, access db, ms access, microsoft access, access point, access-datenbank] }

  - name: bad request
    match:
      - text: [bad request, '400', '422', invalid parameter*, missing parameter*, unknown parameter*, malformed json, invalid_request*, 参数错误, 參數錯誤, 参数无效,
          缺少参数, 缺少參數]
      - text: ['404', validation error, validierungsfehler, 校验失败, バリデーション]
        pattern: '\b(api|sdk|endpoint|get|post|put)\b|/v\d|接口'
    needs: [*request-id]

  - name: performance
    match:
      - summary: [slow*, sluggish, latency, lag, lagging, laggy, timeouts, timed out, times out, timing out,
          performance issue*, takes forever, langsam*, zeitüberschreitung, 超时, 逾時, 慢, 延迟, 延遲, 卡顿, 很卡, 遅い, 遅く, 重い,
          タイムアウト,
          lento, lenta, lentos, lentitud, lentísim*, tarda, lenteur*, lente, très lent, est lent, rame, lentidão, demora*, traag*,
          trage, langzaam]
        not: { summary: [boot, overheat*, heating] }
      - summary: [timeout, time-out]
        not: { summary: [setting*, config*, increase, session, idle, screen] }
      - text: [very slow, extremely slow, heel traag, zo traag, lento demais, is slow, sehr langsam, muy lent*, très lent*, muito lent*, erg traag, 很慢, 非常慢]
        not: { summary: [boot, overheat*, heating] }

  - name: billing
    match:
      - summary: [invoice*, refund*, payout*, charged, overcharged, billing, billed, our subscription, my subscription, payment failed,
          '*rechnung', mahnung, abbuchung, abgebucht, '*erstattung', 发票, 發票, 退款, 退費, 扣费, 扣款, 多扣, 账单, 帳單, 计费, 計費, 欠费, 請求書,
          請求額, 返金, 課金, 領収書,
          factura*, cobro*, pago rechazado, paiement refusé, pagamento recusado, betaling mislukt, reembolso, cargo duplicado, facture*, remboursement, prélèvement, fatura*, cobrança, boleto,
          estorno, '*factuur*', terugbetaling, afschrijving, afgeschreven,
          gefactureerd, facturen, incasso, cobraron, prélevé*, débito, cobrado]
        not: { summary: ['*abrechnung', '*berechnung'] }
      - text: [charged twice, double charged, doppelt abgebucht, 重复扣, 重複扣, 二重請求]
    needs:
      - name: invoice or order number
        when: { summary: [refund*, charged, overcharged, wrong, twice, falsch*, doppelt, reembolso, duplicad*, remboursement, double,
          dubbel*, 退款, 退費, 错, 錯, 重复, 重複, 返金, 二重] }
        pattern: '\b(inv|ord|re|ch)[_-]?\d|\d{4}'
        ask:
          en: Could you send the invoice or order number?
          de: Können Sie uns die Rechnungs- oder Bestellnummer nennen?
          es: ¿Podría indicarnos el número de factura o de pedido?
          fr: Pourriez-vous nous indiquer le numéro de facture ou de commande ?
          pt: Poderia indicar o número da fatura ou do pedido?
          nl: Kunt u het factuur- of bestelnummer doorgeven?
          zh: 请提供发票号或订单号。
          zh-Hant: 請提供發票號碼或訂單編號。
          ja: 請求書番号または注文番号を教えてください。

  - name: calls
    match:
      - summary: [skype, zoom, webex, ms teams, microsoft teams, teams call*, teams meeting*, in teams, on teams, softphone, desk phone,
          telephone, phone calls, voicemail, dial tone, conference call*, video call*, microphone, mic, telefon, telefonat*, telefonanlage,
          videokonferenz, mikrofon, teams-*, 座机, 分机, 分機, 视频会议, 視訊, 腾讯会议, 麦克风, 麥克風, 内線, web会議, teams会議, マイク,
          llamadas entrantes, videollamada*, teléfono fijo, micrófono, en teams, appels téléphoniques, visioconférence*, en visio, la visio, mon micro, le micro, téléphone fixe, sur teams,
          dans teams, chamadas, ligações, ramal, microfone, no teams, telefonie, microfoon, bellen,
          doorschakel*, telefooncentrale, videobellen, centralita, desvío de llamadas, renvoi d'appel*, teams-vergadering*]
        not: { summary: [telephone number, zoom in, zoom level, マイクロ] }

  - name: email
    match:
      - summary: [outlook, mailbox*, mail box, inbox, outbox, email*, e-mail*, mail, mails, spam, distribution list, '*postfach*',
          '*verteiler', 邮件, 郵件, 邮箱, 信箱, 退信, 收不到信, メール,
          correo*, buzón, courriel*, boîte pleine, non remis, não entregue, onbestelbaar, messagerie, boîte mail, liste de diffusion, caixa de correio, caixa de entrada,
          postvak, mailen]
      - text: [bounced, undeliverable, not receiving email*, cannot send email*, mailbox full, mailbox is full, 收不到邮件,
          收不到郵件, メールが届]

  - name: device
    match:
      - summary: [laptop*, notebook*, macbook*, computer, pc, workstation, tablet, ipad, iphone, smartphone, mobile device,
          mobile phone, cell phone, printer*, printing, print, scanner, copier, toner, keyboard*, mouse, headset, webcam, audio,
          sound, adapter, work phone,
          dock, docking*, second monitor, external monitor, extended monitor, new monitor, monitors, screen flicker*, blue screen, bsod, boot,
          battery, charger, '*drucker*', drucken, druckt, rechner, '*bildschirm*', tastatur, maus, akku, '*handy', 电脑, 電腦,
          笔记本, 筆電, 打印, 印表機, 列印, 扫描仪, 掃描器, 显示器, 螢幕, 键盘, 鍵盤, 鼠标, 滑鼠, 蓝屏, 开机, 開機, 电池, 電池, パソコン, プリンタ,
          複合機, 印刷, モニターが, 外部モニター, ディスプレイ, キーボード, マウス, バッテリー,
          portátil, ordenador, computador*, impresora*, imprimir, imprime, escáner, escanear, impressão, teclado, ratón, pantalla, batería,
          ordinateur, imprimante*, d'impression, l'impression, impression impossible, clavier, souris, écran, batterie, station d'accueil, impressora*, ecrã,
          tela, printen, '*printer', toetsenbord, muis, beeldscherm, scherm, accu, batterij]

  # What a ticket gets when nothing above matched: a question if it is vague, and no advice.
  - name: general
    needs:
      - name: what is wrong
        when:
          - pattern: '(?s)^.{0,25}$'
            text: [help, issue*, problem*, error, not working, doesn't work, does not work, nothing works, broken, broke, urgent,
              hilfe, fehler, geht nicht, funktioniert nicht, dringend, 求助, 救命, 问题, 問題, 不能用, 用不了, 坏了, 壞了, 急,
              助けて, 困って, 動きません, 動かない, 使えません, 使えない, おかしい, エラー,
              ayuda, no funciona, urgente, aide, marche pas, fonctionne pas, ajuda, não funciona, hulp, werkt niet]
            not: { pattern: '(?s)([\p{Han}\p{Hiragana}\p{Katakana}].*){32}' }
          - pattern:
              - '(?s)^((please|pls|urgent|need|help|asap|it|is|not|working|broken|again|a|problem|issue|error|hilfe|dringend)\W+)+\n.{0,120}$'
              - '^[a-z]+\s*$'
        text: [freez*, crash*, blank, screenshot*, attached, attachment, anhang, 截图, 截圖, 添付,
          adjunt*, captura, jointe*, capture, anexo, bijlage]
        pattern: '\d{3}'
        ask:
          en: What exactly were you trying to do, and what happened instead?
          de: Was genau wollten Sie tun, und was ist stattdessen passiert?
          es: ¿Qué intentaba hacer exactamente, y qué ocurrió?
          fr: Qu'essayiez-vous de faire exactement, et que s'est-il passé ?
          pt: O que estava tentando fazer, e o que aconteceu?
          nl: Wat probeerde u precies te doen, en wat gebeurde er toen?
          zh: 请问您具体做了什么操作，出现了什么情况？
          zh-Hant: 請問您具體做了什麼操作，出現了什麼狀況？
          ja: 具体的に何をしようとして、どうなったかを教えてください。

# The field that names the team, for "Usually goes to …". Left out: the Team field, or else the component.
# routing: { field: Support group, assign: false }

# What becomes of a note with nothing to say: `write` it, or `skip` it.
whenEmpty: write

# Edit the note when the reporter replies, edits or attaches, or the ticket is reopened, for this long after its creation.
# refresh: { days: 7 }

# Tell a person of a burst. A channel's kind is slack, teams, lark, pagerduty or webhook.
# bursts: { notify: oncall, labels: [burst] }
# channels:
#   oncall: { kind: slack, url: '${SLACK_WEBHOOK_URL}' }

# Only these scenarios get a note. Left out: all of them.
# coverage: [authentication, outage]

# Only tickets assigned to these people get a note. Cloud often hides emails, so prefer account ids.
# l1:
#   field: assignee
#   people: [5b10ac8d82e05b22cc7d4ef5]
#   unassigned: analyze
