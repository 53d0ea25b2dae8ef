// The stored taxonomies and corpora, by which runs are named.

import { all } from "./api.js";
import { moment, words } from "./format.js";

export async function loadLibrary() {
  const [taxonomies, corpora] = await Promise.all([all("taxonomies"), all("corpora")]);
  const names = new Map([...taxonomies, ...corpora].reverse().map((each) => [each.id, each.name]));
  return { taxonomies, corpora, name: (id) => names.get(id) ?? "unnamed" };
}

/** A name stands for its newest entry. */
export const isEarlier = (entry, entries) =>
  entries.find((other) => other.name === entry.name) !== entry;

export const choices = (entries) =>
  entries.map((each) => [
    each.id,
    isEarlier(each, entries) ? `${each.name} (${moment(each.created_at)})` : each.name,
  ]);

/** What a run calls one of its inputs, whatever names that has had since. */
export const nameIn = (run, field, library) => run.names[field] ?? library.name(run.request[field]);

export function runTitle(run, library) {
  const { kind, request } = run;
  const name = (field) => nameIn(run, field, library);
  if (kind === "alignment") return `${name("source")} → ${name("target")}`;
  if (kind === "enrichment") return `New terms for ${name("taxonomy")}`;
  if (kind === "training") return `Word model of ${name(request.corpus ? "corpus" : "taxonomy")}`;
  if (kind === "placement") return `Terms to place in ${name("taxonomy")}`;
  if (kind === "representation") return `Vectors for ${name("taxonomy")}`;
  return words(kind);
}

export const isUnfinished = (run) => ["queued", "running"].includes(run.status);
export const isReviewable = (run) => Boolean(run.result?.suggestions || run.result?.terms);
