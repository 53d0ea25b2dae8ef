// What a reviewer can do. Each action waits until the vote before it is saved.

import { get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { dismissError, toast } from "../lib/toast.js";
import { user } from "../lib/user.js";
import { openDialog } from "../parts/controls.js";
import { stepList } from "../parts/steps.js";
import { Draft } from "./draft.js";
import { Queue } from "./queue.js";

export class Desk {
  at = 0;
  /** Null past the last item. */
  draft = null;
  /** Whether descriptions are cut short, so that all the suggestions fit the window. */
  brief = true;
  /** The view's listeners: for the item, and for the list. */
  onItem = () => {};
  onQueue = () => {};
  onLoad = () => {};
  /** Those who want the review's progress after each step. */
  onProgress = [];
  #turn = Promise.resolve();
  #failures = 0;
  /** The numbers of the steps that were taken here and still stand. */
  #steps = [];

  constructor({ run, target, progress, updateProgress }) {
    this.run = run;
    this.target = target;
    this.ofTerms = progress.of_terms;
    this.updateProgress = async (event) => {
      const latest = await updateProgress();
      for (const listener of this.onProgress) listener(latest, event);
    };
  }

  /** Actions take turns. Those that were waiting behind a failed one meant another item, and are dropped. */
  act(action) {
    const failures = this.#failures;
    const done = this.#turn.then(() => failures === this.#failures && action());
    this.#turn = done.catch(() => this.#failures++);
    return done.then(() => {});
  }

  async load(filter = this.queue.filter) {
    const queue = new Queue(this.run.id, filter);
    await queue.fetchMore();
    this.queue = queue;
    await this.goTo(0);
    this.onLoad();
  }

  async goTo(at, draft) {
    const { queue } = this;
    while (at >= queue.items.length && queue.left) await queue.fetchMore();
    this.at = Math.max(0, Math.min(at, queue.items.length));
    const item = queue.items[this.at];
    this.draft = draft ?? (item ? new Draft(item, this.ofTerms, user.name) : null);
    this.onItem();
    this.onQueue();
    if (queue.runsLowAt(this.at)) this.fetchMore();
  }

  async fetchMore() {
    await this.queue.fetchMore();
    this.onQueue();
  }

  /** Fetches anew what lies ahead. The item in hand, and those before it, stay as they are. */
  async renewQueue() {
    const { queue } = this;
    await queue.renew(() => this.at);
    if (queue !== this.queue) return;
    if (this.draft) this.onQueue();
    else await this.goTo(this.at);
  }

  edit(change) {
    if (!this.draft) return;
    change(this.draft);
    this.onItem();
  }

  /** Votes on an option, or with none on the source outright, and goes to the next item. */
  decide(verdict, option) {
    return this.cast(this.draft.votes(verdict, option));
  }

  /** Casts votes on the item as one step, and goes to the next. */
  async cast(votes) {
    const { at, draft } = this;
    // The next item is read while the vote travels. If that fails, this one comes back as it was.
    const [saved, moved] = await Promise.allSettled([
      this.#send("votes/batch", { votes }),
      this.goTo(at + 1),
    ]);
    if (saved.reason) await this.goTo(at, draft);
    else this.#refresh(draft.item.id);
    if (saved.reason || moved.reason) throw saved.reason ?? moved.reason;
  }

  /** Votes on an option, and stays with the item. */
  async mark(verdict, option) {
    const { draft } = this;
    const vote = draft.vote(verdict, option);
    await this.#send("votes", vote);
    if (draft.comment === vote.comment) draft.comment = "";
    draft.select(draft.selected + 1);
    await this.#refresh(draft.item.id);
  }

  async rule(verdict, { target_id, relation }) {
    const { item, comment } = this.draft;
    // A ruling against a pair's only claim is against the pair, under whatever relation.
    const claims = item.decisions.filter((each) => each.target_id === target_id);
    if (verdict === "reject" && claims.length === 1) relation = null;
    await this.#send("rulings", { source_id: item.id, target_id, relation, verdict, comment });
    await this.#refresh(item.id);
  }

  async acceptProposed(rows) {
    const step = await this.#send("votes/bulk", rows);
    toast(`Accepted ${count(step.count, "row")}. Z undoes it.`);
    await this.#reload();
  }

  /** Undoes what was last done at this desk. Where that leaves a doubt, the reviewer chooses. */
  async undoLast() {
    if (this.#steps.length) return this.undo(this.#steps.at(-1));
    const { items } = await get(`runs/${this.run.id}/votes/steps`);
    const last = items.find((each) => !each.undone_by);
    const isPlain = last?.reviewer === user.name && last.source_id !== null && !last.carried;
    return isPlain ? this.undo(last.step) : this.showSteps();
  }

  async showSteps() {
    const undo = (step) => {
      dialog.close();
      this.act(() => this.undo(step));
    };
    const dialog = openDialog("Steps", h("div.scroll", await stepList(this.run.id, undo)));
  }

  async undo(number) {
    this.#steps = this.#steps.filter((each) => each !== number);
    const step = await this.#post("votes/undo", { step: number });
    toast(`Undid ${count(step.count, "vote")}.`);
    if (step.source_id === null) return this.#reload({ undid: true });
    await this.#refresh(step.source_id, { undid: true });
    await this.goTo(this.queue.indexOf(step.source_id));
  }

  async #send(path, body) {
    const answer = await this.#post(path, body);
    this.#steps.push(answer.step);
    return answer;
  }

  async #post(path, body) {
    const answer = await post(`runs/${this.run.id}/${path}`, { ...body, reviewer: user.name });
    dismissError();
    return answer;
  }

  #reload(event) {
    this.updateProgress(event);
    return this.load();
  }

  async #refresh(id, event) {
    const { queue } = this;
    await queue.refresh(id, this.at);
    this.updateProgress(event);
    if (queue !== this.queue) return;
    if (this.draft?.item.id === id)
      this.edit((draft) => draft.update(queue.items[queue.indexOf(id)]));
    this.onQueue();
  }
}
