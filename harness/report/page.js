// Search, filters and copying for report.html, which reads without them.

/** @typedef {{words: string[], dialect: string, kind: string, state: string}} Filter */

const FIRST_FINDINGS = 50;
const FEW_LINES = 300;
const NAMES = ["text", "dialect", "kind", "state"];

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
/** @type {HTMLDetailsElement[]} */
const findings = Array.from(document.querySelectorAll("details[data-state]"));
/** @type {HTMLDetailsElement[]} */
const tables = Array.from(document.querySelectorAll("details[data-of]"));
/** @type {Map<Element, string>} */
const texts = new Map();
let most = FIRST_FINDINGS;

/** @param {string} name */
function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function part(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/**
 * @param {Element} element
 * @param {Filter} filter
 */
function hasWords(element, { words }) {
  if (!words.length) return true;
  const text = texts.get(element) ?? (element.textContent ?? "").toLowerCase();
  texts.set(element, text);
  return words.every((word) => text.includes(word));
}

/** @param {Filter} filter */
function filterFindings(filter) {
  let count = 0;
  for (const finding of findings) {
    const { dialect, kind, state } = finding.dataset;
    const fits =
      (!filter.dialect || filter.dialect === dialect) &&
      (!filter.kind || filter.kind === kind) &&
      (!filter.state || filter.state === state) &&
      hasWords(finding, filter);
    finding.hidden = !fits || ++count > most;
  }
  const all = findings.length;
  const match = count < all ? `${count} of ${all} findings match. ` : "";
  part(document, "#shown span").textContent =
    match + (count > most ? `The first ${most} are shown.` : "");
  part(document, "#shown button").hidden = count <= most;
}

/**
 * @param {HTMLDetailsElement} table
 * @param {Filter} filter
 */
function filterTable(table, filter) {
  const lines = /** @type {HTMLTableSectionElement} */ (part(table, "tbody")).rows;
  const dialect = table.dataset.of === "ops" ? filter.dialect : "";
  let count = 0;
  for (const line of Array.from(lines)) {
    const fits =
      (!dialect || line.firstChild?.textContent?.split(".")[0] === dialect) &&
      hasWords(line, filter);
    line.hidden = !fits;
    count += Number(fits);
  }
  const all = lines.length.toLocaleString("en");
  const isNarrowed = count < lines.length;
  part(table, "summary small").textContent = isNarrowed ? `${count} of ${all}` : all;
  table.dataset.open ??= String(table.open);
  table.open = isNarrowed ? count > 0 && count <= FEW_LINES : table.dataset.open === "true";
}

function applyFilters() {
  const [text, dialect, kind, state] = NAMES.map((name) => field(name).value);
  const filter = { words: text.toLowerCase().split(/\s+/).filter(Boolean), dialect, kind, state };
  if (findings.length) filterFindings(filter);
  for (const table of tables) filterTable(table, filter);
}

/** The address keeps the filters, for a bookmark or a reload. */
function onFiltersChanged() {
  most = FIRST_FINDINGS;
  applyFilters();
  const url = new URL(location.href);
  url.hash = "";
  for (const name of NAMES) {
    if (field(name).value) url.searchParams.set(name, field(name).value);
    else url.searchParams.delete(name);
  }
  history.replaceState(null, "", url);
}

/**
 * A bookmark may ask for what no finding has today, and must then show none.
 * @param {(name: string) => string | null | undefined} valueOf
 */
function setFilters(valueOf) {
  for (const name of NAMES) {
    const control = field(name);
    const value = valueOf(name) ?? "";
    control.value = value;
    if (control.value !== value) control.append(new Option(value, value, false, true));
    if (value) control.hidden = false;
  }
}

function openLinkedFinding() {
  const finding = findings.find(({ id }) => `#${id}` === location.hash);
  if (!finding) return;
  finding.hidden = false;
  finding.open = true;
  finding.scrollIntoView();
}

/**
 * In a long reproducer, the line that matters may be out of sight.
 * @param {Event} event
 */
function scrollToMark({ target }) {
  const mark = /** @type {Element} */ (target).querySelector("mark");
  const block = mark?.closest("pre");
  if (mark && block) block.scrollTop = mark.offsetTop - block.clientHeight / 2;
}

/**
 * A page that is served over plain HTTP has no navigator.clipboard.
 * @param {HTMLElement} button
 */
async function copy(button) {
  const block = /** @type {Element} */ (button.parentElement?.nextElementSibling);
  try {
    await navigator.clipboard.writeText(block.textContent ?? "");
    button.dataset.done = "Copied";
  } catch {
    getSelection()?.selectAllChildren(block);
    button.dataset.done = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
  }
  setTimeout(() => delete button.dataset.done, 2000);
}

for (const name of NAMES) {
  field(name).addEventListener(name === "text" ? "input" : "change", onFiltersChanged);
}
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", (event) => {
  event.preventDefault();
  setFilters(() => "");
  onFiltersChanged();
});
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.matches(".copy")) {
    copy(target);
  } else if (target.matches("#tallies a")) {
    setFilters((name) => target.dataset[name]);
    onFiltersChanged();
  } else if (target.matches("#shown button")) {
    most = Infinity;
    applyFilters();
  }
});
document.addEventListener("toggle", scrollToMark, { capture: true });
addEventListener("hashchange", openLinkedFinding);

document.body.classList.add("scripted");
setFilters((name) => new URLSearchParams(location.search).get(name));
applyFilters();
openLinkedFinding();
