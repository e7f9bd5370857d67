const REMEMBERED = 512;

/** A map's latest edits, so that an answer need be checked only against what changed after it. */
export class EditLog<Entry> {
  private readonly entries: Entry[] = [];
  private readonly versions: number[] = [];
  private forgottenUpTo = 0;
  /** A frame's answers all ask about the same version. */
  private lastAnswer: { version: number; entries: readonly Entry[] } | undefined;

  add(version: number, entry: Entry): void {
    if (this.entries.length === 2 * REMEMBERED) {
      this.entries.splice(0, REMEMBERED);
      this.forgottenUpTo = this.versions.splice(0, REMEMBERED)[REMEMBERED - 1];
    }
    this.lastAnswer = undefined;
    this.entries.push(entry);
    this.versions.push(version);
  }

  /** Nothing if the log no longer reaches back that far. */
  since(version: number): readonly Entry[] | undefined {
    if (this.lastAnswer?.version === version) return this.lastAnswer.entries;
    if (version < this.forgottenUpTo) return undefined;
    let first = this.versions.length;
    while (first > 0 && this.versions[first - 1] > version) first--;
    this.lastAnswer = { version, entries: this.entries.slice(first) };
    return this.lastAnswer.entries;
  }
}
