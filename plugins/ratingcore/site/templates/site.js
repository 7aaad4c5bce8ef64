// Search, filters and sorting for a table that is whole without them.
"use strict";

const FIRST_ROWS = 100;

// Müller, Mueller and MULLER are one.
const folded = (text) =>
  text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/ß/g, "ss").replace(/([aou])e/g, "$1");

function makeSearchable(table, form, more) {
  const body = table.tBodies[0];
  const rows = Array.from(body.rows, (row) => {
    const cells = Array.from(row.cells, (cell) => cell.textContent.trim());
    const words = cells.filter((_, column) => !row.cells[column].matches(".n")).join(" ");
    return { row, cells, text: folded(words), categories: (row.dataset.category ?? "").split(" ") };
  });
  let limit = FIRST_ROWS;

  function show() {
    const { text, category, club } = Object.fromEntries(new FormData(form));
    const asked = folded(text).split(/[\s,]+/);
    let found = 0;
    for (const entry of rows) {
      const fits =
        asked.every((word) => entry.text.includes(word)) &&
        (!category || entry.categories.includes(category)) &&
        (!club || entry.cells[2] === club);
      entry.row.hidden = !fits;
      entry.row.classList.toggle("beyond", fits && ++found > limit);
    }
    form.querySelector("output").value = found;
    more.hidden = found <= limit;
  }

  function sortBy(heading) {
    const column = heading.cellIndex;
    const isNumber = heading.matches(".n");
    const was = heading.getAttribute("aria-sort");
    const isDescending = was ? was === "ascending" : isNumber && column > 0;
    const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
    // An inactive player has no place, and comes last.
    const number = (text) => (column === 0 && !text ? rows.length + 1 : Number(text));
    const compare = isNumber ? (a, b) => number(a) - number(b) : collator.compare;
    rows.sort((a, b) => compare(a.cells[column], b.cells[column]) * (isDescending ? -1 : 1));
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
    const sorted = document.createDocumentFragment();
    for (const entry of rows) sorted.append(entry.row);
    body.append(sorted);
    show();
  }

  for (const heading of table.tHead.rows[0].cells) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortBy(heading));
    heading.append(button);
  }
  more.addEventListener("click", () => {
    limit = Infinity;
    show();
  });
  form.addEventListener("input", show);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The browser fills the form in again when one comes back to the page.
  addEventListener("pageshow", show);
  form.hidden = false;
  show();
}

const searched = document.querySelector(".searched");
if (searched) makeSearchable(searched, document.querySelector(".filters"), document.querySelector(".more"));

addEventListener("beforeprint", () => {
  for (const period of document.querySelectorAll("details")) period.open = true;
});
