// The stored taxonomies and corpora, by which runs are named.

import { all } from "./api.js";
import { moment, words } from "./format.js";

export async function loadLibrary() {
  const [taxonomies, corpora] = await Promise.all([all("taxonomies"), all("corpora")]);
  const names = new Map([...taxonomies, ...corpora].reverse().map((each) => [each.id, each.name]));
  return { taxonomies, corpora, name: (id) => names.get(id) ?? "unnamed" };
}

/** Each version by its reference, which tells apart two entries with the same content. */
export const choices = (entries) =>
  entries.map(({ reference, name, named, current, version, created_at }) => {
    const more = [!named && moment(created_at), !current && `version ${version}`].filter(Boolean);
    return [reference, more.length ? `${name} (${more.join(", ")})` : name];
  });

/** The choice for some content. */
export const referenceTo = (id, entries) => entries.find((each) => each.id === id)?.reference;

/** What a run calls one of its inputs, whatever names that has had since. */
export const nameIn = (run, field, library) => run.names[field] ?? library.name(run.request[field]);

export function runTitle(run, library) {
  const { kind, request } = run;
  const name = (field) => nameIn(run, field, library);
  if (kind === "alignment") return `${name("source")} → ${name("target")}`;
  if (kind === "consultation") return `Votes by ${request.model}`;
  if (kind === "enrichment") return `New terms for ${name("taxonomy")}`;
  if (kind === "training") return `Word model of ${name(request.corpus ? "corpus" : "taxonomy")}`;
  if (kind === "placement") return `Terms to place in ${name("taxonomy")}`;
  if (kind === "tuning") return `Encoder for ${name("taxonomy")}`;
  if (kind === "audit") return `Audit of ${name("taxonomy")}`;
  if (kind === "build") return `Taxonomy built from ${name("terms")}`;
  if (kind === "representation") return `Vectors for ${name("taxonomy")}`;
  return words(kind);
}

export const isUnfinished = (run) => ["queued", "running"].includes(run.status);
export const isReviewable = (run) => Boolean(run.result?.suggestions || run.result?.terms);
export const hasReview = (run) => isReviewable(run) || Boolean(run.result?.findings);
