import { readPictures } from '../pickers/dropping.ts';

/** Opens the browser's chooser of files. If that is cancelled, it never answers. */
export const chooseFiles = (options: { accept?: string; multiple?: boolean }): ReturnType<typeof readPictures> =>
  new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
    input.addEventListener('change', () => resolve(readPictures(input.files ?? [])));
    input.click();
  });
