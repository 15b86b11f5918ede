// The colours that the page's CSS gives the element, for the parts that are drawn in the canvas.
import { add } from './dom.js';

/** Each is the custom property `--limber-<name>`. */
export const COLOR_NAMES = ['accent', 'background', 'panel', 'text'] as const;

/** In sRGB, from 0 to 1. Undefined leaves one to the theme. */
export type HostColors = Record<(typeof COLOR_NAMES)[number], [number, number, number] | undefined>;

const UNSET = 'rgba(0, 0, 0, 0)';

/** A canvas is the one part of a browser that gives sRGB for a colour of any space. */
function srgbOf(color: string): HostColors['accent'] {
  if (color === UNSET || color === '') return undefined;
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!context) return undefined;
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return alpha === 0 ? undefined : [red / 255, green / 255, blue / 255];
}

/**
 * Nothing reports a change of a custom property, so each colour is the background of an unseen swatch whose transition
 * does. Gives the function that reads them.
 */
export function watchColors(parent: HTMLElement, onChange: () => void): () => HostColors {
  const swatches = add(parent, 'div', { className: 'swatches' });
  const swatchesByName = COLOR_NAMES.map((name) => [name, add(swatches, 'i', { className: name })] as const);
  swatches.addEventListener('transitionend', onChange);
  // There are no transitions while the element is not displayed.
  new ResizeObserver(onChange).observe(swatches);
  return () =>
    Object.fromEntries(
      swatchesByName.map(([name, swatch]) => [name, srgbOf(getComputedStyle(swatch).backgroundColor)]),
    ) as HostColors;
}
