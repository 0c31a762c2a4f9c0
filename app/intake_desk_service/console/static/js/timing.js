// Waiting and repeating, for as long as a view's signal lasts.

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function whenVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

/** Runs `task` every `ms`, never two at once and never in a hidden tab. */
export async function every(ms, signal, task) {
  for (;;) {
    await pause(ms);
    await whenVisible();
    if (signal.aborted) return;
    await task();
  }
}

/** Returns a function that runs `task` after `ms`. Calls made meanwhile cause one more run, not one each. */
export function coalesced(ms, task) {
  let wanted = false;
  let running = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        await pause(ms);
        wanted = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}
