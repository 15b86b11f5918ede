// Runs the manual's snippets as they are written.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { init } from 'limber';
import { projectRoot } from '../../scripts/shell.mjs';
import { startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());
site.files.set('/character.glb', (await init()).figure('mannequin').export('glb'));

const snippets = (page, language) =>
  [
    ...readFileSync(join(projectRoot, page), 'utf8').matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms')),
  ].map((match) => match[1]);

/** A page's scripts carry on from one another. Each page's last line is the test's own. */
const SCRIPTS = {
  'README.md': 'scene.reach("leftHand", [0.35, 1.7, 0.3]).iterations <= 1',
  'docs/api.md': 'out.result.reached && result.reached',
  'docs/body.md': 'result.reached',
  'docs/pictures.md': 'scene.worldPosition("rightHand")[1] > scene.worldPosition("head")[1]',
  'docs/links.md': 'Math.abs(received.worldPosition("leftHand", "tail")[1] - 1.7) < 1e-3',
  'docs/embedding.md': 'hand.getWorldPosition(hand.position.clone()).distanceTo(target.position) < 1e-3',
};
for (const [page, check] of Object.entries(SCRIPTS)) {
  test(`the scripts of ${page} run`, () => {
    const input = `${snippets(page, 'js').join('\n')}\nconsole.log(${check});`;
    const output = execFileSync(process.execPath, ['--input-type=module'], {
      cwd: projectRoot,
      input,
      encoding: 'utf8',
    });
    assert.equal(output.trim().split('\n').at(-1), 'true');
  });
}

const [inReadme, element, frame] = ['README.md', 'docs/embedding.md']
  .flatMap((page) => snippets(page, 'html'))
  .map((html) => html.replaceAll('dist/', '/some/path/'));
const keepLogs = () => (console.log = (text) => (window.logged = text));
const logged = async (page) => (await page.page.waitForFunction(() => window.logged)).jsonValue();

site.test(
  "the README's element shows its model",
  async (page) => assert.ok(await page.run(({ scene }) => scene.skinnedPositions().length)),
  { html: inReadme },
);

site.test(
  "the manual's element reports a change",
  async (page) => {
    await page.drag('leftFoot', [0, -30]);
    assert.match(await logged(page), /rightUpperArm/);
  },
  { html: element, initScript: keepLogs },
);

site.test("the manual's iframe answers", async (page) => assert.match(await logged(page), /^L[12]/), {
  html: frame,
  initScript: keepLogs,
  waits: 'for nothing',
});
