// The element's attributes, and the properties that mirror them.
import type { LimberViewer } from './types.js';

export const ATTRIBUTES = [
  'src',
  'figure',
  'pose',
  'dimensions',
  'ui',
  'readonly',
  'alt',
  'loading',
  'theme',
  'page',
  'detector',
] as const;

/** These give their properties a value, but do not follow them. */
export const STATE_ATTRIBUTES = { tool: 'tool', selection: 'selection', posedata: 'poseData' } as const;

/** Lets the module be imported on a server, where there is no DOM. */
const BaseElement = (globalThis as Partial<typeof globalThis>).HTMLElement ?? (Object as unknown as typeof HTMLElement);

export class ReflectingElement extends BaseElement {
  declare src: string;
  declare figure: string;
  declare pose: string;
  declare alt: string;
  declare page: string;
  declare detector: string;
  declare ui: LimberViewer['ui'];
  declare loading: LimberViewer['loading'];
  declare theme: LimberViewer['theme'];

  get readonly(): boolean {
    return this.hasAttribute('readonly');
  }

  set readonly(value: boolean) {
    this.toggleAttribute('readonly', Boolean(value));
  }

  /** Properties that were set before the element was defined hide the accessors. */
  protected adoptEarlyProperties(names: readonly string[]): void {
    for (const name of names) {
      if (!Object.hasOwn(this, name)) continue;
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }
}

/** With keywords, a missing or unknown value reads as the first. */
function reflect(name: (typeof ATTRIBUTES)[number], ...keywords: string[]): void {
  Object.defineProperty(ReflectingElement.prototype, name, {
    configurable: true,
    get(this: HTMLElement): string {
      const value = this.getAttribute(name) ?? '';
      return keywords.length === 0 ? value : (keywords.find((word) => word === value.toLowerCase()) ?? keywords[0]);
    },
    set(this: HTMLElement, value: string | null | undefined): void {
      if (value) this.setAttribute(name, value);
      else this.removeAttribute(name);
    },
  });
}

for (const name of ['src', 'figure', 'pose', 'alt', 'page', 'detector'] as const) reflect(name);
reflect('ui', 'compact', 'full', 'none');
reflect('loading', 'lazy', 'eager');
reflect('theme', 'auto', 'light', 'dark');
