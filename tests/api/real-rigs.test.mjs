// Real files against the reference values beside them, which come from three.js.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNotLoaded, boundsOf, loadRig, readRig, rigFiles, sizeOf } from './file-support.mjs';
import { Y, assertNear, needsRigs, rotate } from './support.mjs';

test('real rigs match their reference values', needsRigs, async (t) => {
  for (const path of rigFiles(/\.(gltf|glb|vrm|bvh)$/)) {
    const skip = rigFiles(/\.expected\.json$/).includes(`${path}.expected.json`) ? false : 'it has no reference values';
    await t.test(path, { skip }, async () => {
      const { joints, bounds, animation, positionChannels } = JSON.parse(readRig(`${path}.expected.json`));
      const scene = await loadRig(path);
      const indices = joints.map(({ node }, j) =>
        node === undefined ? j : scene.joints.findIndex((joint) => joint.node === node),
      );
      assert.equal(scene.joints.filter(({ posable }) => posable).length, joints.length);
      joints.forEach(({ name, humanoid }, j) => {
        assert.equal(scene.joints[indices[j]].name, name ?? '');
        // The reference has a file's own names, and Limber VRM 1.0's.
        const isOldThumb = joints.some((joint) => joint.humanoid?.endsWith('ThumbIntermediate'));
        const newer = humanoid
          ?.replace('ThumbProximal', 'ThumbMetacarpal')
          .replace('ThumbIntermediate', 'ThumbProximal');
        if (humanoid) assert.equal(scene.joints[indices[j]].humanoid, isOldThumb ? newer : humanoid);
      });

      const tolerance = 1e-4 * sizeOf([...joints.map(({ rest }) => rest), ...(bounds?.rest ?? [])]);
      const check = (posed, positionOf, box) => {
        joints.forEach((joint, j) => assertNear(posed.worldPosition(indices[j]), positionOf(joint), tolerance));
        if (box) assertNear(boundsOf(posed.skinnedPositions()).flat(), box.flat(), tolerance, 'bounds');
      };
      const play = (posed, key) => {
        posed.activeClip = animation.index;
        animation.times.forEach((time, i) => {
          posed.setFrame(time * posed.fps);
          check(posed, (joint) => joint[key][i], bounds?.at[i]);
        });
        assertNear(posed.clips[animation.index].duration, animation.duration, 1e-4);
      };
      check(scene, ({ rest }) => rest, bounds?.rest);
      if (animation) play(scene, 'at');
      if (positionChannels) {
        play(
          await loadRig(path, { positionChannels: positionChannels === 'add' ? 'replace' : 'add' }),
          'atOtherReading',
        );
      }
      scene.dispose();
    });
  }
});

test('real rigs are stood upright, and face the camera', needsRigs, async () => {
  for (const path of rigFiles(/\.(gltf|glb|vrm|bvh)$/)) {
    const scene = await loadRig(path);
    const up = /makehuman|blender_spaces/.test(path) ? [0, 0, 1] : Y;
    assertNear(rotate(scene.upright, up), Y, 1e-5, path);
    const hand = scene.joints.findIndex(({ name, humanoid }) =>
      /^(left.?hand|hand\.?l|wrist\.l)$/i.test(humanoid ?? name),
    );
    if (hand >= 0) assert.ok(rotate(scene.upright, scene.worldPosition(hand))[0] > 0, `${path} faces away`);
    scene.dispose();
  }
});

test('real files of other formats are refused by name', needsRigs, async () => {
  await assertNotLoaded(readRig('2d/stretchyman-pro.json'), 'unsupported', /Spine/);
  await assertNotLoaded(readRig('2d/mecha_1406_ske.json'), 'unsupported', /DragonBones/);
});
