// What the charts share. They are SVG, coloured by the style sheet so that they follow the theme.

import { h, svg } from "../lib/dom.js";

export const COLOURS = 10;

export const canvas = (width, height, label, ...children) =>
  svg(
    "svg.chart",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    children,
  );

/** Maps one interval onto another. */
export const scale =
  ([low, high], [start, end]) =>
  (value) =>
    high === low ? (start + end) / 2 : start + ((value - low) / (high - low)) * (end - start);

export const extent = (values) => [Math.min(...values), Math.max(...values)];

/** The nth series' colour. Those past the palette are grey. */
export const colour = (n) => ({
  "--colour": n >= 0 && n < COLOURS ? `var(--series-${n})` : "var(--faint)",
});

export const text = (x, y, anchor, ...content) =>
  svg("text", { x, y, "text-anchor": anchor }, content);

export const legend = (names) =>
  h(
    "ul.legend",
    names.map((name, n) => h("li.key", colour(n), name)),
  );
