// The element's shadow tree. It has no <style> and no inline style attribute, which a strict CSP would block.
import { add } from './dom.js';
import { COLOR_NAMES } from './host-colors.js';

const STYLES = `
  :host { display: block; position: relative; height: 400px; min-width: 0; contain: strict;
          contain-intrinsic-size: 300px 400px; }
  :host([hidden]) { display: none; }
  .frame { --back: var(--limber-background, #23262e); --card: var(--limber-panel, #1b1d25); --field: #2c303b;
           --text: var(--limber-text, #e8eaf0); --muted: #a4aaba; --accent: var(--limber-accent, #306cd6);
           --on-accent: #fff; --on-back: #e8eaf0;
           color-scheme: dark; background: var(--back); color: var(--text); text-align: start;
           font: 500 14px/1.45 system-ui, sans-serif; }
  .frame.light { --card: var(--limber-panel, #fff); --field: #eceef3; --text: var(--limber-text, #1d212b);
                 --muted: #5a6273; color-scheme: light; }
  .frame.light-back { --back: var(--limber-background, #e6e8ed); --on-back: #1d212b; }
  .frame.light-accent { --on-accent: #12141a; }
  .frame.tinted { --field: color-mix(in srgb, var(--text) 8%, var(--card));
                  --muted: color-mix(in srgb, var(--text) 72%, var(--card)); }
  .swatches { position: absolute; width: 1px; height: 1px; visibility: hidden; forced-color-adjust: none; }
  .swatches i { display: block; transition: background-color 1ms; }
  ${COLOR_NAMES.map((name) => `.swatches .${name} { background-color: var(--limber-${name}); }`).join('')}
  .toolbar { position: absolute; inset: 12px 12px auto; display: flex; flex-wrap: wrap; justify-content: center;
             gap: 8px; pointer-events: none; }
  :host([ui='full']) .toolbar { top: 72px; }
  ::slotted(*) { pointer-events: auto; }
  .frame, .surface, .surface canvas, .message, .banner { position: absolute; inset: 0; }
  .surface { outline: none; user-select: none; -webkit-user-select: none;
             -webkit-tap-highlight-color: transparent; }
  :host(:focus-within) :is(.surface, .controls *) { touch-action: none; }
  :host([readonly]) :is(.surface, .controls *) { touch-action: pan-y; }
  .surface canvas { width: 100%; height: 100%; pointer-events: none; }
  .message { display: grid; place-items: center; margin: 0; padding: 2em; color: var(--on-back);
             text-align: center; pointer-events: none; }
  .spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  :host(:not([ui='full'])) .surface:focus-visible::after {
    content: ''; position: absolute; inset: 0; border: 2px solid var(--accent); pointer-events: none; }
  .surface[data-dropping]::after {
    content: 'Drop to open'; position: absolute; inset: 12px; display: grid; place-items: center; font-size: 18px;
    border: 2px dashed var(--accent); border-radius: 12px; background: var(--card); opacity: 0.85;
    pointer-events: none; }
  .banner { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); place-items: end center; padding: 12px;
            pointer-events: none; }
  .banner.veil:not(:empty) { place-items: center; background: var(--back); pointer-events: auto; }
  .banner > div, dialog { box-sizing: border-box; padding: 18px; border: 0; border-radius: 14px; color: inherit;
    background: var(--card); box-shadow: 0 8px 32px #0003; overflow-wrap: anywhere; pointer-events: auto; }
  .banner > div { max-width: 440px; max-height: 100%; overflow: auto; }
  /* A question leaves the status line in sight, and on a phone the tools under that. */
  .banner { container-type: size; }
  @container (min-height: 360px) { .banner:not(.veil, .downloads) > div { margin-bottom: 44px; } }
  @container (min-height: 480px) and (max-width: 695px) { .banner:not(.veil, .downloads) > div { margin-bottom: 116px; } }
  .banner progress { display: block; width: 100%; min-width: 220px; margin-top: 10px; accent-color: var(--accent); }
  /* An offer may go unanswered, so where there is room it keeps clear of the figure and the list of clips. */
  @container (min-width: 696px) { .banner > .offer { place-self: center end; max-width: 290px; } }
  .banner footer { flex-wrap: wrap; }
  .downloads { place-items: center; }
  .downloads > div { gap: 16px; }
  .downloads > [hidden] { display: none; }
  dialog { width: 500px; max-width: calc(100% - 16px); }
  dialog::backdrop { background: #0007; }
  header, footer, .row { display: flex; align-items: center; gap: 8px; }
  header button { padding: 2px 12px; background: none; color: var(--muted); font-size: 22px; }
  footer { justify-content: end; margin-top: 16px; }
  h2 { flex: 1; margin: 0; font-size: 17px; }
  h3, p { margin: 0; font-size: inherit; }
  h3, label, dialog p { margin-top: 12px; }
  label { display: grid; flex: 1; gap: 6px; color: var(--muted); }
  label.row { display: flex; }
  input, select, button { box-sizing: border-box; min-width: 0; padding: 9px 14px; border: 0; border-radius: 8px;
    background: var(--field); color: var(--text); font: inherit; }
  .row > input[readonly], label > input:not([type='checkbox']) { width: 100%; }
  button { flex: none; cursor: pointer; }
  progress { display: block; width: 100%; margin-top: 12px; accent-color: var(--accent); }
  dialog button:disabled { opacity: 0.45; cursor: default; }
  .main { background: var(--accent); color: var(--on-accent); }
  :is(input, select, button):focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
  .controls { position: absolute; inset: 0; contain: strict; pointer-events: none; }
  .controls * { position: fixed; box-sizing: border-box; display: block; margin: 0; padding: 0; overflow: hidden;
    appearance: none; border-radius: 7px; background: none; color: transparent; cursor: default; pointer-events: auto;
    user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent;
    forced-color-adjust: none; }
  .controls :is([role='menu'], [role='listbox'], [role='dialog']) { z-index: 1; }
  .controls .unseen { pointer-events: none; }
  .controls :focus-visible { outline: 2px solid var(--text); outline-offset: -2px; }
  .controls input { appearance: textfield; text-align: center; font-size: 16px; } /* iOS zooms in on smaller text. */
  .controls [type='range'] { appearance: none; }
  .controls input::-webkit-inner-spin-button { display: none; }
  .controls input::-webkit-slider-thumb { opacity: 0; }
  .controls input::-moz-range-thumb { opacity: 0; }
  .controls [type='search'] { padding: 0 10px; text-align: start; }
  .controls [type='search']:not(:focus)::-webkit-search-cancel-button { display: none; }
  .controls :is([type='number'], [type='search']):focus {
    background: var(--field); color: var(--text); outline: 2px solid var(--accent);
    cursor: text; user-select: text; -webkit-user-select: text; }
  .code { display: block; margin: 16px auto 0; max-width: 100%; border-radius: 8px; image-rendering: pixelated; }
  ul { display: grid; gap: 8px; margin: 12px 0 0; padding-inline-start: 20px; }
  dl { display: grid; grid-template-columns: 46% 1fr; gap: 4px 12px; margin: 6px 0 0; }
  dd { margin: 0; color: var(--muted); }
`;

const sheets = new WeakMap<Document, CSSStyleSheet>();

/** A sheet serves only the document whose window made it, so an element that moves to another needs that one's. */
export function adoptStyles({ ownerDocument, shadowRoot }: HTMLElement): void {
  if (!ownerDocument.defaultView || !shadowRoot) return;
  let sheet = sheets.get(ownerDocument);
  if (!sheet) {
    sheets.set(ownerDocument, (sheet = new ownerDocument.defaultView.CSSStyleSheet()));
    sheet.replaceSync(STYLES);
  }
  if (!shadowRoot.adoptedStyleSheets.includes(sheet)) shadowRoot.adoptedStyleSheets = [sheet];
}

export interface Shadow {
  /** Holds all the rest, and carries the theme. */
  frame: HTMLElement;
  /** Takes the input, and holds the canvas. */
  surface: HTMLElement;
  /** For the page's own toolbar. */
  toolbar: HTMLSlotElement;
  /** For what must be said when there is nothing to draw with. */
  message: HTMLElement;
  /** For ask(). */
  banner: HTMLElement;
  /** For screen readers, which cannot see into the canvas. */
  spoken: HTMLElement;
  picker: HTMLInputElement;
}

export function attachShadowTo(host: HTMLElement): Shadow {
  const root = host.attachShadow({ mode: 'open', delegatesFocus: true });
  adoptStyles(host);
  const frame = add(root, 'div', { className: 'frame' });
  return {
    frame,
    surface: add(frame, 'div', { className: 'surface', tabIndex: 0, role: 'application' }),
    toolbar: add(frame, 'slot', { className: 'toolbar', name: 'toolbar', part: 'toolbar' as never }),
    message: add(frame, 'p', { className: 'message', role: 'alert' }),
    banner: add(frame, 'div', { className: 'banner' }),
    spoken: add(frame, 'div', { className: 'spoken', role: 'status', ariaLive: 'polite' }),
    picker: add(frame, 'input', { type: 'file', hidden: true }),
  };
}
