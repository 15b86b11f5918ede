// Keeps the user's own poses in localStorage. Each has a key of its own, so that tabs do not write over each other.
import type { LimberViewer, SavedPose } from '../element/types.js';

const PREFIX = 'limber-pose:';
const WARNING = 'Your poses could not be stored in this browser. Use Export all, under Poses, to keep them.';

/** Oldest first. An entry that cannot be read is left where it is. */
function storedPoses(): SavedPose[] {
  const entries: { savedAt: number; pose: SavedPose }[] = [];
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
    try {
      const { savedAt, bones, lift } = JSON.parse(localStorage.getItem(key) ?? '') as SavedPose & { savedAt: number };
      entries.push({ savedAt, pose: { name: key.slice(PREFIX.length), bones, lift } });
    } catch {
      continue;
    }
  }
  return entries.sort((a, b) => a.savedAt - b.savedAt).map(({ pose }) => pose);
}

export function keepSavedPoses(viewer: LimberViewer): void {
  /** The names of the viewer's poses that are in storage. */
  let stored = new Set<string>();
  const isUsable = (pose: SavedPose): boolean => {
    try {
      viewer.savedPoses = [pose];
      return true;
    } catch {
      return false;
    }
  };

  const load = (): void => {
    const before = viewer.savedPoses;
    const unstored = before.filter(({ name }) => !stored.has(name));
    try {
      const poses = storedPoses().filter((pose) => !unstored.some(({ name }) => name === pose.name) && isUsable(pose));
      viewer.savedPoses = [...poses, ...unstored];
      stored = new Set(poses.map(({ name }) => name));
    } catch {
      viewer.savedPoses = before; // Storage is blocked, which saving a pose reports.
    }
  };

  const store = (): void => {
    const poses = viewer.savedPoses;
    try {
      for (const name of stored) {
        if (poses.some((pose) => pose.name === name)) continue;
        localStorage.removeItem(PREFIX + name);
        stored.delete(name);
      }
      for (const [index, { name, bones, lift }] of poses.entries()) {
        if (stored.has(name)) continue;
        // The fraction keeps the order of poses that are imported at once.
        localStorage.setItem(PREFIX + name, JSON.stringify({ savedAt: Date.now() + index / 1000, bones, lift }));
        stored.add(name);
      }
      viewer.setWarning('poses', undefined);
    } catch {
      viewer.setWarning('poses', WARNING);
    }
  };

  load();
  viewer.addEventListener('savedposeschange', store);
  // Another tab's import is one event for each pose.
  let reload: number | undefined;
  addEventListener('storage', ({ key }) => {
    if (key !== null && !key.startsWith(PREFIX)) return;
    clearTimeout(reload);
    reload = setTimeout(load);
  });
}
