import {
  BookOpen,
  Boxes,
  Files,
  Languages,
  LayoutGrid,
  type LucideIcon,
  Palette,
  PenTool,
  ShieldCheck,
  Table2,
} from 'lucide-preact';
import type { ComponentType } from 'preact';
import { ComponentsScreen } from '../components/screen.tsx';
import { DataScreen } from '../data/screen.tsx';
import { FilesScreen } from '../files/screen.tsx';
import { GalleryScreen } from '../gallery/screen.tsx';
import { LayoutScreen } from '../layout/screen.tsx';
import { LookScreen } from '../look/screen.tsx';
import { ReviewScreen } from '../review/screen.tsx';
import { RulebookScreen } from '../rulebook/screen.tsx';
import { TranslateScreen } from '../translate/screen.tsx';

export interface Screen {
  /** Its `screen` in the address. */
  readonly name: string;
  readonly title: string;
  readonly icon: LucideIcon;
  readonly Body: ComponentType;
}

/** In the order of the work. */
export const SCREENS: readonly [Screen, ...Screen[]] = [
  { name: 'data', title: 'Cards', icon: Table2, Body: DataScreen },
  { name: 'look', title: 'Look', icon: Palette, Body: LookScreen },
  { name: 'layout', title: 'Layout', icon: PenTool, Body: LayoutScreen },
  { name: 'components', title: 'Pieces', icon: Boxes, Body: ComponentsScreen },
  { name: 'rulebook', title: 'Rulebook', icon: BookOpen, Body: RulebookScreen },
  { name: 'gallery', title: 'Gallery', icon: LayoutGrid, Body: GalleryScreen },
  { name: 'translate', title: 'Translate', icon: Languages, Body: TranslateScreen },
  { name: 'review', title: 'Review', icon: ShieldCheck, Body: ReviewScreen },
  { name: 'files', title: 'Files', icon: Files, Body: FilesScreen },
];
