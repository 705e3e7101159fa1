// The answers that were given on a page of review, for Z to take back one by one.

import { complain, toast } from "../lib/notices.js";
import { retract } from "./api.js";

export class Answers {
  #given = []; // the newest last, also those that were refused

  /** Those that are stored or on their way. */
  get standing() {
    return this.#given.filter(({ refused }) => !refused);
  }

  /** `answer.sent` is what `decide` gave. `onrefusal` is called unless the answer was taken back first. */
  add(answer, onrefusal) {
    this.#given.push(answer);
    answer.sent.catch((refusal) => {
      complain(refusal);
      answer.refused = true;
      if (this.#given.includes(answer)) onrefusal(refusal);
    });
  }

  /** Returns the last answer. One that was refused uses up the key, so that a good one before it is not undone instead. */
  takeBack() {
    const answer = this.#given.pop();
    if (answer?.refused) {
      toast("Your last answer was refused, so nothing was undone.");
      return null;
    }
    if (answer) retract(answer.sent);
    return answer;
  }
}
