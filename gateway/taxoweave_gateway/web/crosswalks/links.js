// The addresses at which a run's concepts are decided.

export function atDesk(run, side, id) {
  const query = new URLSearchParams({ show: "all", q: id });
  return `#/runs/${run.id}/${side === "source" ? "review" : "targets"}?${query}`;
}
