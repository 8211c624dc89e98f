/** Works through items in order with several in hand, so that other threads stay busy and memory stays flat. */
export async function eachAtOnce<Item>(
  items: Iterable<Item>,
  most: number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  // A failure closes the generator, so no further item is started.
  const queue = (function* () {
    yield* items;
  })();
  const workers = Array.from({ length: most }, async () => {
    for (const item of queue) await work(item);
  });
  // Nothing may still be at work once the caller has begun to clear up.
  await Promise.allSettled(workers);
  await Promise.all(workers);
}
