// What a step of the tab's history shows, so that a reload, Back and Forward bring the same scene back.

export interface Place {
  /** An entry's or a draft's id; null for the default figure. */
  id: string | null;
  /** Whether this tab made the entry. */
  isOwn: boolean;
}

/** In sessionStorage, release 0.1 kept the entry that the tab last wrote. */
const FIRST_RELEASE_KEY = 'limber-autosave';

export const hasLink = (): boolean => location.hash.length > 1;

export const currentPlace = (): Place | undefined => (history.state as Place | null) ?? undefined;

/** A duplicated tab inherits the history, so only a reload may carry on with the entry as its own. */
export function placeOnArrival(): Place | undefined {
  const place = currentPlace();
  const visit = performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;
  if (place) return { id: place.id, isOwn: place.isOwn && visit?.type === 'reload' };
  try {
    const id = sessionStorage.getItem(FIRST_RELEASE_KEY);
    sessionStorage.removeItem(FIRST_RELEASE_KEY);
    return { id, isOwn: false };
  } catch {
    return undefined; // storage is blocked, which is reported once there is something to lose
  }
}

/** This takes any link out of the address: the scene is no longer the link's, and a reload must not bring that back. */
export function setPlace(place: Place): void {
  const before = currentPlace();
  if (hasLink() || before?.id !== place.id || before.isOwn !== place.isOwn)
    history.replaceState(place, '', location.pathname + location.search);
}
