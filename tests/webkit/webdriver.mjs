// WebKitGTK speaks only classic WebDriver, which neither Playwright nor Puppeteer does. This gives it as much of
// Playwright's shape as the main path uses.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { findProgram } from '../../scripts/shell.mjs';

const KEYS = { Control: '\uE009' };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** `send(path, body, method)` gives a command to the page's session. */
function pageOf(send) {
  const act = (source, actions) => send('/actions', { actions: [{ ...source, id: source.type, actions }] });
  const point = (...actions) => act({ type: 'pointer' }, actions);
  const type = (key, ...types) =>
    act(
      { type: 'key' },
      types.map((type) => ({ type, value: KEYS[key] ?? key })),
    );
  const moveTo = (x, y) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y) });
  const [down, up] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
  const evaluate = (code) =>
    send('/execute/sync', { script: `return (${code})${typeof code === 'function' ? '()' : ''}`, args: [] });
  let onError;
  const watchErrors = () =>
    evaluate(() => {
      window.errors = [];
      addEventListener('error', ({ message }) => window.errors.push(message));
      addEventListener('unhandledrejection', ({ reason }) => window.errors.push(String(reason)));
    });
  const reportErrors = async () => (await evaluate('window.errors ?? []')).forEach((message) => onError({ message }));
  return {
    evaluate,
    on: (event, listener) => event === 'pageerror' && (onError = listener),
    setDefaultTimeout() {},
    goto: (url) => send('/url', { url }).then(watchErrors),
    reload: () =>
      reportErrors()
        .then(() => send('/refresh', {}))
        .then(watchErrors),
    screenshot: async ({ path }) => writeFileSync(path, await send('/screenshot', undefined, 'GET'), 'base64'),
    context: () => ({ close: () => reportErrors().finally(() => send('', undefined, 'DELETE')) }),
    mouse: {
      move: (x, y) => point(moveTo(x, y)),
      down: () => point(down),
      up: () => point(up),
      click: (x, y) => point(moveTo(x, y), down, up),
    },
    keyboard: {
      down: (key) => type(key, 'keyDown'),
      up: (key) => type(key, 'keyUp'),
      press: (key) => type(key, 'keyDown', 'keyUp'),
    },
  };
}

export async function launchWebKit() {
  const program = findProgram('WebKitWebDriver');
  assert.ok(program, 'install WebKitGTK: on Debian, webkit2gtk-driver, with xvfb, xauth and libgl1-mesa-dri');
  const port = await freePort();
  const driver = spawn(program, [`--port=${port}`], { stdio: process.env.VERBOSE ? 'inherit' : 'ignore' });
  async function request(path, body, method = 'POST') {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  for (let tries = 0; !(await request('/status', undefined, 'GET').catch(() => false)); tries++) {
    assert.ok(tries < 100, 'WebKitWebDriver did not start');
    await setTimeout(100);
  }
  async function newContext() {
    const { sessionId } = await request('/session', {
      capabilities: { alwaysMatch: { timeouts: { script: 90_000 } } },
    });
    const send = (path, ...rest) => request(`/session/${sessionId}${path}`, ...rest);
    return { newPage: () => pageOf(send) };
  }
  return { newContext, close: () => driver.kill() };
}
