// The desk's public API. Every path is relative to the page.

import { t } from "../i18n.js";
import { tab } from "../storage.js";
import { parse } from "./json.js";

/** The `Date` header counts whole seconds, so a smaller difference between the clocks says nothing. */
const SKEW_NOTICED_MS = 3000;
let skew = 0;

/** The time by the desk's clock, which is the one that events and expiries are in. */
export const deskNow = () => Date.now() + skew;

/** `status` is 0 when the desk was not reached. */
export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export async function send(path, { query = {}, headers = {}, ...options } = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  const key = tab.get("key");
  let response;
  try {
    response = await fetch(path + (search && `?${search}`), {
      cache: "no-store",
      headers: { Accept: "application/json", ...headers, ...(key && { Authorization: `Bearer ${key}` }) },
      ...options,
    });
  } catch {
    throw new ApiError(0, t("error.unreachable"));
  }
  const difference = Date.parse(response.headers.get("Date")) - Date.now();
  skew = Math.abs(difference) > SKEW_NOTICED_MS ? difference : 0;
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  if (response.status === 401) dispatchEvent(new Event("desk:unauthorized"));
  throw new ApiError(response.status, problem?.detail ?? t("error.status", { status: response.status }));
}

async function read(response) {
  try {
    return parse(await response.text());
  } catch {
    throw new ApiError(0, t("error.unreadable"));
  }
}

export const get = async (path, query, signal) => read(await send(path, { query, signal }));

export async function post(path, body = {}, headers = {}) {
  const options = {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...headers },
  };
  return read(await send(path, options));
}

export async function upload(file) {
  const body = new FormData();
  body.append("file", file);
  return read(await send("files", { method: "POST", body }));
}

/** Through fetch, because a plain link could not carry the key. */
export async function download(path, query, name) {
  const content = await (await send(path, { query })).blob();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** For a refresh in the background: what is on screen stays, and the next one tries again. */
export function nextTime(error) {
  if (!(error instanceof ApiError)) throw error;
}
