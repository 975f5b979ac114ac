// The address holds the game, the box's position, and which of the two is in view. Back and Forward follow it.

/** @typedef {"game" | "answer"} Section */
/** @typedef {Record<string, string | null>} Changes Null removes a parameter. */

/** Servers refuse long queries. Past this the parameters go after a `#`, which is never sent. */
const LONGEST_QUERY = 2500;
/** What a sentence may put after a link. */
const PUNCTUATION = /[\s.,;:!?)\]>"']*$/;

function written() {
  const fragment = location.hash.includes("=") ? location.hash.slice(1) : "";
  return new URLSearchParams(`${location.search.slice(1)}&${fragment}`.replaceAll("&amp;", "&"));
}

/** The parameters, without any punctuation after the last. A position keeps it, since a dot may be a cell. */
export function read() {
  const parameters = written();
  const [name, value] = [...parameters].at(-1) ?? [];
  if (name && value && name !== "position") parameters.set(name, value.replace(PUNCTUATION, ""));
  return parameters;
}

/** How many characters at the end of the position may be punctuation. */
export function doubtfulEnd() {
  const [name, value] = [...written()].at(-1) ?? [];
  return name === "position" ? (value?.slice(-8).match(PUNCTUATION)?.[0].length ?? 0) : 0;
}

/** @returns {Section} */
export function shown() {
  const parameters = read();
  if (!parameters.has("position")) return "game";
  const show = parameters.get("show") ?? (parameters.get("moves") ? "game" : "answer");
  return show === "game" ? "game" : "answer";
}

/** `show` comes last, so that a position's dots and stars are never at the end, where mail programs drop them.
 * @param {Changes} changes @param {Section} section @param {URLSearchParams} parameters */
export function href(changes, section, parameters = new URLSearchParams()) {
  for (const [name, value] of Object.entries({ ...changes, show: null })) {
    if (value === null) parameters.delete(name);
    else parameters.set(name, value);
  }
  if (parameters.has("position")) parameters.append("show", section);
  const query = String(parameters);
  const address = new URL(location.href);
  [address.search, address.hash] = query.length > LONGEST_QUERY ? ["", query] : [query, ""];
  return address.href;
}

/** Whether the address is so long that some programs will cut it. */
export const isLong = () => location.href.length > LONGEST_QUERY;

/**
 * Changes the address. Back returns to the old one if this is new, or if the user has turned to the other section.
 * @param {Changes} changes
 * @param {{ section?: Section, isNew?: boolean }} visit The section is left out unless the user has just acted in it.
 */
export function write(changes, { section = shown(), isNew = false }) {
  const address = href(changes, section, read());
  const isPushed = (isNew || section !== shown()) && address !== location.href;
  // Some browsers refuse past a rate of changes. The next change then brings the address up to date.
  try {
    history[isPushed ? "pushState" : "replaceState"](null, "", address);
  } catch (error) {
    console.warn(error);
  }
}
