import { element, parse } from "./dom.js";

const toastTime = 12_000;
const dialog = document.getElementById("question");
const toast = document.getElementById("toast");
let toastTimer;

/** @param {string} address @param {RequestInit} [options] @returns {Promise<{ok: boolean, text: string}>} */
async function call(address, options) {
  try {
    const response = await fetch(address, options);
    return { ok: response.ok, text: await response.text() };
  } catch {
    return { ok: false, text: "kubectl runengine ui did not answer. Check what has happened before you try again." };
  }
}

/** @param {string} text @param {"good" | "bad"} tone */
function announce(text, tone) {
  toast.replaceChildren(element("p", tone, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), toastTime);
}

/** @param {string} address */
async function ask(address) {
  const { ok, text } = await call(address);
  // An answer that comes late must not replace a question that is being read.
  if (dialog.open) return;
  if (!ok) return announce(text, "bad");
  dialog.replaceChildren(parse(text));
  dialog.showModal();
}

/** @param {HTMLFormElement} form */
async function act(form) {
  const submit = form.querySelector("[type=submit]");
  submit.disabled = true;
  const { ok, text } = await call(form.dataset.do, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  submit.disabled = false;
  const stillShown = dialog.open && form.isConnected;
  if (ok || !stillShown) {
    if (stillShown) dialog.close();
    return announce(text, ok ? "good" : "bad");
  }
  const failure = form.querySelector(".failure");
  failure.textContent = text;
  failure.hidden = false;
  submit.focus();
}

export function askBeforeActions() {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-ask]");
    if (button) ask(button.dataset.ask);
    if (target.closest("[data-close]")) dialog.close();
  });
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    act(event.target);
  });
}
