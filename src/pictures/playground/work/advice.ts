// The readers advise flags of the command line. Here the same choices are made in a form.

const FLAG = /(?<= )--([a-z][a-z-]+)(?: (metres|feet|windows-1252|utf-16le)\b)?/g;
const SWITCHES = ['planar', 'directed', 'allLines'];

export function advisesFlag(message: string): boolean {
  return message.search(FLAG) >= 0;
}

function optionFor(flag: string, value: string | undefined): string {
  const name = flag === 'column' ? 'columns' : flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  if (SWITCHES.includes(name)) return `the option {"${name}": true}`;
  return value ? `the option {"${name}": "${value}"}` : `the option "${name}"`;
}

export function withoutFlags(message: string): string {
  return message
    .replace(/; choose with --walls from .*"empty"/g, '')
    .replace(/, with --legend 1=wall or --legend 0=wall/g, ', under "Wall mark"')
    .replace(FLAG, (_, flag, value) => optionFor(flag, value));
}
