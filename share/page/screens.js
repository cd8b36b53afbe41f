// The list of levels, the game, and the dialog that sends results.

/**
 * @typedef {{ caption: ?string, counters: [string, string][], cursor: ?Point, picked: ?Point, is_moving: boolean,
 *   outcome: "playing" | "won" | "lost", moves: number }} Status
 */

/** A player who does nothing for longer than this many seconds is away, and the rest is not counted. */
const LONGEST_THOUGHT = 180;
/** The milliseconds from a move until it is saved. */
const SAVING_DELAY = 300;

/** @param {string} tag @param {string} textContent */
function withText(tag, textContent) {
  return Object.assign(document.createElement(tag), { textContent });
}

/** @param {number} index */
function nameOf(index) {
  const { title } = data.levels[index];
  return title ? `${index + 1}. ${title}` : `Level ${index + 1}`;
}

class Screens {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.records = new Records();
    this.board = new Board(engine);
    this.input = new Input(this.board, (input) => this.act({ input }));
    this.darkness = matchMedia("(prefers-color-scheme: dark)");
    this.calmness = matchMedia("(prefers-reduced-motion: reduce)");
    this.index = 0;
    /** @type {?Attempt} */
    this.attempt = null;
    this.lastActed = this.lastDrawn = this.frame = this.saving = 0;

    element("play").onclick = () => this.open(this.levelToGoOn());
    element("send").onclick = () => this.showResults();
    element("back").onclick = () => this.leave();
    element("undo").onclick = () => this.act("undo");
    element("restart").onclick = element("again").onclick = () => this.restart();
    element("give-up").onclick = () => this.giveUp();
    element("next").onclick = () => this.goOn();
    for (const stars of [1, 2, 3, 4, 5]) {
      const button = Object.assign(document.createElement("button"), { ariaLabel: `${stars} of 5` });
      button.onclick = () => {
        this.records.rate(data.levels[this.index], stars);
        this.showEnding();
      };
      element("rating").append(button);
    }
    // After a click, Space and Enter must go to the game and not to that button.
    element("game").onmousedown = (event) => event.preventDefault();
    addEventListener("keydown", (event) => this.takeKey(event));
    addEventListener("blur", () => this.pause());
    addEventListener("pagehide", () => this.pause());
    document.onvisibilitychange = () => this.pause(!document.hidden);
    new ResizeObserver(() => this.redraw()).observe(this.board.canvas);
    this.darkness.onchange = () => this.redraw();
    this.showLevels();
  }

  /** The level that was played last if it is not won, and otherwise the next that is not. */
  levelToGoOn() {
    const last = data.levels.findIndex(({ id }) => id === this.records.recording.attempts.at(-1)?.level);
    const next = data.levels.findIndex((level, index) => index >= last && !this.records.isWon(level));
    return Math.max(next, 0);
  }

  showLevels() {
    [element("home").hidden, element("game").hidden] = [false, true];
    const hasPlayed = this.records.recording.attempts.length > 0;
    const hasBegun = data.levels.some((level) => this.records.attemptsAt(level).length > 0);
    Object.assign(element("play"), { disabled: false, textContent: hasBegun ? "Go on" : "Play" });
    element("send").disabled = !hasPlayed;
    element("trouble").textContent = this.records.isKept
      ? ""
      : "This browser doesn't let the page save. Send your results before you close it.";
    element("worlds").replaceChildren();
    data.levels.forEach((level, index) => {
      if (level.world !== (data.levels[index - 1]?.world ?? null)) {
        element("worlds").append(withText("h2", level.world ?? "More levels"));
      }
      const isWon = this.records.isWon(level);
      const button = withText("button", isWon ? `✓ ${nameOf(index)}` : nameOf(index));
      Object.assign(button, { className: isWon ? "won" : "", onclick: () => this.open(index) });
      element("worlds").append(button);
    });
  }

  /** Takes up an unfinished attempt, or starts a new one. @param {number} index */
  open(index) {
    const level = data.levels[index];
    const last = this.records.attemptsAt(level).at(-1);
    // The first game is the designer's own, and each later one is a new deal.
    const seed = last ? String(crypto.getRandomValues(new Uint32Array(1))[0]) : level.seed;
    /** @type {Attempt} */
    const fresh = { id: randomName(), level: level.id, board: level.board, seed, lines: [], undos: 0, seconds: 0, ending: "unfinished" };
    const attempt = last?.ending === "unfinished" ? last : fresh;
    const { buttons, help, has_chance } = this.engine.ask({ start: { level: index, seed: attempt.seed, so_far: attempt } });
    if (!has_chance) attempt.seed = "0";
    [this.index, this.attempt, this.lastActed] = [index, attempt, performance.now()];
    this.input.use(buttons);
    const undoKey = buttons.some((/** @type {Control} */ { keys }) => keys.includes("z")) ? "U" : "Z";
    element("key-help").textContent = `${help[0]} ${undoKey} undoes, and R restarts.`;
    element("touch-help").textContent = help[1];
    element("name").textContent = (level.world ? `${level.world}: ` : "") + nameOf(index);
    [element("home").hidden, element("game").hidden, element("ending").hidden] = [true, false, true];
    /** @type {?HTMLElement} */ (document.activeElement)?.blur();
    this.draw();
  }

  countTime() {
    const now = performance.now();
    if (this.attempt?.ending === "unfinished") {
      const thought = Math.min((now - this.lastActed) / 1000, LONGEST_THOUGHT);
      this.attempt.seconds = Math.round((this.attempt.seconds + thought) * 1000) / 1000;
    }
    this.lastActed = now;
  }

  /** Saves the attempt. If its game is not over, it has ended in this way. @param {Ending} ending */
  save(ending) {
    if (!this.attempt || this.attempt.ending === "gave_up") return;
    this.countTime();
    const { lines, undos, outcome } = this.engine.ask("record");
    Object.assign(this.attempt, { lines, undos, ending: outcome === "playing" ? ending : outcome });
    // A look at a level is no attempt at it.
    if (undos > 0 || lines[0][1] || outcome !== "playing" || ending === "gave_up") this.records.keep(this.attempt);
  }

  /** @param {object | string} request */
  act(request) {
    if (!this.attempt || ["won", "gave_up"].includes(this.attempt.ending)) return;
    this.countTime();
    this.engine.ask(request);
    this.draw();
    // A browser may be closed without warning.
    this.saving ||= setTimeout(() => {
      this.saving = 0;
      this.save("unfinished");
    }, SAVING_DELAY);
  }

  /** Stops the clock. The time for which the page was out of sight is not counted. */
  pause(isBack = false) {
    this.input.releaseAll();
    if (!isBack) this.save("unfinished");
    this.lastActed = performance.now();
    if (this.attempt) this.engine.ask("pause");
  }

  restart() {
    this.save("restarted");
    this.open(this.index);
  }

  giveUp() {
    this.save("gave_up");
    this.engine.ask("pause");
    this.draw();
  }

  leave() {
    this.save("unfinished");
    this.input.releaseAll();
    this.attempt = null;
    this.showLevels();
  }

  goOn() {
    this.leave();
    if (this.index + 1 < data.levels.length) this.open(this.index + 1);
    else this.showResults();
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    const key = event.key.toLowerCase();
    const isForButton = event.target instanceof HTMLButtonElement && [" ", "enter"].includes(key);
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (!this.attempt || isForButton || (hasModifier && key !== "z")) return;
    const control = hasModifier ? -1 : this.input.controlOf(event);
    if (control >= 0) {
      if (!event.repeat) this.input.press(control);
    } else if (["z", "u", "backspace"].includes(key)) this.act("undo");
    else if (key === "r" && !event.repeat) this.restart();
    else if (key === "q") this.act("pause");
    else if (key === "escape") this.leave();
    else if (key === "enter" && this.attempt.ending === "lost") this.restart();
    else if (key === "enter" && this.attempt.ending !== "unfinished") this.goOn();
    else return;
    event.preventDefault();
  }

  redraw() {
    if (this.attempt && !this.frame) this.draw();
  }

  draw() {
    const now = performance.now();
    const seconds = this.frame ? (now - this.lastDrawn) / 1000 : 0;
    cancelAnimationFrame(this.frame);
    [this.frame, this.lastDrawn] = [0, now];
    if (!this.attempt) return;
    const frame = { seconds, is_dark: this.darkness.matches, may_shake: !this.calmness.matches };
    /** @type {{ picture: Picture, status: Status }} */
    const { picture, status } = this.engine.ask({ frame });
    element("counters").replaceChildren(
      ...status.counters.map(([name, value]) => {
        const pair = document.createElement("div");
        pair.append(withText("dt", name), withText("dd", value));
        return pair;
      }),
    );
    this.board.draw(picture, [status.cursor, status.picked]);
    if (element("caption").textContent !== (status.caption ?? "")) element("caption").textContent = status.caption;
    if (status.outcome !== (this.attempt.ending === "unfinished" ? "playing" : this.attempt.ending)) this.save("unfinished");
    const isOver = this.attempt.ending !== "unfinished";
    element("undo").disabled = status.moves === 0 || (isOver && this.attempt.ending !== "lost");
    element("give-up").disabled = isOver;
    element("ending").hidden = !isOver || status.is_moving;
    if (isOver) this.showEnding();
    if (status.is_moving) this.frame = requestAnimationFrame(() => this.draw());
  }

  showEnding() {
    const ending = this.attempt?.ending;
    element("verdict").textContent = ending === "won" ? "You won!" : ending === "lost" ? "The game is over" : "You gave up";
    element("next").textContent = this.index + 1 < data.levels.length ? "Next level" : "Finish";
    const stars = this.records.starsOf(data.levels[this.index]);
    element("rating").querySelectorAll("button").forEach((button, index) => {
      Object.assign(button, { textContent: index < stars ? "★" : "☆", ariaPressed: String(index + 1 === stars) });
    });
  }

  async showResults() {
    const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("results"));
    const field = /** @type {HTMLTextAreaElement} */ (document.getElementById("code"));
    const won = data.levels.filter((level) => this.records.isWon(level)).length;
    element("tally").textContent = `Levels won: ${won} of ${data.levels.length}. Attempts: ${this.records.recording.attempts.length}.`;
    field.value = await this.records.code();
    [element("copy").textContent, element("forget").textContent] = ["Copy the code", "Forget my play"];
    element("close").onclick = () => dialog.close();
    element("copy").onclick = () => {
      field.select();
      // The newer clipboard interface is not allowed in the frame that itch.io puts a page in.
      element("copy").textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
    };
    element("download").onclick = () => {
      const download = `plays-${this.records.recording.player}.json`;
      Object.assign(document.createElement("a"), { href: URL.createObjectURL(this.records.file()), download }).click();
    };
    element("forget").onclick = () => {
      element("forget").textContent = "Really forget it all?";
      element("forget").onclick = () => {
        this.records.forget();
        dialog.close();
        this.showLevels();
      };
    };
    dialog.showModal();
  }
}

element("title").textContent = data.title;
element("author").textContent = data.author && `by ${data.author}`;
Engine.load()
  .then((engine) => new Screens(engine))
  .catch((error) => (element("trouble").textContent = `This browser can't run the game. ${error}`));
