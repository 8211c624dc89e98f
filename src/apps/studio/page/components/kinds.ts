// The pieces that are most often added. Their tables have only the columns that any rules model allows.

import {
  Circle,
  Hexagon,
  type LucideIcon,
  Map as MapIcon,
  PersonStanding,
  RectangleHorizontal,
  RectangleVertical,
} from 'lucide-preact';
import type { Design } from '../../../../engine/edit/game/components.ts';

export interface Kind {
  readonly icon: LucideIcon;
  readonly design: Design;
  readonly rows: string;
}

export const KINDS: readonly [Kind, ...Kind[]] = [
  {
    icon: RectangleVertical,
    design: { title: 'More cards', size: 'poker' },
    rows: 'Name,Count,Art,Text\nStorm,2,lightning-storm,Everyone discards a card.\nHarvest,2,wheat,Everyone draws a card.\n',
  },
  {
    icon: Circle,
    design: { title: 'Tokens', shape: 'circle', size: '20mm' },
    rows: 'Name,Count,Art\nCoin,12,two-coins\nShield,8,round-shield\n',
  },
  {
    icon: Hexagon,
    design: { title: 'Hex tiles', shape: 'hexagon', size: '44mm' },
    rows: 'Name,Count,Art\nForest,4,pine-tree\nHills,4,peaks\nLake,2,waves\n',
  },
  {
    icon: PersonStanding,
    design: { title: 'Figures', size: '22x32mm', backs: 'standee' },
    rows: 'Name,Count,Art\nHero,1,swordman\nMonster,3,ogre\n',
  },
  {
    icon: RectangleHorizontal,
    design: { title: 'Player mats', size: '190x130mm' },
    rows: 'Name,Count,Art,Text\nPlayer mat,4,castle,"On your turn: draw, play, then discard."\n',
  },
  { icon: MapIcon, design: { title: 'Board', size: '380x270mm' }, rows: 'Name,Count,Art\nBoard,1,treasure-map\n' },
];
