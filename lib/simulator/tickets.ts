// Sample data. The company, its people and its tickets are invented.
import { readFileSync } from 'node:fs';
import { DAY, HOUR, MINUTE } from '../support/clock.js';
import { packagePath } from '../support/files.js';
import type { Issue, Site, User } from './site.js';

export const PROJECT = 'API';

const customer = (name: string): User => ({ id: name.toLowerCase(), name, isCustomer: true });
const AGENT: User = { id: 'ada', name: 'Ada', email: 'ada@example.com' };

type Sample = Partial<Issue> & { summary: string };

/** Days ago, the ticket, and the fix. */
const RESOLVED: [number, Sample, string][] = [
  [
    49,
    {
      summary: 'Orders API returns 401 invalid_token after key rotation',
      description: 'We rotated our API key yesterday, and POST /v1/orders returns 401 invalid_token with the new key.',
      team: 'Identity',
    },
    'The gateway had cached the old key. Flushed it with `gwctl cache flush`, and the new one works.',
  ],
  [
    31,
    { summary: '支付回调收不到', description: '支付成功后收不到回调通知，回调地址没有变过。' },
    '客户的证书过期了，更新证书后回调恢复。',
  ],
  [
    22,
    {
      summary: 'VPN drops every few minutes',
      description: 'The VPN disconnects every few minutes when I work from home.',
    },
    'The client was two versions old. Updating it fixed the drops.',
  ],
  [
    18,
    { summary: 'Cannot copy into the finance share', description: 'It stops with 0x80070005.' },
    "The folder had lost its inherited permissions. Restored inheritance from the share's root.",
  ],
  [
    12,
    {
      summary: 'CSV export of reports times out',
      description: 'GET /v1/reports/export times out after 60 seconds for a full month.',
    },
    'Ranges over a week need the async export. Sent them the guide.',
  ],
  [
    8,
    {
      summary: 'VPN drops every few minutes at home',
      description: 'The VPN disconnects every few minutes.',
      reporter: customer('Gus'),
    },
    'Restarted the home router.',
  ],
  [
    6,
    {
      summary: 'Second monitor not detected',
      description: 'Nothing shows on the external monitor through the docking station.',
    },
    'The WD19 dock had old firmware, which makes screens flicker and go dark. Updated the firmware.',
  ],
];

/** What each team has resolved, week after week. */
const ROUTINE: Record<string, string[]> = {
  Identity: [
    'API key rejected with 401',
    'Orders API says invalid_token',
    'New API key returns 401 on POST /v1/orders',
  ],
  Network: ['VPN disconnects', 'VPN drops at home', 'No VPN connection'],
  Billing: ['Charged twice', 'Charged for an old subscription', 'Subscription charged twice'],
};
const ROUTINE_WEEKS = 4;
const GOODBYE = 'Glad to hear that it works now! I am closing this request.';

/** The summaries of the tickets whose notes the demo shows. */
export const SHOWN = {
  otherWords: 'My screens flicker and go dark',
  screenshot: 'See attached',
  repeat: 'VPN drops every few minutes at home',
  reply: 'Orders API returns 401 with our new key',
};

/** Today's tickets, oldest first. */
const RECENT: Sample[] = [
  {
    summary: 'Orders API returns 401 after key rotation',
    description:
      'Since 09:10, POST /v1/orders returns 401 invalid_token. We rotated the key this morning. Request id req_8f3k2m9q.',
    reporter: customer('Bo'),
  },
  {
    summary: 'How do I page through invoices?',
    description: 'Is there a cursor, or only offsets?',
    requestType: 'Ask a question',
    reporter: customer('Cleo'),
  },
  {
    summary: '支付成功后收不到回调',
    description: '今天上午开始，支付成功后收不到回调通知。',
    reporter: customer('Lin'),
  },
  {
    summary: '401 invalid_token from the orders API',
    description: 'Every POST /v1/orders returns 401 invalid_token since our key rotation.',
    reporter: customer('Dev'),
  },
  {
    summary: 'Forgot my password',
    description: 'Never mind, the reset mail arrived.',
    resolution: 'Done',
    reporter: customer('Eve'),
  },
  {
    summary: 'Too many requests in the nightly sync',
    description: 'GET /v1/customers answers HTTP 429 from about 02:00.',
    reporter: customer('Femi'),
  },
  {
    summary: SHOWN.repeat,
    description: 'The VPN disconnects every few minutes since the update.',
    reporter: customer('Gus'),
  },
  {
    summary: 'Charged twice in December',
    description: 'We were charged twice for one subscription.',
    reporter: customer('Hana'),
  },
  {
    summary: 'Checkout page is down',
    description:
      'HTTP 502 Bad Gateway since 09:40.\njava.net.ConnectException: Connection reset\n  at shop.Checkout.pay(Checkout.java:88)\n  at shop.Routes.handle(Routes.java:31)',
    priority: 'Highest',
    reporter: customer('Ivo'),
  },
  { summary: '发票怎么改抬头？', description: '想咨询一下修改流程。', labels: ['咨询'], reporter: customer('Mei') },
  {
    summary: 'Add a dark theme to the console',
    description: 'It would be easier on the eyes at night.',
    issueType: 'Service Request',
    reporter: customer('Jo'),
  },
  { summary: SHOWN.otherWords, description: 'Ten times an hour, on the WD19 dock.', reporter: customer('Noor') },
  { summary: SHOWN.screenshot, reporter: customer('Oli') },
  {
    summary: SHOWN.reply,
    description:
      'After the key rotation, POST /v1/orders returns 401 invalid_token. We use SDK 3.2.1.\nOur config: api_key=demo-9fK2mQ7xLp4Rt8Vw',
    reporter: customer('Kai'),
  },
];

const ARTICLES = [
  {
    title: 'Rotating an API key',
    excerpt: 'A new key works within a minute. If calls return 401 for longer, flush the gateway cache.',
  },
  { title: 'Rate limits of the orders API', excerpt: 'Each key may make 100 calls a second.' },
  { title: 'VPN drops: what to check', excerpt: 'Update the client first, and then try a cable.' },
];

/** How far back the demo's poller looks. */
export const SINCE = DAY;

/** Fills a site with resolved tickets and one working day's tickets. Returns that day's tickets. */
export function addSampleTickets(site: Site): Issue[] {
  const now = site.clock();
  site.addProject(PROJECT);
  site.articles = ARTICLES;
  const addResolved = (days: number, sample: Sample): Issue =>
    site.addIssue({
      project: PROJECT,
      created: now - days * DAY,
      resolved: now - days * DAY + 4 * HOUR,
      resolution: 'Fixed',
      requestType: 'Report a problem',
      assignee: AGENT,
      ...sample,
    });
  for (let week = ROUTINE_WEEKS; week > 0; week--) {
    for (const [team, summaries] of Object.entries(ROUTINE)) {
      for (const [day, summary] of summaries.entries()) addResolved(60 + 7 * week - day, { summary, team });
    }
  }
  for (const [days, sample, fix] of RESOLVED) {
    const issue = addResolved(days, sample);
    site.addComment(issue, { author: AGENT, body: fix, internal: true, created: issue.created + 3 * HOUR });
    site.addComment(issue, { author: AGENT, body: GOODBYE, created: issue.created + 4 * HOUR });
  }
  const today = RECENT.map((sample, index) =>
    site.addIssue({
      project: PROJECT,
      created: now - (RECENT.length + 1 - index) * 40 * MINUTE,
      requestType: 'Report a problem',
      ...sample,
    }),
  );
  for (const issue of today.filter(({ summary }) => summary === SHOWN.screenshot))
    site.attach(issue, 'error.png', readFileSync(packagePath('assets/demo-screenshot.png')));
  return today;
}

/** One outage, as five people have reported it in the last ten minutes. */
export function addIncident(site: Site): Issue[] {
  const summaries = [
    'Customers cannot pay',
    'Bad gateway from your API',
    'Zahlungen schlagen fehl',
    '用户无法付款',
    '決済ができません',
  ];
  return summaries.map((summary, index) =>
    site.addIssue({
      project: PROJECT,
      summary,
      created: site.clock() - (10 - 2 * index) * MINUTE,
      reporter: customer(`Shop ${index}`),
    }),
  );
}

const EVERYDAY: Sample[] = [
  {
    summary: 'Webhook deliveries stopped',
    description: 'No events have reached https://hooks.example.com/in since noon.',
  },
  { summary: 'Search is slow for large accounts', description: 'GET /v1/search takes 20 seconds since yesterday.' },
  { summary: 'Where is the changelog?', requestType: 'Ask a question' },
  { summary: '无法登录控制台', description: '输入验证码后提示登录失败。' },
  { summary: 'Access denied to the usage report', description: 'The page answers HTTP 403 for our finance role.' },
  { summary: 'Can we raise the upload size?', requestType: 'Ask a question' },
  { summary: 'Refund for an unused seat', description: 'Please refund one seat on invoice 20417.' },
  { summary: 'Sandbox data was reset', description: 'Sorted, we were in the wrong account.', resolution: 'Done' },
  { summary: 'CSV export times out for December', description: 'GET /v1/reports/export times out after 60 seconds.' },
  { summary: '创建订单提示参数错误', description: 'POST /v1/orders 返回 422，提示缺少参数 currency。' },
  { summary: 'Laptop battery drains in an hour', description: 'It began after the last update.' },
  { summary: 'Is there a status page feed?', requestType: 'Ask a question' },
  { summary: 'Suspicious login from abroad', description: 'I got a sign-in alert at 03:12 that was not me.' },
];

/** Adds the next ticket from a repeating list of everyday ones. */
export function addEverydayTicket(site: Site, details: Partial<Issue> = {}): Issue {
  const number = site.issues.length;
  const sample = EVERYDAY[number % EVERYDAY.length] as Sample;
  return site.addIssue({
    project: PROJECT,
    requestType: 'Report a problem',
    reporter: customer(`Customer ${(number % EVERYDAY.length) % 3}`),
    ...sample,
    ...details,
  });
}

/** Adds the rest of the last day's tickets, as if search had only now shown them. One was edited since, so is stale. */
export function addEarlierTickets(site: Site): void {
  const PER_HOUR = [2, 3, 5, 4, 2, 3, 1, 2, 1, 0, 1, 0, 0, 1, 1, 2, 3, 5, 6, 4, 5, 7];
  const start = site.clock() - (PER_HOUR.length + 1) * HOUR;
  PER_HOUR.forEach((count, hour) => {
    for (let i = 0; i < count; i++) addEverydayTicket(site, { created: start + hour * HOUR + i * 8 * MINUTE });
  });
  addEverydayTicket(site, { created: site.clock() - 2 * HOUR, updated: site.clock() });
}
