import type { Profile } from './profile.ts';

export type PdfStandard = 'PDF/X-1a:2003' | 'PDF/X-4';

export interface PressSettings {
  readonly standard: PdfStandard;
  readonly profile: Profile;
  /** In percent. */
  readonly inkLimit: number;
}
