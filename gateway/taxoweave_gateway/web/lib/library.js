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

export function runTitle({ kind, request }, { name }) {
  if (kind === "alignment") return `${name(request.source)} → ${name(request.target)}`;
  if (kind === "enrichment") return `New terms for ${name(request.taxonomy)}`;
  if (kind === "training") return `Word model of ${name(request.corpus)}`;
  if (kind === "placement") return `Terms to place in ${name(request.taxonomy)}`;
  if (kind === "representation") return `Vectors for ${name(request.taxonomy)}`;
  return words(kind);
}

export const isUnfinished = (run) => ["queued", "running"].includes(run.status);
export const isReviewable = (run) => Boolean(run.result?.suggestions || run.result?.terms);
