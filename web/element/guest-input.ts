// Leaves a page its scrolling: the viewer takes swipes only once it is tapped, and gives all input back on Esc.
import type { Mount } from './mount.js';
import type { LimberViewer } from './types.js';

/** In CSS pixels. A finger that moves less has tapped. */
const SLOP = 10;

const withheld = new WeakSet<Event>();

/** Whether this is part of a touch that the page may scroll by. The viewer must not act on it. */
export const isWithheld = (event: Event): boolean => withheld.has(event);

/** What is around an iframe cannot be seen from within it, so that is taken to scroll. */
function canScrollAround(host: HTMLElement): boolean {
  const { defaultView: view, documentElement: root, body, scrollingElement } = host.ownerDocument;
  if (!view || view.parent !== view) return true;
  const overflows = (box: Element): boolean => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
  const above = (box: Element): Element | undefined =>
    box.assignedSlot ?? box.parentElement ?? (box.getRootNode() as Partial<ShadowRoot>).host;
  for (let box = above(host); box; box = above(box))
    if (/auto|scroll/.test(view.getComputedStyle(box).overflow) && overflows(box)) return true;
  const isLocked = [root, body].some((box) => /^(hidden|clip)$/.test(view.getComputedStyle(box).overflow));
  return !isLocked && overflows(scrollingElement ?? root);
}

function giveBack(host: HTMLElement): void {
  (host.shadowRoot?.activeElement as HTMLElement | null)?.blur();
}

/** `touch-action` lets the browser scroll; this keeps such a touch from posing or orbiting too. */
function shareTouches(host: LimberViewer, surface: HTMLElement, controls: HTMLElement, signal: AbortSignal): void {
  /** The first event of a touch that is not yet known to be the viewer's. */
  let undecided: PointerEvent | undefined;
  let isTaken = false;
  const take = (): void => {
    if (undecided) surface.dispatchEvent(new PointerEvent('pointerdown', undecided));
    undecided = undefined;
  };
  const decide = (event: PointerEvent): void => {
    if (event.pointerType !== 'touch' || !event.isTrusted) return;
    if (event.type === 'pointerdown' && event.isPrimary) {
      isTaken = (host.matches(':focus-within') && !host.readonly) || !canScrollAround(host);
      undecided = isTaken ? undefined : event;
    } else if (undecided) {
      const [across, down] = [event.clientX - undecided.clientX, event.clientY - undecided.clientY].map(Math.abs);
      const isTap = event.type === 'pointerup' && Math.hypot(across, down) < SLOP;
      const isOrbit = event.type === 'pointermove' && across > Math.max(down, SLOP);
      if (isTap || (host.readonly && (isOrbit || !event.isPrimary))) take();
    }
    if (undecided) withheld.add(event);
  };
  // A browser reads touch-action before the touch gives the focus.
  const holdPage = (event: TouchEvent): void => {
    if (isTaken && event.cancelable) event.preventDefault();
  };
  for (const target of [surface, controls]) {
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
      target.addEventListener(type, decide, { signal, capture: true });
    target.addEventListener('touchmove', holdPage, { signal, passive: false });
  }
}

export function shareInputWithPage(host: LimberViewer, surface: HTMLElement, mount: Mount): void {
  const { signal, wasm, viewer } = mount;
  const { layer } = mount.controls;
  shareTouches(host, surface, layer, signal);
  let isLeaving = false;
  const beforeViewer = ({ key }: KeyboardEvent): void => {
    isLeaving = key === 'Escape' && !wasm.isModal(viewer) && (host.ui !== 'full' || canScrollAround(host));
  };
  for (const target of [surface, layer]) {
    target.addEventListener('keydown', beforeViewer, { signal, capture: true });
    // An Esc that ends typing stops at its field.
    target.addEventListener('keydown', () => isLeaving && giveBack(host), { signal });
  }
}

/** Phones leave the focus where it is when plain text is touched. */
export function giveBackOnTouchElsewhere(host: HTMLElement, signal: AbortSignal): void {
  const onDown = (event: PointerEvent): void => {
    if (event.pointerType === 'touch' && !event.composedPath().includes(host)) giveBack(host);
  };
  host.getRootNode().addEventListener('pointerdown', onDown as EventListener, { signal });
}
