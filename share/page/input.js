// Turns keys, buttons on the screen and drags into the module's inputs.

/** @typedef {{ name: string, face: ?string, keys: string[], repeat: ?Point }} Control */

/** A drag counts as soon as it is this many cells long, or this many points if cells are small. */
const [SWIPE_CELLS, SWIPE_POINTS] = [0.6, 18];

class Input {
  /** @param {Board} board @param {(input: object) => void} send */
  constructor(board, send) {
    this.send = send;
    /** @type {Control[]} */
    this.controls = [];
    /** @type {Map<number, number>} The timer of each control that is held down. */
    this.held = new Map();
    /** @type {?Point} */
    let from = null;
    board.canvas.onpointerdown = (event) => {
      from = event.isPrimary && event.button === 0 ? board.placeOf(event) : null;
      board.canvas.setPointerCapture(event.pointerId);
    };
    board.canvas.onpointermove = board.canvas.onpointerup = (event) => {
      if (!from) return;
      const to = board.placeOf(event);
      const least = Math.max(SWIPE_CELLS, (SWIPE_POINTS * devicePixelRatio) / board.side);
      if (event.type === "pointermove" && Math.hypot(to[0] - from[0], to[1] - from[1]) < least) return;
      send({ drag: [from, to] });
      from = null;
    };
    board.canvas.onpointercancel = () => (from = null);
    addEventListener("keyup", (event) => this.release(this.controlOf(event)));
  }

  /** @param {Control[]} controls */
  use(controls) {
    this.releaseAll();
    this.controls = controls;
    element("pad").replaceChildren();
    controls.forEach(({ name, face }, index) => {
      if (!face) return;
      const button = Object.assign(document.createElement("button"), { textContent: face, ariaLabel: name });
      button.onpointerdown = () => this.press(index);
      button.onpointerup = button.onpointerleave = button.onpointercancel = () => this.release(index);
      button.oncontextmenu = (event) => event.preventDefault();
      element("pad").append(button);
    });
  }

  /** The place of a key's control, or -1. @param {KeyboardEvent} event */
  controlOf(event) {
    return this.controls.findIndex(({ keys }) => keys.includes(event.key.toLowerCase()));
  }

  /** @param {number} index */
  press(index) {
    const { repeat } = this.controls[index];
    const fire = (/** @type {number | undefined} */ seconds) => {
      if (seconds) this.held.set(index, setTimeout(() => fire(repeat?.[1]), seconds * 1000));
      this.send({ button: index });
    };
    if (repeat) this.releaseAll();
    fire(repeat?.[0]);
  }

  /** @param {number} index */
  release(index) {
    clearTimeout(this.held.get(index));
    this.held.delete(index);
  }

  releaseAll() {
    [...this.held.keys()].forEach((index) => this.release(index));
  }
}
