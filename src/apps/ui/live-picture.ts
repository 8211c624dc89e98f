// Pictures that follow the deck, and the queue that loads the most wanted ones first.

import type { LookReply, PictureQuestion } from '../live/protocol.ts';
import { source } from './deck.ts';

const AT_ONCE = 3;

const waiting = new Set<LivePicture>();
/** For each, whether it is urgent. */
const loading = new Map<LivePicture, boolean>();

/** In CSS pixels. A tile that is filtered out while it loads has no size of its own. */
const LEAST_THUMBNAIL = 200;
const LARGEST_THUMBNAIL = 1200;

const pictures = new WeakMap<Element, LivePicture>();
const nearWindow = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) pictures.get(target)?.setNear(isIntersecting);
  },
  // The second margin is for whatever scrolls inside the window.
  { rootMargin: '50% 0px', scrollMargin: '50% 0px' } as IntersectionObserverInit,
);

/** A thumbnail is in pixels, and the others are SVG. A large card has its bleed, and is loaded wherever it is. */
export type PictureForm = 'thumbnail' | 'large' | 'page';

/** A side or a page that keeps itself up to date while it is near the window. The old picture stays until the new is ready. */
export class LivePicture {
  /** It is new, or likely to have changed, or is what the user is looking at. */
  isUrgent = false;
  private isNear = false;
  private wanted = '';
  private loaded = '';
  private look = '';
  private patch?: HTMLElement;

  constructor(
    readonly element: HTMLElement,
    public subject: PictureQuestion,
    private readonly form: PictureForm,
    public description: string,
  ) {
    pictures.set(this.element, this);
    if (form === 'large') this.isNear = true;
    else nearWindow.observe(this.element);
  }

  want(revision: string, isUrgent = false): void {
    if (revision !== this.wanted) this.isUrgent ||= isUrgent;
    this.wanted = revision;
    this.setNear(this.isNear);
  }

  setNear(isNear: boolean): void {
    this.isNear = isNear;
    if (isNear && this.wanted !== this.loaded) enqueue(this);
    else waiting.delete(this);
  }

  discard(): void {
    nearWindow.unobserve(this.element);
    this.setNear(false);
  }

  async load(): Promise<void> {
    const revision = this.wanted;
    const before = this.loaded;
    this.loaded = revision;
    this.isUrgent = false;
    const size = this.form === 'thumbnail' ? this.pixels() : undefined;
    const answer = await source.value?.picture({ ...this.subject, size, known: this.look });
    const isShown =
      answer !== undefined &&
      (!answer.address || (answer.isBroken && this.look !== '') || (await this.show(answer, answer.address)));
    if (answer && !answer.address) {
      this.patch?.remove();
      this.element.dataset.look = answer.look;
    }
    if (answer?.address) URL.revokeObjectURL(answer.address);
    if (answer) this.element.classList.toggle('is-broken', answer.isBroken);
    this.element.classList.toggle('is-missing', !isShown && this.look === '');
    // It is tried again after the server's next message.
    if (!isShown) this.loaded = before;
  }

  private async show({ look, isPatch }: LookReply, src: string): Promise<boolean> {
    const image = Object.assign(new Image(), { src, alt: isPatch ? '' : this.description, draggable: false });
    try {
      await image.decode();
    } catch {
      return false;
    }
    this.element.dataset.look = look;
    if (isPatch) {
      this.patch?.remove();
      this.patch = this.element.appendChild(image);
      return true;
    }
    if (this.look) this.element.dispatchEvent(new Event('redrawn', { bubbles: true }));
    this.look = look;
    this.element.replaceChildren(image);
    return true;
  }

  private pixels(): number {
    const { offsetWidth, offsetHeight } = this.element;
    const longSide = Math.max(offsetWidth, offsetHeight, LEAST_THUMBNAIL);
    return Math.min(LARGEST_THUMBNAIL, Math.round(longSide * devicePixelRatio));
  }
}

/** What is in the window comes before what is just outside it, and from the top. */
function rankOf({ element }: LivePicture): number {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom < 0 ? innerHeight - bottom : top;
}

const afterNextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Nothing else loads until the urgent pictures are on the screen. */
function loadNext(): void {
  while (loading.size < AT_ONCE) {
    const ready = [...waiting].filter((picture) => !loading.has(picture));
    const urgent = ready.filter(({ isUrgent }) => isUrgent);
    const mustWait = urgent.length > 0 || [...loading.values()].includes(true);
    const [next] = (mustWait ? urgent : ready).sort((one, other) => rankOf(one) - rankOf(other));
    if (!next) return;
    waiting.delete(next);
    const { isUrgent } = next;
    loading.set(next, isUrgent);
    next.load().finally(async () => {
      if (isUrgent) await afterNextFrame();
      loading.delete(next);
      loadNext();
    });
  }
}

function enqueue(picture: LivePicture): void {
  // One message queues many pictures, and all must be waiting before the first is chosen.
  if (!waiting.has(picture)) queueMicrotask(loadNext);
  waiting.add(picture);
}
