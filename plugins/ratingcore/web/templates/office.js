// Every page works without this. It adds answers while typing, dropping a file, and progress.
"use strict";

const all = (selector) => document.querySelectorAll(selector);

// Waits for a pause in the typing, and drops an answer that a later question has outdated.
function afterPause(ask) {
  let timer, asking;
  return () => {
    clearTimeout(timer);
    asking?.abort();
    asking = new AbortController();
    timer = setTimeout(() => ask(asking.signal).catch(() => {}), 400);
  };
}

document.querySelector("[data-focus]")?.focus();

for (const form of all("form[method=post]")) {
  form.addEventListener("submit", (event) => {
    if (form.ariaBusy) event.preventDefault();
    form.ariaBusy = "true";
    setTimeout(() => (form.ariaBusy = null), 10000);
  });
  addEventListener("pageshow", () => (form.ariaBusy = null));
}

for (const form of all("[data-live]")) {
  const ask = afterPause(async (signal) => {
    const body = new FormData(form);
    body.set("check", "live");
    const answer = await fetch(location.href, { method: "POST", body, signal });
    if (answer.ok && !answer.redirected) form.querySelector("#prospects").innerHTML = await answer.text();
  });
  const bearing = ["start_date", "end_date", "time_control", "system", "software", "fide_rules", "kind", "announced_on"];
  form.addEventListener("input", (event) => bearing.includes(event.target.name) && ask());
  if (form.elements.time_control.value) ask();
}

for (const input of all("[data-members]")) {
  const found = Object.assign(document.createElement("div"), { className: "found", ariaLive: "polite" });
  input.after(found);
  input.addEventListener("input", afterPause(async (signal) => {
    const address = `${document.querySelector("main").dataset.membersUrl}?q=${encodeURIComponent(input.value)}`;
    const { members } = await (await fetch(address, { signal })).json();
    found.replaceChildren(...members.map(({ code, text }) => {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: `${code} · ${text}` });
      button.addEventListener("click", () => {
        input.value = code;
        found.replaceChildren(text);
        input.focus();
      });
      return button;
    }));
  }));
}

for (const zone of all(".drop")) {
  const input = zone.querySelector("input");
  const note = Object.assign(document.createElement("div"), { className: "error", role: "alert" });
  zone.after(note);
  const weigh = () => {
    const isTooLarge = input.files[0]?.size > Number(zone.dataset.mostBytes);
    note.textContent = isTooLarge ? zone.dataset.tooLarge : "";
    if (isTooLarge) input.value = "";
  };
  input.addEventListener("change", weigh);
  // Anywhere on the page, or the browser would open a file that just misses.
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  addEventListener("dragleave", () => zone.classList.remove("over"));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    zone.classList.remove("over");
    zone.closest("details")?.setAttribute("open", "");
    const first = new DataTransfer();
    first.items.add(event.dataTransfer.files[0]);
    input.files = first.files;
    weigh();
  });
}

const progress = document.querySelector("[data-refresh] span");
async function lookAgain() {
  try {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const doing = page.querySelector("[data-refresh] span");
    if (!doing) return location.replace(location.pathname + location.search);
    progress.textContent = doing.textContent;
  } catch {
    // The server may be restarting.
  }
  setTimeout(lookAgain, 1000);
}
if (progress) setTimeout(lookAgain, 500);
