"use strict";

// Laying out thousands of rows at each keystroke would lag, so they are shown a batch at a time.
const BATCH = 100;
const byId = (id) => document.getElementById(id);
const form = byId("filters");
const rows = [...byId("list").children];
const texts = new Map(rows.map((row) => [row, row.textContent.toLowerCase()]));
const collator = new Intl.Collator("en", { numeric: true });
let limit = BATCH;

function matches(row) {
  const { words, kind, backend, status, recent } = form.elements;
  const data = row.dataset;
  return (
    (!kind.value || data.kind === kind.value) &&
    (!backend.value || data.backends.split(" ").includes(backend.value)) &&
    (!status.value || status.value.split(" ").includes(data.status)) &&
    (!recent.checked || "recent" in data) &&
    words.value.toLowerCase().split(/\s+/).every((word) => texts.get(row).includes(word))
  );
}

function show(count = BATCH) {
  limit = count;
  const matching = rows.filter(matches);
  byId("list").replaceChildren(...matching.slice(0, limit));
  byId("shown").value = matching.length < rows.length ? `${matching.length} of ${rows.length}` : rows.length;
  byId("none").hidden = matching.length > 0;
  byId("more").hidden = matching.length <= limit;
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

function clearFilters() {
  form.reset();
  form.elements.recent.checked = false;
}

function openLinkedFinding() {
  const index = rows.findIndex((row) => `#${row.id}` === location.hash);
  if (index < 0) return;
  if (!rows[index].isConnected) {
    clearFilters();
    show(index + BATCH);
  }
  rows[index].open = true;
  rows[index].scrollIntoView();
}

form.addEventListener("input", () => show());
form.addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", () => show(limit + BATCH));
for (const button of byId("columns").children) {
  button.addEventListener("click", () => sortBy(button));
}
byId("targets")?.addEventListener("click", ({ target: link }) => {
  if (!link.dataset.target) return;
  clearFilters();
  form.elements.words.value = link.dataset.target;
  form.elements.backend.value = link.dataset.backend;
  show();
});
byId("target-words")?.addEventListener("input", ({ target: input }) => {
  for (const row of document.querySelectorAll("#targets tbody tr")) {
    row.hidden = !row.cells[0].textContent.toLowerCase().includes(input.value.trim().toLowerCase());
  }
});
addEventListener("hashchange", openLinkedFinding);
show();
openLinkedFinding();
