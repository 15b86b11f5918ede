// A real input over one of the panels' numbers, so that a phone's keyboard, input methods and pasting all work.
import type { Control } from './control-mirror.js';

const STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };
const SLIDER_STEPS: Record<string, number> = { ...STEPS, ArrowRight: 1, ArrowLeft: -1 };

/** What is typed applies on Enter or on leaving. A slider is a range input, until it is typed in. */
export class NumberInput {
  readonly input = document.createElement('input');
  readonly #isSlider: boolean;
  readonly #setValue: (value: number) => void;
  #control: Control | undefined;
  #isEdited = false;
  /** Gives the focus back, while typing was started by a click. */
  #leave: (() => void) | undefined;

  constructor(isSlider: boolean, setValue: (value: number) => void) {
    this.#isSlider = isSlider;
    this.#setValue = setValue;
    const { input } = this;
    Object.assign(input, { type: isSlider ? 'range' : 'number', step: 'any', enterKeyHint: 'done' });
    // The element's own 'input' event means that the pose has changed.
    input.oninput = (event): void => {
      event.stopPropagation();
      this.#isEdited = true;
      if (input.type === 'range') this.#apply();
    };
    // A finger is for the panels, which may scroll with it. A range would also follow it by itself.
    for (const type of ['touchstart', 'touchmove', 'touchend'])
      input.addEventListener(type, (event) => input.type === 'range' && event.preventDefault(), { passive: false });
    input.onchange = (): void => this.#apply();
    input.onblur = (): void => {
      if (input.matches(':focus')) return; // It is the window that has lost the focus.
      this.#leave = undefined;
      this.#apply();
      this.#stopTyping();
    };
    input.onkeydown = (event): void => this.#onKey(event);
  }

  get isClicked(): boolean {
    return this.#leave !== undefined;
  }

  show(control: Control): void {
    this.#control = control;
    const hasEnds = control.min < control.max;
    for (const end of ['min', 'max'] as const) this.input[end] = hasEnds ? String(rounded(control[end])) : '';
    this.input.readOnly = control.isDisabled;
    if (!this.#isEdited) this.#showValue();
  }

  startTyping(leave?: () => void): void {
    this.#leave = leave;
    this.input.type = 'number';
    this.#showValue();
    this.input.focus({ preventScroll: true });
    this.input.select();
  }

  get #value(): number {
    return parseFloat(this.#control?.valueText ?? '');
  }

  #showValue(): void {
    const shown = Number.isNaN(this.#value) ? '' : String(this.#value);
    if (this.input.value !== shown) this.input.value = shown;
  }

  /** A field that was left empty goes back to its value. */
  #apply(): void {
    if (!this.#isEdited) return;
    this.#isEdited = false;
    if (Number.isFinite(this.input.valueAsNumber)) this.#setValue(this.input.valueAsNumber);
    this.#showValue();
  }

  #stopTyping(): void {
    this.#isEdited = false;
    this.#leave?.();
    if (this.#isSlider) this.input.type = 'range';
    this.#showValue();
  }

  #onKey(event: KeyboardEvent): void {
    const { key } = event;
    const isTyping = this.input.type === 'number';
    const steps = (isTyping ? STEPS : SLIDER_STEPS)[key];
    if (event.ctrlKey || event.metaKey) {
      // Selecting and the clipboard are the field's. So is undo, while the field has an edit of its own.
      if (this.#isEdited || (isTyping && /^[acvx]$/i.test(key))) event.stopPropagation();
      return;
    }
    const hasOwnEscape = this.#isEdited || this.isClicked || (this.#isSlider && isTyping);
    if (key === 'Escape' && !hasOwnEscape) return;
    event.stopPropagation();
    if (event.isComposing || !this.#control || this.#control.isDisabled) return;
    if (steps) {
      event.preventDefault();
      this.#apply();
      this.#setValue(rounded(this.#value + steps * this.#control.step * (event.shiftKey ? 10 : 1)));
    } else if (!isTyping && /^(Enter|[\d.,-])$/.test(key)) {
      this.startTyping();
    } else if (key === 'Enter' || key === 'Escape') {
      event.preventDefault();
      if (key === 'Enter') this.#apply();
      this.#stopTyping();
    }
  }
}

/** To what a float holds, so that 0.1 does not read as 0.10000000149. */
const rounded = (value: number): number => Number(value.toPrecision(7));
