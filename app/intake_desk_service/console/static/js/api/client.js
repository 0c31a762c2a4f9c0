// The desk's public API. Every path is relative to the page.

import { language, t } from "../i18n.js";
import { tab } from "../storage.js";
import { parse, pretty } from "./json.js";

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
      redirect: "manual",
      headers: {
        Accept: "application/json",
        "Accept-Language": language(),
        ...headers,
        ...(key && { Authorization: `Bearer ${key}` }),
      },
      ...options,
    });
  } catch {
    throw new ApiError(0, t("error.unreachable"));
  }
  // The desk never redirects. A gateway does, to its sign-on page, when a session has ended.
  if (response.type === "opaqueredirect") throw new ApiError(401, t("error.signed_out"));
  const difference = Date.parse(response.headers.get("Date")) - Date.now();
  skew = Math.abs(difference) > SKEW_NOTICED_MS ? difference : 0;
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  if (response.status === 401) dispatchEvent(new Event("desk:unauthorized"));
  throw new ApiError(response.status, explained(response, problem?.detail));
}

/** What only a program or an operator should meet is worded in English alone, so it gets a lead in the page's language. */
function explained({ status, headers }, detail) {
  if (!detail) return t("error.status", { status });
  return (headers.get("Content-Language") ?? "en") === language()
    ? detail
    : t("error.untranslated", { status, detail });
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
    body: pretty(body, 0),
    headers: { "Content-Type": "application/json", ...headers },
  };
  return read(await send(path, options));
}

export async function upload(file) {
  const body = new FormData();
  body.append("file", file);
  return read(await send("files", { method: "POST", body }));
}

export const download = async (path, query, name) => save(await (await send(path, { query })).blob(), name);

/** A plain link to the desk could not carry the key, so a file is fetched and then saved from memory. */
export function save(content, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** Returns a function that fetches each path once. One that failed is asked for again. */
export function remembered() {
  const replies = new Map();
  return (path) => {
    if (!replies.has(path)) {
      replies.set(path, get(path));
      replies.get(path).catch(() => replies.delete(path));
    }
    return replies.get(path);
  };
}

/** For a refresh in the background: what is on screen stays, and the next one tries again. */
export function nextTime(error) {
  if (!(error instanceof ApiError)) throw error;
}
