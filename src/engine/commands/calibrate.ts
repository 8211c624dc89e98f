import { join } from 'pathe';
import { kindOfPath, outputBeside } from '../base/files.ts';
import { portrait, turned } from '../base/geometry.ts';
import type { Host } from '../base/host.ts';
import { type CheckResult, Problems, reportFault, UsageError } from '../base/problems.ts';
import { calibrationSheet, SMALLEST_SIDE } from '../layout/calibration.ts';
import { planSheet } from '../layout/sheets/plan.ts';
import { orientationOf } from '../layout/sheets/slots.ts';
import { isTwoSided } from '../model/print-settings.ts';
import { MAIN_FILES } from '../model/read/read-deck.ts';
import { writePdf } from '../output/pdf/write-pdf.ts';
import { FontLibrary } from '../text/fonts/library.ts';
import { Typesetter } from '../text/typesetter.ts';
import { type DeckLocation, readSource } from './open/source.ts';
import { type PrintOptions, resolvePrintSettings } from './shared/options.ts';

export interface CalibrateOptions extends DeckLocation, Pick<PrintOptions, 'paper' | 'backs' | 'backOffset'> {
  readonly out?: string;
}

interface CalibrationFile {
  readonly path: string;
  readonly orientation: 'portrait' | 'landscape';
  /** Whether the deck's own card sheets lie that way. */
  readonly suitsDeck: boolean;
}

/**
 * Writes a sheet for each orientation. A printer's driver may turn a landscape page either way, so the drift of one
 * cannot be worked out from that of the other.
 */
export async function calibrate(
  host: Host,
  options: CalibrateOptions,
): Promise<CheckResult & { readonly files: readonly CalibrationFile[] }> {
  if (options.backs && !isTwoSided(options.backs)) {
    throw new UsageError(
      `with --backs ${options.backs} the sheets are one-sided, so there is no drift to measure`,
      'use --backs duplex-long, duplex-short or separate',
    );
  }
  const problems = new Problems();
  const hasDeck = options.deck !== undefined || MAIN_FILES.some((name) => kindOfPath(host, name));
  const source = hasDeck ? await readSource(host, options, problems) : undefined;
  // A mistake may have cost the deck a setting that the sheet depends on.
  if (problems.fails()) return { ok: false, diagnostics: problems.list(), files: [] };
  const own = source?.game.settings.print ?? {};
  const backs = options.backs ?? (own.backs && isTwoSided(own.backs) ? own.backs : 'duplex-long');
  const print = resolvePrintSettings({ ...options, backs }, own, backs);
  const { name } = print.paper;
  const upright = portrait(print.paper);
  if (upright.width < SMALLEST_SIDE) {
    throw new UsageError(
      `${name} paper is too small for the calibration sheet`,
      `use paper of at least ${SMALLEST_SIDE} mm each way, such as a5`,
    );
  }
  const cardPages = source?.game.components.map((each) => planSheet(each, print)?.page) ?? [];
  const typesetter = new Typesetter(await FontLibrary.open(host, []), { language: 'en' });
  const output = host.output(options.out ?? outputBeside(host, source?.files.folder ?? '.'));
  const files: CalibrationFile[] = [];
  try {
    for (const page of upright.height > upright.width ? [upright, turned(upright)] : [upright]) {
      const orientation = orientationOf(page);
      const path = `calibration-${name}${orientation === 'landscape' ? '-landscape' : ''}.pdf`;
      await output.stream(path, (write) => writePdf(host, calibrationSheet(page, print, typesetter), write));
      const suitsDeck = cardPages.some((each) => each?.width === page.width);
      files.push({ path: join(output.folder, path), orientation, suitsDeck });
    }
    output.commit();
    return { ok: true, diagnostics: [], files };
  } catch (error) {
    reportFault(error, problems.report);
    return { ok: false, diagnostics: problems.list(), files: [] };
  } finally {
    output.discard();
  }
}
