import { checkFields } from '../../core/checks.js';
import { checking } from '../../core/errors.js';

export const TABLE_OPTIONS: readonly string[] = ['columns', 'encoding', 'onNote'];
export const PROBLEM_OPTIONS: readonly string[] = [...TABLE_OPTIONS, 'clockTimes'];

/** `request` names the call in messages. */
export function checkOptions<Options>(request: string, options: Options, known: readonly string[]): Options {
  checking('invalid-option', request, () => checkFields(options, known));
  return options;
}
