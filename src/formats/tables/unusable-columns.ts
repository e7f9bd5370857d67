import { inputError, isInputError, messageOf } from '../../core/errors.js';

/** Stands between the faults of one error. */
export const ALSO = '\n  also: ';

/** Gathers what is wrong with a table's columns, so that one run names them all. */
export class UnusableColumns {
  private readonly messages: string[] = [];

  readonly add = (message: string): void => {
    this.messages.push(message);
  };

  /** What `read` returns, or nothing if it refuses its column. */
  attempt<Value>(read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (!isInputError(error)) throw error;
      this.add(messageOf(error));
      return undefined;
    }
  }

  get isEmpty(): boolean {
    return this.messages.length === 0;
  }

  check(): void {
    if (!this.isEmpty) throw inputError(this.messages.join(ALSO));
  }
}
