import { byId } from '../ui/dom.js';

/** Passes on the files that are dropped on the page or chosen with its Open button. */
export function listenForFiles(onFiles: (files: File[]) => void): void {
  const [input, hint] = [byId<HTMLInputElement>('files'), byId('drop')];
  const take = (list: FileList | null | undefined): void => {
    if (list?.length) onFiles([...list]);
  };
  byId('open').addEventListener('click', () => input.click());
  input.addEventListener('change', () => {
    take(input.files);
    // So that choosing the same file again is a change too.
    input.value = '';
  });
  addEventListener('dragover', (event) => {
    event.preventDefault();
    hint.hidden = !event.dataTransfer?.types.includes('Files');
  });
  addEventListener('dragleave', () => (hint.hidden = true));
  addEventListener('drop', (event) => {
    event.preventDefault();
    hint.hidden = true;
    take(event.dataTransfer?.files);
  });
}
