// Following a request's events. It uses fetch because EventSource cannot send a key.

import { pause, whenVisible } from "../timing.js";
import { ApiError, send } from "./client.js";
import { parse } from "./json.js";

/** Three of the desk's heartbeats. A connection that died without a word is found this way. */
const SILENCE_MS = 45000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;

/** Gives `onEvent` each event once and in order, through any number of dropped connections, until `final`. */
export async function follow(requestId, { signal, onEvent, onConnection }) {
  let last = 0;
  let failures = 0;
  while (!signal.aborted) {
    const connection = new AbortController();
    const hangUp = () => connection.abort();
    // A browser has six connections to a host, which tabs left waiting for an approval would use up.
    document.addEventListener("visibilitychange", hangUp, { signal: connection.signal });
    signal.addEventListener("abort", hangUp, { signal: connection.signal });
    try {
      const headers = { Accept: "text/event-stream", ...(last && { "Last-Event-ID": last }) };
      const response = await send(`requests/${requestId}/events`, { headers, signal: connection.signal });
      if (response.status === 204) return;
      onConnection(true);
      for await (const event of messages(response.body, hangUp)) {
        failures = 0;
        if (event.seq <= last) continue;
        last = event.seq ?? last;
        onEvent(event);
        if (event.type === "final") return;
      }
    } catch (error) {
      if (!(error instanceof ApiError && error.passing)) throw error;
      if (!signal.aborted && !document.hidden) onConnection(false);
    } finally {
      hangUp();
    }
    await pause(Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS));
    await whenVisible();
  }
}

/** Ends when the connection does, cleanly or not. Half a message is dropped: it comes again on resuming. */
async function* messages(body, onSilence) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const watchdog = setTimeout(onSilence, SILENCE_MS);
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    clearTimeout(watchdog);
    if (done) return;
    const blocks = (rest + value).split(/\r?\n\r?\n/);
    rest = blocks.pop();
    for (const block of blocks) {
      const data = block.split("\n").filter((line) => line.startsWith("data:"));
      if (data.length) yield parse(data.map((line) => line.slice("data:".length)).join("\n"));
    }
  }
}
