// The question that the element is putting to its user. It goes when it is answered, or is no longer true.
import { type Choice, ask } from './dom.js';

export interface Question {
  words: string;
  choices: Choice[];
  /** Adds to the card what it needs besides words and buttons. */
  complete?: (card: HTMLElement) => void;
  isTrue: () => boolean;
  /** Called once, when the question has gone for any reason. */
  end?: () => void;
}

export class Questions {
  readonly #banner: HTMLElement;
  #open: Question | undefined;

  constructor(banner: HTMLElement) {
    this.#banner = banner;
  }

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  ask(question: Question): void {
    this.withdraw();
    this.#open = question;
    const answered = ({ label, action }: Choice): Choice => ({
      label,
      action: () => {
        this.#open = undefined;
        try {
          action?.();
        } finally {
          question.end?.();
        }
      },
    });
    ask(
      this.#banner,
      question.words,
      question.choices.map((choice) => (choice.staysOpen ? choice : answered(choice))),
    );
    question.complete?.(this.#banner.firstElementChild as HTMLElement);
  }

  /** Call when the scene may have changed. */
  review(): void {
    if (this.#open?.isTrue() === false) this.withdraw();
  }

  withdraw(): void {
    this.#banner.replaceChildren();
    this.#open?.end?.();
    this.#open = undefined;
  }
}
