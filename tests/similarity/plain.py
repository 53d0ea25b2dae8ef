"""The measures straight from their definitions, slowly, to check the kernels against."""

from collections import Counter
from functools import cache
from itertools import product
from math import log, log10

from taxoweave_shared.model.taxonomy import Concept, Taxonomy
from tests.taxonomies import outline

THINGS = outline("""
    thing
      animal
        cat: cat, puss
        dog
        bat1: bat
      tool
        bat2: bat, club
""")


class Plain:
    def __init__(self, taxonomy, mentions=None):
        self.senses = taxonomy.senses
        self.size = len(taxonomy)
        if len(taxonomy.roots) > 1:
            concepts = [
                Concept(c.id, c.labels, c.parents or ("*",), instance_of=c.instance_of)
                for c in taxonomy
            ]
            taxonomy = Taxonomy([*concepts, Concept("*", ())])
        self.taxonomy, self.root, self.mentions = taxonomy, taxonomy.roots[0], mentions
        self.depth = cache(lambda c: 1 + max(map(self.depth, taxonomy.parents[c]), default=0))

    def score(self, measure, one, other):
        pairs = list(product(self.senses(one), self.senses(other)))
        if not pairs:
            return float("nan")
        if measure.startswith("hss"):
            return self.hss(pairs, taxoss=measure == "hss-taxoss")
        return max(getattr(self, measure)(a, b) for a, b in pairs)

    def common(self, a, b):
        return self.taxonomy.ancestors(a) & self.taxonomy.ancestors(b)

    def distance(self, c, ancestor):
        steps, front = 0, {c}
        while ancestor not in front:
            steps, front = steps + 1, {p for at in front for p in self.taxonomy.parents[at]}
        return steps

    def through(self, a, b, c):
        return self.distance(a, c) + self.distance(b, c)

    def seco_ic(self, c):
        if len(self.taxonomy) == 1:
            return 1
        return 1 - log(len(self.taxonomy.descendants(c))) / log(len(self.taxonomy))

    def ic(self, c):
        if self.mentions is None:
            return self.seco_ic(c)
        under = sum(self.mentions[d] + 1 for d in self.taxonomy.descendants(c) if d < self.size)
        return -log(under / (sum(self.mentions) + self.size))

    def path(self, a, b):
        return 1 / (1 + min(self.through(a, b, c) for c in self.common(a, b)))

    def lch(self, a, b):
        height = max(max(map(self.depth, range(self.size))) - 1, 1)
        return -log(1 / self.path(a, b) / (2 * height))

    def wup(self, a, b):
        return max(
            2 * self.depth(c) / (2 * self.depth(c) + self.through(a, b, c))
            for c in self.common(a, b)
        )

    def resnik(self, a, b):
        return max(map(self.ic, self.common(a, b)))

    def seco(self, a, b):
        return max(map(self.seco_ic, self.common(a, b)))

    def lin(self, a, b):
        return 1 if a == b else 2 * self.resnik(a, b) / (self.ic(a) + self.ic(b))

    def jcn(self, a, b):
        return 1 / (1 + self.ic(a) + self.ic(b) - 2 * self.resnik(a, b))

    def hss(self, pairs, taxoss):
        meetings = Counter()
        for a, b in pairs:
            lowest = max(map(self.depth, self.common(a, b)))
            tied = [c for c in self.common(a, b) if self.depth(c) == lowest]
            meetings.update([min(tied, key=lambda c: self.taxonomy[c].id)] if taxoss else tied)
        n, d = (self.paths, self.branches) if taxoss else (self.labels, self.descendants)
        weights = {c: count * n(c) / d(c) ** 2 for c, count in meetings.items()}
        total = sum(w * -log10(n(c) / n(self.root)) for c, w in weights.items())
        return total / sum(weights.values())

    def labels(self, c):
        return sum(len(self.taxonomy[d].labels) for d in self.taxonomy.descendants(c))

    def descendants(self, c):
        return len(self.taxonomy.descendants(c))

    def kinds(self, c):
        children = self.taxonomy.children[c]
        return [k for k in children if self.taxonomy[c].id not in self.taxonomy[k].instance_of]

    def paths(self, c):
        return 1 + sum(map(self.paths, self.kinds(c)))

    def branches(self, c):
        return 1 + sum(self.branches(k) for k in self.kinds(c) if self.kinds(k))
