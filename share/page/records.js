// What the page keeps of a person's play. `docs/people.md` describes the format.

/**
 * @typedef {"won" | "lost" | "restarted" | "gave_up" | "unfinished"} Ending
 * @typedef {{ id: string, level: string, board: string, seed: string, lines: [number, string][], undos: number,
 *   seconds: number, ending: Ending }} Attempt
 * @typedef {{ level: string, board: string, stars: number }} Rating
 * @typedef {{ gridwright_plays: 1, pack: string, player: string, attempts: Attempt[], ratings: Rating[] }} Recording
 */

function randomName() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** Whether a record is of a level as it is on this page. @param {Level} level */
function isOf(level) {
  return (/** @type {Attempt | Rating} */ own) => own.level === level.id && own.board === level.board;
}

class Records {
  constructor() {
    this.key = `gridwright:${data.title}`;
    this.recording = Records.empty();
    /** Whether the browser keeps the recording. It may refuse, in a private window or in a frame. */
    this.isKept = true;
    this.change(() => {});
  }

  /** @returns {Recording} */
  static empty() {
    return { gridwright_plays: 1, pack: data.title, player: randomName(), attempts: [], ratings: [] };
  }

  /** Reads the recording first, since another tab may have added to it. @param {(own: Recording) => void} change */
  change(change) {
    try {
      if (this.isKept) this.recording = JSON.parse(localStorage.getItem(this.key) ?? "null") ?? this.recording;
    } catch {
      this.isKept = false;
    }
    change(this.recording);
    try {
      localStorage.setItem(this.key, JSON.stringify(this.recording));
    } catch {
      this.isKept = false;
    }
  }

  /** Adds an attempt, or brings it up to date. @param {Attempt} attempt */
  keep(attempt) {
    this.change((own) => (own.attempts = [...own.attempts.filter(({ id }) => id !== attempt.id), attempt]));
  }

  /** @param {Level} level @param {number} stars */
  rate(level, stars) {
    const rating = { level: level.id, board: level.board, stars };
    this.change((own) => (own.ratings = [...own.ratings.filter((old) => !isOf(level)(old)), rating]));
  }

  forget() {
    this.change((own) => Object.assign(own, Records.empty()));
  }

  /** @param {Level} level */
  attemptsAt(level) {
    return this.recording.attempts.filter(isOf(level));
  }

  /** @param {Level} level */
  isWon(level) {
    return this.attemptsAt(level).some(({ ending }) => ending === "won");
  }

  /** @param {Level} level */
  starsOf(level) {
    return this.recording.ratings.find(isOf(level))?.stars ?? 0;
  }

  file() {
    return new Blob([JSON.stringify(this.recording)], { type: "application/json" });
  }

  async code() {
    const packed = await new Response(this.file().stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
    const letters = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte));
    return `gridwright-plays(${btoa(letters.join(""))})`;
  }
}
