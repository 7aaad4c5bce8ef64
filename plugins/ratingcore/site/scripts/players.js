// The players of data/players.js, and a field to choose one of them in.
"use strict";

const SUGGESTIONS = 8;

const players = new Map(
  provided.players.map(([code, name, fideId, club, rating, k, page]) => [
    code,
    { code, name, fideId, club, rating, k, page, text: [name, club, code, fideId].join(" ") },
  ]),
);
// Only those on the latest list have a page and a rating.
const listed = [...players.values()].filter((player) => player.page);
const listedPlayer = (code) => (players.get(code)?.page ? players.get(code) : undefined);

const linkTo = ({ name, page }) => (page ? element("a", { href: `players/${page}.html` }, name) : name);

// Enter takes the first suggestion, and Tab leads to the others.
function suggestPlayers(input, choose, isName = () => true) {
  const list = element("ul", { className: "suggestions" });
  input.closest("label").after(list);
  input.addEventListener("input", () => {
    const text = input.value.trim();
    const found = text && isName(text) ? search(listed, text).slice(0, SUGGESTIONS) : [];
    list.replaceChildren(
      ...found.map((player) => {
        const details = element("small", { className: "soft" }, [player.rating, player.club].filter(Boolean).join(" · "));
        const onclick = () => {
          list.replaceChildren();
          choose(player);
          input.focus();
        };
        return element("li", {}, element("button", { type: "button", onclick }, player.name, " ", details));
      }),
    );
    if (text && isName(text) && !found.length) list.append(one("#nobody").content.cloneNode(true));
  });
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") one("button", list)?.click();
    if (key === "Escape") list.replaceChildren();
  });
}
