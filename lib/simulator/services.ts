import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';

export interface Services {
  url: string;
  /** What the chat channel has been sent. */
  messages: string[];
  close(): void;
}

const LOG = [
  'WARN request_id=req_5d1x7c4b POST /v1/orders 401 key not in cache (last refresh 26h ago) user=kai@example.com',
  'WARN request_id=req_8f3k2m9q POST /v1/orders 401 key not in cache (last refresh 19h ago) user=bo@example.com',
];

/** Starts fake services on loopback: a Slack webhook at /chat, and a log to search at /log. */
export async function startServices(): Promise<Services> {
  const messages: string[] = [];
  const app = new Hono()
    .post('/chat', async (c) => {
      messages.push((await c.req.json<{ text: string }>()).text);
      return c.text('ok');
    })
    .get('/log', (c) => c.json({ lines: LOG.filter((line) => line.includes(`=${c.req.query('id')} `)) }));
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }) as Server;
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, messages, close: () => server.close() };
}
