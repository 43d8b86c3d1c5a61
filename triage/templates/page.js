"use strict";

// Laying out thousands of rows at each keystroke would lag, so they are shown a batch at a time.
const BATCH = 100;
const LINK = "#finding-";
const byId = (id) => document.getElementById(id);
const form = byId("filters");
const rows = [...byId("list").children];
const about = (row) => [...row.querySelectorAll(".about")].map((part) => part.textContent).join(" ");
const texts = new Map(rows.map((row) => [row, about(row).toLowerCase()]));
const collator = new Intl.Collator("en", { numeric: true });
const atFirst = filters();
let limit = BATCH;

function filters() {
  return new URLSearchParams(new FormData(form));
}

function setFilters(values) {
  for (const field of form.elements) {
    if (field.type === "checkbox") field.checked = values.has(field.name);
    else field.value = values.get(field.name) ?? "";
  }
}

function matches(row) {
  const { words, kind, backend, status, recent, api } = form.elements;
  const data = row.dataset;
  return (
    (!kind.value || data.kind === kind.value) &&
    (!backend.value || data.backends.split(" ").includes(backend.value)) &&
    (!status.value || status.value.split(" ").includes(data.status)) &&
    (!recent.checked || "recent" in data) &&
    (!api.value || data.apis.split(" ").includes(api.value)) &&
    words.value.toLowerCase().split(/\s+/).every((word) => texts.get(row).includes(word))
  );
}

function sayWhatIsHidden(hidden) {
  const count = (status) => hidden.filter((row) => row.dataset.status === status).length;
  const marked = ["filed", "ignored"].filter(count).map((status) => `${count(status)} ${status}`);
  const api = form.elements.api.value;
  byId("hiding").hidden = !hidden.length && !api;
  byId("hiding").firstChild.value =
    (api && `Only ${api}. `) + `${hidden.length} hidden${marked.length ? ` (${marked.join(", ")})` : ""}.`;
}

function show(count = BATCH) {
  limit = count;
  const matching = rows.filter(matches);
  byId("list").replaceChildren(...matching.slice(0, limit));
  byId("shown").value = matching.length < rows.length ? `${matching.length} of ${rows.length}` : rows.length;
  byId("none").hidden = matching.length > 0;
  byId("more").hidden = matching.length <= limit;
  sayWhatIsHidden(rows.filter((row) => !matches(row)));
}

// The address holds the filters and the open finding, so a reload, a link and Back all work.
function remember(hash = "", replaces = false) {
  const given = [...filters()].filter(([, value]) => value);
  const query = given.length ? new URLSearchParams(given) : "all";
  history[replaces ? "replaceState" : "pushState"](null, "", `?${query}${hash}`);
}

function filter(values, hash) {
  setFilters(new URLSearchParams(values));
  show();
  remember(hash);
}

function followAddress() {
  setFilters(location.search ? new URLSearchParams(location.search) : atFirst);
  const name = location.hash.startsWith(LINK) && location.hash.slice(LINK.length);
  const row = rows.find((each) => [each.id.slice(LINK.length - 1), ...each.dataset.aliases.split(" ")].includes(name));
  if (row && !matches(row)) {
    setFilters(new URLSearchParams());
    remember(location.hash, true);
  }
  show(rows.filter(matches).indexOf(row) + 1 + BATCH);
  for (const each of rows) each.open = each === row;
  byId("missing").hidden = !name || Boolean(row);
  byId("missing").textContent = `No finding here has the id ${name}.`;
  if (name) (row ?? byId("missing")).scrollIntoView();
}

function sortBy(button) {
  const { key, order } = button.dataset;
  const descends = order ? order === "ascending" : key === "hits";
  for (const other of byId("columns").children) delete other.dataset.order;
  button.dataset.order = descends ? "descending" : "ascending";
  rows.sort(
    (a, b) =>
      (descends ? -1 : 1) * collator.compare(a.dataset[key], b.dataset[key]) ||
      a.dataset.rank - b.dataset.rank,
  );
  show();
}

async function copy(button) {
  const text = button.closest("details").querySelector(button.dataset.copies).textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.dataset.said = "copied";
  } catch {
    button.dataset.said = "the browser refuses";
  }
  setTimeout(() => delete button.dataset.said, 2000);
}

form.addEventListener("input", ({ target }) => {
  show();
  remember("", target.name === "words");
});
form.addEventListener("submit", (event) => event.preventDefault());
byId("clear").addEventListener("click", () => filter({}));
byId("more").addEventListener("click", () => show(limit + BATCH));
for (const button of byId("columns").children) {
  button.addEventListener("click", () => sortBy(button));
}
byId("list").addEventListener("click", ({ target }) => {
  const [button, row] = [target.closest("[data-copies]"), target.closest("summary")?.parentElement];
  if (button) copy(button);
  if (row) remember(row.open ? "" : `#${row.id}`);
});
byId("targets")?.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  filter({ ...link.dataset }, "#findings");
  byId("findings").scrollIntoView();
});
byId("target-words")?.addEventListener("input", ({ target: input }) => {
  for (const row of document.querySelectorAll("#targets tbody tr")) {
    row.hidden = !row.cells[0].textContent.toLowerCase().includes(input.value.trim().toLowerCase());
  }
});
addEventListener("popstate", followAddress);
followAddress();
