// The rules of the quiz: true, false or skip, with no hurry.

const DEAF = 200; // so that a key pressed twice does not answer a question that nobody has read

export class Quiz {
  reached = 1;
  over = false;
  events = []; // for the page to take: {item, choice}
  #age = 0;

  constructor(length) {
    this.length = length;
  }

  tick(milliseconds) {
    this.#age += milliseconds;
  }

  act(action) {
    if (this.over || this.#age < DEAF) return;
    this.events.push({ item: this.reached - 1, choice: action === "skip" ? null : action });
    this.#age = 0;
    if (this.reached === this.length) this.over = true;
    else this.reached++;
  }
}
