// limber/element: defines <limber-viewer>.
import { ViewerElement } from './viewer-element.js';

export { LimberError } from '../api/error.js';
export type * from './jsx.js';
export type * from './types.js';

if (typeof customElements !== 'undefined' && !customElements.get('limber-viewer')) {
  customElements.define('limber-viewer', ViewerElement);
}
