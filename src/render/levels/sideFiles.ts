import type { LoadFile } from '../../maps/index.js';
import { bytesOf } from './formats.js';

const isNamed = (file: File, name: string): boolean => file.name.toLowerCase() === name.toLowerCase();

/** The files that a level may refer to, such as its tilesets. A browser gives their names without folders. */
export class SideFiles {
  /** The name of a file that was asked for and is not here. */
  missing?: string;

  constructor(private files: File[]) {}

  readonly load: LoadFile = (path) => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const file = this.files.find((candidate) => isNamed(candidate, name));
    if (!file) this.missing = name;
    return file && bytesOf(file);
  };

  /** Takes the files if the missing one is among them, and says whether it did. */
  supply(files: File[]): boolean {
    const { missing } = this;
    if (missing === undefined || !files.some((file) => isNamed(file, missing))) return false;
    this.files = [...files, ...this.files];
    return true;
  }
}
