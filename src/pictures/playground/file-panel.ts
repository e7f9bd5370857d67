import { messageOf } from '../../core/errors.js';
import { byId, create } from './view/controls.js';
import { ReadingForm } from './view/reading-form.js';
import { revealMap, say } from './view/readouts.js';
import { advisesFlag, withoutFlags } from './work/advice.js';
import { mainFiles, openFiles, saveMap, saveScene } from './work/files.js';
import type { Workbench } from './workbench.js';

/** Opens the files as they are, and asks how to read them if that is what stands in the way. */
async function open(bench: Workbench, files: readonly File[]): Promise<void> {
  let wallChoices: string[] | undefined;
  let form: ReadingForm | undefined;

  async function read(): Promise<void> {
    const notes: string[] = [];
    const opened = await openFiles(files, {
      ...form?.options,
      onNote: (note) => notes.push(withoutFlags(note)),
      onContents: (contents) => (wallChoices ??= contents.wallChoices as string[]),
    });
    await ('work' in opened ? bench.adopt(opened.work, opened.scene) : bench.adopt({ map: opened.map }));
    (byId('reading') as HTMLDialogElement).close();
    byId('notes').replaceChildren([`Opened ${opened.name}.`, ...notes].join('\n'));
    byId('notes').scrollIntoView({ block: 'nearest' });
    revealMap();
  }

  function ask(complaint?: string): void {
    form ??= new ReadingForm(mainFiles(files)[0].name, wallChoices ?? [], () =>
      bench.attempt(() => read().catch((error) => ask(withoutFlags(messageOf(error))))),
    );
    form.show(complaint);
  }

  Object.assign(byId('reopen'), { disabled: false, onclick: () => ask() });
  await read().catch((error) => {
    if (!advisesFlag(messageOf(error))) throw error;
    ask(withoutFlags(messageOf(error)));
  });
}

/** Open, dropping on the page, and the two ways to save. */
export function addFileControls(bench: Workbench): void {
  const picker = create('input', { type: 'file', multiple: true });

  function take(list: FileList | null | undefined): void {
    const files = [...(list ?? [])];
    if (files.length === 0) return;
    (byId('reading') as HTMLDialogElement).close();
    bench.attempt(() => open(bench, files));
  }

  picker.onchange = (): void => {
    take(picker.files);
    picker.value = '';
  };
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    take(event.dataTransfer?.files);
  });
  byId('open').onclick = (): void => picker.click();
  byId('save-scene').onclick = (): void =>
    bench.attempt(async () => {
      saveScene(bench.name, await bench.workOf(bench.name));
      bench.markSaved();
      say('The scene is in your downloads. Open brings it back.');
    });
  byId('save-map').onclick = (): void =>
    bench.attempt(async () => {
      const work = await bench.workOf(bench.name);
      saveMap(work);
      const hasPlaces = Object.values(work.places)
        .flat()
        .some((place) => place !== undefined);
      if (!hasPlaces) bench.markSaved();
      say(`The map is in your downloads${hasPlaces ? ', without its markers' : ''}.`);
    });
}
