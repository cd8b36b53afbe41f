// The rules and the art, which are a WebAssembly module. `player/src/requests.rs` lists what it answers.

/**
 * @typedef {{ id: string, board: string, title: ?string, world: ?string, seed: string }} Level
 * @typedef {{ title: string, author: ?string, levels: Level[], pack: string, images: Record<string, string>,
 *   module: string }} Data
 * @typedef {{ memory: WebAssembly.Memory, buffer(length: number): number, answer(): number }} Exports
 * @typedef {[number, number]} Point
 */

/** @param {string} id */
function element(id) {
  return /** @type {HTMLButtonElement} */ (document.getElementById(id));
}

/** @type {Data} */
const data = JSON.parse(element("data").textContent);

class Engine {
  /** @param {Exports} exports */
  constructor(exports) {
    this.exports = exports;
    /** @type {boolean} */
    this.isSmooth = this.ask({ load: { pack: data.pack, images: data.images } }).is_smooth;
  }

  static async load() {
    const packed = Uint8Array.from(atob(data.module), (letter) => letter.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer());
    return new Engine(/** @type {Exports} */ (instance.exports));
  }

  /** @param {object | string} request */
  askForBytes(request) {
    const { memory, buffer, answer } = this.exports;
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    // A call may move the memory, so each view of it is made after the call.
    const start = buffer(bytes.length);
    new Uint8Array(memory.buffer, start).set(bytes);
    const length = answer();
    const reply = buffer(length);
    return new Uint8ClampedArray(memory.buffer.slice(reply, reply + length));
  }

  /** @param {object | string} request */
  ask(request) {
    const reply = JSON.parse(new TextDecoder().decode(this.askForBytes(request)));
    if (reply.error) throw new Error(reply.error);
    return reply;
  }
}
