// Copying and pasting poses and links.
import type { Scene as NativeScene } from '#wasm/limber-viewer.js';
import { messageOf } from '../api/error.js';
import { readPoseData } from '../api/pose-data.js';
import { numbersOfPose } from '../api/posing-scene.js';
import type { Mount } from './mount.js';
import { isOpenPose, takeOpenPose } from './photos.js';
import { type Openable, filesSource, isLink } from './sources.js';

/** Tells whether pose data, which is measured from rest, would mean the same here. */
function rigMark({ scene }: Mount): string {
  let hash = 0;
  for (const { translation, rotation } of scene.joints)
    for (const value of [...Array.from(translation), ...Array.from(rotation)])
      hash = (Math.imul(hash, 31) + value * 1000) | 0;
  return (hash >>> 0).toString(36);
}

/** Pose data, and for a humanoid, the same pose in a form that others can take. */
function copied(mount: Mount): string {
  const hips = mount.wasm.activeHumanoid(mount.viewer);
  if (hips === undefined) return mount.scene.getPoseData();
  const poseData = JSON.parse(mount.scene.getPoseData()) as object;
  return JSON.stringify({ ...poseData, rig: rigMark(mount), humanoid: mount.scene.getHumanoidPose(hips) });
}

function pastePose(mount: Mount, text: string): void {
  const { wasm, viewer, scene } = mount;
  const { rig, humanoid } = (text.includes('"humanoid"') ? JSON.parse(text) : {}) as Record<string, unknown>;
  const isAlone = scene.joints.filter((joint) => joint.humanoid === 'hips').length === 1;
  if (humanoid && wasm.activeHumanoid(viewer) !== undefined && !(isAlone && rig === rigMark(mount)))
    wasm.pasteHumanoidPose(viewer, numbersOfPose(wasm, humanoid));
  else viewer.pastePose(readPoseData(viewer.scene() as NativeScene, text));
}

const COPIED = 'Copied the pose, as JSON.';

type Open = (pasted: Openable) => void;

function paste(mount: Mount, text: string, open: Open): void {
  const isPoseData = text.trim().startsWith('{') || isOpenPose(text);
  if (!isPoseData && isLink(text)) return open(text);
  try {
    if (!isPoseData) throw new Error('the clipboard has neither a pose nor a link');
    if (isOpenPose(text)) takeOpenPose(mount, text);
    else pastePose(mount, text.trim());
  } catch (error) {
    mount.notify(`Nothing was pasted: ${messageOf(error)}`, 'bad');
  }
  mount.update();
}

/** For the menu. The keys need no permission, so they are the way out where this has none. */
export async function useClipboard(mount: Mount, action: 'copy' | 'paste', open: Open): Promise<void> {
  try {
    if (action === 'paste') return paste(mount, await navigator.clipboard.readText(), open);
    await navigator.clipboard.writeText(copied(mount));
    mount.notify(COPIED, 'good');
  } catch {
    mount.notify(`The browser would not allow that. Press Ctrl+${action === 'copy' ? 'C' : 'V'} instead.`, 'warning');
  }
}

/** In the document that the surface is in now, until the signal aborts. */
export function listenToClipboard(surface: HTMLElement, mount: Mount, signal: AbortSignal, open: Open): void {
  const listen = (type: 'copy' | 'paste', use: (clipboard: DataTransfer) => void): void => {
    const listener = (event: ClipboardEvent): void => {
      if (!surface.matches(':focus') || !event.clipboardData) return;
      if (type === 'copy' && String(surface.ownerDocument.getSelection()) !== '') return;
      event.preventDefault();
      use(event.clipboardData);
    };
    // These events go to wherever the caret last was, which need not be what has the focus.
    surface.ownerDocument.addEventListener(type, listener, { signal });
  };
  listen('copy', (clipboard) => {
    clipboard.setData('text/plain', copied(mount));
    mount.notify(COPIED, 'good');
  });
  listen('paste', (clipboard) => {
    const image = Array.from(clipboard.files).find(({ type }) => type.startsWith('image/'));
    const text = clipboard.getData('text');
    // Word processors add a picture of any text that is copied.
    if (image && !isLink(text) && !text.trim().startsWith('{')) open(filesSource([[image.name, image]]));
    else paste(mount, text, open);
  });
}
