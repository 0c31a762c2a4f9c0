// A request's events, folded into a tree of steps. A step has `start` and, once it is over, `end`, in milliseconds.

export class StepTree {
  #delegations = new Map();
  #approvals = new Map();

  constructor(createdAt) {
    this.root = { kind: "supervisor", start: Date.parse(createdAt), end: null, status: "running", children: [] };
    /** Every step, parents before their children. */
    this.steps = [this.root];
  }

  add(event) {
    const at = Date.parse(event.at);
    const owner = this.#delegations.get(event.delegation_id) ?? this.root;
    switch (event.type) {
      case "model_call": {
        const start = Math.max(at - event.duration_ms, owner.start);
        this.#open(owner, "model", start, event, {
          end: at,
          took: event.duration_ms,
          status: event.error ? "failed" : "completed",
        });
        break;
      }
      case "delegation": {
        const parent = this.#delegations.get(event.parent_id) ?? this.root;
        this.#delegations.set(
          event.delegation_id,
          this.#open(parent, "delegation", at, event, { specialist: event.specialist }),
        );
        break;
      }
      case "delegation_result":
        if (owner !== this.root) close(owner, at, event.status, event);
        break;
      case "tool_call":
        this.#open(owner, "tool", at, event);
        break;
      case "tool_result": {
        // A call's id can come again in a later turn or in another delegation.
        const call = openCalls(owner).find((step) => step.event.call_id === event.call_id);
        if (call) close(call, at, event.error ? "failed" : "completed", event);
        break;
      }
      case "approval_requested": {
        const { approval } = event;
        const calls = openCalls(owner).filter(
          (step) => step.event.tool === approval.tool && step.children.every((child) => child.end),
        );
        const call = calls.find((step) => sameArguments(step.event.arguments, approval.arguments)) ?? calls[0];
        this.#approvals.set(approval.id, this.#open(call ?? owner, "approval", at, event, { status: "pending" }));
        break;
      }
      case "approval_decided": {
        const wait = this.#approvals.get(event.approval.id);
        if (wait) close(wait, at, event.approval.decision ?? event.approval.status, event);
        break;
      }
      case "final":
        close(this.root, at, event.request.status, event);
    }
  }

  #open(parent, kind, start, event, fields = {}) {
    const step = {
      kind,
      parent,
      start,
      end: null,
      status: "running",
      event,
      specialist: parent.specialist,
      children: [],
      ...fields,
    };
    parent.children.push(step);
    this.steps.push(step);
    return step;
  }
}

const openCalls = (owner) => owner.children.filter((step) => step.kind === "tool" && step.end === null);

const sameArguments = (asked, exact) =>
  Object.entries(asked).every(([name, value]) => typeof value === "object" || value === exact[name]);

/** What was still open inside a step was cut off with it. */
function close(step, at, status, result) {
  Object.assign(step, { end: at, status, result });
  for (const child of step.children) if (child.end === null) close(child, at, "cancelled");
}

export const isWaiting = (step) => step.status === "pending" || (step.end === null && step.children.some(isWaiting));

export const lengthOf = (step, now) => step.took ?? Math.max((step.end ?? now) - step.start, 0);

/** A model call, or a tool or remote specialist with nothing to show inside it. */
export const isWork = (step) => step.children.length === 0 && step.kind !== "approval" && step.kind !== "supervisor";

/** Among steps that have ended. The time that a tool spent waiting for a person does not count against it. */
export function slowestOf(steps) {
  const worked = (step) => step.children.reduce((rest, wait) => rest - lengthOf(wait), lengthOf(step));
  const work = steps.filter((step) => step.kind === "tool" || isWork(step));
  return work.length > 1 ? work.reduce((a, b) => (worked(b) > worked(a) ? b : a)) : null;
}
