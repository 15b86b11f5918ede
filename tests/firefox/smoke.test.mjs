// The page in a stock Firefox, driven over WebDriver BiDi. Without a display, run it under xvfb-run.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import puppeteer from 'puppeteer-core';
import { findProgram } from '../../scripts/shell.mjs';
import { testMainPath } from '../browser/main-path.mjs';
import { startSite } from '../browser/support.mjs';

const executablePath = findProgram('firefox-esr', 'firefox');
assert.ok(executablePath, 'install Firefox: on Debian, firefox-esr, with xvfb, xauth and libgl1-mesa-dri');

/** Playwright drives only its own build of Firefox. This gives Puppeteer the shape that the driver expects. */
async function launchFirefox() {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    headless: false,
    extraPrefsFirefox: { 'webgl.force-enabled': true },
  });
  async function newContext({ viewport }) {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    await page.setViewport(viewport);
    return { newPage: () => Object.assign(page, { context: () => context }) };
  }
  return { newContext, close: () => browser.close() };
}

const site = await startSite(launchFirefox);
after(() => site.stop());
testMainPath(site);
