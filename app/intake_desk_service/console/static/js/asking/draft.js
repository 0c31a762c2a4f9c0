// A request that is being written. Its text, options and stored files outlast a reload.

import { upload } from "../api/client.js";
import { t } from "../i18n.js";
import { tab } from "../storage.js";

const MAX_ATTACHMENTS = 20;

export function draftOf(session, threadId) {
  if (!session.drafts.has(threadId)) session.drafts.set(threadId, new Draft(`draft:${session.me.id}:${threadId}`));
  return session.drafts.get(threadId);
}

/** Fires "files" when its files or their refusals change. */
class Draft extends EventTarget {
  #name;
  #uploads = new Set();

  constructor(name) {
    super();
    this.#name = name;
    this.#become(tab.get(name));
  }

  #become(kept) {
    /** `dropped` has the ids of the thread's files that the person took off. A file with no `id` is being uploaded. */
    Object.assign(this, { text: "", options: {}, files: [], dropped: [], refusals: [] }, kept);
  }

  get stored() {
    return this.files.filter((file) => file.id);
  }

  change(changes) {
    Object.assign(this, changes);
    tab.set(this.#name, { text: this.text, options: this.options, files: this.stored, dropped: this.dropped });
    if (changes.files || changes.dropped || changes.refusals) this.dispatchEvent(new Event("files"));
  }

  clear() {
    this.#become(null);
    tab.set(this.#name, null);
  }

  /** Uploads at once, so that a refusal shows before the request is sent. */
  attach(files) {
    if (!this.#uploads.size) this.change({ refusals: [] });
    for (const file of files) {
      if (this.files.length < MAX_ATTACHMENTS) this.#upload(file);
      else this.#refuse(file, t("files.too_many", { n: MAX_ATTACHMENTS }));
    }
  }

  remove(file) {
    this.change({ files: this.files.filter((each) => each !== file) });
  }

  /** False if an upload under way failed, so that a request never leaves without a file that was meant for it. */
  async uploaded() {
    const before = this.refusals.length;
    while (this.#uploads.size) await Promise.all(this.#uploads);
    return this.refusals.length === before;
  }

  #upload(file) {
    this.change({ files: [...this.files, file] });
    const sending = upload(file)
      .then(
        (stored) => this.change({ files: this.files.map((each) => (each === file ? stored : each)) }),
        (error) => this.files.includes(file) && this.#refuse(file, error.message),
      )
      .finally(() => this.#uploads.delete(sending));
    this.#uploads.add(sending);
  }

  #refuse(file, cause) {
    this.remove(file);
    this.change({ refusals: [...this.refusals, { name: file.name, cause }] });
  }
}
