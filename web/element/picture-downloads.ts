// Downloads what the frame shows.
import { save } from './files.js';
import type { Mount } from './mount.js';
import { openPoseOf, takePicture, zipPasses } from './pictures.js';
import type { LimberViewer } from './types.js';

/** `kind` is 'png', 'json' or 'zip'. `name` is that of the file that the scene came from, if any. */
export async function downloadPicture(
  mount: Mount,
  host: LimberViewer,
  kind: string,
  name: string | undefined,
): Promise<void> {
  const { frame } = host;
  if (kind === 'zip') {
    mount.notify('Drawing every pass…', 'plain');
    return save(mount, await zipPasses(mount, host, frame), name, '-passes.zip');
  }
  if (frame.pass === 'openpose') {
    const keypoints = openPoseOf(mount, host, frame);
    if (keypoints.people.length === 0) throw new Error('OpenPose is for humanoids, and this scene has none.');
    if (kind === 'json')
      return save(mount, new Blob([JSON.stringify(keypoints)], { type: 'application/json' }), name, '-openpose.json');
  }
  save(mount, await takePicture(mount, host, frame), name, frame.pass === 'color' ? '.png' : `-${frame.pass}.png`);
}
