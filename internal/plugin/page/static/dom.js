// The content security policy allows no other way from text to HTML. Only what the server has escaped goes through it.
const rules = { createHTML: (html) => html };
const fromServer = window.trustedTypes?.createPolicy("server", rules) ?? rules;

/** @param {string} html @returns {DocumentFragment} */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = fromServer.createHTML(html);
  return template.content;
}

/** @param {string} tag @param {string} className @param {...(Node|string)} children @returns {HTMLElement} */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Gives parent the children of wanted. Nodes that stay are kept, and with them the focus and what has been typed.
 * @param {Element} parent @param {ParentNode} wanted
 */
export function morph(parent, wanted) {
  const ids = new Set([...wanted.children].map((child) => child.id));
  const kept = new Map();
  for (const child of [...parent.children].filter((child) => child.id)) {
    if (ids.has(child.id)) kept.set(child.id, child);
    else child.remove();
  }
  let next = parent.firstChild;
  for (const node of [...wanted.childNodes]) {
    const old = node.id ? kept.get(node.id) : next?.id ? undefined : next;
    const matches = old?.nodeName === node.nodeName;
    // Moving a node would take its focus, so plain ones make way for it.
    while (matches && next !== old && !next.id) {
      next = next.nextSibling;
      next.previousSibling.remove();
    }
    if (matches && old === next) next = next.nextSibling;
    else parent.insertBefore(matches ? old : node, next);
    if (matches) update(old, node);
  }
  while (next) {
    const stale = next;
    next = next.nextSibling;
    stale.remove();
  }
}

/** @param {Node} old @param {Node} wanted */
function update(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!old.hasAttribute("data-own")) morph(old, wanted);
}
