import type { Report } from '../../engine/base/problems.ts';
import type { Icon, IconLibrary } from '../../engine/template/icons.ts';
import { PLACEHOLDER } from '../../engine/template/pictures/art.ts';

/** The same library, which also tells when an icon or a picture is there but cannot be read. */
export function noticingBroken(icons: IconLibrary, onBroken: () => void): IconLibrary {
  // A wrong name is reported to the one who asked, and a broken file to the library.
  const notice = <Found extends Icon | undefined>(report: Report, find: (report: Report) => Found): Found => {
    let isMisnamed = false;
    const found = find((...problem) => {
      isMisnamed = true;
      report(...problem);
    });
    if (!isMisnamed && (found === undefined || found === PLACEHOLDER)) onBroken();
    return found;
  };
  const noticing: Pick<IconLibrary, 'need' | 'picture'> = {
    need: (name, place, report, isInText) => notice(report, (own) => icons.need(name, place, own, isInText)),
    picture: (path, place, report) => notice(report, (own) => icons.picture(path, place, own)),
  };
  return Object.assign(Object.create(icons) as IconLibrary, noticing);
}
