// @ts-check
// Builds elements. Children are added as text or nodes and never as markup, so a name stays a name.

/** An element that the page is known to have. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Child} child @returns {(Node | string)[]} */
const nodes = (child) => (Array.isArray(child) ? child.flatMap(nodes) : child instanceof Node ? [child] : child || child === 0 ? [String(child)] : []);

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, any>} attributes those that begin with `on` are listeners
 * @param {Child} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Record<string, any>} attributes @param {Child[]} children */
export const el = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Record<string, any>} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Element} element @param {Child[]} children */
export const fill = (element, ...children) => element.replaceChildren(...nodes(children));

/** @param {string} label @param {() => unknown} onclick @param {Record<string, any>} more */
export const button = (label, onclick, more = {}) => el("button", { type: "button", onclick, ...more }, label);

/** The nearest element around an event's target that fits. @param {Event} event @param {string} selector */
export const around = ({ target }, selector) => /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);

/** @param {Element} element @param {boolean} isBusy */
export function busy(element, isBusy) {
  if (isBusy) element.setAttribute("aria-busy", "true");
  else element.removeAttribute("aria-busy");
}

/** The attributes that bring up the right keyboard. A phone's pad of digits has no minus sign. @param {string} keyboard */
export const typedOn = (keyboard) => ({ digits: { inputmode: "numeric" }, signed: { type: "number" } })[keyboard] ?? { autocapitalize: "characters" };
