import { element, parse } from "./dom.js";

const toastTime = 15_000;
const pause = 500;
// After so many calls in a row with no answer, the plugin has probably ended.
const maxSilences = 20;
const maxRows = 10;
const dialog = document.getElementById("question");
const toast = document.getElementById("toast");
let toastTimer;

/** @typedef {{state: "working" | "done" | "refused" | "unknown", text: string, address?: string}} Report */

/** @param {string} text @param {"good" | "bad" | "busy"} tone @param {string} [address] is a request's. */
function announce(text, tone, address) {
  const link = address ? [" ", Object.assign(element("a", "", "Follow the request"), { href: address })] : [];
  toast.replaceChildren(element("p", tone, text, ...link));
  clearTimeout(toastTimer);
  if (tone !== "busy") toastTimer = setTimeout(() => toast.replaceChildren(), toastTime);
}

/** @param {string} address */
async function ask(address) {
  const slow = setTimeout(announce, pause, "Working out what that would do.", "busy");
  const [ok, text] = await fetch(address)
    .then(async (response) => [response.ok, await response.text()])
    .catch(() => [false, "kubectl runengine ui does not answer. Nothing was done."]);
  clearTimeout(slow);
  toast.querySelector(".busy")?.remove();
  // An answer that comes late must not replace a question that is being read.
  if (dialog.open) return;
  if (!ok) return announce(text, "bad");
  dialog.replaceChildren(parse(text));
  dialog.querySelectorAll("textarea").forEach(fit);
  dialog.showModal();
}

/** Shows every line of a value, and says that there are several. @param {HTMLTextAreaElement} field */
function fit(field) {
  const lines = field.value.split("\n").length;
  field.rows = Math.min(lines, maxRows);
  field.closest(".field").querySelector(".lines").textContent = lines > 1 ? `${lines} lines` : "";
}

/**
 * Sends the same answer until its end is known. The plugin carries it out once.
 * @param {string} address @param {URLSearchParams} body @param {(words: string) => void} meanwhile @returns {Promise<Report>}
 */
async function send(address, body, meanwhile) {
  for (let silences = 0; silences < maxSilences; ) {
    try {
      const response = await fetch(address, { method: "POST", body });
      /** @type {Report} */
      const report = response.ok ? await response.json() : { state: "refused", text: await response.text() };
      if (report.state !== "working") return report;
      silences = 0;
      meanwhile(report.text || "Waiting for the cluster.");
    } catch {
      silences++;
      meanwhile("kubectl runengine ui does not answer. Asking again.");
      await new Promise((done) => setTimeout(done, pause));
    }
  }
  return { state: "unknown", text: "kubectl runengine ui does not answer, so it is not known whether this was done. If it has ended, look before you try again." };
}

/** @param {HTMLFormElement} form */
async function act(form) {
  const [submit, close, progress, failure] = ["[type=submit]", "[data-close]", ".progress", ".failure"].map((part) => form.querySelector(part));
  if (submit.disabled) return;
  const isShown = () => dialog.open && form.isConnected;
  const showWork = (working) => {
    [submit.disabled, progress.hidden, failure.hidden] = [working, !working, working];
    // What has been sent cannot be cancelled.
    close.textContent = working ? "Hide" : "Close";
  };
  const meanwhile = (words) => (isShown() ? (progress.querySelector(".words").textContent = words) : announce(words, "busy"));
  const body = new URLSearchParams(new FormData(form));
  body.set("press", String(Math.random()));
  showWork(true);
  meanwhile("Working.");
  const { state, text, address } = await send(form.dataset.do, body, meanwhile);
  if (state === "done" || !isShown()) {
    if (isShown()) dialog.close();
    return announce(text, state === "done" ? "good" : "bad", address);
  }
  failure.textContent = text;
  showWork(false);
  submit.focus();
}

export function askBeforeActions() {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-ask]");
    if (button) ask(button.dataset.ask);
    if (target.closest("[data-close]")) dialog.close();
  });
  dialog.addEventListener("input", ({ target }) => target.matches("textarea") && fit(target));
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.matches("textarea")) {
      event.preventDefault();
      event.target.form.requestSubmit();
    }
  });
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    act(event.target);
  });
}
