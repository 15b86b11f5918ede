// Passes the DOM's input to a viewer. It takes keys only while focused, and the wheel only then or with Ctrl.
import type { MainModule, Viewer } from '#wasm/limber-viewer.js';
import { isWithheld } from './guest-input.js';

const POINTER_EVENTS = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel', 'pointerleave'] as const;
const PIXELS_PER_DELTA = [1, 33, 400]; // by WheelEvent.deltaMode

const BRACKETS: Record<string, string> = { BracketLeft: '[', BracketRight: ']' };

/** On a layout with no Latin letters, shortcuts go by where the key is. */
function latinKey({ key, code }: KeyboardEvent): string {
  if (!/^(?!\p{Script=Latin})[\p{L}\p{M}]$/u.test(key)) return key;
  return /^Key(.)$/.exec(code)?.[1].toLowerCase() ?? BRACKETS[code] ?? key;
}

/**
 * `controls` is the layer over the surface that mirrors the panels. `after` is called after each input. Listening ends
 * when the signal aborts.
 */
export function forwardInput(
  surface: HTMLElement,
  controls: HTMLElement,
  wasm: MainModule,
  viewer: Viewer,
  signal: AbortSignal,
  after: () => void,
): void {
  const listen = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type]) => void,
  ): void => {
    const listener = (event: HTMLElementEventMap[Type]): void => {
      handle(event);
      after();
    };
    for (const target of [surface, controls]) target.addEventListener(type, listener, { signal, passive: false });
  };
  // By the box rather than offsetX, so that a CSS transform on the page does not put clicks off.
  const measure = (): { left: number; top: number; scale: number } => {
    const { left, top, width } = surface.getBoundingClientRect();
    return { left, top, scale: Math.abs(width - surface.offsetWidth) < 1 ? 1 : surface.offsetWidth / width };
  };
  /** Kept through a drag, as measuring makes the browser lay the page out. */
  let held: ReturnType<typeof measure> | undefined;
  const placeOf = ({ clientX, clientY }: MouseEvent): { x: number; y: number } => {
    const { left, top, scale } = held ?? measure();
    return { x: (clientX - left) * scale, y: (clientY - top) * scale };
  };
  for (const type of ['scroll', 'resize'])
    addEventListener(type, () => (held &&= measure()), { signal, capture: true, passive: true });

  for (const type of POINTER_EVENTS) {
    listen(type, (event) => {
      if (isWithheld(event)) return;
      if (type === 'pointerdown') {
        surface.focus({ preventScroll: true });
        if (event.isTrusted) surface.setPointerCapture(event.pointerId);
      }
      if (type !== 'pointermove') held = type === 'pointerdown' ? measure() : undefined;
      const { x, y } = placeOf(event);
      viewer.pointer(
        wasm.PointerPhase[type],
        event.pointerId,
        x,
        y,
        event.button,
        event.pointerType === 'touch',
        event.shiftKey,
        event.altKey,
      );
    });
  }
  listen('contextmenu', (event) => event.preventDefault());
  listen('mousedown', (event) => {
    event.preventDefault(); // no text selection, and no scrolling with the middle button
    if (event.detail > 1) wasm.countAsDoubleClick(viewer);
  });
  listen('wheel', (event) => {
    if (!event.ctrlKey && !surface.matches(':focus') && !controls.matches(':focus-within')) return;
    event.preventDefault();
    const { x, y } = placeOf(event);
    viewer.wheel(x, y, event.deltaY * PIXELS_PER_DELTA[event.deltaMode]);
  });

  for (const type of ['keydown', 'keyup'] as const) {
    listen(type, (event) => {
      if (event.altKey && type === 'keydown') return;
      const key = { key: latinKey(event), command: event.ctrlKey || event.metaKey, shift: event.shiftKey };
      if (!viewer.key(key, type === 'keydown')) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }
  listen('blur', () => viewer.loseFocus());
}
