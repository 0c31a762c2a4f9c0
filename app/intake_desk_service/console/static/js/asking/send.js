// Sending a request, and going to its page.

import { post } from "../api/client.js";
import { timezone } from "../format.js";
import { requestLink } from "../route.js";

// Not crypto.randomUUID, which a page served over plain HTTP does not have.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Returns a function that sends. Sending the same again after a lost reply does not make a second request. */
export function sender(onSent = () => {}) {
  let last = {};
  return async (fields) => {
    const body = { ...fields, timezone: timezone() };
    if (last.body !== JSON.stringify(body)) last = { body: JSON.stringify(body), key: newKey() };
    const request = await post("requests", body, { Prefer: "respond-async", "Idempotency-Key": last.key });
    onSent();
    location.hash = requestLink(request.id);
  };
}
