// Unpacks the WebAssembly at the end of the page, starts it, and offers window.kafkaSandbox.
// It comes after Go's wasm_exec.js, which defines Go.
(() => {
  "use strict";

  /** @typedef {{ok: boolean, output: string}} Result */
  /** @typedef {{script: string, answer: (result: Result) => void}} Call */
  /** @typedef {(script: string) => Promise<Result>} Run */
  /** @typedef {"unsupported" | "blocked" | "damaged" | "stopped"} Notice */

  const progress = /** @type {HTMLProgressElement} */ (document.getElementById("loading"));
  const chunks = document.getElementsByClassName("wasm");
  progress.toggleAttribute("data-elsewhere", location.hash !== "" || parent !== window);

  /**
   * Says what went wrong in the reader's language.
   * @param {Notice} notice
   * @param {unknown} [cause]
   * @returns {never}
   */
  function fail(notice, cause) {
    const wordings = [...document.querySelectorAll(`[data-notice="${notice}"]`)];
    const preferred = navigator.languages.flatMap((tag) => wordings.filter((p) => p.matches(`[lang="${tag.split("-")[0]}"]`)));
    (preferred[0] ?? wordings[0]).removeAttribute("hidden");
    progress.remove();
    throw new Error(wordings[0].textContent ?? notice, { cause });
  }

  /** @returns {Promise<void>} settled when the whole page has arrived */
  function arrival() {
    const watcher = new MutationObserver(() => (progress.value = chunks.length));
    watcher.observe(document.body, { childList: true });
    return new Promise((resolve) => addEventListener("DOMContentLoaded", () => resolve(watcher.disconnect())));
  }

  /**
   * Reads seven bits from each character, and seven more from a wide one, as build/site/bundle/payload.go wrote them.
   * @param {string} text
   */
  function toBytes(text) {
    const ACTED_ON = [0, 0, 13, 60];
    const bytes = new Uint8Array(text.length * 2);
    let written = 0;
    for (let read = 0, pending = 0, count = 0; read < text.length; read++) {
      const code = text.charCodeAt(read);
      if (code >= 0x80 && code < 0x200) (pending = (pending << 7) | ACTED_ON[code >> 7]), (count += 7);
      pending = (pending << 7) | (code & 0x7f);
      for (count += 7; count >= 8; ) bytes[written++] = pending >> (count -= 8);
    }
    return bytes.subarray(0, written);
  }

  const RUN = 0, NEW = 256, SOURCE = 512, LENGTH = 768, DISTANCE = 776, LANES = 792;

  /**
   * Rebuilds the program from the runs and repeats that build/site/bundle/lanes.go describes.
   * @param {ArrayBuffer} packed
   */
  function fromLanes(packed) {
    const sizes = new Uint32Array(packed, 0, LANES + 1);
    const lanes = new Uint8Array(packed, sizes.byteLength);
    const bytes = new Uint8Array(sizes[0]);
    const next = new Int32Array(LANES);
    for (let lane = 1; lane < LANES; lane++) next[lane] = next[lane - 1] + sizes[lane];
    // Many short calls are optimised sooner and better than one long loop.
    for (let at = 0, recent = Int32Array.of(1, 2, 3, 4); at < bytes.length; ) at = rebuild(bytes, at, lanes, next, recent);
    return bytes;
  }

  /**
   * Takes a few runs, each with the repeat after it, and gives where they end.
   * @param {Uint8Array} bytes
   * @param {number} at
   * @param {Uint8Array} lanes
   * @param {Int32Array} next where each lane has got to
   * @param {Int32Array} recent the latest distances
   */
  function rebuild(bytes, at, lanes, next, recent) {
    for (let turn = 0; turn < 200; turn++) {
      let before = at > 0 ? bytes[at - 1] : 0, end = at;
      for (let part = 255; part === 255; end += part) part = lanes[next[RUN + before]++];
      while (at < end) before = bytes[at++] = lanes[next[NEW + before]++];
      if (at >= bytes.length) break;
      const source = lanes[next[SOURCE + before]++];
      let distance = source < 4 ? recent[source] : 0;
      for (let place = 0; place < source - 3; place++) distance |= lanes[next[DISTANCE + 4 * (source - 4) + place]++] << (8 * place);
      for (let i = Math.min(source, 3); i > 0; i--) recent[i] = recent[i - 1];
      recent[0] = distance;
      for (let part = 255; part === 255; end += part) part = lanes[next[LENGTH + source]++];
      if (end - at > 24 && end - at <= distance) bytes.copyWithin(at, at - distance, (at = end) - distance);
      for (; at < end; at++) bytes[at] = bytes[at - distance];
    }
    return at;
  }

  /** @returns {Promise<Uint8Array>} */
  async function unpack() {
    const parts = Array.from(chunks, (chunk) => toBytes(chunk.textContent ?? ""));
    return fromLanes(await new Response(new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  }

  /**
   * Runs the program, and runs it afresh if it dies. What it needs to go on, it finds in kafkaSandboxKept.
   * @param {WebAssembly.Module} program
   * @param {number} quickDeaths how many runs in a row have died young
   * @returns {Promise<Run>}
   */
  async function launch(program, quickDeaths) {
    const [MOST_QUICK_DEATHS, YOUNG_MILLIS] = [6, 5000];
    if (quickDeaths > MOST_QUICK_DEATHS) fail("stopped");
    const go = new Go();
    const instance = await WebAssembly.instantiate(program, go.importObject).catch((cause) => fail("stopped", cause));
    return new Promise((resolve) => {
      const born = performance.now();
      let dead = false;
      /** @type {Set<Call["answer"]>} */
      const unanswered = new Set();
      const stopped = () => ({ ok: false, output: "the sandbox stopped, and is starting again without this script\n" });
      /** @param {unknown} [cause] */
      const die = (cause) => {
        if (dead) return;
        dead = true;
        if (cause) console.error(cause);
        unanswered.forEach((answer) => answer(stopped()));
        go._scheduledTimeouts.forEach((/** @type {number} */ timer) => clearTimeout(timer));
        go._scheduledTimeouts.clear();
        // Its listeners stay behind and do nothing, but must not keep its memory.
        const buried = new Promise((next) => setTimeout(next)).then(() => (go._inst = go.mem = go._values = go._ids = undefined));
        resolve((running = buried.then(() => launch(program, performance.now() - born < YOUNG_MILLIS ? quickDeaths + 1 : 0))));
      };
      // Out of memory, Go exits. Out of stack, the browser throws through it. Every call into Go passes here.
      const resume = go._resume.bind(go);
      go._resume = () => {
        try {
          if (!dead) resume();
        } catch (cause) {
          die(cause);
        }
        if (go.exited) die();
      };
      globalThis.kafkaSandboxStarted = (/** @type {(call: Call) => void} */ queue) =>
        resolve((script) => new Promise((settle) => {
          if (dead) return settle(stopped());
          unanswered.add(settle);
          queue({ script, answer: (result) => (unanswered.delete(settle), settle(result)) });
        }));
      go.run(instance).then(die, die);
    });
  }

  /** @returns {Promise<Run>} */
  async function start() {
    if (!globalThis.WebAssembly || !globalThis.DecompressionStream) fail("unsupported");
    await arrival();
    const wasm = await unpack().catch((cause) => fail("damaged", cause));
    const run = await launch(await WebAssembly.compile(wasm).catch((cause) => fail("blocked", cause)), 0);
    progress.remove();
    performance.mark("kafka-sandbox-ready");
    return run;
  }

  globalThis.kafkaSandboxKept = new Map();
  let running = start();
  const ready = running.then(() => {});

  globalThis.kafkaSandbox = {
    /** Settles when the sandbox takes clicks and scripts. */
    ready,
    /**
     * Runs a script at full speed on the world as it stands, once the scripts before it have ended.
     * @param {string} script
     * @returns {Promise<Result>}
     */
    async run(script) {
      if (typeof script !== "string") throw new TypeError("kafkaSandbox.run takes the script as a string");
      return (await running)(script);
    },
  };
})();
