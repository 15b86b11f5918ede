// All of this goes to the standard error, so that the standard output holds only results.

/** Names come from files, and a terminal would obey the control characters in them. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, '\ufffd');

const CLEAR_LINE = '\r\x1b[K';

export class Report {
  constructor(private readonly isQuiet = false) {}

  /** Only a terminal is shown this, on a line that the next message replaces. */
  progress(what: string, fraction: number): void {
    if (this.isQuiet || !process.stderr.isTTY) return;
    process.stderr.write(`${CLEAR_LINE}${Math.round(100 * fraction)}% ${printable(what).slice(-60)}`);
  }

  done(message: string): void {
    if (!this.isQuiet) this.problem(message);
  }

  problem(message: string): void {
    process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ''}${printable(message)}\n`);
  }
}
