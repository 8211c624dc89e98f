import { pathToFileURL } from 'node:url';
import { UsageError } from '../../../base/problems.ts';

const EXAMPLE = 'give the folder that will hold the pictures, as in --base-url https://example.com/my-game/';
const LONGEST_SLUG = 40;

/** What a picture's name is added to. */
export function baseAddress(typed: string | undefined, folder: string): string {
  const href = typed === undefined ? pathToFileURL(folder).href : hostedAddress(typed);
  return href.endsWith('/') ? href : `${href}/`;
}

/** Refuses an address from which the players could not safely load pictures. */
export function hostedAddress(typed: string): string {
  if (!(/^(https?|file):\/\//i.test(typed.trim()) && URL.canParse(typed)))
    throw new UsageError(`"${typed}" is not a web address`, EXAMPLE);
  const { href, username, password } = new URL(typed);
  if (username || password)
    throw new UsageError('every player could read the name and password in --base-url', 'use a public address');
  if (/[?#]/.test(href))
    throw new UsageError(`a file's name cannot be added to "${typed}", which has a ? or a #`, EXAMPLE);
  return href;
}

/** Safe in any address and on any file system. */
export function asciiSlug(text: string, fallback: string): string {
  const unaccented = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (
    unaccented
      .slice(0, LONGEST_SLUG)
      .match(/[a-z\d]+/g)
      ?.join('-') ?? fallback
  );
}
