import { element } from "./dom.js";
import { Lines } from "./lines.js";

// rowHeight is that of .line in the style sheet.
const rowHeight = 20;
const spareRows = 20;
// A longer line is drawn around its first match, or from its start.
const maxDrawn = 4096;
// After this many milliseconds with no line, a new connection has brought all that there still is.
const replayPause = 2000;

/** @typedef {import("./lines.js").Line} Line */

/** Shows a log of any length, by drawing only the rows that are in sight. */
class RunLog extends HTMLElement {
  static observedAttributes = ["source", "outage", "if-empty"];

  #rows = element("div", "rows");
  #height = element("div", "height", this.#rows);
  #window = element("div", "window", this.#height);
  #status = element("div", "status muted");
  #lines = new Lines();
  /** @type {RegExp | undefined} */ #search;
  /** @type {EventSource | undefined} */ #events;
  /** @type {AbortController | undefined} */ #listeners;
  #state = "";
  /** @type {{failed: boolean, incomplete: boolean} | undefined} */ #end;
  #replayTimer = 0;
  #atEnd = true;
  #onlyMatches = false;
  /** The index of the match that the reader is at, and whether that has yet to be brought into sight. */
  #match = 0;
  #jumping = false;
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
    const [search, only, previous, next] = ["search", "only", "previous", "next"].map((name) => document.getElementById(`log-${name}`));
    const find = () => this.#find(search.value, only.checked);
    for (const field of [search, only]) field.addEventListener("input", find, options);
    previous.addEventListener("click", () => this.#step(-1), options);
    next.addEventListener("click", () => this.#step(1), options);
    search.addEventListener("keydown", (event) => event.key === "Enter" && this.#step(event.shiftKey ? -1 : 1), options);
    find();
    document.addEventListener("visibilitychange", () => !this.#end && this.#connect(), options);
    this.#connect();
  }

  disconnectedCallback() {
    this.#listeners.abort();
    this.#events?.close();
  }

  attributeChangedCallback(name, before) {
    if (name !== "source") return this.#drawSoon();
    if (before === null) return;
    clearTimeout(this.#replayTimer);
    [this.#atEnd, this.#match, this.#jumping] = [!this.#search, 0, true];
    this.#show(new Lines());
    this.#connect();
  }

  #connect() {
    this.#events?.close();
    if (document.hidden) return;
    this.#end = undefined;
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
      else if (arriving.numbered > 0) this.#replayTimer = setTimeout(() => this.#show(arriving), replayPause);
    });
    events.addEventListener("lost", (event) => (cause = JSON.parse(event.data)));
    events.addEventListener("error", () => {
      clearTimeout(this.#replayTimer);
      this.#setState(`Not following. ${cause || "The connection is lost."} The page keeps trying`);
    });
    events.addEventListener("end", (event) => {
      events.close();
      this.#end = JSON.parse(event.data);
      // If the pod has gone meanwhile, the lines that were read are the last copy.
      if (arriving.numbered > 0 || this.#lines.numbered === 0) this.#show(arriving);
      this.#setState(this.#end.failed && this.#lines.numbered === 0 ? "Cannot be read" : "Ended");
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

  /** @param {string} words are taken as they are, in any case. @param {boolean} onlyMatches */
  #find(words, onlyMatches) {
    const search = words ? new RegExp(`(${words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i") : undefined;
    if (search?.source !== this.#search?.source) {
      [this.#search, this.#match] = [search, 0];
      this.#lines.find(search);
    }
    [this.#onlyMatches, this.#jumping] = [onlyMatches, true];
    this.#atEnd &&= !search;
    this.#drawSoon();
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    const count = this.#lines.matches.length;
    if (count === 0) return;
    [this.#match, this.#jumping] = [(this.#match + direction + count) % count, true];
    this.#drawSoon();
  }

  #onScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.#window;
    // A match near the end must stay in sight as more lines come.
    this.#atEnd = !this.#search && scrollHeight - scrollTop - clientHeight < rowHeight;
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
    const { all, matches } = this.#lines;
    const filtered = this.#search && this.#onlyMatches;
    const shown = filtered ? matches : all;
    this.#match = Math.min(this.#match, Math.max(matches.length - 1, 0));
    const current = matches[this.#match];
    const jumps = this.#jumping && current;
    this.#height.style.height = `${shown.length * rowHeight}px`;
    if (jumps) this.#window.scrollTop = (filtered ? this.#match : this.#lines.indexOf(current)) * rowHeight - this.#window.clientHeight / 2;
    else if (this.#atEnd) this.#window.scrollTop = this.#window.scrollHeight;
    const first = Math.max(Math.floor(this.#window.scrollTop / rowHeight) - spareRows, 0);
    this.#rows.style.top = `${first * rowHeight}px`;
    this.#showRows(shown.slice(first, first + Math.ceil(this.#window.clientHeight / rowHeight) + 2 * spareRows));
    for (const row of this.#rows.children) row.classList.toggle("current", row.line === current);
    if (jumps) {
      this.#jumping = false;
      const mark = this.#rows.querySelector(".current mark");
      const { clientWidth } = this.#window;
      this.#window.scrollLeft = mark && mark.offsetLeft + mark.offsetWidth > clientWidth ? mark.offsetLeft - clientWidth / 2 : 0;
    }
    this.#status.textContent = this.#facts().join(" · ");
    this.#status.classList.toggle("empty", Boolean(this.#end) && this.#lines.numbered === 0);
  }

  #facts() {
    const { matches, numbered, dropped } = this.#lines;
    const count = (n) => n.toLocaleString("en");
    const cutOff = this.hasAttribute("outage") && !this.#end;
    const facts = [cutOff ? "Not following, as the cluster does not answer" : this.#state, `${count(numbered)} ${numbered === 1 ? "line" : "lines"}`];
    if (this.#end?.incomplete) facts.push("parts are missing");
    else if (this.#end && !this.#end.failed && numbered === 0) facts.push(this.getAttribute("if-empty"));
    if (this.#search) facts.push(matches.length ? `match ${count(this.#match + 1)} of ${count(matches.length)}` : "no match");
    if (dropped) facts.push("the oldest are only in the download, and are not searched");
    return facts;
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
    const start = line.text.length > maxDrawn && this.#search ? Math.max(line.text.search(this.#search) - maxDrawn / 2, 0) : 0;
    const text = line.text.slice(start, start + maxDrawn);
    const parts = this.#search ? text.split(this.#search).map((part, i) => (i % 2 ? element("mark", "", part) : part)) : [text];
    const leftOut = (count) => element("span", "muted", ` … ${count.toLocaleString("en")} characters, which a search and the download have … `);
    if (start > 0) parts.unshift(leftOut(start));
    if (start + text.length < line.text.length) parts.push(leftOut(line.text.length - start - text.length));
    const row = element("div", `line ${line.kind ?? ""}`, ...parts);
    row.dataset.number = line.number ?? "";
    return Object.assign(row, { line, search: this.#search });
  }
}

customElements.define("run-log", RunLog);
