// Fills the table with the list that the address names.
"use strict";

const choice = one("[name=list]");

async function showList() {
  const listId = choice.value;
  const rows = await load(`lists/${listId}`);
  if (listId !== choice.value) return;
  const body = document.createDocumentFragment();
  for (const [code, place, club, rating, change, games, categories] of rows) {
    const player = players.get(code);
    const row = element(
      "tr",
      {},
      cell("n", place),
      cell("", linkTo(player), place ? "" : one("#inactive").content.cloneNode(true)),
      cell("roomy", club),
      cell("roomy", code),
      cell("n", rating),
      cell("n", change ? signed(change) : ""),
      cell("n roomy", games),
    );
    Object.assign(row.dataset, { group: categories.join(" "), id: player.fideId ?? "" });
    body.append(row);
  }
  one(".searched tbody").replaceChildren(body);

  const clubs = [...new Set(rows.map((row) => row[2]).filter(Boolean))].sort(new Intl.Collator().compare);
  const select = one("[name=club]");
  select.replaceChildren(select.options[0], ...clubs.map((club) => new Option(club, club)));
  document.title = one("h1").textContent = choice.selectedOptions[0].dataset.title;
  one("#published").textContent = choice.selectedOptions[0].dataset.published;
  one(".searched").hidden = false;
  readTable();
}

choice.value = asked("list");
if (choice.selectedIndex < 0) choice.selectedIndex = 0;
choice.addEventListener("input", () => {
  remember({ list: choice.value });
  showList();
});
showList();
