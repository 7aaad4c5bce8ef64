// The change from a player's own results. Every figure of the rules is from data/rules.js.
"use strict";

const MAX_GAMES = 200;
const { rules } = provided;
const form = one("form");
const { player: nameField, rating: ratingField, k: kField } = form.elements;

const ratingIn = (input) => (/^[1-9]\d{2,3}$/.test(input.value.trim()) ? Number(input.value) : null);

function percentFor(rating, opponent) {
  const { percent } = rules.curves.findLast((curve) => rating >= curve.from_rating);
  const last = percent.length - 1;
  return percent[Math.min(Math.max(rating - opponent + last / 2, 0), last)];
}

function hundredthsFor(k, halfPoints, percent) {
  const plain = Math.round((50 * halfPoints - percent) * k);
  return halfPoints === 2 ? Math.max(plain, rules.min_win_hundredths) : plain;
}

function wholePoints(hundredths) {
  return Math.round(hundredths / 100) + (hundredths % 100 === -50 ? rules.minus_half_rounds_to : 0);
}

function calculate() {
  const rating = ratingIn(ratingField);
  const rows = all("#games > li").map((row) => ({
    output: one("output", row),
    opponent: ratingIn(one("input", row)),
    halfPoints: Number(one("select", row).value),
  }));
  const games = rows.filter((row) => row.opponent);
  const k = Math.min(Number(kField.value), Math.floor((rules.k_games_limit ?? Infinity) / games.length));
  let sum = 0;
  for (const { output, opponent, halfPoints } of rows) {
    output.replaceChildren();
    if (!rating || !opponent) continue;
    const percent = percentFor(rating, opponent);
    const hundredths = hundredthsFor(k, halfPoints, percent);
    sum += hundredths;
    const expected = element("small", { className: "soft" }, `${output.dataset.expected} ${(percent / 100).toFixed(2)}`);
    output.append(signed(hundredths / 100, 2), " ", expected);
  }
  const isComplete = Boolean(rating && games.length);
  one("#result").hidden = !isComplete;
  one("#incomplete").hidden = isComplete;
  one("#lowered").hidden = !(k < Number(kField.value));
  one("#lowered b").textContent = `K = ${k}.`;
  one("#sum").replaceChildren(signed(sum / 100, 2));
  one("#new-rating").textContent = rating + wholePoints(sum);
  one("#add").hidden = rows.length >= MAX_GAMES;
  return { rating, k: kField.value, games: games.map((game) => `${game.opponent}_${game.halfPoints / 2}`).join(" ") };
}

const update = () => remember(calculate());

function addGame(opponent = "", score = "1") {
  const row = one("#game").content.firstElementChild.cloneNode(true);
  const input = one("input", row);
  input.value = opponent;
  one("select", row).value = ["0", "0.5"].includes(score) ? 2 * score : 2;
  one(".remove", row).addEventListener("click", () => {
    row.remove();
    update();
    one("#add").focus();
  });
  const choose = (player) => {
    input.value = player.rating;
    update();
  };
  suggestPlayers(input, choose, (text) => !isNumber(text));
  one("#games").append(row);
  return input;
}

function setK(k) {
  if (!/^[1-9]\d?\d?$/.test(k)) return;
  // A list that was taken over may show a K that the rulebook does not have.
  if (![...kField.options].some((option) => option.value === String(k))) kField.add(new Option(k));
  kField.value = k;
}

function startFrom(player) {
  nameField.value = player.name;
  ratingField.value = player.rating;
  setK(player.k);
}

suggestPlayers(nameField, (player) => {
  startFrom(player);
  remember({ player: player.code });
  update();
});
nameField.addEventListener("input", () => remember({ player: "" }));
one("#add").addEventListener("click", () => {
  addGame().focus();
  calculate();
});
form.addEventListener("input", update);

if (listedPlayer(asked("player"))) startFrom(listedPlayer(asked("player")));
ratingField.value = asked("rating") || ratingField.value;
setK(asked("k"));
for (const game of asked("games").split(" ", MAX_GAMES)) addGame(...game.split("_"));
form.hidden = false;
calculate();
