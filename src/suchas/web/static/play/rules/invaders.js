// The rules of Invaders. No page, no clock: `tick` is given the time that has passed.
//
// The ships of a wave share the cannon's broader term, and come down in lanes. Shooting the first ship of the
// cannon's lane says that it is no kind of that term, and letting it in says that it is. A ship that comes down by
// itself says nothing, whether or not there was a chance to shoot.

export const SHIELDS = 5;
export const ROW = 0.34; // the height of a row of ships; the sky's is 1
const LARGEST_WAVE = 6;
const DEAF = 350; // so that a key pressed twice does not answer a ship that nobody has read
const BOMB_FALL = 1 / 2600;

export class Invaders {
  ships = []; // {item, lane, y}: y is its lower edge, and the cannon is at 1
  bombs = []; // {lane, y}
  reached = 0; // ships that have come wholly into sight
  wave = 0;
  score = 0;
  streak = 0;
  shields = SHIELDS;
  over = false;
  events = []; // for the page to take: {item, choice, lane, y} or {hit}
  #launched = 0;
  #deaf = 0;
  #fuse = 6000;

  /** `broaders` has the broader term of each item. */
  constructor(broaders, lanes, random = Math.random) {
    Object.assign(this, { broaders, lanes, random, lane: Math.floor(lanes / 2) });
    this.#launch();
  }

  /** The ship in the cannon's sights, if its label can be read. */
  get target() {
    return this.ships.find((ship) => ship.lane === this.lane && ship.y >= ROW);
  }

  get lost() {
    return !this.shields;
  }

  get multiplier() {
    return Math.min(5, 1 + Math.floor(this.streak / 3));
  }

  tick(milliseconds) {
    if (this.over) return;
    this.#deaf -= milliseconds;
    const waiting = this.ships.every((ship) => ship.y < ROW);
    const speed = waiting ? 1 / 900 : Math.min(1 / 8000, 1.05 ** this.wave / 19000);
    for (const ship of this.ships) {
      ship.y += speed * milliseconds;
      if (ship.y >= ROW) this.reached = Math.max(this.reached, ship.item + 1);
    }
    if (waiting) this.#deaf = DEAF;
    for (const ship of this.ships.filter(({ y }) => y >= 1)) {
      this.#remove(ship, null);
      this.#hurt();
    }
    this.#bomb(milliseconds);
    this.#launch();
  }

  act(action) {
    if (this.over) return;
    if (action === "left" || action === "right") this.steer(this.lane + (action === "left" ? -1 : 1));
    else if (this.#deaf <= 0 && this.target && (action === "shoot" || action === "welcome")) {
      this.score += this.multiplier * 10 * Math.ceil(10 * (1 + ROW - this.target.y));
      this.streak++;
      if (action === "shoot") this.bombs = this.bombs.filter((bomb) => bomb.lane !== this.lane);
      this.#deaf = DEAF;
      this.#remove(this.target, action === "shoot" ? "false" : "true");
      this.#launch();
    }
  }

  steer(lane) {
    this.lane = Math.max(0, Math.min(this.lanes - 1, lane));
  }

  #remove(ship, choice) {
    this.ships = this.ships.filter((other) => other !== ship);
    this.events.push({ ...ship, choice });
  }

  #hurt() {
    this.streak = 0;
    this.shields = Math.max(0, this.shields - 1);
    this.over ||= this.lost;
    this.events.push({ hit: true });
  }

  /** Ships that are high enough for it to be dodged drop a bomb now and then. */
  #bomb(milliseconds) {
    for (const bomb of this.bombs) bomb.y += BOMB_FALL * milliseconds;
    if (this.bombs.some((bomb) => bomb.y >= 1 && bomb.lane === this.lane)) this.#hurt();
    this.bombs = this.bombs.filter((bomb) => bomb.y < 1);
    this.#fuse -= milliseconds;
    const first = (ship) => this.ships.find((other) => other.lane === ship.lane) === ship;
    const armed = this.ships.filter((ship) => first(ship) && ship.y >= ROW && ship.y < 0.62);
    if (this.#fuse > 0 || !armed.length) return;
    const { lane, y } = armed[Math.floor(this.random() * armed.length)];
    this.bombs.push({ lane, y });
    this.#fuse = Math.max(1800, 4200 - 150 * this.wave) * (0.75 + this.random() / 2);
  }

  #launch() {
    if (this.ships.length || this.over) return;
    this.over = this.#launched === this.broaders.length;
    if (this.over) return;
    this.wave++;
    if (this.wave % 6 === 0) this.shields = Math.min(SHIELDS, this.shields + 1);
    this.broader = this.broaders[this.#launched];
    const first = Math.floor(this.random() * this.lanes);
    for (let at = 0; at < LARGEST_WAVE && this.broaders[this.#launched] === this.broader; at++) {
      this.ships.push({
        item: this.#launched++,
        lane: (first + at) % this.lanes,
        y: -ROW * Math.floor(at / this.lanes),
      });
    }
  }
}
