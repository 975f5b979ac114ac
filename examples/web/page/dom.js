/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} with the id ${id}`);
  return element;
}

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Leaves equal text alone, so that a screen reader does not say it again.
 * @param {string} id @param {string} text */
export function setText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** A message, with what stands between backticks set as code.
 * @param {string} message */
export function withCode(message) {
  return message.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
}

/** Shows a fault, or with no message takes it away.
 * @param {string} id @param {string} [message] @param {...Node} more */
export function report(id, message = "", ...more) {
  byId(id, HTMLElement).replaceChildren(...(message ? [...withCode(message), " ", ...more] : []));
}

/** @param {() => void} retry */
export function retryButton(retry) {
  const button = make("button", { type: "button" }, "Try again");
  button.addEventListener("click", retry);
  return button;
}

/** @param {number} length */
export const range = (length) => [...Array(length).keys()];
