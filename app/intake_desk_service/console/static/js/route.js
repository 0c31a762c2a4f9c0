// Addresses. They live after the "#", so that the page works under any path prefix.

export function currentRoute() {
  const [path, query = ""] = location.hash.replace(/^#\/?/, "").split("?");
  const [section, id] = path.split("/");
  return { section, id: id || null, query: Object.fromEntries(new URLSearchParams(query)) };
}

export const requestLink = (id) => `#/requests/${encodeURIComponent(id)}`;
export const approvalLink = (id) => `#/approvals/${encodeURIComponent(id)}`;

/** Puts a view's filters in its address, so that they survive a reload and can be shared. */
export function keepInAddress(query) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  history.replaceState(null, "", location.hash.split("?")[0] + (search && `?${search}`));
}
