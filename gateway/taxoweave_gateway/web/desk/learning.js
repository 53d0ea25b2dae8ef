// The suggestions follow the decisions: the desk asks for a new ranking, and renews what lies ahead.

import { post } from "../lib/api.js";
import { may } from "../lib/user.js";

/** So many decisions make a new ranking worth its time. An undone one makes it due at once. */
const BATCH = 5;

export function followDecisions(desk, first, signal) {
  let { learnt } = first;
  let isBusy = false;
  let isDue = true;

  async function see(progress, { undid } = {}) {
    if (signal.aborted) return;
    isDue ||= undid;
    // Another reviewer's desk may have asked for it.
    if (progress.learnt > learnt) {
      learnt = progress.learnt;
      desk.renewQueue();
    }
    if (isBusy || !may("reviewer")) return;
    const isWanted = progress.unlearnt >= (isDue ? 1 : BATCH);
    isDue = false;
    if (!isWanted) return;
    isBusy = true;
    // The review goes on without it, and the next decision tries again.
    const after = await post(`runs/${desk.run.id}/learn`).catch(() => null);
    isBusy = false;
    if (after) see(after);
  }
  desk.onProgress.push(see);
  see(first);
}
