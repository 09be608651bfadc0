import assert from 'node:assert/strict';
import { parseSettings, unknownSettings } from '../../lib/config/settings.js';
import { test } from '../support/suite.js';

const FOUR = {
  JIRA_BASE_URL: 'https://example.atlassian.net',
  JIRA_EMAIL: 'bot@example.com',
  JIRA_API_TOKEN: 'token',
  AUTO_ONCALL_PROJECTS: 'SUP',
};
const parse = (more) => parseSettings({ ...FOUR, ...more }, Date.parse('2026-06-01T00:00Z'));

test('checklist: unit tests cover default age config and env override', () => {
  assert.equal(parse().AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES, 5);
  for (const [typed, minutes] of [
    ['12', 12],
    ['0', 0],
    ['0.5', 0.5],
    ['', 5],
  ]) {
    assert.equal(parse({ AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: typed }).AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES, minutes);
  }
});

test('the JQL zone is Asia/Shanghai unless set', () => {
  assert.equal(parse().AUTO_ONCALL_JIRA_JQL_TIMEZONE, 'Asia/Shanghai');
  assert.equal(
    parse({ AUTO_ONCALL_JIRA_JQL_TIMEZONE: 'europe/berlin' }).AUTO_ONCALL_JIRA_JQL_TIMEZONE,
    'Europe/Berlin',
  );
});

test('values read as people type them', () => {
  const settings = parse({
    JIRA_BASE_URL: ' https://Jira.Example.com/jira/ ',
    AUTO_ONCALL_PROJECTS: 'sup, Api，IT,sup,',
    AUTO_ONCALL_MIGRATE: 'False',
    AUTO_ONCALL_HTTP_PORT: 'OFF',
    AUTO_ONCALL_START_AT: '2026-05-01',
  });
  assert.equal(settings.JIRA_BASE_URL, 'https://jira.example.com/jira');
  assert.equal(parse({ JIRA_BASE_URL: 'http://example.atlassian.net' }).JIRA_BASE_URL, FOUR.JIRA_BASE_URL);
  assert.deepEqual(settings.AUTO_ONCALL_PROJECTS, ['SUP', 'API', 'IT']);
  assert.equal(settings.AUTO_ONCALL_MIGRATE, false);
  assert.equal(settings.AUTO_ONCALL_HTTP_PORT, 'off');
  assert.equal(settings.AUTO_ONCALL_START_AT, Date.parse('2026-05-01T00:00Z'));
});

test('every mistake is named at once, and no value is repeated', () => {
  const wrong = {
    JIRA_BASE_URL: 'https://me:hunter2@example.com',
    JIRA_API_TOKEN: '',
    DATABASE_URL: 'mysql://me:hunter2@db',
    AUTO_ONCALL_PROJECTS: 'SUP"',
    AUTO_ONCALL_CONCURRENCY: '1.5',
    AUTO_ONCALL_MIN_ISSUE_AGE_MINUTES: '-1',
    AUTO_ONCALL_JIRA_JQL_TIMEZONE: 'Mars/Olympus',
    AUTO_ONCALL_SETTLE_SECONDS: '59',
    AUTO_ONCALL_START_AT: '2027-01-01T00:00Z',
    AUTO_ONCALL_HTTP_PORT: 'eighty',
  };
  assert.throws(
    () => parse(wrong),
    ({ message }) => Object.keys(wrong).every((name) => message.includes(`  ${name} `)) && !message.includes('hunter2'),
  );
});

test('the settle time may be just twice the time-out', () => {
  assert.equal(parse({ AUTO_ONCALL_SETTLE_SECONDS: '60' }).AUTO_ONCALL_SETTLE_SECONDS, 60);
});

test('a time without an offset is refused, not guessed', () => {
  assert.throws(() => parse({ AUTO_ONCALL_START_AT: '2026-05-01T09:00' }), /with an offset/);
});

test('a misspelt name is noticed', () => {
  assert.deepEqual(unknownSettings({ ...FOUR, AUTO_ONCALL_PROJECT: 'X', HOME: '/' }), ['AUTO_ONCALL_PROJECT']);
});

test('an API token is 16 characters at least, and the message mentions quotes', () => {
  assert.equal(parse({ AUTO_ONCALL_API_TOKEN: 'x'.repeat(16) }).AUTO_ONCALL_API_TOKEN.length, 16);
  assert.throws(() => parse({ AUTO_ONCALL_API_TOKEN: 'x'.repeat(15) }), /16 characters.*quotes/);
});

test('a proxy may lack its scheme, and one that Jira is not behind may be anything', () => {
  assert.equal(parse({ https_proxy: 'proxy.example.com:3128' }).HTTPS_PROXY, 'http://proxy.example.com:3128');
  const HTTPS_PROXY = 'socks5://127.0.0.1:1080';
  for (const unused of [{ NO_PROXY: 'localhost, .atlassian.net' }, { no_proxy: '*' }, { JIRA_BASE_URL: 'http://jira' }])
    assert.equal(parse({ HTTPS_PROXY, ...unused }).HTTPS_PROXY, undefined);
  assert.throws(() => parse({ HTTPS_PROXY, NO_PROXY: 'sian.net' }), /HTTPS_PROXY must be/);
});

test("a page's address is refused as JIRA_BASE_URL, and a site's own path is not", () => {
  for (const url of [
    'https://example.atlassian.net/jira/servicedesk/projects/SUP/queues/custom/1',
    'https://jira.example.com/browse/SUP-1',
  ])
    assert.throws(() => parse({ JIRA_BASE_URL: url }), /JIRA_BASE_URL is the address of a page/);
  for (const url of ['https://example.com/jira', 'https://example.com/projects', 'https://projects/jira'])
    assert.equal(parse({ JIRA_BASE_URL: url }).JIRA_BASE_URL, url);
});

test.run();
