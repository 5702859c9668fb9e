// Beyond either limit the oldest lines go. The first keeps the list below the greatest height of an element.
const maxLines = 500_000;
const maxCharacters = 100_000_000;

/** @typedef {{text: string, kind?: string, number?: number, place?: number}} Line */

/** Keeps the lines of a log, and those that match a search. */
export class Lines {
  /** How many lines the containers have written. */
  numbered = 0;
  dropped = false;

  /** @type {Line[]} */ all = [];
  /** @type {Line[]} */ matches = [];
  /** @type {RegExp | undefined} */ #search;
  #characters = 0;
  #added = 0;

  /** @param {Line[]} lines */
  add(lines) {
    for (const line of lines) {
      if (!line.kind || line.kind === "teardown") line.number = ++this.numbered;
      line.place = this.#added++;
      this.#characters += line.text.length;
      this.all.push(line);
      if (this.#search?.test(line.text)) this.matches.push(line);
    }
    if (this.all.length > maxLines || this.#characters > maxCharacters) {
      for (const line of this.all.splice(0, Math.ceil(this.all.length / 4))) this.#characters -= line.text.length;
      this.dropped = true;
      this.find(this.#search);
    }
  }

  /** @param {RegExp | undefined} search */
  find(search) {
    this.#search = search;
    this.matches = search ? this.all.filter((line) => search.test(line.text)) : [];
  }

  /** @param {Line} line @returns {number} its index in all. */
  indexOf(line) {
    return line.place - this.all[0].place;
  }
}
