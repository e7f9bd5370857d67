import { isObject } from '../../core/checks.js';
import { expected, isInputError, locate } from '../../core/errors.js';
import { isProblemJson } from '../foreign-files.js';
import { baseNameOf, endingOf, inFile, readingFile, readText, type Source, withEncoding } from '../source.js';
import { isTable } from '../tables/table.js';
import { parseJsonOrLines } from '../text.js';
import type { StopTableOptions } from '../types.js';
import { isVroom, parseVroom } from '../vroom/input.js';
import type { ParsedProblem } from './entries.js';
import { LI_LIM_START, parseLiLim } from './li-lim.js';
import { parseSolomon, SOLOMON_HEADER } from './solomon.js';
import { readStopTable } from './stop-table.js';
import { parseTsplib } from './tsplib.js';

interface ProblemFormat {
  fits(text: string, ending: string): boolean;
  /** `usualName` is for a problem that has none of its own. */
  parse(text: string, usualName: string): ParsedProblem[];
}

/** The first that fits reads the file. What fits none is a table of stops. */
const PROBLEM_FORMATS: readonly ProblemFormat[] = [
  { fits: (text, ending) => /^\s*[[{]/.test(text) || ending.includes('json'), parse: parseProblemJson },
  { fits: (text) => SOLOMON_HEADER.test(text), parse: (text, name) => [parseSolomon(text, name)] },
  { fits: (text) => LI_LIM_START.test(text), parse: (text, name) => [parseLiLim(text, name)] },
  {
    fits: (text) => /^\s*(NAME|TYPE|DIMENSION)\s*:/im.test(text),
    parse: (text, name) => [parseTsplib(text, name)],
  },
];

/** Whether a text is plainly one or more problems, where it might also be a map or trips. */
export function holdsProblems(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return PROBLEM_FORMATS.some(({ fits }) => fits(text, ''));
  try {
    return isProblemJson(parseJsonOrLines(text));
  } catch {
    return false;
  }
}

export function problemsIn(given: Source, options: StopTableOptions = {}): Promise<ParsedProblem[]> {
  const source = withEncoding(given, options);
  return readingFile(source, async () => {
    const name = source.isInteractive ? '-' : baseNameOf(source.name).replace(/\.[^.]*$/, '');
    const text = isTable(source) ? undefined : await readText(source);
    const format = text && PROBLEM_FORMATS.find(({ fits }) => fits(text, endingOf(source.name)));
    const entries = format ? format.parse(text, name) : await readStopTable(source, name, options, text);
    return entries.map((entry) =>
      entry.error ? { ...entry, error: inFile(entry.error, source.name) } : entry,
    );
  });
}

function parseProblemJson(text: string, usualName: string): ParsedProblem[] {
  const json = parseJsonOrLines(text);
  if (typeof json !== 'object' || json === null)
    throw expected('the file', 'a problem or a list of problems', json);
  return (Array.isArray(json) ? json : [json]).map((problem, index) => {
    const name = String(
      (isObject(problem) ? problem.name : undefined) ??
        (Array.isArray(json) ? `${usualName} ${index}` : usualName),
    );
    try {
      return isVroom(problem) ? parseVroom(problem, name) : { name, problem };
    } catch (error) {
      if (!Array.isArray(json) || !isInputError(error)) throw error;
      return { name, error: locate(error, 'invalid-file', name) };
    }
  });
}
