// A real input over a panel's filter, so that a phone's keyboard, input methods and pasting all work.

const LONGEST_FILTER = 200;

/** What is typed applies at once. Enter leaves it; Escape empties it, and then leaves it. */
export function searchInput(setText: (words: string) => void, leave: () => void): HTMLInputElement {
  const input = document.createElement('input');
  Object.assign(input, { type: 'search', enterKeyHint: 'done', maxLength: LONGEST_FILTER, spellcheck: false });
  input.autocapitalize = 'off';
  // The element's own 'input' event means that the pose has changed.
  input.oninput = (event): void => {
    event.stopPropagation();
    setText(input.value);
  };
  input.onkeydown = (event): void => {
    event.stopPropagation();
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.key === 'Enter' || input.value === '') return leave();
    setText((input.value = ''));
  };
  return input;
}
