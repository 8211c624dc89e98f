import type { DeckFiles } from '../../base/files.ts';
import { attempt, type Report } from '../../base/problems.ts';
import { FontLibrary } from '../../text/fonts/library.ts';

/** The deck's own fonts with those that ship. A file that cannot be used is reported and left out. */
export async function openFonts(files: DeckFiles, report: Report): Promise<FontLibrary> {
  const paths = (attempt(report, () => files.list('fonts')) ?? []).filter((name) =>
    /\.(ttf|otf|ttc|otc|woff2?)$/i.test(name),
  );
  const fonts = await FontLibrary.open(
    paths.map((name) => ({ name: `fonts/${name}`, read: () => files.read(`fonts/${name}`) })),
  );
  for (const { name, reason, fault } of fonts.broken) {
    if (fault) report(fault.code, fault.place, fault.message, fault.hint);
    else
      report(
        'broken-font',
        { file: files.label(name) },
        `this font cannot be used: ${reason}`,
        'download it again, or take it out of the folder',
      );
  }
  return fonts;
}
