import { join } from 'pathe';
import { groupBy } from '../base/collections.ts';
import { kindOfPath, outputBeside } from '../base/files.ts';
import { portrait, turned } from '../base/geometry.ts';
import type { Host } from '../base/host.ts';
import { attempt, type CheckResult, ignoreProblems, Problems, reportFault, UsageError } from '../base/problems.ts';
import { calibrationSheet, SMALLEST_SIDE } from '../layout/calibration.ts';
import { runsOf, sharers } from '../layout/sheets/runs.ts';
import { orientationOf } from '../layout/sheets/slots.ts';
import { hasComponents } from '../model/cut.ts';
import type { Component, Game } from '../model/game.ts';
import { isTwoSided, type PrintSettings } from '../model/print-settings.ts';
import { MAIN_FILES } from '../model/read/read-deck.ts';
import type { Settings } from '../model/settings.ts';
import { FontLibrary } from '../text/fonts/library.ts';
import { Typesetter } from '../text/typesetter.ts';
import { type DeckLocation, readSource } from './open/source.ts';
import { componentsNamed, type PrintOptions, resolvePrintSettings, selectCards } from './shared/options.ts';
import { streamPdf } from './shared/produce.ts';

export interface CalibrateOptions extends DeckLocation, Pick<PrintOptions, 'paper' | 'backs' | 'backOffset'> {
  readonly out?: string;
  /** Only for the paper and the backs of the components with these names. */
  readonly component?: readonly string[];
}

interface CalibrationFile {
  readonly path: string;
  readonly orientation: 'portrait' | 'landscape';
  /** Whether the deck's own card sheets lie that way. */
  readonly suitsDeck: boolean;
  /** In a game with components, those whose sheets do. */
  readonly components?: readonly string[];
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
  if (options.component && !source)
    throw new UsageError('there is no deck here, and so no component', 'name the deck, or leave out --component');
  const setups = source ? setupsOf(source.game, options) : [{ print: calibrating(options), sheets: [] }];
  const small = setups.find(({ print }) => portrait(print.paper).width < SMALLEST_SIDE);
  if (small) {
    throw new UsageError(
      `${small.print.paper.name} paper is too small for the calibration sheet`,
      `use paper of at least ${SMALLEST_SIDE} mm each way, such as a5`,
    );
  }
  const typesetter = new Typesetter(await FontLibrary.open(host, []), { language: 'en' });
  const output = host.output(options.out ?? outputBeside(host, source?.files.folder ?? '.'));
  const files: CalibrationFile[] = [];
  try {
    for (const { print, sheets } of setups) {
      const upright = portrait(print.paper);
      for (const page of upright.height > upright.width ? [upright, turned(upright)] : [upright]) {
        const orientation = orientationOf(page);
        const path = `calibration-${print.paper.name}${orientation === 'landscape' ? '-landscape' : ''}.pdf`;
        await streamPdf(host, output, path, calibrationSheet(page, print, typesetter));
        const names = sheets.flatMap((each) => (each.page?.width === page.width ? each.name : []));
        const components = source && hasComponents(source.game) ? names : undefined;
        files.push({
          path: join(output.folder, path),
          orientation,
          suitsDeck: names.length > 0,
          ...(components && { components }),
        });
      }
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

/** Drift is measured on two sides, whatever the deck prints. */
function calibrating(options: CalibrateOptions, own: Settings['print'] = {}): PrintSettings {
  const backs = options.backs ?? (own.backs && isTwoSided(own.backs) ? own.backs : 'duplex-long');
  return resolvePrintSettings({ ...options, backs }, own, backs);
}

/** For each paper that two-sided components print on, its settings, and how the sheets of each lie. */
function setupsOf(game: Game, options: CalibrateOptions) {
  const ownOf = ({ settings }: Component) => ({ ...game.settings.print, ...settings.print });
  const chosen = componentsNamed(game, options.component);
  const twoSided = chosen.filter((each) => isTwoSided(ownOf(each).backs ?? 'duplex-long'));
  const sheets = (twoSided.length > 0 ? twoSided : chosen).map((component) => {
    const together = sharers(game).find((some) => some.includes(component)) ?? [component];
    const print = calibrating(options, ownOf(together[0]));
    const selection = selectCards({ game }, { component: together.map(({ name }) => name) });
    const runs = attempt(ignoreProblems, () => runsOf(game, selection, { ...print, backOffset: [0, 0] }));
    return { print, name: component.name, page: runs?.[0]?.sheets[0]?.page };
  });
  const byPaper = groupBy(sheets, ({ print }) => print.paper.name);
  return [...byPaper.values()].flatMap((alike) => (alike[0] ? { print: alike[0].print, sheets: alike } : []));
}
