// Sorts the table of grades by the column whose heading is pressed.
const table = document.getElementById("grades");
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const alphabet = new Intl.Collator(undefined, { numeric: true });

function compare(first, second) {
  if (first.dataset.number !== undefined) {
    return Number(first.dataset.number) - Number(second.dataset.number);
  }
  // Empty cells go last, so that one press brings up who is late or flagged.
  if (!first.textContent || !second.textContent) {
    return Number(!first.textContent) - Number(!second.textContent);
  }
  return alphabet.compare(first.textContent, second.textContent);
}

function sortBy(heading) {
  const isAscending = heading.getAttribute("aria-sort") !== "ascending";
  const column = heading.cellIndex;
  for (const each of headings) each.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isAscending ? "ascending" : "descending");
  const direction = isAscending ? 1 : -1;
  const sorted = [...rows].sort((first, second) => direction * compare(first.cells[column], second.cells[column]));
  table.tBodies[0].append(...sorted);
}

for (const heading of headings) {
  heading.querySelector("button").addEventListener("click", () => sortBy(heading));
}
