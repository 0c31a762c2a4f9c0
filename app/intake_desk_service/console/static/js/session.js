// Who is at the page, and what the desk lets them do. The desk enforces it; the page only avoids offering in vain.

import { get, remembered } from "./api/client.js";

const TONES = 6;

export async function openSession(signal) {
  const [me, { items: specialists }] = await Promise.all([get("me", {}, signal), get("specialists", {}, signal)]);
  const names = specialists.map((each) => each.name);
  const once = remembered();
  return {
    me,
    specialists,
    /** Unsent requests by thread. They outlive a view, so an upload goes on through a change of page or language. */
    drafts: new Map(),
    file: (id) => once(`files/${encodeURIComponent(id)}`),
    has: (role) => me.roles.includes(role) || me.roles.includes("admin"),
    /** One colour for a specialist in every view. */
    tone(name) {
      if (!name || name === "supervisor") return "var(--supervisor)";
      if (!names.includes(name)) names.push(name);
      return `var(--tone-${names.indexOf(name) % TONES})`;
    },
  };
}
