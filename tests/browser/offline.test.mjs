// The service worker's copy of the page.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const FAILURES = {
  'cannot be reached': (request) => request.socket.destroy(),
  'answers 502': (_, response) => response.writeHead(502).end('Bad Gateway'),
  hangs: () => {},
  'hangs in the middle of its answer': (_, response) => response.writeHead(200).write('<!doctype html>'),
};

site.test(
  'after one visit the page opens whatever the server does, and is fresh once that works again',
  async (page) => {
    await page.page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.drag('leftHand', [-50, 50]);
    const posed = await page.rotations();
    for (const [failure, answer] of Object.entries(FAILURES)) {
      site.answer = answer;
      await page.reload();
      assert.deepEqual(await page.rotations(), posed, `the server ${failure}`);
    }
    site.answer = (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<title>Newer</title>');
    await page.page.reload();
    assert.equal(await page.page.title(), 'Newer');
  },
  { serviceWorkers: 'allow' },
);
