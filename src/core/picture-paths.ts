/** Those that cannot be used count too, so that they are refused by name and not taken for an icon's. */
const PICTURE_ENDING = /\.(png|jpe?g|jfif|webp|avif|tiff?|svg|gif|bmp|hei[cf]|psd)$/i;

export const isPicturePath = (value: unknown): value is string =>
  typeof value === 'string' && (PICTURE_ENDING.test(value.trim()) || /^data:image\//i.test(value));

/** A picture's file name, without its folders and its ending. */
export const pictureName = (path: string): string => path.replace(/^.*[/\\]/s, '').replace(PICTURE_ENDING, '');
