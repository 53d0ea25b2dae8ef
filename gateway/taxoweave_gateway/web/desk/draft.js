// A reviewer's answers about one item, until a decision turns them into votes.

const RELATION_OF_KIND = {
  novel: "skos:broadMatch",
  specification: "skos:broadMatch",
  generalisation: "skos:narrowMatch",
  synonym: "skos:exactMatch",
};

export class Draft {
  /** The position of the option that the keys act on. */
  selected = 0;
  comment = "";
  /** A term's `kind`, `skill_type` and `wording`. */
  answers = {};
  relations = new Map();
  fits = new Map();
  /** The shares that the reviewer gave, which stay when they vote again. */
  weights = new Map();
  #found = [];

  constructor(item, ofTerms, reviewer) {
    this.item = item;
    this.ofTerms = ofTerms;
    const own = item.decisions
      .flatMap((each) => each.votes)
      .filter((vote) => vote.reviewer === reviewer && !vote.carried);
    const advised = item.advice.findLast((vote) => vote.verdict === "accept");
    if (advised && item.decisions.every(({ votes }) => votes[0].origin === "model"))
      this.#resume(advised);
    for (const vote of own.sort((one, other) => one.id - other.id)) this.#resume(vote);
  }

  #resume({ target_id, relation, verdict, fit, kind, skill_type, wording, weight }) {
    if (weight != null) this.weights.set(target_id, weight);
    if (fit) this.fits.set(target_id, fit);
    if (this.ofTerms) this.answers = { kind, skill_type, wording };
    if (verdict === "accept" && target_id !== null) {
      this.relations.set(target_id, relation);
      this.selected = this.options.findIndex((each) => each.concept.id === target_id);
    }
  }

  /** Takes in new votes. The suggestions keep their places, whatever has been learnt meanwhile. */
  update(item) {
    const { suggestions, targets } = this.item;
    this.item = { ...item, suggestions, targets: { ...targets, ...item.targets } };
  }

  /** The matches from before a carry-over, the suggested targets, and those that someone picked. */
  get options() {
    const { suggestions, decisions, advice, targets, change } = this.item;
    const former = new Map(Object.entries(change?.former ?? {}));
    const ids = [...suggestions, ...decisions, ...advice]
      .map((each) => each.target_id)
      .filter((id) => id !== null);
    const concepts = new Map([
      ...[...former.keys(), ...ids].map((id) => [id, targets[id]]),
      ...this.#found.map((each) => [each.id, each]),
    ]);
    return [...concepts].map(([id, concept]) => {
      const suggestion = suggestions.find((each) => each.target_id === id);
      const own = decisions.filter((each) => each.target_id === id);
      const usual = this.ofTerms ? "skos:broadMatch" : "skos:closeMatch";
      const voted = own.find((each) => each.outcome === "accepted") ?? own[0];
      const relation =
        this.relations.get(id) ??
        RELATION_OF_KIND[this.answers.kind] ??
        voted?.relation ??
        former.get(id) ??
        suggestion?.relation ??
        usual;
      const place = this.item.term?.places.find((each) => each.target_id === id);
      return {
        concept,
        suggestion,
        place,
        relation,
        decisions: own,
        advice: advice.filter((vote) => vote.target_id === id),
        isFormer: former.has(id),
        fit: this.fits.get(id),
      };
    });
  }

  get option() {
    return this.options[this.selected];
  }

  select(position) {
    this.selected = Math.max(0, Math.min(position, this.options.length - 1));
  }

  pick(concept) {
    this.#found.push(concept);
    this.selected = this.options.findIndex((each) => each.concept.id === concept.id);
  }

  answer(name, value) {
    this.answers[name] = value || null;
    if (name === "kind" && RELATION_OF_KIND[value]) {
      for (const { concept } of this.options)
        this.relations.set(concept.id, RELATION_OF_KIND[value]);
    }
  }

  /** The vote on an option, or with none on the source outright. */
  vote(verdict, option) {
    const pair = {
      source_id: this.item.id,
      target_id: option?.concept.id ?? null,
      relation: option?.relation,
    };
    const weight = verdict === "accept" ? this.weights.get(pair.target_id) : null;
    return { ...pair, verdict, weight, fit: option?.fit, comment: this.comment, ...this.answers };
  }

  /** A term has one place, so the others that were rated are turned down with their ratings. */
  votes(verdict, option) {
    const rated = this.options.filter((each) => each.fit && each.concept.id !== option?.concept.id);
    const others = rated.map((each) => ({
      ...this.vote(verdict === "unsure" ? verdict : "reject", each),
      comment: "",
    }));
    return [...(this.ofTerms ? others : []), this.vote(verdict, option)];
  }
}
