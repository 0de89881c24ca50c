// The requests that the preview's web page makes to the local server. Each rejects only if the server is not there.

import { element } from "./dom.js";

const TAB = crypto.randomUUID(); // it is not stored, since a copy of a tab gets a copy of its storage

const getJson = async (address, init) => (await fetch(address, init)).json();

const post = (address, body, signal) =>
  getJson(address, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });

export const start = () => getJson("/api/start");

export const revisionAfter = (seen, signal) => getJson(`/api/revision?after=${seen}`, { signal });

export const pages = (view, controls, shown) => post(`/api/${view}?shown=${shown?.id ?? ""}&tab=${TAB}`, controls);

export const check = (controls, signal) => post("/api/check", controls, signal);

export const picture = (snapshot, index, width) => `/snapshots/${snapshot.id}/pages/${index + 1}?width=${width}`;

export const origin = (snapshot, { index, x, y }) => getJson(`/snapshots/${snapshot.id}/pages/${index + 1}/origin?x=${x}&y=${y}`);

/** Resolves to the problems, if the file could not be made. */
export async function download(snapshot, kind) {
  const response = await fetch(`/snapshots/${snapshot.id}/files/${kind}`);
  if (!response.ok) return response.json();
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: snapshot.files[kind] }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return null;
}
