// Presets rest on the floor, whatever a figure's build and whatever it carries. three.js does the skinning.
import { test } from 'node:test';
import { Box3 } from 'three';
import { joinGlb, loadRig, splitGlb } from './file-support.mjs';
import { ORIGINAL_PRESETS, assertNear, needsRigs } from './support.mjs';
import { glbInThree } from './three-support.mjs';

test(
  "Knight's legs are on the floor in every original preset but those in the air, for all his shields and swords",
  needsRigs,
  async () => {
    const scene = await loadRig('gltf/Knight.glb');
    for (const preset of ORIGINAL_PRESETS.filter((name) => name !== 'Run' && name !== 'Jump')) {
      scene.applyPreset(preset);
      const { json, binary } = splitGlb(scene.export('glb'));
      const model = (await glbInThree(joinGlb({ json: { ...json, animations: undefined }, binary }))).scene;
      model.updateMatrixWorld(true);
      const legs = ['Left', 'Right'].map(
        (side) => new Box3().setFromObject(model.getObjectByName(`Knight_Leg${side}`), true).min.y,
      );
      // He is 2.3 tall.
      assertNear(Math.min(...legs), scene.floor, 0.02, preset);
      if (preset === 'Kneel') assertNear(Math.max(...legs), scene.floor, 0.02, preset);
    }
  },
);
