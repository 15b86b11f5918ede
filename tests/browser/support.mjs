// Serves the built site under a sub-path, and drives it in Chromium with real input events.
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { findChromium, projectRoot } from '../../scripts/shell.mjs';

export const rigsFolder = join(projectRoot, '../shared/rigs');
export const withoutRigs = !existsSync(rigsFolder) && '../shared/rigs is not there';

/** The share of two pictures' bytes that clearly differ. */
export const difference = (a, b) => a.filter((value, i) => Math.abs(value - b[i]) > 24).length / a.length;
export const distance = (a, b) => Math.hypot(...Array.from(a, (v, k) => v - b[k]));

/** By default pages are composited by the CPU itself, which is quicker than by a GPU in software. */
export const launchChromium = (flags = ['--disable-gpu-compositing']) =>
  chromium.launch({
    executablePath: findChromium(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', ...flags],
  });

function withoutAntialiasing() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false });
  };
}

/** `files` maps extra paths to their contents; a test may add to it. */
export async function startSite(launch = launchChromium) {
  const files = new Map();
  const folders = { '/some/path': join(projectRoot, 'site'), ...(!withoutRigs && { '/rigs': rigsFolder }) };
  const mounts = Object.entries(folders).map(([prefix, folder]) => [prefix, sirv(folder, { dev: true })]);
  const requests = [];
  const server = createServer((request, response) => {
    if (site.answer) return site.answer(request, response);
    requests.push(`${request.headers.host}${request.url}`);
    const mount = mounts.find(([prefix]) => request.url.startsWith(`${prefix}/`));
    if (files.has(request.url)) {
      response.writeHead(200, {
        'content-type':
          { html: 'text/html', js: 'text/javascript' }[request.url.split('.').at(-1)] ?? 'application/octet-stream',
        'access-control-allow-origin': '*',
      });
      response.end(files.get(request.url));
    } else if (mount) {
      request.url = request.url.slice(mount[0].length);
      mount[1](request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await launch();

  const site = {
    /** A test may set this, to answer every request itself. */
    answer: undefined,
    origin,
    /** The same server, as another origin. */
    otherOrigin: origin.replace('127.0.0.1', 'localhost'),
    files,
    requests,
    /** The page at `path` or, given `html`, a host page that loads the element. `beside` opens it in that driver's browser. */
    async open({ html, path = '', initScript, waits = true, beside, ...options } = {}) {
      // Drawing in software is most of a test's time, so unless a test sets the pixel ratio, its picture is coarse.
      const screen = { viewport: { width: 1024, height: 640 }, deviceScaleFactor: 0.5 };
      const settings = { ...screen, serviceWorkers: 'block', ...options };
      const context = beside?.page.context() ?? (await browser.newContext(settings));
      const page = await context.newPage();
      page.setDefaultTimeout(90_000);
      const driver = new Driver(page);
      if (!options.deviceScaleFactor) await page.addInitScript(withoutAntialiasing);
      if (initScript) await page.addInitScript(initScript);
      if (html)
        files.set(
          '/host.html',
          `<!doctype html><link rel="icon" href="data:,"><script type="module" src="/some/path/element.js"></script>${html}`,
        );
      await page.goto(origin + (html ? '/host.html' : `/some/path/${path}`));
      if (waits !== 'for nothing') await driver.findViewer();
      if (waits === true) await driver.ready();
      return driver;
    },
    /** A test on a fresh page. */
    test(name, body, { skip, ...options } = {}) {
      return test(name, { skip }, async () => {
        const page = await this.open(options);
        await body(page);
        await page.close();
      });
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
  return site;
}

/** In the page, `window.viewer` is the first element. Pixels are from the page's top left. */
class Driver {
  errors = [];

  constructor(page) {
    this.page = page;
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on(
      'console',
      (message) => /WebGL: INVALID|GL_INVALID/.test(message.text()) && this.errors.push(message.text()),
    );
  }

  /** Calls `action(viewer, argument)` in the page. */
  run(action, argument) {
    return this.page.evaluate(`(${action})(window.viewer, ${JSON.stringify(argument)})`);
  }

  findViewer() {
    return this.page.evaluate(async () => {
      await customElements.whenDefined('limber-viewer');
      window.viewer = document.querySelector('limber-viewer');
    });
  }

  async reload() {
    await this.page.reload();
    await this.findViewer();
    await this.ready();
  }

  /** What the viewer has told screen readers, which includes its notices. */
  async spoken() {
    await this.settle();
    return this.run((viewer) => viewer.shadowRoot.querySelector('[role=status]').textContent);
  }

  /** Taps the controls with these labels, in turn. */
  async tap(...labels) {
    for (const label of labels) await this.page.touchscreen.tap(...(await this.control(label)));
    await this.settle();
  }

  async ready() {
    await this.run((viewer) => viewer.ready);
    await this.settle();
  }

  /** Waits until the viewer has stopped asking for frames. */
  settle() {
    return this.run(async () => {
      const request = window.requestAnimationFrame;
      let requests = 1;
      window.requestAnimationFrame = (callback) => (requests++, request(callback));
      while (requests > 0) {
        requests = 0;
        await new Promise(request);
      }
      window.requestAnimationFrame = request;
    });
  }

  position(joint, point) {
    return this.run((viewer, args) => viewer.scene.worldPosition(args[0], args[1] ?? 'head'), [joint, point]);
  }

  rotations() {
    return this.run((viewer) => [...viewer.scene.getRotations()]);
  }

  async #inPage([x, y]) {
    const box = await this.run((viewer) => viewer.getBoundingClientRect().toJSON());
    return [box.left + x, box.top + y];
  }

  /** Of a world point, or of a joint. */
  async pixel(what, point) {
    const world = Array.isArray(what) ? what : await this.position(what, point);
    return this.#inPage(await this.run((viewer, at) => viewer.project(at), world));
  }

  async control(label) {
    await this.settle();
    const place = await this.run((viewer, name) => viewer.locateControl(name), label);
    if (!place) throw new Error(`no control is labelled "${label}"`);
    return this.#inPage(place);
  }

  /** Clicks the controls with these labels, in turn. */
  async press(...labels) {
    for (const label of labels) await this.page.mouse.click(...(await this.control(label)));
    await this.settle();
    return this;
  }

  async type(label, value) {
    await this.press(label);
    await this.page.keyboard.type(String(value));
    await this.page.keyboard.press('Enter');
    await this.settle();
  }

  async click(joint, options) {
    await this.page.mouse.click(...(await this.pixel(joint)), options);
    await this.settle();
  }

  /** Returns the pixel where the drag ended. */
  async drag(from, [dx, dy], { steps = 4, button = 'left', releases = true } = {}) {
    const start = Array.isArray(from) ? from : await this.pixel(from);
    const end = [start[0] + dx, start[1] + dy];
    await this.page.mouse.move(...start);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...end, { steps });
    if (releases) await this.page.mouse.up({ button });
    return end;
  }

  /** Each finger goes from its first pixel to its second. */
  async touch(...fingers) {
    const session = await this.page.context().newCDPSession(this.page);
    const at = (t) =>
      fingers.map(([from, to], id) => ({ id, x: from[0] + (to[0] - from[0]) * t, y: from[1] + (to[1] - from[1]) * t }));
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
    for (const t of [0.25, 0.5, 0.75, 1])
      await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(t) });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await this.settle();
  }

  /** Drops `{name: bytes}` on the viewer, as a file manager would. Settles with 'load' or 'error'. */
  drop(files) {
    const encoded = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]);
    return this.run((viewer, entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of entries)
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      const outcome = new Promise((resolve) =>
        ['load', 'error'].forEach((type) => viewer.addEventListener(type, () => resolve(type))),
      );
      viewer.shadowRoot
        .elementFromPoint(200, 200)
        .dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      return outcome;
    }, encoded);
  }

  /** The RGBA bytes of toBlob(). */
  async picture(options) {
    // Playwright passes one string far more quickly than a long list.
    const numbers = await this.run(async (viewer, given) => {
      const image = await createImageBitmap(await viewer.toBlob(given));
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      return pen.getImageData(0, 0, image.width, image.height).data.join();
    }, options);
    return JSON.parse(`[${numbers}]`);
  }

  async screenshot(path) {
    await this.settle();
    return this.page.screenshot({ path });
  }

  /** Fails if the page has thrown or misused WebGL. */
  async close() {
    await this.page.context().close();
    if (this.errors.length > 0) throw new Error(this.errors.join('\n'));
  }
}
