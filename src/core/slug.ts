/** Lower-cased and hyphenated, in any script. */
export function slug(name: string, otherwise = 'card'): string {
  const words = name
    .normalize('NFC')
    .toLowerCase()
    .replace(/['’]|<\/?\w+>/g, '')
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  return words ? [...words.join('-')].slice(0, 80).join('') : otherwise;
}
