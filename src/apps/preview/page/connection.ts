import type { News } from '../protocol.ts';

const RETRY_MS = 1000;

export const addressOf = (path: string, query: object): string =>
  `${path}?${new URLSearchParams(Object.entries(query))}`;

/** Undefined if the server has gone, or the thing has. News of that follows by itself. */
export async function ask<Answer>(path: string, query: object): Promise<Answer | undefined> {
  try {
    const response = await fetch(addressOf(path, query));
    return response.ok ? ((await response.json()) as Answer) : undefined;
  } catch {
    return undefined;
  }
}

/** Listens to the server, and finds it again when it is restarted. */
export class Connection {
  private source: EventSource | undefined;
  private address = '';

  constructor(
    private readonly onNews: (news: News) => void,
    private readonly onLoss: () => void,
  ) {
    // A browser opens only six connections to one server, and forgotten tabs would use them up.
    document.addEventListener('visibilitychange', () => this.open());
  }

  follow(languages: readonly string[]): void {
    const address = `/events?${new URLSearchParams(languages.map((language) => ['lang', language]))}`;
    if (address === this.address) return;
    this.address = address;
    this.open();
  }

  private open(): void {
    this.source?.close();
    if (document.hidden) return;
    const source = new EventSource(this.address);
    this.source = source;
    source.onmessage = ({ data }: MessageEvent<string>) => this.onNews(JSON.parse(data) as News);
    source.onerror = () => {
      this.onLoss();
      // Some browsers give up on a server that has gone.
      if (source.readyState === EventSource.CLOSED) setTimeout(() => this.source === source && this.open(), RETRY_MS);
    };
  }
}
