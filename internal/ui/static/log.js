import { element } from "./dom.js";

// rowHeight is that of .line in the style sheet.
const rowHeight = 20;
const spareRows = 20;
// Beyond either limit the oldest lines go. The first keeps the list below the greatest height of an element.
const maxLines = 500_000;
const maxCharacters = 100_000_000;

/** @typedef {{text: string, kind?: string, number?: number}} Line */

/** Shows a log of any length, by drawing only the rows that are in sight. */
class RunLog extends HTMLElement {
  static observedAttributes = ["source"];

  #rows = element("div", "rows");
  #height = element("div", "height", this.#rows);
  #window = element("div", "window", this.#height);
  #status = element("div", "status muted");
  /** @type {Line[]} */ #lines = [];
  /** @type {Line[]} */ #matches = [];
  /** @type {RegExp | undefined} */ #search;
  /** @type {EventSource | undefined} */ #events;
  /** @type {AbortController | undefined} */ #listeners;
  #state = "";
  #numbered = 0;
  #characters = 0;
  #dropped = false;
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
    if (before !== null) this.#connect();
  }

  #connect() {
    this.#events?.close();
    if (document.hidden) return;
    this.#setState("Connecting");
    const events = (this.#events = new EventSource(this.getAttribute("source")));
    // Each connection brings the log from its start.
    events.addEventListener("open", () => {
      [this.#lines, this.#matches, this.#numbered, this.#characters, this.#dropped, this.#atEnd] = [[], [], 0, 0, false, true];
      this.#setState("Following");
    });
    events.addEventListener("lines", (event) => this.#add(JSON.parse(event.data)));
    events.addEventListener("error", () => this.#setState("Reconnecting"));
    events.addEventListener("end", () => {
      events.close();
      this.#setState("Ended");
    });
  }

  /** @param {string} state */
  #setState(state) {
    this.#state = state;
    this.#drawSoon();
  }

  /** @param {Line[]} lines */
  #add(lines) {
    for (const line of lines) {
      if (!line.kind || line.kind === "teardown") line.number = ++this.#numbered;
      this.#characters += line.text.length;
      this.#lines.push(line);
      if (this.#search?.test(line.text)) this.#matches.push(line);
    }
    if (this.#lines.length > maxLines || this.#characters > maxCharacters) {
      for (const line of this.#lines.splice(0, this.#lines.length >> 2)) this.#characters -= line.text.length;
      this.#dropped = true;
      this.#match();
    }
    this.#drawSoon();
  }

  /** @param {string} words are taken as they are, in any case. */
  #find(words) {
    this.#search = words ? new RegExp(`(${words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i") : undefined;
    this.#match();
    this.#atEnd = true;
    this.#drawSoon();
  }

  #match() {
    this.#matches = this.#search ? this.#lines.filter((line) => this.#search.test(line.text)) : [];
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
    const shown = this.#search ? this.#matches : this.#lines;
    this.#height.style.height = `${shown.length * rowHeight}px`;
    if (this.#atEnd) this.#window.scrollTop = this.#window.scrollHeight;
    const first = Math.max(Math.floor(this.#window.scrollTop / rowHeight) - spareRows, 0);
    const inSight = shown.slice(first, first + Math.ceil(this.#window.clientHeight / rowHeight) + 2 * spareRows);
    this.#rows.style.top = `${first * rowHeight}px`;
    this.#showRows(inSight);

    const facts = [this.#state, `${this.#numbered.toLocaleString("en")} ${this.#numbered === 1 ? "line" : "lines"}`];
    if (this.#search) facts.push(`${shown.length.toLocaleString("en")} found`);
    if (this.#dropped) facts.push("the oldest are only in the download");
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
