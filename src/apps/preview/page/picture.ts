// Pictures that follow the deck, and the queue that loads the most wanted ones first.

import type { Extent, LookReply, Subject } from '../../live/protocol.ts';
import { make } from './dom.ts';
import { addressOf, ask } from './store.ts';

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
  { rootMargin: '50% 0px' },
);

export function setExtent({ style }: HTMLElement, { width, height }: Extent): void {
  style.setProperty('--width', String(width));
  style.setProperty('--height', String(height));
}

/** A side or a page that keeps itself up to date while it is near the window. The old picture stays until the new is ready. */
export class LivePicture {
  readonly element = make('span', 'picture');
  /** It is new, or likely to have changed, or is what the user is looking at. */
  isUrgent = false;
  private isNear = false;
  private wanted = '';
  private loaded = '';
  private look = '';

  constructor(
    private readonly subject: Subject,
    private readonly form: 'thumbnail' | 'large' | 'page',
    private readonly description = '',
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
    const answer = await ask<LookReply>('/look', this.subject);
    const isShown =
      answer !== undefined &&
      (answer.look === this.look || (answer.isBroken && this.look !== '') || (await this.show(answer.look)));
    if (answer) this.element.classList.toggle('is-broken', answer.isBroken);
    this.element.classList.toggle('is-missing', !isShown && this.look === '');
    // It is tried again after the server's next message.
    if (!isShown) this.loaded = before;
  }

  private async show(look: string): Promise<boolean> {
    const image = Object.assign(new Image(), { alt: this.description, draggable: false });
    image.src =
      this.form !== 'thumbnail'
        ? addressOf('/picture.svg', { ...this.subject, look })
        : addressOf('/thumbnail.jpg', { ...this.subject, look, size: this.pixels() });
    try {
      await image.decode();
    } catch {
      return false;
    }
    if (this.look && !matchMedia('(prefers-reduced-motion)').matches) this.glow();
    this.look = look;
    this.element.replaceChildren(image);
    return true;
  }

  /** Draws the eye to what a save changed. */
  private glow(): void {
    const outline = (alpha: number) => ({ outline: `4px solid rgb(47 129 247 / ${alpha})` });
    this.element.animate([outline(0.9), outline(0)], { duration: 1200, easing: 'ease-in' });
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
