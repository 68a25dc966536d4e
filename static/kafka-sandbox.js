// Defines <kafka-sandbox>: a frame with the sandbox in it, which starts when it is scrolled to and sizes itself.
// It is optional; a bare <iframe> needs no script. docs/embedding.md is the reference.
(() => {
  "use strict";
  if (customElements.get("kafka-sandbox")) return;

  /** @typedef {{save?: string, lesson?: string, progress?: string}} State */

  const version = 1;
  const besideThisScript = new URL("index.html", document.currentScript?.src || location.href);
  const parameters = ["lesson", "example", "save", "lang", "theme", "panels", "controls", "autoplay", "layout"];
  const parsed = new Promise((resolve) => (document.readyState === "loading" ? addEventListener("DOMContentLoaded", resolve) : resolve(null)));

  /**
   * Takes away the indentation that the text has from the HTML around it.
   * @param {string} text
   */
  function dedent(text) {
    const lines = text.replace(/^\s*\n/, "").trimEnd().split("\n");
    const indent = lines[0].match(/^[ \t]*/)?.[0] ?? "";
    return lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join("\n");
  }

  customElements.define("kafka-sandbox", class extends HTMLElement {
    #frame = document.createElement("iframe");
    #watcher = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#start());
    /** @type {Map<number, (answer: any) => void>} */
    #waiting = new Map();
    #lastID = 0;
    /** @type {(value?: unknown) => void} */
    #becomeReady = () => {};

    /** Settles when the sandbox takes requests. */
    ready = new Promise((resolve) => (this.#becomeReady = resolve));

    constructor() {
      super();
      this.attachShadow({ mode: "open" }).append(this.#frame);
    }

    connectedCallback() {
      // Styles set from a script pass a content security policy that forbids inline ones.
      this.#frame.style.cssText = `display:block; width:100%; border:0; height:${Number(this.getAttribute("height")) || 560}px`;
      this.#frame.title = this.title || "Kafka Sandbox";
      this.#frame.allow = "clipboard-write";
      this.#watcher.observe(this.#frame);
      addEventListener("message", this.#receive);
    }

    disconnectedCallback() {
      this.#watcher.disconnect();
      removeEventListener("message", this.#receive);
    }

    /** @param {string} script @returns {Promise<{ok: boolean, output: string}>} */
    async run(script) {
      const { ok, output } = await this.#ask({ type: "run", script });
      return { ok, output };
    }

    /** @returns {Promise<State>} */
    async getState() {
      return (await this.#ask({ type: "get-state" })).state;
    }

    /** @param {State} state */
    async setState(state) {
      await this.#ask({ type: "set-state", state });
    }

    async #start() {
      this.#watcher.disconnect();
      await parsed;
      if (this.#frame.src) return;
      const pairs = parameters.filter((name) => this.hasAttribute(name)).map((name) => [name, this.getAttribute(name) || "1"]);
      const text = dedent(this.textContent ?? "");
      if (text) pairs.push([this.matches('[type="text/markdown"], :has(> [type="text/markdown"])') ? "markdown" : "script", text]);
      const address = new URL(this.getAttribute("src") ?? besideThisScript, document.baseURI);
      address.hash = pairs.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&");
      if (this.hasAttribute("sandbox")) this.#frame.setAttribute("sandbox", this.getAttribute("sandbox") ?? "");
      this.#frame.src = address.href;
    }

    /** @param {object} request @returns {Promise<any>} */
    async #ask(request) {
      await this.#start();
      await this.ready;
      const id = ++this.#lastID;
      this.#frame.contentWindow?.postMessage({ kafkaSandbox: version, id, ...request }, "*");
      const answer = await new Promise((resolve) => this.#waiting.set(id, resolve));
      this.#waiting.delete(id);
      if (answer.type === "error") throw new Error(answer.message);
      return answer;
    }

    /** @param {MessageEvent} event */
    #receive = ({ source, data }) => {
      if (source !== this.#frame.contentWindow || data?.kafkaSandbox !== version) return;
      if (data.id !== undefined) return this.#waiting.get(data.id)?.(data);
      if (data.type === "ready") this.#becomeReady();
      if (data.type === "resize" && !this.hasAttribute("height")) this.#frame.style.height = `${data.height}px`;
      this.dispatchEvent(new CustomEvent(`kafka-sandbox:${data.type}`, { detail: data, bubbles: true }));
    };
  });
})();
