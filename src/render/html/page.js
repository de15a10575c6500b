"use strict";
const sections = [...document.querySelectorAll("section")];
const [previous, next, place, all] = ["previous", "next", "place", "all"].map((id) => document.getElementById(id));
let current = 0;

function show(wanted) {
  current = Math.min(Math.max(wanted, 0), sections.length - 1);
  sections.forEach((section, number) => section.classList.toggle("away", !all.checked && number !== current));
  previous.disabled = current === 0;
  next.disabled = current === sections.length - 1;
  place.value = `${current + 1} of ${sections.length}`;
  if (all.checked) sections[current].scrollIntoView();
  else scrollTo(0, 0);
}

previous.addEventListener("click", () => show(current - 1));
next.addEventListener("click", () => show(current + 1));
all.addEventListener("change", () => show(current));
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !event.altKey && !event.ctrlKey && !event.metaKey) show(current + by);
});
document.querySelector("nav").hidden = false;
show(0);
