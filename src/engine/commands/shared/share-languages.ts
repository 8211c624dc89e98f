// Gives the last languages of a build to other cores, while this one works through the first.
import type { Output, Worker, Workers } from '../../base/host.ts';

export class SharedLanguages<Built> {
  private readonly waiting: string[];
  private readonly given = new Map<string, Promise<unknown>>();
  private readonly started: Worker[] = [];
  private cancelStart: (() => void) | undefined;

  constructor(
    private readonly workers: Workers,
    languages: readonly string[],
    private readonly options: object,
    private readonly output: Output,
  ) {
    this.waiting = [...languages];
  }

  /** To be asked for each language in turn. Undefined if the caller must build it itself. */
  async take(language: string): Promise<Built | undefined> {
    if (this.waiting[0] === language) this.waiting.shift();
    // If the first language is soon done, so are the others.
    if (this.cancelStart) this.cancelStart();
    else this.cancelStart = this.workers.whenWorthStarting(() => this.start());
    return (await this.given.get(language)) as Built | undefined;
  }

  /** Nothing is written to the output after this. */
  async stop(): Promise<void> {
    this.cancelStart?.();
    this.waiting.length = 0;
    for (const worker of this.started) worker.stop();
    await Promise.all(this.given.values());
  }

  private start(): void {
    // A new worker is slow at first, and this core would only have to wait for the very next language.
    while (this.started.length < this.workers.most && this.waiting.length > 1) {
      const worker = this.workers.start();
      this.started.push(worker);
      this.keepBusy(worker);
    }
  }

  private keepBusy(worker: Worker): void {
    const lang = this.waiting.pop();
    if (lang === undefined) {
      worker.stop();
      return;
    }
    const built = worker.run({ ...this.options, lang, progress: undefined }, this.output);
    this.given.set(lang, built);
    void built.then((result) => (result ? this.keepBusy(worker) : worker.stop()));
  }
}
