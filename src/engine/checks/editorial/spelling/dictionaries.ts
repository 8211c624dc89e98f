// Finds and opens a language's Hunspell dictionaries.
import { strFromU8, strToU8 } from 'fflate';
import { decodeText, isEncoding, unicodeOf } from '../../../base/bytes.ts';
import { remember, remembering } from '../../../base/collections.ts';
import type { DeckFiles } from '../../../base/files.ts';
import type { DictionaryFiles, EnglishDictionary, Host } from '../../../base/host.ts';
import { attempt, type Complaint, Fault, type Report } from '../../../base/problems.ts';
import { asPattern } from '../../../model/card-text/parse.ts';

export interface Dictionary {
  has(word: string): boolean;
  /** A dictionary marks the words that may offend, which are known but never suggested. */
  mayOffer(word: string): boolean;
  /** Hunspell's best guess. It can take a second. */
  guess(word: string): string | undefined;
}

export const FOLDER = 'dictionaries';

/** Plain `en` does not say which spelling it follows, and Canada and Australia take from both. */
const ENGLISH: Readonly<Record<string, readonly EnglishDictionary[]>> = {
  US: ['dictionary-en'],
  GB: ['dictionary-en-gb'],
};
const ANY_ENGLISH = Object.values(ENGLISH).flat();

/** The language and the region at the start of `de_DE_frami.dic`, `pt-BR.dic` or `dictionary-fr/index.dic`. */
const NAMED = /(?:^|\/)(?:dictionary-)?([a-z]{2,3})(?:[-_]([a-z]{2})(?![a-z]))?(?:[-_][^/]*)?(?:\/index)?\.dic$/i;

/** The studio checks again after every save. */
const opened = new Map<string, Promise<Dictionary>>();
let library: ReturnType<Host['libraries']['hunspell']> | undefined;

/** The deck's own dictionaries for a language, or else its base game's, or else those that ship. */
export async function dictionariesFor(language: string, files: DeckFiles, report: Report): Promise<Dictionary[]> {
  const { host } = files;
  const locale = new Intl.Locale(language);
  for (const each of files.withBases()) {
    const own = pathsFor(locale, each, report).flatMap((path) => attempt(report, () => openOwn(each, path)) ?? []);
    if (own.length > 0) return Promise.all(own);
  }
  const shipped = locale.language === 'en' ? (ENGLISH[locale.region ?? ''] ?? ANY_ENGLISH) : [];
  return Promise.all(shipped.map((name) => remember(opened, name, () => open(host, host.libraries.dictionary(name)))));
}

function pathsFor({ language, region }: Intl.Locale, files: DeckFiles, report: Report): string[] {
  const list = () => [...files.listOwn('.', 0), ...files.listOwn(FOLDER, 2).map((name) => `${FOLDER}/${name}`)];
  const found = (attempt(report, list) ?? []).flatMap((path) => {
    const [, named, within] = NAMED.exec(path) ?? [];
    // LibreOffice's patterns for hyphenation, such as hyph_de_DE.dic, do not start with a language.
    return named?.toLowerCase() === language ? { path, region: within?.toUpperCase() } : [];
  });
  const exact = found.filter((each) => region !== undefined && each.region === region);
  return (exact.length > 0 ? exact : found).map(({ path }) => path);
}

const faultIn = (files: DeckFiles, path: string, ...complaint: Complaint) =>
  new Fault('bad-dictionary', { file: files.label(path) }, ...complaint);

function openOwn(files: DeckFiles, path: string): Promise<Dictionary> {
  const { host } = files;
  const affixPath = path.replace(/dic$/i, (ending) => (ending === 'DIC' ? 'AFF' : 'aff'));
  if (!files.has(affixPath))
    throw faultIn(files, path, 'this dictionary lacks its .aff file', `put that beside it, as ${affixPath}`);
  const stamp = JSON.stringify([path, affixPath].map((each) => host.files.status(files.realPath(each))));
  return remember(opened, stamp, () => open(host, read(files, affixPath, path)));
}

/** Hunspell is asked in UTF-8, so both files must be in it, whatever they came in. */
function read(files: DeckFiles, affixPath: string, path: string): DictionaryFiles {
  const [aff, dic] = [files.read(affixPath), files.read(path)];
  const named = /^(?:ï»¿)?SET[ \t]+(?:microsoft-)?(\S+)/m.exec(strFromU8(aff, true))?.[1] ?? 'ISO8859-1';
  const encoding = named.replace('TIS620-2533', 'tis-620');
  if (!isEncoding(encoding))
    throw faultIn(files, affixPath, `the encoding ${named} cannot be read`, 'use a dictionary in UTF-8');
  const [rules = '', words = ''] = [aff, dic].map((bytes) => decodeText(bytes, unicodeOf(bytes) ?? encoding));
  const again = 'download it again, as the raw file and not as the page that shows it';
  if (!/^\s*\d/.test(words)) throw faultIn(files, path, 'this is no Hunspell dictionary', again);
  if (/^\s*(<|$)/.test(rules)) throw faultIn(files, affixPath, 'this is no Hunspell dictionary', again);
  // A flag was one byte, and may now be two.
  const flags = /^utf/i.test(encoding) || /^FLAG\s/m.test(rules) ? '' : 'FLAG UTF-8\n';
  return {
    aff: strToU8(`SET UTF-8\n${flags}${rules.replace(/^SET\s.*/m, '')}`),
    dic: strToU8(words.replace(/ +$/gm, '')),
  };
}

async function open(host: Host, { aff, dic }: DictionaryFiles): Promise<Dictionary> {
  library ??= host.libraries.hunspell();
  const { mountBuffer, unmount, create } = await library;
  const paths = [mountBuffer(aff), mountBuffer(dic)] as const;
  const hunspell = create(...paths);
  for (const path of paths) unmount(path);
  const flag = /^NOSUGGEST\s+(\S)\s/m.exec(strFromU8(aff))?.[1];
  const marked = flag && strFromU8(dic).match(new RegExp(String.raw`^[^/\n]{4,}(?=/\S*${asPattern(flag)})`, 'gm'));
  const mayOffer = (word: string) => !(marked || []).some((stem) => word.startsWith(stem));
  return { has: hunspell.spell, mayOffer, guess: remembering((word) => hunspell.suggest(word)[0]) };
}
