// In a process of its own: an engine that has seen many ground functions boxes the numbers that it passes them.
import { test } from 'node:test';
import { getHeapSpaceStatistics } from 'node:v8';
import { bindHumanoid } from 'limber/three';
import { Object3D } from 'three';
import { assertBelow, limber } from './support.mjs';
import { builtIn, staged } from './three-characters.mjs';

test("a humanoid's update() allocates nothing once it is warm", async () => {
  const { model, stage } = staged(await builtIn('woman'));
  const rig = bindHumanoid(limber, model);
  const cup = new Object3D();
  cup.position.set(0.2, 1.2, 0.3);
  const found = { height: 0.05, normal: [0.1, 1, 0] };
  rig.plantFeet(() => found);
  rig.reach('leftHand', cup);
  rig.lookAt([1, 2, 3]);
  const young = () => getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').space_used_size;
  const grown = Array.from({ length: 60 }, () => {
    const before = young();
    for (let i = 0; i < 1000; i++) {
      stage.position.x = i / 9000;
      rig.update();
    }
    return young() - before;
  });
  // The statistics themselves take a few kilobytes. One object a call would be 16,000 bytes or more.
  assertBelow(Math.min(...grown.filter((bytes) => bytes >= 0)), 8000);
});
