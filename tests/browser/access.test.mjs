// The panels by keyboard, by touch, and through the browser's accessibility tree.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { distance, startSite } from './support.mjs';

const site = await startSite();
after(() => site.stop());

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
const OPERABLE = /^(button|menuitem|menuitemradio|option|radio|tab|switch|combobox|slider|spinbutton)$/;

/** What the browser gives a screen reader, as `{role, name, value, checked, focused, ...}`. */
async function tree(page) {
  await page.settle();
  const session = await page.page.context().newCDPSession(page.page);
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  await session.detach();
  return nodes
    .filter((node) => !node.ignored)
    .map(({ role, name, value, description, properties = [] }) => ({
      ...Object.fromEntries(properties.map((property) => [property.name, property.value.value])),
      role: role.value,
      name: name?.value,
      value: value?.value,
      description: description?.value,
    }));
}

async function node(page, role, name) {
  const found = (await tree(page)).find((each) => each.role === role && each.name === name);
  assert.ok(found, `the accessibility tree has no ${role} named "${name}"`);
  return found;
}

const focused = async (page) => (await tree(page)).findLast((each) => each.focused);
const focusedName = (page) => page.run((viewer) => viewer.shadowRoot.activeElement?.ariaLabel);

async function keys(page, ...presses) {
  for (const key of presses) await page.page.keyboard.press(key);
  await page.settle();
}

async function tabTo(page, name, key = 'Tab') {
  for (let presses = 0; presses < 80; presses++) {
    await page.page.keyboard.press(key);
    if ((await focusedName(page)) === name) return;
  }
  assert.fail(`${key} never reached "${name}"`);
}

/** As assistive technology does. */
async function activate(page, role, name) {
  await page.page.getByRole(role, { name, exact: true }).dispatchEvent('click');
}

site.test('every panel’s controls have a role and a name in the accessibility tree', async (page) => {
  await page.click('leftLowerArm');
  await activate(page, 'button', 'Timeline');
  const panels = { Poses: ['Body', 'Hands', 'Scene'], Panels: ['Pose', 'Joint', 'Table', 'Handles', 'Rig'] };
  const seen = new Map();
  for (const [opener, tabs] of Object.entries(panels)) {
    await activate(page, 'button', opener);
    for (const tab of tabs) {
      await activate(page, 'tab', tab);
      const nodes = await tree(page);
      assert.equal(nodes.find(({ role, name }) => role === 'tab' && name === tab).selected, true);
      for (const each of nodes.filter(({ role }) => OPERABLE.test(role))) {
        assert.match(each.name, /[\p{L}\p{N}]/u, `a ${each.role} in ${tab} has no name`);
        seen.set(`${each.role} ${each.name}`, each);
      }
    }
  }
  assert.equal(seen.get('button Move').pressed, 'true');
  assert.equal(seen.get('button Undo').disabled, true);
  assert.equal(seen.get('radio 3D').checked, 'true');
  assert.equal(seen.get('switch Solid').checked, 'true');
  assert.match(seen.get('switch Solid').description, /No part enters another/);
  assert.equal(seen.get('combobox Mode').value, 'Auto IK');
  assert.equal(seen.get('slider Direction').valuemin, -180);
  assert.equal(seen.get('spinbutton leftLowerArm rotation X').value, 0);
  assert.equal(seen.get('spinbutton Current frame').value, 0);
});

site.test('a figure is posed, and a menu, a choice and a slider are used, by the keyboard alone', async (page) => {
  const standing = await page.rotations();
  await tabTo(page, 'Poses');
  await keys(page, 'Enter');
  await tabTo(page, 'Kick');
  await keys(page, 'Space');
  assert.notDeepEqual(await page.rotations(), standing);
  await keys(page, 'Control+z');
  assert.deepEqual(await page.rotations(), standing);

  await tabTo(page, 'Balance');
  await page.control('Balance'); // It has been scrolled into sight.
  await keys(page, 'Space');
  assert.equal(await page.run((viewer) => viewer.scene.balance), false);
  assert.equal((await focused(page)).checked, 'false');

  await tabTo(page, 'Body', 'Shift+Tab');
  await keys(page, 'ArrowLeft');
  await tabTo(page, 'Direction');
  const azimuth = () => page.run((viewer) => viewer.scene.light.azimuth);
  const before = await azimuth();
  await keys(page, 'ArrowRight', 'Shift+ArrowRight');
  assert.equal(await azimuth(), Math.round(before) + 11);
  await keys(page, '-', '7', '5', 'Enter');
  assert.equal(await azimuth(), -75);
  assert.deepEqual([(await focused(page)).role, (await focused(page)).value], ['slider', -75]);

  await tabTo(page, 'Panels', 'Shift+Tab');
  await keys(page, 'Enter');
  await tabTo(page, 'Mode');
  await keys(page, 'Enter');
  assert.deepEqual([(await focused(page)).role, (await focused(page)).name], ['option', 'Auto IK']);
  await keys(page, 'ArrowDown', 'Enter');
  assert.deepEqual([(await focused(page)).name, (await focused(page)).value], ['Mode', 'FK']);

  await tabTo(page, 'Menu', 'Shift+Tab');
  await keys(page, 'Enter');
  assert.equal((await focused(page)).role, 'menuitem');
  await keys(page, 'Escape');
  assert.deepEqual([(await focused(page)).name, (await focused(page)).expanded], ['Menu', false]);
  await keys(page, 'Enter');
  await tabTo(page, 'Help');
  await keys(page, 'Enter');
  await node(page, 'dialog', 'Help');
  await keys(page, 'Escape');
  assert.equal(await focusedName(page), 'Menu');
});

site.test(
  'the keyboard reaches rows of the table that were out of sight, and moves a key',
  async (page) => {
    for (const [role, name] of [
      ['button', 'Panels'],
      ['tab', 'Table'],
    ])
      await activate(page, role, name);
    const last = await page.run((viewer) => viewer.scene.joints[12].name);
    await assert.rejects(page.control(last));
    await page.page.getByRole('button', { name: 'hips', exact: true }).focus();
    await tabTo(page, last);
    await page.control(last);

    for (const name of ['Timeline', 'Key']) await activate(page, 'button', name);
    await page.page.getByRole('spinbutton', { name: 'Frame of this key', exact: true }).fill('12');
    await keys(page, 'Enter');
    assert.equal((await node(page, 'spinbutton', 'Frame of this key')).description, 'Keys at 12');
  },
  { viewport: { width: 960, height: 360 } },
);

site.test('a clicked number is typed in a real input, and applies on Enter or on leaving', async (page) => {
  await page.click('leftHand');
  await page.press('IK', 'Panels');
  await page.type('IK weight', '0.25');
  assert.equal((await node(page, 'slider', 'IK weight')).value, 0.25);
  assert.equal((await focused(page)).role, 'application');

  await page.press('Move');
  await page.click('leftUpperArm');
  await page.press('Joint', 'Free', 'Per axis');
  const range = () => page.run((viewer) => viewer.scene.joints.find(({ name }) => name === 'leftUpperArm').limits);
  const edits = () => page.run((viewer) => viewer.editCount);
  await page.type('About X min', 30);
  await page.press('About X max');
  const before = await edits();
  await page.page.keyboard.type('120');
  assert.equal(await edits(), before);
  await page.press('About Y max');
  assert.deepEqual([(await range()).min[0], (await range()).max[0]], [30, 120]);
  await page.page.keyboard.insertText('５'); // As an input method gives it.
  await keys(page, 'Enter');
  assert.equal((await range()).max[1], 5);
  await page.press('About Y max');
  await keys(page, '9', 'Escape', 'Control+z');
  assert.equal((await range()).max[1], 60);
});

site.test('shortcuts work on a Cyrillic keyboard, and a double click presses no second control', async (page) => {
  const standing = await page.rotations();
  await page.drag('leftHand', [40, -60]);
  const session = await page.page.context().newCDPSession(page.page);
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'я', code: 'KeyZ', modifiers: 2 });
  assert.deepEqual(await page.rotations(), standing);

  const figures = () => page.run((viewer) => viewer.scene.figures.length);
  await page.press('Poses', 'Scene');
  const button = await page.control('Add a figure');
  await page.press('Add a figure', 'Mannequin');
  assert.deepEqual(await page.control('Add a figure'), button);
  await page.page.mouse.dblclick(...button);
  assert.equal(await figures(), 2);

  // The menu's item lies over a button of the panel.
  await page.press('Add a figure');
  await page.page.mouse.dblclick(...(await page.control('Mannequin')));
  assert.equal(await figures(), 3);
  const picked = await page.page.getByRole('button', { name: /^3 /, pressed: true }).count();
  assert.equal(picked, 1);
});

site.test('the outer part of a hand drags the hand, until the fingers are large enough to pick', async (page) => {
  const fingers = () =>
    page.run((viewer) =>
      viewer.scene.joints.flatMap(({ name }, j) =>
        /^left(Thumb|Index|Middle|Ring|Little)/.test(name) ? viewer.scene.getLocal(j).rotation : [],
      ),
    );
  const [before, wrist] = [await fingers(), await page.position('leftHand')];
  await page.drag('leftMiddleDistal', [50, -50]);
  assert.deepEqual(await fingers(), before);
  assert.ok(distance(await page.position('leftHand'), wrist) > 0.1);

  await page.page.mouse.move(...(await page.pixel('leftMiddleDistal')));
  for (let notch = 0; notch < 4; notch++) await page.page.mouse.wheel(0, -300);
  await page.settle();
  await page.drag('leftMiddleDistal', [-15, 15]);
  assert.notDeepEqual(await fingers(), before);
});

site.test(
  'on a phone, a late second finger makes a pinch, a sheet scrolls from a slider, and the figure stays in sight',
  async (page) => {
    const standing = await page.rotations();
    const height = async () => distance(await page.pixel('head'), await page.pixel('leftFoot'));
    const [[x, y], before] = [await page.pixel('hips'), await height()];
    const session = await page.page.context().newCDPSession(page.page);
    const touch = (type, ...points) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await touch('touchStart', [x, y]);
    await touch('touchMove', [x, y + 20]);
    await page.settle();
    assert.notDeepEqual(await page.rotations(), standing);
    await touch('touchStart', [x, y + 20], [x, y - 180]);
    await touch('touchMove', [x, y + 26], [x, y - 190]);
    await touch('touchEnd');
    await page.settle();
    assert.deepEqual(await page.rotations(), standing);
    assert.ok((await height()) > 1.05 * before);
    assert.equal((await node(page, 'button', 'Undo')).disabled, true);

    await page.tap('Poses', 'Scene');
    const [, sheetTop] = await page.control('Scene');
    for (const joint of ['head', 'leftFoot']) {
      const [, row] = await page.pixel(joint);
      assert.ok(row > 50 && row < sheetTop - 30, `${joint} is at ${row}`);
    }

    const focalLength = async () => (await node(page, 'slider', 'Focal length')).value;
    const [left, top] = await page.control('Add a figure');
    await page.touch([
      [left, top + 100],
      [left, top - 20],
    ]);
    const [length, slider] = [await focalLength(), await page.control('Focal length')];
    await page.touch([slider, [slider[0] + 12, slider[1] - 60]]);
    assert.equal(await focalLength(), length);
    const scrolled = await page.control('Focal length');
    assert.ok(scrolled[1] < slider[1] - 30);
    await page.touch([scrolled, [scrolled[0] + 60, scrolled[1] - 12]]);
    assert.ok((await focalLength()) > length + 50);
    assert.deepEqual(await page.control('Focal length'), scrolled);

    await page.tap('Focal length');
    const field = await page.run(({ shadowRoot: { activeElement } }) => [activeElement.localName, activeElement.type]);
    assert.deepEqual(field, ['input', 'number']);
    await page.page.keyboard.insertText('85');
    await keys(page, 'Enter');
    assert.equal(await focalLength(), 85);
  },
  PHONE,
);
