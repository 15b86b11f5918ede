// Remembers the size of the last picture.
import type { LimberViewer } from '../element/types.js';

const KEY = 'limber-picture-size';

export function rememberPictureSize(viewer: LimberViewer): void {
  try {
    const stored = localStorage.getItem(KEY);
    const [width, height] = stored?.split('x').map(Number) ?? [];
    viewer.setFrame({ width, height });
  } catch {
    // Storage is blocked, or holds no size that can be used, so the first one stays.
  }
  viewer.addEventListener('framechange', () => {
    try {
      localStorage.setItem(KEY, `${viewer.frame.width}x${viewer.frame.height}`);
    } catch {
      // Full storage costs only the choice of size.
    }
  });
}
