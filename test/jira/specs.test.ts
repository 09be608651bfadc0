// Checks against Atlassian's own files, which JIRA_SPECS points to.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { targetOf } from '../../lib/comments/key.js';
import { unlink } from '../../lib/comments/unlink.js';
import { classifyFields } from '../../lib/jira/fields.js';
import { parseIssue } from '../../lib/jira/issue.js';
import { retryTicket } from '../../lib/jobs/retry.js';
import { scopeProblem } from '../../lib/poll/scope.js';
import { BOT } from '../../lib/simulator/site.js';
import { addSampleTickets } from '../../lib/simulator/tickets.js';
import { assertValidAdf } from '../support/adf.js';
import { ANY, answer, drop, POST, storedThen } from '../support/faults.js';
import { onBoth, rejection, test, withSpecs } from '../support/suite.js';
import { createWorld } from '../support/world.js';

const read = (file) => JSON.parse(readFileSync(join(process.env.JIRA_SPECS, file), 'utf8'));
const ours = parse(readFileSync('lib/jira/openapi.yaml', 'utf8'));
const THEIRS = {
  cloud: { file: 'specs/jira-cloud-platform-v3.json', prefix: '/rest/api/3' },
  datacenter: { file: 'specs/jira-dc-platform-10.3.json', prefix: '/api/2' },
};

function resolve(spec, node) {
  if (node?.allOf?.length === 1) return resolve(spec, node.allOf[0]);
  return node?.$ref
    ? resolve(
        spec,
        node.$ref
          .split('/')
          .slice(1)
          .reduce((at, step) => at[step], spec),
      )
    : node;
}
const bodySchema = (spec, message) => resolve(spec, message)?.content?.['application/json']?.schema;

/** Data Center's spec describes some answers otherwise than real sites send them. */
const WRONG_IN_DC_SPEC = /^get \/(?:field|priority|user\/search) |havePermission|\.fields\b|\.value\b|\.comments\b/;

onBoth(
  "every path, parameter and property in our OpenAPI file is in Atlassian's",
  (deployment) => {
    const theirs = read(THEIRS[deployment].file);
    const applies = (node) => (node['x-only'] ?? deployment) === deployment;
    const compare = (mine, other, where) => {
      const [a, b] = [resolve(ours, mine), resolve(theirs, other)];
      if (!a || !applies(a) || (deployment === 'datacenter' && WRONG_IN_DC_SPEC.test(where))) return;
      assert.ok(b, `${where} is not in the spec`);
      if (a.type && b.type) assert.equal(a.type, b.type, where);
      compare(a.items, b.items, `${where}[]`);
      if (a.additionalProperties?.type) compare(a.additionalProperties, b.additionalProperties, `${where}.*`);
      for (const [name, property] of Object.entries(a.properties ?? {}))
        compare(property, b.properties?.[name], `${where}.${name}`);
    };

    for (const [path, methods] of Object.entries(ours.paths)) {
      for (const [method, mine] of Object.entries(methods).filter(([, operation]) => applies(operation))) {
        const other = theirs.paths[THEIRS[deployment].prefix + path]?.[method];
        assert.ok(other, `${method} ${path} is not in the spec`);
        for (const parameter of (mine.parameters ?? []).map((node) => resolve(ours, node)).filter(applies)) {
          assert.ok(
            other.parameters.some((p) => p.name === parameter.name && p.in === parameter.in),
            `${method} ${path} ${parameter.name}`,
          );
        }
        compare(bodySchema(ours, mine.requestBody), bodySchema(theirs, other.requestBody), `${method} ${path} request`);
        for (const [status, response] of Object.entries(mine.responses)) {
          assert.ok(other.responses[status], `${method} ${path} ${status}`);
          compare(
            bodySchema(ours, response),
            bodySchema(theirs, other.responses[status]),
            `${method} ${path} ${status}`,
          );
        }
      }
    }
  },
  withSpecs,
);

onBoth(
  "our requests, our ADF and the simulator's answers fit Atlassian's schemas",
  async (deployment) => {
    const theirs = read(THEIRS[deployment].file);
    const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, allErrors: true });
    // Ajv does not take OpenAPI's `nullable` without a type.
    ajv.addSchema(
      JSON.parse(JSON.stringify({ components: theirs.components }), (key, value) =>
        key === 'nullable' ? undefined : value,
      ),
      'jira',
    );
    const check = (schema, value, where) => {
      if (!schema) return;
      ajv.validate(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"jira#/')), value);
      const at = (error) => `${where} ${error.instancePath.replaceAll('/', '.')} ${error.message}`;
      assert.deepEqual(
        (ajv.errors ?? []).map(at).filter((text) => deployment === 'cloud' || !WRONG_IN_DC_SPEC.test(text)),
        [],
      );
    };

    const w = await createWorld({
      deployment,
      env: { AUTO_ONCALL_PROJECTS: 'API', AUTO_ONCALL_JQL: 'priority != Low', AUTO_ONCALL_SCREENSHOTS: 'false' },
    });
    const [issue] = addSampleTickets(w.site);
    const exchanges = [];
    w.fault(POST, storedThen(drop));
    w.fault(
      ANY,
      async (c, next) => {
        const sent = await c.req.text();
        await next();
        exchanges.push({
          method: c.req.method.toLowerCase(),
          path: c.req.path.replace(/.*\/api\/\d/, ''),
          sent,
          response: c.res.clone(),
        });
      },
      Infinity,
    );
    w.site.expandsProperties = false;
    await scopeProblem(w.context, 'API');
    w.site.users = [BOT];
    const { jira } = w.context;
    await Promise.all([jira.priorities(), jira.people.withEmail(BOT.email), jira.addLabel(issue.id, 'seen')]);
    if (deployment === 'cloud') await jira.people.withId(BOT.id);
    await w.cycle();
    await w.drain();
    const ticket = await w.context.jira.ticket(issue.key);
    await rejection(unlink(w.context, targetOf(ticket, issue.key, 'v1')));
    await retryTicket(w.context, issue.key);
    await w.drain();
    await w.context.jira.comments.delete(issue.id, issue.comments[0].id);

    const seen = new Set();
    for (const { method, path, sent, response } of exchanges) {
      const template = Object.keys(ours.paths).find((candidate) =>
        new RegExp(`^${candidate.replace(/{\w+}/g, '[^/]+')}$`).test(path),
      );
      const operation = theirs.paths[THEIRS[deployment].prefix + template][method];
      const where = `${method} ${template}`;
      seen.add(where);
      assert.ok(operation.responses[response.status], `${where} ${response.status}`);
      if (sent) check(bodySchema(theirs, operation.requestBody), JSON.parse(sent), where);
      if (sent && deployment === 'cloud' && path.includes('comment')) assertValidAdf(JSON.parse(sent).body);
      if (response.status < 204)
        check(bodySchema(theirs, operation.responses[response.status]), await response.json(), where);
    }
    const all = Object.entries(ours.paths).flatMap(([path, methods]) =>
      Object.keys(methods)
        .filter((method) => (methods[method]['x-only'] ?? deployment) === deployment)
        .map((method) => `${method} ${path}`),
    );
    assert.deepEqual([...seen].sort(), all.sort());
  },
  withSpecs,
);

withSpecs('the recordings of real sites are understood', async () => {
  const replay = (w, match, name, times) => {
    const { status, headers, body } = read(`recorded/${name}.json`).response;
    w.fault(match, answer(status, JSON.stringify(body), headers), times);
    return body;
  };
  const draft = { document: [{ type: 'paragraph', spans: ['x'] }], properties: [] };
  const create = (w) => w.context.jira.comments.create('1', draft, async () => {});

  const cloud = await createWorld();
  replay(cloud, /serverInfo/, 'cloud-serverinfo');
  assert.equal((await cloud.context.jira.deployment()).name, 'Cloud');
  replay(cloud, /issue/, 'cloud-v2-issue-get');
  const ticket = await cloud.context.jira.ticket('NTEST-3147');
  assert.deepEqual(
    [ticket.id, ticket.projectType, ticket.done, ticket.created, ticket.comments.total],
    ['21326', 'software', false, Date.parse('2025-07-25T19:15:12.651Z'), 0],
  );
  replay(cloud, POST, 'cloud-v2-comment-post');
  assert.equal((await create(cloud)).jsdPublic, true);
  assert.deepEqual(
    parseIssue(read('recorded/webhook-cloud-issue-created.json').body.issue, {
      fields: classifyFields([]),
      account: {},
      isCloud: true,
    }).labels,
    ['test-label'],
  );

  const dc = await createWorld({ deployment: 'datacenter' });
  const { jira } = dc.context;
  replay(dc, /search/, 'dc-search');
  const [found] = (await jira.search('').next()).value;
  assert.deepEqual([found.key, found.done, found.people.assignee[0].name], ['ENTMQ-701', true, 'user1']);
  replay(dc, /search/, 'dc-search-empty');
  assert.deepEqual((await jira.search('').next()).value, []);
  replay(dc, POST, 'dc-comment-post');
  assert.equal((await create(dc)).id, '24974023');
  replay(dc, /^PUT/, 'dc-comment-put');
  assert.equal((await jira.comments.update('1', '24974023', draft)).body, 'Edited comment');
  replay(dc, /^GET .*comment/, 'dc-comment-get');
  assert.equal((await jira.comments.get('1', '24974023')).author.name, 'user1');
  replay(dc, /issue/, 'dc-404-issue');
  assert.equal(await jira.ticket('X-1'), undefined);
  replay(dc, /mypermissions/, 'dc-401');
  assert.equal((await rejection(jira.permissions('SUP'))).code, 'login_rejected');
});

test.run();
