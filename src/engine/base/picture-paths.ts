/** Those that cannot be used count too, so that they are refused by name and not taken for an icon's. */
const PICTURE_ENDING = /\.(png|jpe?g|jfif|webp|avif|tiff?|svg|gif|bmp|hei[cf]|psd)$/i;
const PRINTABLE_ENDING = /\.(png|jpe?g|jfif|webp|avif|tiff?|svg)$/i;

export const isPicturePath = (value: unknown): value is string =>
  typeof value === 'string' && (PICTURE_ENDING.test(value.trim()) || /^data:image\//i.test(value));

/** A picture's file name, without its folders and its ending. */
export const pictureName = (path: string): string => path.replace(/^.*[/\\]/s, '').replace(PICTURE_ENDING, '');

export const isPrintablePicture = (path: string): boolean => PRINTABLE_ENDING.test(path);

export const isWebAddress = (value: string): boolean => /^((?!file:)[a-z][a-z\d+.-]+:\/\/|\/\/|www\.)/i.test(value);

/** Undoes the `%20` of a link. */
export function unescaped(href: string): string {
  try {
    return decodeURIComponent(href);
  } catch {
    return href;
  }
}

export const isDataUri = (value: string): boolean => /^data:/i.test(value);
