import { useState } from 'preact/hooks';
import type { NewPicture } from '../../../../engine/edit/add-picture.ts';
import { sayFailure } from '../toasts.ts';

/** A folder, or a file that has gone, cannot be read. The user is told, and the others are given. */
export async function readPictures(files: Iterable<File>): Promise<NewPicture[]> {
  const read = (file: File) =>
    file.arrayBuffer().then(
      (buffer) => [{ name: file.name, bytes: new Uint8Array(buffer) }],
      () => {
        sayFailure({
          message: `${file.name} cannot be read`,
          hint: 'if it is a folder, drop the pictures that are in it',
        });
        return [];
      },
    );
  return (await Promise.all([...files].map(read))).flat();
}

type Pictures = [NewPicture, ...NewPicture[]];

/** Spread what it gives on an element. That has `data-drop` while files are held over it. */
export function useDrop(onPictures: (pictures: Pictures, target: Element) => void) {
  const [isOver, setOver] = useState(false);
  const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files');
  return {
    'data-drop': isOver ? '' : undefined,
    onDragOver(event: DragEvent) {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    async onDrop(event: DragEvent) {
      if (!hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(false);
      const target = event.target as Element;
      const [first, ...more] = await readPictures(event.dataTransfer?.files ?? []);
      if (first) onPictures([first, ...more], target);
    },
  };
}
