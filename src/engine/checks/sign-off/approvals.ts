import { Document, isMap, visit } from 'yaml';
import * as z from 'zod/mini';
import { attempt, Fault, type Report } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import { carryComments } from '../../layout/proof/yaml-comments.ts';
import { FORMAT, formatSetting } from '../../model/format.ts';
import { readSettings } from '../../model/read/read-settings.ts';
import type { Source } from '../../template/project.ts';

export const APPROVALS_FILE = 'approvals.yaml';

const fingerprint = z.optional(z.string());

const signedCard = z.strictObject({ face: fingerprint, back: fingerprint, count: z.int() });

const signedEdition = z.strictObject({
  charts: fingerprint,
  rulebook: fingerprint,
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

/** By language. */
type Approvals = Readonly<Record<string, Signed>>;

/** Undefined if the file is there and cannot be read whole. */
export function readApprovals({ files, game }: Source, report: Report): Approvals | undefined {
  if (!files.has(APPROVALS_FILE)) return {};
  let isWhole = true;
  const noting: Report = (...problem) => {
    isWhole = false;
    report(...problem);
  };
  const read = attempt(noting, () => {
    const source = files.text(APPROVALS_FILE);
    const conflict = source.text.search(/^<{7} /m);
    if (conflict >= 0) {
      const hint = 'keep one side of each conflict, and delete the lines of <, = and >; what is then wrong is reopened';
      throw new Fault('syntax', source.placeAt(conflict, 7), 'a merge left a conflict here', hint);
    }
    return readSettings(source, schema, noting);
  });
  // A deck that has only been renamed keeps its approvals.
  if (read?.deck !== undefined && !game.files?.some(({ path }) => path === read.deck) && files.has(read.deck))
    noting(
      'other-deck',
      placeOf(read, 'deck'),
      `these approvals are for ${read.deck}`,
      'give each deck a folder of its own',
    );
  return isWhole ? (read?.languages ?? {}) : undefined;
}

const sorted = <Item>(items: Readonly<Record<string, Item>>) =>
  Object.entries(items).sort(([one], [other]) => (one < other ? -1 : 1));

/** A card is one line, and the lines are sorted, so that the file diffs and merges well. */
export function approvalsText(approvals: Approvals, { files, game }: Source): string {
  const languages = sorted(approvals).map(([language, { charts, rulebook, cards = {} }]) => {
    const lines = sorted(cards).map(([id, { face, back, count }]) => [id, { face, back, count }] as const);
    return [language, { charts, rulebook, cards: new Map(lines) }] as const;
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
