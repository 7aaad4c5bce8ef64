// What every page has: its state in the address, and the same place in another language.
"use strict";

const SITE = new URL(".", document.currentScript.src);
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const asked = (name) => new URLSearchParams(location.search).get(name) ?? "";

// Each file under data/ adds itself here.
const provided = {};
const loading = {};

function load(name) {
  return (loading[name] ??= new Promise((resolve, reject) => {
    const script = element("script", { src: new URL(`data/${name}.js`, SITE) });
    script.onload = () => resolve(provided[name]);
    script.onerror = () => {
      delete loading[name];
      one("#not-loaded")?.removeAttribute("hidden");
      reject(new Error(`${script.src} did not load`));
    };
    document.head.append(script);
  }));
}

// Text among the children stays text.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.map((child) => child ?? ""));
  return made;
}

const cell = (className, ...children) => element("td", { className }, ...children);

function signed(number, places = 0) {
  const className = number > 0 ? "good" : number < 0 ? "bad" : "";
  return element("span", { className }, (number < 0 ? "" : "+") + number.toFixed(places));
}

// An empty value leaves the address.
function remember(values, hash = location.hash) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(values)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  address.hash = hash;
  if (address.href !== location.href) history.replaceState(null, "", address);
  keepPlace();
}

function keepPlace() {
  for (const link of all(".languages a")) {
    link.search = location.search;
    link.hash = location.hash;
  }
}

function goToPlace() {
  const period = document.getElementById(location.hash.slice(1));
  if (period?.matches("details")) {
    period.open = true;
    period.scrollIntoView();
  }
  keepPlace();
}

for (const summary of all("details[id] > summary")) {
  const { parentNode: period } = summary;
  summary.addEventListener("click", () => {
    if (!period.open) remember({}, period.id);
    else if (location.hash === `#${period.id}`) remember({}, "");
  });
}
addEventListener("hashchange", goToPlace);
goToPlace();

for (const form of all("form")) form.addEventListener("submit", (event) => event.preventDefault());
for (const button of all(".print")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}
addEventListener("beforeprint", () => {
  for (const period of all("details")) period.open = true;
});
