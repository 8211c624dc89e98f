import { contains, rounded, transformBox } from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import { holdsPicture } from '../../scene/pictures/placed.ts';
import type { PictureSource } from '../../scene/pictures/source.ts';
import { marksIn, wholeSide } from '../../scene/walk.ts';
import {
  BLEED_SLACK_MM,
  clearance,
  edgesOf,
  type Finding,
  millimetres,
  type PreflightSide,
  showsOnPaper,
} from './check.ts';

const THUMBNAIL = { width: 200, height: 200 };

/** Finds pictures of finished cards that lack bleed, so that their edges are stretched to make some. */
export async function* madeUpBleed({ scene, size, needs }: PreflightSide): AsyncGenerator<Finding> {
  const { who, bleed } = needs;
  if (!bleed) return;
  for (const { node, toSide } of marksIn(wholeSide(scene), ({ node }) => holdsPicture(node))) {
    if (node.kind !== 'picture' || contains(node.box, node.shown, 0.01)) continue;
    const reachOf = (part: 'box' | 'shown') =>
      Math.min(...edgesOf(size).map((edge) => -clearance(transformBox(toSide, node[part]), edge)));
    const own = reachOf('box');
    // A card that is shown on a page is nowhere near the page's bleed.
    if (own >= bleed - BLEED_SLACK_MM || reachOf('shown') <= 0 || (await hasWhiteBorder(node.source))) continue;
    const has = own < BLEED_SLACK_MM ? 'no bleed' : `only ${millimetres(own)} of bleed`;
    yield {
      code: 'made-up-bleed',
      place: node.place,
      message: `${node.source.name} has ${has}, so its edges are drawn out to the ${rounded(bleed, 3)} mm that ${who} needs`,
      hint: 'a cut that drifts may show streaks; save it with ⅛ inch of bleed on every side, or accept this with allow: { made-up-bleed: why }',
    };
  }
}

/** A white border that is stretched looks just like real bleed. */
async function hasWhiteBorder(source: PictureSource): Promise<boolean> {
  const answer = await source.prepare(THUMBNAIL, 'bare border 1', async (pixels) =>
    Uint8Array.of(Number(isBorderWhite(pixels))),
  );
  return answer?.[0] === 1;
}

function isBorderWhite({ width, height, channels, data }: Pixels): boolean {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x += y === 0 || y === height - 1 ? 1 : width - 1) {
      const at = (y * width + x) * channels;
      const [red = 0, green = 0, blue = 0, alpha = 255] = data.subarray(at, at + channels);
      if (showsOnPaper(red, green, blue, alpha / 255)) return false;
    }
  }
  return true;
}
