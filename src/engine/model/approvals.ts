import { Document, isMap, isNode, isScalar, type Node, parseDocument, visit } from 'yaml';
import * as z from 'zod/mini';
import type { DeckFiles } from '../base/files.ts';
import { attempt, Fault, type Report } from '../base/problems.ts';
import { placeOf } from '../base/values.ts';
import type { Game } from './game.ts';
import { FORMAT, formatSetting, readSettings } from './settings-file.ts';

// Reads and writes the file that records what was signed off.

export const APPROVALS_FILE = 'approvals.yaml';

const fingerprint = z.optional(z.string());

const words = z.optional(z.string());

/** In a game with components, a line also says how its piece was cut, so that a change of that can be named. */
const signedCard = z.strictObject({
  face: fingerprint,
  back: fingerprint,
  count: z.int(),
  component: words,
  size: words,
  shape: words,
  corner: words,
  outline: fingerprint,
  by: words,
});

const signedEdition = z.strictObject({
  charts: fingerprint,
  'charts-by': words,
  rulebook: fingerprint,
  'rulebook-by': words,
  cards: z.optional(z.record(z.string(), signedCard)),
});

const schema = z.strictObject({
  format: formatSetting,
  deck: z.optional(z.string()),
  languages: z.optional(z.record(z.string(), signedEdition)),
});

export type SignedCard = z.output<typeof signedCard>;

/** What was signed off in one language. */
export type Signed = z.output<typeof signedEdition>;

type Approvals = Readonly<Record<string, Signed>>;

export interface SignOff {
  /** `reopened` was signed off and has changed since; `open` never was. */
  readonly state: 'approved' | 'reopened' | 'open';
  /** What has changed, as in `its face and its count changed`. */
  readonly changes?: string;
  /** Who signed it off, if they gave a name. */
  readonly by?: string;
}

interface DeckFolder {
  readonly files: DeckFiles;
  readonly game: Game;
}

/** Returns undefined if the file has any problem, since approvals that were read in part must not be written back. */
export function readApprovals({ files, game }: DeckFolder, report: Report): Approvals | undefined {
  if (!files.has(APPROVALS_FILE)) return {};
  let isValid = true;
  const reportInvalid: Report = (...problem) => {
    isValid = false;
    report(...problem);
  };
  const read = attempt(reportInvalid, () => {
    const source = files.text(APPROVALS_FILE);
    const conflict = source.text.search(/^<{7} /m);
    if (conflict >= 0) {
      const hint = 'keep one side of each conflict, and delete the lines of <, = and >; what is then wrong is reopened';
      throw new Fault('syntax', source.placeAt(conflict, 7), 'a merge left a conflict here', hint);
    }
    return readSettings(source, schema, reportInvalid);
  });
  // A deck that has only been renamed keeps its approvals.
  if (read?.deck !== undefined && !game.files?.some(({ path }) => path === read.deck) && files.has(read.deck)) {
    const message = `these approvals are for ${read.deck}`;
    reportInvalid('other-deck', placeOf(read, 'deck'), message, 'give each deck a folder of its own');
  }
  return isValid ? (read?.languages ?? {}) : undefined;
}

const sorted = <Item>(items: Readonly<Record<string, Item>>) =>
  Object.entries(items).sort(([one], [other]) => (one < other ? -1 : 1));

/** A card is one line, and the lines are sorted, so that the file diffs and merges well. */
export function approvalsText(approvals: Approvals, { files, game }: DeckFolder): string {
  const languages = sorted(approvals).map(([language, { cards = {}, ...books }]) => {
    const lines = sorted(cards).map(
      ([id, { face, back, count, ...piece }]) => [id, { face, back, count, ...piece }] as const,
    );
    return [language, { ...Object.fromEntries(sorted(books)), cards: new Map(lines) }] as const;
  });
  const document = new Document(
    { format: FORMAT, deck: game.files?.[0]?.path, languages: new Map(languages) },
    { aliasDuplicateObjects: false },
  );
  document.commentBefore = ' Written by "scrollwork approve": fingerprints of what was signed off, as it looked then.';
  visit(document, {
    Map(_key, map, path) {
      map.flow = path.filter(isMap).length === 4;
    },
  });
  const old = files.has(APPROVALS_FILE) ? files.text(APPROVALS_FILE).text : '';
  if (old.includes('#')) carryComments(old, document);
  return document.toString({ lineWidth: 0 });
}

/** Copies the comments of the file's earlier text to the same keys. A comment whose key is gone moves to the end. */
function carryComments(text: string, document: Document): void {
  const old = parseDocument(text, { schema: 'failsafe' });
  const carried = new Set<Node>();
  const carry = (from: unknown, to: unknown) => {
    if (!isNode(from) || !isNode(to)) return;
    carried.add(from);
    Object.assign(to, { commentBefore: from.commentBefore, comment: from.comment, spaceBefore: from.spaceBefore });
    if (!isMap(from) || !isMap(to)) return;
    const pairs = new Map(to.items.map((pair) => [isScalar(pair.key) && pair.key.value, pair]));
    for (const { key, value } of from.items) {
      const pair = isScalar(key) ? pairs.get(key.value) : undefined;
      carry(key, pair?.key);
      carry(value, pair?.value);
    }
    // A comment above the first key is read as the whole set's, and another key may be sorted in before that one.
    const [first] = from.items;
    const key = isScalar(first?.key) ? pairs.get(first.key.value)?.key : undefined;
    if (isNode(key) && !to.flow && !key.commentBefore)
      [key.commentBefore, to.commentBefore] = [to.commentBefore, undefined];
  };
  carry(old.contents, document.contents);
  const left: string[] = [];
  visit(old, {
    Node(_key, node) {
      if (!carried.has(node)) left.push(...[node.commentBefore, node.comment].flatMap((comment) => comment ?? []));
    },
  });
  document.commentBefore = old.commentBefore;
  document.comment = [old.comment ?? [], left].flat().join('\n') || null;
}
