// Decides what the page shows when it starts, and when its address or its step in the tab's history changes.
import type { Autosave } from './autosave.js';
import type { Library } from './library.js';
import { currentPlace, hasLink, placeOnArrival, setPlace } from './place.js';
import type { Label } from './shelf.js';

/** A file that was opened counts, but a built-in figure or a link that was only looked at does not. */
const latestOf = (newestFirst: Label[]): Label | undefined => newestFirst.find(({ draft }) => draft !== 'figure');

export function followNavigation(autosave: Autosave, library: Library): void {
  const arrival = placeOnArrival();
  const lastWork = async (): Promise<Label | undefined> => {
    const labels = await library.labels();
    const placed = labels.find(({ id }) => id === arrival?.id);
    if (placed && arrival?.isOwn && !placed.draft) autosave.claim(placed);
    return placed ?? latestOf(labels);
  };
  if (!hasLink()) setPlace(arrival ?? { id: null, isOwn: false });
  // Under a link too, so that Undo leads from the link to the visitor's own work.
  void autosave.open(lastWork(), { canBeUndone: false, keepsLink: true }).then(() => library.migrate());

  const openLink = (): void => {
    if (hasLink()) void autosave.openAddressLink();
  };
  openLink();
  addEventListener('hashchange', openLink);
  addEventListener('popstate', () => {
    if (hasLink()) return;
    const place = currentPlace();
    const choose = (labels: Label[]): Label | null =>
      (place ? labels.find(({ id }) => id === place.id) : latestOf(labels)) ?? null;
    void autosave.open(library.labels().then(choose), { canBeUndone: true, keepsLink: true });
  });
}
