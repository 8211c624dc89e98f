import type { Severity } from '../../base/codes.ts';
import type { Problems, Report } from '../../base/problems.ts';
import type { Card } from '../game.ts';
import type { Rules } from '../rules/rules.ts';

/** The values that a template gives to a helper. Each method reports one of the wrong kind at the template's line. */
export interface HelperArguments {
  readonly count: number;
  value(index: number): unknown;
  number(index: number): number;
  text(index: number): string;
  list(index: number): readonly unknown[];
  /** Those given as `name=value`. */
  readonly named: Readonly<Record<string, unknown>>;
  refuse(message: string, hint: string): never;
}

export type GameHelper = (args: HelperArguments) => unknown;

/** What the mechanics of one game add to the engine, given its rules model. */
export interface Mechanics {
  readonly helpers: Readonly<Record<string, GameHelper>>;
  /** The codes that `check` reports. */
  readonly codes: Readonly<Record<string, Severity>>;
  check(cards: readonly Card[], problems: Problems): void;
}

/** Undefined, with the reasons reported, if the rules model lacks what the game needs. */
export type OpenMechanics = (rules: Rules, report: Report) => Mechanics | undefined;
