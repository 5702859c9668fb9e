import { morph, parse } from "./dom.js";

const typingDelay = 150;
const page = document.getElementById("page");
const detached = document.getElementById("detached");

/** @type {EventSource | undefined} */
let events;

/** @param {string} problem is empty if there is none. */
function showProblem(problem) {
  detached.textContent = problem;
  detached.hidden = !problem;
}

function connect() {
  events?.close();
  // A browser has six connections to a server, so a tab that is not looked at gives its own back.
  if (document.hidden) return;
  const own = (events = new EventSource(location.pathname + location.search));
  own.addEventListener("page", (event) => {
    showProblem("");
    const focused = document.activeElement;
    morph(page, parse(JSON.parse(event.data)));
    // A row that has moved has lost the focus.
    if (focused !== document.activeElement && focused?.isConnected) focused.focus({ preventScroll: true });
    document.title = `${document.getElementById("main").dataset.title} · RunEngine`;
  });
  own.addEventListener("failure", (event) => {
    own.close();
    showProblem(`The page cannot be shown. ${JSON.parse(event.data)}`);
  });
  own.addEventListener("error", () => {
    showProblem("Disconnected: kubectl runengine ui does not answer. If it has ended, start it again and open the new address.");
  });
}

/** Makes a form's fields the page's address. @param {HTMLFormElement} form */
function applyForm(form) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value !== ""));
  const search = query.size ? `?${query}` : "";
  if (search !== location.search) {
    history.replaceState(null, "", location.pathname + search);
    connect();
  }
}

export function keepPageCurrent() {
  let typing;
  page.addEventListener("input", ({ target: { form } }) => {
    if (form?.hasAttribute("data-address")) {
      clearTimeout(typing);
      typing = setTimeout(applyForm, typingDelay, form);
    }
  });
  page.addEventListener("submit", (event) => {
    event.preventDefault();
    applyForm(event.target);
  });
  document.addEventListener("visibilitychange", connect);
  addEventListener("pagehide", () => events?.close());
  addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}
