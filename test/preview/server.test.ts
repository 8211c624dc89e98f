import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { listen } from '../../src/apps/preview/loopback.ts';
import { makeDeck, scrollwork } from '../support/deck.ts';
import { runPreview } from './chromium.mjs';
import { smallDeck } from './support.ts';

const folder = smallDeck({ 'secret.txt': 'hush' });
let preview;
beforeAll(async () => {
  preview = await runPreview(inject('cli'), folder);
});
afterAll(() => preview.stop());

async function get(path, options = {}) {
  const [response] = await once(request(preview.url, { path, ...options }).end(), 'response');
  return {
    status: response.statusCode,
    headers: response.headers,
    body: String(Buffer.concat(await response.toArray())),
  };
}

test('the address is on loopback, and only a loopback Host is answered', async () => {
  expect(preview.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const statusFor = async (host) => (await get('/card?lang=en&id=axe', { headers: { host } })).status;
  for (const host of ['localhost:8080', '127.0.0.1', '[::1]:1']) expect(await statusFor(host)).toBe(200);
  for (const host of ['example.test', 'localhost.example.test', '127.0.0.1.example.test', 'localhost@example.test'])
    expect(await statusFor(host)).toBe(403);
});

test('it takes only GET, and another site may only link to it', async () => {
  expect((await get('/', { method: 'POST' })).status).toBe(405);
  const headers = { 'sec-fetch-site': 'cross-site' };
  expect((await get('/', { headers })).status).toBe(200);
  expect((await get('/card?lang=en&id=axe', { headers })).status).toBe(403);
});

test.each([
  '/secret.txt',
  '/cards.yaml',
  '/../secret.txt',
  '//secret.txt',
  '/%2e%2e/%',
  '/card?lang=../secret.txt&id=axe',
  '/look?lang=en&of=face&id=../secret.txt',
  '/look?lang=en&of=constructor&id=axe',
  '/look?lang=en&of=sheets&id=2',
  '/download.pdf?lang=en&of=rulebook',
])('%s is not found', async (path) => {
  const { status, body } = await get(path);
  expect(status).toBe(404);
  expect(body).not.toContain('hush');
});

test('every answer carries the policy, a picture is served only under its own look, and no file is written', async () => {
  const { look } = JSON.parse((await get('/look?lang=en&of=face&id=axe')).body);
  const picture = `/picture.svg?lang=en&of=face&look=${look}`;
  for (const [path, status] of [
    ['/', 200],
    ['/none', 404],
    [`${picture}&id=axe`, 200],
    [`${picture}&id=bow`, 410],
  ]) {
    expect(await get(path)).toMatchObject({
      status,
      headers: {
        'content-security-policy': expect.stringContaining("default-src 'none'"),
        'x-content-type-options': 'nosniff',
      },
    });
  }
  expect((await get(`/thumbnail.jpg?lang=en&of=face&id=axe&look=${look}&size=1e9`)).status).toBe(400);
  expect(readdirSync(folder).sort()).toEqual(['cards.yaml', 'secret.txt', 'templates']);
});

test('a port in use is refused if it was asked for, and passed over if not', async () => {
  const { port } = new URL(preview.url);
  await expect(runPreview(inject('cli'), folder, '--port', port)).rejects.toThrow(
    `status 2: error: port ${port} is in use`,
  );
  const server = createServer();
  expect(await listen(server, undefined, Number(port))).not.toBe(Number(port));
  server.close();
});

test.each(['http', '-1', '70000', '1.5'])('--port %s is wrong usage', async (port) => {
  expect(await scrollwork('preview', makeDeck(), '--port', port)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--port cannot be'),
  });
});
