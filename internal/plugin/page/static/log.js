import { element } from "./dom.js";
import { Lines } from "./lines.js";

// rowHeight is that of .line in the style sheet.
const rowHeight = 20;
const spareRows = 20;
// After this many milliseconds with no line, a new connection has brought all that there still is.
const replayPause = 2000;

/** @typedef {import("./lines.js").Line} Line */

/** Shows a log of any length, by drawing only the rows that are in sight. */
class RunLog extends HTMLElement {
  static observedAttributes = ["source"];

  #rows = element("div", "rows");
  #height = element("div", "height", this.#rows);
  #window = element("div", "window", this.#height);
  #status = element("div", "status muted");
  #lines = new Lines();
  /** @type {RegExp | undefined} */ #search;
  /** @type {EventSource | undefined} */ #events;
  /** @type {AbortController | undefined} */ #listeners;
  #state = "";
  #replayTimer = 0;
  #atEnd = true;
  #drawing = false;

  connectedCallback() {
    this.#window.tabIndex = 0;
    this.#window.role = "region";
    this.#window.ariaLabel = "Lines of the log";
    this.replaceChildren(this.#window, this.#status);
    this.#listeners = new AbortController();
    const options = { signal: this.#listeners.signal };
    this.#window.addEventListener("scroll", () => this.#onScroll(), options);
    addEventListener("resize", () => this.#drawSoon(), options);
    document.addEventListener("input", ({ target }) => target.id === this.getAttribute("search") && this.#find(target.value), options);
    document.addEventListener("visibilitychange", () => this.#state !== "Ended" && this.#connect(), options);
    this.#connect();
  }

  disconnectedCallback() {
    this.#listeners.abort();
    this.#events?.close();
  }

  attributeChangedCallback(_name, before) {
    if (before === null) return;
    clearTimeout(this.#replayTimer);
    this.#atEnd = true;
    this.#show(new Lines());
    this.#connect();
  }

  #connect() {
    this.#events?.close();
    if (document.hidden) return;
    this.#setState("Connecting");
    const events = (this.#events = new EventSource(this.getAttribute("source")));
    let arriving = new Lines();
    let cause = "";
    // Each connection brings the log from its start. The reader keeps the lines and the place until it has caught up.
    events.addEventListener("open", () => {
      clearTimeout(this.#replayTimer);
      [arriving, cause] = [new Lines(), ""];
      this.#setState("Following");
    });
    events.addEventListener("lines", (event) => {
      arriving.add(JSON.parse(event.data));
      clearTimeout(this.#replayTimer);
      if (arriving.numbered >= this.#lines.numbered) this.#show(arriving);
      else this.#replayTimer = setTimeout(() => this.#show(arriving), replayPause);
    });
    events.addEventListener("lost", (event) => (cause = JSON.parse(event.data)));
    events.addEventListener("error", () => {
      clearTimeout(this.#replayTimer);
      this.#setState(cause ? `Reconnecting. ${cause}` : "Reconnecting");
    });
    events.addEventListener("end", () => {
      events.close();
      // If the pod has gone meanwhile, the lines that were read are the last copy.
      if (arriving.numbered > 0 || this.#lines.numbered === 0) this.#show(arriving);
      this.#setState("Ended");
    });
  }

  /** @param {string} state */
  #setState(state) {
    this.#state = state;
    this.#drawSoon();
  }

  /** @param {Lines} lines */
  #show(lines) {
    if (lines !== this.#lines) lines.find(this.#search);
    this.#lines = lines;
    this.#drawSoon();
  }

  /** @param {string} words are taken as they are, in any case. */
  #find(words) {
    this.#search = words ? new RegExp(`(${words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i") : undefined;
    this.#lines.find(this.#search);
    this.#atEnd = true;
    this.#drawSoon();
  }

  #onScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.#window;
    this.#atEnd = scrollHeight - scrollTop - clientHeight < rowHeight;
    this.#drawSoon();
  }

  #drawSoon() {
    if (this.#drawing) return;
    this.#drawing = true;
    requestAnimationFrame(() => {
      this.#drawing = false;
      this.#draw();
    });
  }

  #draw() {
    const { shown, numbered, dropped } = this.#lines;
    this.#height.style.height = `${shown.length * rowHeight}px`;
    if (this.#atEnd) this.#window.scrollTop = this.#window.scrollHeight;
    const first = Math.max(Math.floor(this.#window.scrollTop / rowHeight) - spareRows, 0);
    const inSight = shown.slice(first, first + Math.ceil(this.#window.clientHeight / rowHeight) + 2 * spareRows);
    this.#rows.style.top = `${first * rowHeight}px`;
    this.#showRows(inSight);

    const facts = [this.#state, `${numbered.toLocaleString("en")} ${numbered === 1 ? "line" : "lines"}`];
    if (this.#search) facts.push(`${shown.length.toLocaleString("en")} found`);
    if (dropped) facts.push("the oldest are only in the download");
    this.#status.textContent = facts.join(" · ");
  }

  /** Keeps the rows that stay, so that a selection outlasts new lines. @param {Line[]} lines */
  #showRows(lines) {
    const wanted = new Set(lines);
    for (const row of [...this.#rows.children]) {
      if (!wanted.has(row.line) || row.search !== this.#search) row.remove();
    }
    let next = this.#rows.firstChild;
    for (const line of lines) {
      if (next?.line === line) next = next.nextSibling;
      else this.#rows.insertBefore(this.#row(line), next);
    }
  }

  /** @param {Line} line */
  #row(line) {
    const parts = this.#search ? line.text.split(this.#search).map((part, i) => (i % 2 ? element("mark", "", part) : part)) : [line.text];
    const row = element("div", `line ${line.kind ?? ""}`, ...parts);
    row.dataset.number = line.number ?? "";
    return Object.assign(row, { line, search: this.#search });
  }
}

customElements.define("run-log", RunLog);
