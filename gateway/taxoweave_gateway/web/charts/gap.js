// The skill gap: how much each skill is asked for with a term, beside the same for a concept.

import { h, svg } from "../lib/dom.js";
import { clip, decimal } from "../lib/format.js";
import { canvas, colour, legend, scale, text } from "./canvas.js";

const [WIDTH, LEFT, ROW] = [600, 220, 22];

export function gapChart(skills, term, concept) {
  const x = scale(
    [0, Math.max(1, ...skills.flatMap((each) => [each.term_rca, each.concept_rca]))],
    [LEFT, WIDTH - 8],
  );
  const floor = ROW * skills.length;
  const rows = skills.map((skill, n) => {
    const bar = (value, series) =>
      svg("rect.mark", {
        x: LEFT,
        y: n * ROW + 3 + 8 * series,
        width: x(value) - LEFT,
        height: 7,
        rx: 1.5,
        ...colour(series),
      });
    return svg(
      "g",
      svg("title", about(skill)),
      text(LEFT - 8, (n + 0.5) * ROW, "end", clip(skill.skill_label, 34)),
      bar(skill.term_rca, 0),
      bar(skill.concept_rca, 1),
    );
  });
  return h(
    "figure.gap",
    legend([term, concept]),
    canvas(
      WIDTH,
      floor + 18,
      `Skill gap. ${skills.map(about).join("; ")}`,
      rows,
      svg("path.axis.dashed", { d: `M${x(1)},0V${floor}` }),
      svg("g.faint", text(x(1), floor + 10, "middle", "corpus average")),
    ),
  );
}

const about = (skill) =>
  `${skill.skill_label}: ${decimal(skill.term_rca, 1)} against ${decimal(skill.concept_rca, 1)}`;
