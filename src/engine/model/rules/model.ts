import type { SourceText } from '../../base/place.ts';
import type { Fields } from '../../base/values.ts';
import type { DeclaredField, Kind, RulesFile } from './schema.ts';

/** A field's declaration, with its kind settled. */
export interface Field extends Readonly<Omit<DeclaredField, 'kind' | 'of' | 'fields'>> {
  readonly kind: Kind;
  readonly of?: Field;
  readonly fields?: FieldSet;
}

export type FieldSet = ReadonlyMap<string, Field>;

export interface CardType {
  readonly id: string;
  /** Empty if any category will do. */
  readonly categories: readonly string[];
  /** Its own, those that it extends, and those of every card. */
  readonly fields: FieldSet;
}

export interface Rules {
  /** As it was written, for its places. */
  readonly file: RulesFile;
  readonly source: SourceText;
  /** How messages name the file. */
  readonly fileName: string;
  /** Each vocabulary's terms by their ids. */
  readonly vocabulary: ReadonlyMap<string, Fields>;
  readonly commonFields: FieldSet;
  readonly types: ReadonlyMap<string, CardType>;
  /** What `rules` means in card text and templates. */
  readonly data: Fields;
}
