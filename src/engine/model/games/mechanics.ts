import type { Report } from '../../base/problems.ts';
import type { Rules } from '../rules/rules.ts';

/** The values that a template gives to a helper. Each method reports one of the wrong kind at the template's line. */
export interface HelperArguments {
  readonly count: number;
  value(index: number): unknown;
  number(index: number): number;
  text(index: number): string;
  list(index: number): readonly unknown[];
  /** The arguments that are given as `name=value`. */
  readonly named: Readonly<Record<string, unknown>>;
  refuse(message: string, hint: string): never;
}

export type GameHelper = (args: HelperArguments) => unknown;

/** What one game adds to templates, given its rules model. Its checks are in checks/games. */
export interface Mechanics {
  readonly helpers: Readonly<Record<string, GameHelper>>;
}

/** Reports what the rules model lacks for the game, and then returns undefined. */
export type OpenMechanics = (rules: Rules, report: Report) => Mechanics | undefined;
