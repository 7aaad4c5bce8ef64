// The games between the two players that the address names, or the first one's usual opponents.
"use strict";

const USUAL_OPPONENTS = 20;

const halves = (count) => (count === 1 ? "½" : `${Math.floor(count / 2)}${count % 2 ? "½" : ""}`);
const halfPointsOf = (games) => games.reduce((sum, game) => sum + game.halfPoints, 0);
const scoreOf = (games) => `${halves(halfPointsOf(games))} : ${halves(2 * games.length - halfPointsOf(games))}`;

function showMeetings(first, second, games, tournaments) {
  const section = one("#meetings");
  one("h2", section).replaceChildren(linkTo(first), ` (${first.rating}) – `, linkTo(second), ` (${second.rating})`);
  one("#score").textContent = scoreOf(games);
  for (const count of all("[data-half-points]")) {
    count.textContent = games.filter((game) => game.halfPoints === Number(count.dataset.halfPoints)).length;
  }
  const table = one("table", section);
  table.tBodies[0].replaceChildren(
    ...games.map(({ event, day, colour, halfPoints }) => {
      const [name, page] = tournaments[event];
      return element(
        "tr",
        {},
        cell("tight", day.split("-").reverse().join(".")),
        cell("", element("a", { href: `tournaments/${page}.html` }, name)),
        cell("roomy", table.dataset[colour]),
        cell("n", `${halves(halfPoints)} : ${halves(2 - halfPoints)}`),
      );
    }),
  );
  one("#met").hidden = !games.length;
  one("#never-met").hidden = games.length > 0;
  section.hidden = false;
}

function showOpponents(first, games) {
  const byOpponent = new Map();
  for (const game of games) byOpponent.set(game.opponent, [...(byOpponent.get(game.opponent) ?? []), game]);
  const usual = [...byOpponent].sort((a, b) => b[1].length - a[1].length).slice(0, USUAL_OPPONENTS);
  one("#opponents tbody").replaceChildren(
    ...usual.map(([code, met]) => {
      const link = element("a", { href: `?${new URLSearchParams({ a: first.code, b: code })}` }, players.get(code).name);
      return element("tr", {}, cell("", link), cell("n", met.length), cell("n", scoreOf(met)));
    }),
  );
  one("#opponents").hidden = !usual.length;
}

async function compare() {
  const address = location.search;
  const [first, second] = ["a", "b"].map((name) => listedPlayer(asked(name)));
  one("#meetings").hidden = one("#opponents").hidden = true;
  if (!first) return;
  const [rows, tournaments] = await Promise.all([load(`games/${first.page}`), load("tournaments")]);
  if (address !== location.search) return;
  const games = rows.map(([opponent, event, day, colour, halfPoints]) => ({ opponent, event, day, colour, halfPoints }));
  if (second) showMeetings(first, second, games.filter((game) => game.opponent === second.code), tournaments);
  showOpponents(first, games);
}

for (const input of all("form input")) {
  const choose = (player) => {
    remember({ [input.name]: player?.code });
    compare();
  };
  input.value = listedPlayer(asked(input.name))?.name ?? "";
  input.addEventListener("input", () => asked(input.name) && choose());
  suggestPlayers(input, (player) => {
    input.value = player.name;
    choose(player);
  });
}
one("form").hidden = false;
compare();
