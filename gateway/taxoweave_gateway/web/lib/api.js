// The gateway's public API. A failure is thrown with the server's message and status.

const failure = (status, message) => Object.assign(new Error(message), { status });
const given = (fields) =>
  Object.entries(fields).filter(([, value]) => value != null && value !== "");

export function url(path, query = {}) {
  const search = new URLSearchParams(given(query));
  return `v1/${path}${search.size ? `?${search}` : ""}`;
}

async function answer(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw failure(503, "The server cannot be reached.");
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw failure(response.status, sentence(body?.detail ?? response.statusText));
}

const send = async (address, options) => (await answer(address, options)).json().catch(() => null);

/** With a capital, unless it begins with a file's name. */
const sentence = (text) =>
  /^[^:,]*\.\w+[:,]/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);

export const get = (path, query) => send(url(path, query));

export const remove = (path, query) => send(url(path, query), { method: "DELETE" });

export const post = (path, body = {}) =>
  send(url(path), {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });

export function upload(path, files, fields = {}) {
  const body = new FormData();
  for (const file of files) body.append("file", file, file.name);
  for (const [name, value] of given(fields)) body.append(name, value);
  return send(url(path), { method: "POST", body });
}

/** Posts fields, which may be files or lists, and gives the file that comes back with its notes. */
export async function fetchFile(path, query, fields) {
  const body = new FormData();
  for (const [name, values] of given(fields))
    for (const value of [values].flat()) if (value.name !== "") body.append(name, value);
  const response = await answer(url(path, query), { method: "POST", body });
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  const lines = JSON.parse(response.headers.get("taxoweave-notes"));
  return { name, blob: await response.blob(), lines };
}

export async function all(path, query) {
  const items = [];
  for (let total = 1; items.length < total;) {
    const page = await get(path, { ...query, offset: items.length, limit: 1000 });
    items.push(...page.items);
    total = page.items.length && page.total;
  }
  return items;
}
