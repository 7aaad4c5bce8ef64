// Search, filters and sorting for a table that is whole without them. All are kept in the address.
"use strict";

const FIRST_ROWS = 100;

function makeSearchable(table) {
  const form = one(".filters");
  const more = one(".more");
  const fields = all("input, select", form).filter((field) => !field.matches(".own"));
  const headings = [...table.tHead.rows[0].cells];
  const columnOf = (key) => headings.findIndex((heading) => heading.dataset.key === key);
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  let entries = [];

  function filter() {
    const { text, club, group } = Object.fromEntries(new FormData(form));
    const column = columnOf("club");
    const candidates = entries.filter(
      (entry) => (!group || entry.groups.includes(group)) && (!club || entry.cells[column] === club),
    );
    const found = new Set(search(candidates, text));
    const limit = asked("all") ? Infinity : FIRST_ROWS;
    let shown = 0;
    for (const entry of entries) {
      entry.row.hidden = !found.has(entry);
      entry.row.classList.toggle("beyond", found.has(entry) && ++shown > limit);
    }
    one("output", form).value = found.size;
    more.hidden = found.size <= limit;
  }

  // By `sort=rating`, or from the top down by `sort=-rating`.
  function sort() {
    const key = asked("sort");
    const column = columnOf(key.replace(/^-/, ""));
    if (column < 0) return;
    const sign = key.startsWith("-") ? -1 : 1;
    // An inactive player has no place, and comes last.
    const blank = headings[column].dataset.key === "place" ? entries.length + 1 : 0;
    const number = (text) => (text ? Number(text) : blank);
    const compare = headings[column].matches(".n") ? (a, b) => number(a) - number(b) : collator.compare;
    entries.sort((a, b) => sign * compare(a.cells[column], b.cells[column]) || a.position - b.position);
    for (const heading of headings) heading.removeAttribute("aria-sort");
    headings[column].setAttribute("aria-sort", sign < 0 ? "descending" : "ascending");
    const sorted = document.createDocumentFragment();
    for (const entry of entries) sorted.append(entry.row);
    table.tBodies[0].append(sorted);
  }

  function read() {
    const isText = headings.map((heading) => !heading.matches(".n"));
    entries = Array.from(table.tBodies[0].rows, (row, position) => {
      const cells = [...row.cells];
      const words = cells.filter((_, column) => isText[column]).map((each) => each.textContent);
      return {
        row,
        position,
        cells: cells.map((each) => each.dataset.sort ?? each.textContent),
        text: [...words, row.dataset.id ?? ""].join(" "),
        groups: (row.dataset.group ?? "").split(" "),
      };
    });
    for (const field of fields) {
      field.value = asked(field.name);
      if (field.selectedIndex < 0) field.selectedIndex = 0;
    }
    sort();
    filter();
  }

  for (const heading of headings) {
    const button = element("button", { type: "button" }, ...heading.childNodes);
    button.addEventListener("click", () => {
      const { key } = heading.dataset;
      const [first, second] = heading.matches(".n") && key !== "place" ? [`-${key}`, key] : [key, `-${key}`];
      remember({ sort: asked("sort") === first ? second : first });
      sort();
      filter();
    });
    heading.append(button);
  }
  more.addEventListener("click", () => {
    remember({ all: "1" });
    filter();
  });
  for (const field of fields) {
    field.addEventListener("input", () => {
      remember({ [field.name]: field.value });
      filter();
    });
  }
  form.hidden = false;
  read();
  return read;
}

// To be called again when the rows have changed.
const readTable = makeSearchable(one(".searched"));
