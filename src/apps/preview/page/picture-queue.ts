export interface Loadable {
  /** It is new, or likely to have changed, or is what the user is looking at. */
  readonly isUrgent: boolean;
  readonly element: HTMLElement;
  load(): Promise<void>;
}

const AT_ONCE = 3;

const waiting = new Set<Loadable>();
const loading = new Map<Loadable, { isUrgent: boolean }>();

/** What is in the window comes before what is just outside it, and from the top. */
function rankOf({ element }: Loadable): number {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom < 0 ? innerHeight - bottom : top;
}

const afterNextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Urgent pictures have the computer to themselves, until they are on the screen. */
function pump(): void {
  while (loading.size < AT_ONCE) {
    const ready = [...waiting].filter((picture) => !loading.has(picture));
    const urgent = ready.filter(({ isUrgent }) => isUrgent);
    const mustWait = urgent.length > 0 || [...loading.values()].some(({ isUrgent }) => isUrgent);
    const [next] = (mustWait ? urgent : ready).sort((one, other) => rankOf(one) - rankOf(other));
    if (!next) return;
    waiting.delete(next);
    const { isUrgent } = next;
    loading.set(next, { isUrgent });
    next.load().finally(async () => {
      if (isUrgent) await afterNextFrame();
      loading.delete(next);
      pump();
    });
  }
}

export function enqueue(picture: Loadable): void {
  // Only once all that one piece of news concerns are waiting is it known which comes first.
  if (!waiting.has(picture)) queueMicrotask(pump);
  waiting.add(picture);
}

export function dequeue(picture: Loadable): void {
  waiting.delete(picture);
}
