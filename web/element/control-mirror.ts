// The panels are drawn in the canvas. This lays a transparent element over each of their controls, so that the
// keyboard and assistive technology can reach it. A pointer's events bubble on to the panels themselves.
import type { Control as NativeControl } from '#wasm/limber-viewer.js';
import { add } from './dom.js';
import { NumberInput } from './number-input.js';
import { searchInput } from './search-input.js';

/** Embind types a string as anything that it would take for one. */
export type Control = NativeControl & Record<'role' | 'label' | 'name' | 'hint' | 'valueText', string>;
export type Operate = (id: number, action: 'focus' | 'press' | 'setValue' | 'setText', value?: number | string) => void;

const BUTTON_ROLES = ['button', 'menuitem', 'option', 'radio', 'tab', 'switch', 'combobox'];
const NUMBER_ROLES = ['spinbutton', 'slider'];
const POPUP_ROLES = ['menu', 'listbox', 'dialog'];
/** The attribute that says that a control is on, where it is not aria-checked. */
const STATES: Record<string, string> = { button: 'aria-pressed', option: 'aria-selected', tab: 'aria-selected' };
/** ARIA has other roles for these inside a menu. */
const ROLES_IN_MENU: Record<string, string> = { radiogroup: 'group', radio: 'menuitemradio' };
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const TABBABLE = '[tabindex="0"]';
/** A click that comes this soon after a pointer was let go is that pointer's, and the panels have had it. */
const CLICK_DELAY_MS = 500;

interface Mirrored {
  element: HTMLElement;
  number?: NumberInput;
  /** What it was last shown from. */
  shown?: string;
}

function setAttributes(element: Element, values: Record<string, string | boolean | undefined>): void {
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined || value === '') element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

export class ControlMirror {
  readonly layer: HTMLElement;
  readonly #surface: HTMLElement;
  readonly #operate: Operate;
  readonly #mirrored = new Map<number, Mirrored>();
  /** The control that opened the popup which has the focus. */
  #opener: HTMLElement | undefined;
  #releasedAt = -Infinity;

  constructor(surface: HTMLElement, operate: Operate) {
    this.#surface = surface;
    this.#operate = operate;
    this.layer = add(surface.parentNode as ParentNode, 'div', { className: 'controls' });
    surface.after(this.layer);
    this.layer.onpointerup = surface.onpointerup = (event): void => void (this.#releasedAt = event.timeStamp);
  }

  show(controls: Control[]): void {
    const wanted = new Map(controls.filter(({ role }) => role !== '').map((control) => [control.id, control]));
    const focused = this.#focused;
    const neighbours = focused ? this.#around(focused) : [];
    for (const [id, { element }] of this.#mirrored) {
      if (wanted.has(id)) continue;
      this.#mirrored.delete(id);
      element.remove();
    }
    const lastChild = new Map<HTMLElement, HTMLElement>();
    let newPopup: HTMLElement | undefined;
    for (const control of wanted.values()) {
      const isNew = !this.#mirrored.has(control.id);
      const mirrored = this.#mirrored.get(control.id) ?? this.#create(control);
      const parent = this.#mirrored.get(control.parent)?.element ?? this.layer;
      const place = lastChild.has(parent) ? lastChild.get(parent)?.nextSibling : parent.firstChild;
      if (place !== mirrored.element) parent.insertBefore(mirrored.element, place ?? null);
      lastChild.set(parent, mirrored.element);
      this.#update(mirrored, control);
      if (isNew && POPUP_ROLES.includes(control.role)) newPopup = mirrored.element;
    }
    if (focused && newPopup) this.#enterPopup(newPopup, focused);
    else if (focused && focused !== this.#focused) this.#restoreFocus(focused, neighbours);
  }

  /** For a field that has been clicked. */
  startTyping(id: number): void {
    const mirrored = this.#mirrored.get(id);
    if (mirrored?.number) mirrored.number.startTyping(() => this.#surface.focus({ preventScroll: true }));
    else mirrored?.element.focus({ preventScroll: true });
  }

  get #focused(): HTMLElement | undefined {
    const { activeElement } = this.layer.getRootNode() as ShadowRoot;
    return this.layer.contains(activeElement) ? (activeElement as HTMLElement) : undefined;
  }

  #create({ id, role }: Control): Mirrored {
    const number = NUMBER_ROLES.includes(role)
      ? new NumberInput(role === 'slider', (value) => this.#operate(id, 'setValue', value))
      : undefined;
    const search =
      role === 'searchbox'
        ? searchInput(
            (words) => this.#operate(id, 'setText', words),
            () => this.#surface.focus({ preventScroll: true }),
          )
        : undefined;
    const element = number?.input ?? search ?? document.createElement(BUTTON_ROLES.includes(role) ? 'button' : 'div');
    const mirrored = { element, number };
    this.#mirrored.set(id, mirrored);
    if (!number && !search && !BUTTON_ROLES.includes(role)) return mirrored;

    element.onfocus = (): void => {
      if (!number?.isClicked) this.#operate(id, 'focus');
    };
    // What has the focus takes the pointer itself: a field for its caret, and a button for a screen reader's click.
    for (const type of ['pointerdown', 'pointerup', 'mousedown', 'contextmenu'])
      element.addEventListener(type, (event) => element === this.#focused && event.stopPropagation());
    if (number || search) return mirrored;
    element.onclick = ({ isTrusted, timeStamp }): void => {
      const isPointers = isTrusted && element !== this.#focused && timeStamp - this.#releasedAt < CLICK_DELAY_MS;
      if (!isPointers) this.#operate(id, 'press');
    };
    element.onkeydown = (event): void => this.#navigate(element, event);
    return mirrored;
  }

  #update(mirrored: Mirrored, control: Control): void {
    const { element, number } = mirrored;
    const description = JSON.stringify(control);
    if (mirrored.shown === description) return;
    mirrored.shown = description;
    const { left, top, width, height, valueText, isDisabled } = control;
    const name = control.name || control.label;
    const role = (element.closest('[role=menu]') && ROLES_IN_MENU[control.role]) || control.role;
    const isWords = role === 'text' || role === 'heading';
    const isField = element instanceof HTMLInputElement;
    const isOperable = isField || BUTTON_ROLES.includes(control.role);
    const box = { left, top, width: Math.max(width, 1), height: Math.max(height, 1) };
    for (const [side, pixels] of Object.entries(box)) element.style.setProperty(side, `${pixels}px`);
    element.classList.toggle('unseen', height <= 0);
    setAttributes(element, {
      role: role === 'text' || isField ? undefined : role,
      'aria-label': isWords ? undefined : name,
      'aria-level': role === 'heading' ? '3' : undefined,
      'aria-description': control.hint,
      'aria-disabled': isDisabled || undefined,
      'aria-expanded': control.isExpanded,
      'aria-valuetext': role === 'combobox' || role === 'searchbox' ? undefined : valueText,
      [STATES[role] ?? 'aria-checked']: control.isOn,
      tabindex: isOperable ? String(isDisabled ? -1 : 0) : undefined,
    });
    if (isWords || role === 'combobox') element.textContent = isWords ? name : valueText;
    number?.show(control);
    if (isField && !number && element !== this.#focused) element.value = valueText;
  }

  /** Enter and Space are the button's own, the arrows go among its group, and other keys are the viewer's. */
  #navigate(element: HTMLElement, event: KeyboardEvent): void {
    const { key } = event;
    if (key === 'Enter' || key === ' ') return event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.altKey || !(key in ARROWS || key === 'Home' || key === 'End')) return;
    event.preventDefault();
    event.stopPropagation();
    if (element.role === 'combobox' && key === 'ArrowDown') return element.click();
    const group = element.closest('[role=radiogroup], [role=tablist], .controls > *') as HTMLElement;
    const members = [...group.querySelectorAll<HTMLElement>('[tabindex]')].filter(
      (member) => member === element || member.matches(TABBABLE),
    );
    const index = key in ARROWS ? members.indexOf(element) + ARROWS[key] : key === 'Home' ? 0 : -1;
    const next = members.at(index % members.length);
    next?.focus({ preventScroll: true });
    if (next?.role === 'radio' && group.role === 'radiogroup') next.click();
    if (next?.role === 'tab' && group.role === 'tablist') next.click();
  }

  #enterPopup(popup: HTMLElement, opener: HTMLElement): void {
    this.#opener = opener;
    const first =
      popup.querySelector<HTMLElement>('[aria-selected=true]') ?? popup.querySelector<HTMLElement>(TABBABLE);
    first?.focus({ preventScroll: true });
  }

  /** Where the focus may go if this control goes: its popup's opener, or else the next controls, then the earlier. */
  #around(element: HTMLElement): (HTMLElement | undefined)[] {
    const window = element.closest('.controls > *') as HTMLElement;
    if (POPUP_ROLES.includes(window.role ?? '')) return [this.#opener];
    const members = [...window.querySelectorAll<HTMLElement>('[tabindex]')];
    const index = members.indexOf(element);
    return [...members.slice(index + 1), ...members.slice(0, index).reverse()];
  }

  #restoreFocus(focused: HTMLElement, neighbours: (HTMLElement | undefined)[]): void {
    const heir = [focused, ...neighbours].find((element) => element?.isConnected);
    (heir ?? this.#surface).focus({ preventScroll: true });
  }
}
