// The page: one viewer, with what an element in somebody else's page must leave alone: the URL and storage.
import 'limber/element';
import type { LimberViewer } from '../element/types.js';
import { Autosave } from './autosave.js';
import { showEarlierWork } from './earlier-work.js';
import { Library } from './library.js';
import { followNavigation } from './navigation.js';
import { rememberPictureSize } from './picture-size.js';
import { keepSavedPoses } from './pose-storage.js';

const THEME_KEY = 'limber-theme';

const viewer = document.querySelector('limber-viewer') as LimberViewer;
viewer.page = location.origin + location.pathname;

function rememberTheme(): void {
  try {
    viewer.theme = (localStorage.getItem(THEME_KEY) ?? '') as LimberViewer['theme'];
  } catch {
    return; // storage is blocked, which Autosave reports
  }
  const store = (): void => {
    document.documentElement.style.colorScheme = viewer.theme === 'auto' ? '' : viewer.theme;
    try {
      localStorage.setItem(THEME_KEY, viewer.theme);
    } catch {
      // Full storage costs only the choice of theme.
    }
  };
  new MutationObserver(store).observe(viewer, { attributeFilter: ['theme'] });
}

rememberTheme();
rememberPictureSize(viewer);
const library = new Library();
const autosave = new Autosave(viewer, library);
viewer.menuItems = [{ label: 'Earlier work…', action: () => void showEarlierWork(viewer, autosave, library) }];
followNavigation(autosave, library);
keepSavedPoses(viewer);

// Without HTTPS there is no service worker, and the page then needs its server.
(navigator.serviceWorker as ServiceWorkerContainer | undefined)?.register('offline.js').catch(() => {});
