// Small helpers for the element's own DOM. Text goes in only as textContent or value, never as markup.

export function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: ParentNode,
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export function addButton(parent: ParentNode, label: string, action: () => void, isMain = false): HTMLButtonElement {
  return add(parent, 'button', {
    type: 'button',
    textContent: label,
    onclick: action,
    className: isMain ? 'main' : '',
  });
}

/** A modal dialog with a title and a close button. It leaves the tree when it is closed. */
export function openDialog(parent: ParentNode, title: string): HTMLDialogElement {
  const dialog = add(parent, 'dialog', { ariaLabel: title });
  dialog.onclose = (): void => {
    dialog.remove();
    getSelection()?.removeAllRanges(); // or pasted text would be sent to where a field was
  };
  const header = add(dialog, 'header');
  add(header, 'h2', { textContent: title });
  addButton(header, '×', () => dialog.close()).ariaLabel = 'Close';
  dialog.showModal();
  return dialog;
}

/** A dialog rather than a panel, so that pasting, any script and a phone's keyboard work as they do anywhere. */
export function askForText(
  parent: ParentNode,
  words: { title: string; label: string; action: string },
  field: Partial<HTMLInputElement>,
  use: (text: string) => void,
): void {
  const form = add(openDialog(parent, words.title), 'form', { method: 'dialog', onsubmit: () => use(input.value) });
  const input = add(add(form, 'label', { textContent: words.label }), 'input', field);
  add(add(form, 'footer'), 'button', { type: 'submit', textContent: words.action, className: 'main' });
  input.focus();
  input.select();
}

export interface Choice {
  label: string;
  action?: () => void;
  /** For an action that the user may yet back out of. */
  staysOpen?: boolean;
}

/** A question inside the element, which leaves the page usable. The last choice is the main one. */
export function ask(banner: HTMLElement, words: string, choices: Choice[], hidesScene = false): void {
  banner.replaceChildren();
  banner.classList.toggle('veil', hidesScene);
  const card = add(banner, 'div', { role: 'alert' });
  add(card, 'p', { textContent: words });
  const footer = add(card, 'footer');
  for (const choice of choices) {
    const choose = (): void => {
      if (!choice.staysOpen) banner.replaceChildren();
      choice.action?.();
    };
    addButton(footer, choice.label, choose, choice === choices.at(-1));
  }
}

/** The core's messages are clauses, so that a program can put its own words first. */
export const asSentence = (clause: string): string =>
  clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.!?]$/.test(clause) ? '' : '.');
