import { strToU8 } from 'fflate';
import { unique } from '../../../engine/base/collections.ts';
import { BLACK, rgb } from '../../../engine/base/colour.ts';
import { rectangle } from '../../../engine/base/geometry.ts';
import { isPrintablePicture, PictureSearch } from '../../../engine/base/picture-paths.ts';
import { ignoreProblems } from '../../../engine/base/problems.ts';
import { toSvg } from '../../../engine/output/svg.ts';
import { gameIconNames, needsCredit } from '../../../engine/scene/game-icons.ts';
import { filled } from '../../../engine/scene/nodes.ts';
import { IconLibrary } from '../../../engine/template/icons.ts';
import { PLACEHOLDER } from '../../../engine/template/pictures/art.ts';
import { lookDigest, thumbnailOf } from '../../live/pictures.ts';
import type { Area } from './area.ts';
import type { Studio } from './studio.ts';

const ICONS = 'templates/icons';
const THUMBNAIL_PIXELS = 240;
/** Both white and black drawings show on it. */
const GROUND = rgb(208, 205, 199);

/** An icon's name or a picture's path, and the look of the thumbnail that the page has of it. */
interface Wanted {
  readonly name: string;
  readonly known?: string;
}

interface Thumbnail {
  readonly look: string;
  /** One of game-icons.net, which takes any colour. */
  readonly isInk: boolean;
  /** It is left out if the look is the known one. */
  readonly picture?: { readonly type: string; readonly bytes: Uint8Array };
}

/** The icons and pictures that there are to pick from. `addPicture` brings in a new one, as part of another edit. */
export const art = {
  questions: {
    icons(studio: Studio, _: object) {
      const files = studio.project().files.list(ICONS).filter(isPrintablePicture);
      return { own: unique(files.map((file) => file.replace(/\.\w+$/, ''))), others: [...gameIconNames(studio.host)] };
    },
    pictures(studio: Studio, _: object) {
      studio.follow('art');
      return new PictureSearch(studio.project().files).all().filter((path) => !path.startsWith(`${ICONS}/`));
    },
    /** Null stands for a name that cannot be drawn. */
    async thumbnails(studio: Studio, { wanted }: { wanted: readonly Wanted[] }) {
      const { host } = studio;
      const { project, resources } = (await studio.view()).drawer.edition;
      // A fault in a picture that no card uses is no problem of the game's.
      const icons = new IconLibrary(project.files, ignoreProblems, project.icons.pictures.assets);
      await icons.preload(wanted.map(({ name }) => name));
      const thumbnail = async ({ name, known }: Wanted): Promise<Thumbnail | null> => {
        const icon = icons.need(name, () => ({ file: name }), ignoreProblems);
        if (!icon || icon === PLACEHOLDER) return null;
        const [nodes, box] = [icon.draw(BLACK, undefined, resources), icon.viewBox];
        const scene = { nodes: [filled(rectangle(box), GROUND), ...nodes], box };
        const [look, isInk] = [await lookDigest(host, scene), nodes.some(needsCredit)];
        if (look === known) return { look, isInk };
        const picture = isInk
          ? { type: 'image/svg+xml', bytes: strToU8(await toSvg(host, nodes, box, {})) }
          : { type: 'image/jpeg', bytes: await thumbnailOf(host, look, scene, THUMBNAIL_PIXELS) };
        return { look, isInk, picture };
      };
      const all: (Thumbnail | null)[] = [];
      for (const each of wanted) all.push(await thumbnail(each));
      return all;
    },
  },
} satisfies Area;
