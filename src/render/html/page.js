"use strict";
const sections = [...document.querySelectorAll("section")];
const [previous, next, place, all] = ["previous", "next", "place", "all"].map((id) => document.getElementById(id));
const lastStep = sections.map((section) => section.dataset.place.match(/\d+$/)).findLast(Boolean);
let current = 0;

// The section that the address names. A step inside a run of singles names that run.
function addressed() {
  const step = (id) => Number(id.match(/step-(\d+)$/)?.[1]);
  const named = sections.findIndex((section) => `#${section.id}` === location.hash);
  return named >= 0 ? named : Math.max(0, sections.findLastIndex((section) => step(section.id) <= step(location.hash)));
}

function mark(number) {
  current = number;
  previous.disabled = current === 0;
  next.disabled = current === sections.length - 1;
  const name = sections[current].dataset.place;
  place.value = /\d/.test(name) ? `${name} of ${lastStep}` : name;
}

function show() {
  mark(addressed());
  for (const [number, section] of sections.entries()) {
    section.classList.toggle("away", !all.checked && number !== current);
    section.classList.toggle("alone", !all.checked && number === current);
  }
  if (all.checked) sections[current].scrollIntoView();
  else scrollTo(0, 0);
}

function go(by) {
  const target = sections[current + by];
  if (!target) return;
  // To set the address's hash would take the focus from the button, and Enter would work only once.
  history.pushState(null, "", `#${target.id}`);
  show();
}

// Buttons under a chain's picture, which show its links one at a time. Before the first, all show.
function addWalk(section, sentences) {
  const bar = Object.assign(document.createElement("div"), { className: "walk" });
  bar.innerHTML = '<button aria-label="Previous link">&lsaquo;</button><button>Next link</button><output aria-live="polite"></output>';
  const [back, on, words] = bar.children;
  let shown = -1;
  const walk = (by) => {
    shown = Math.min(Math.max(shown + by, -1), sentences.length - 1);
    const link = sentences[shown]?.value;
    for (const arrow of section.querySelectorAll(".arrow")) {
      arrow.classList.toggle("past", arrow.dataset.link < link);
      arrow.classList.toggle("ahead", arrow.dataset.link > link);
    }
    for (const inner of section.querySelectorAll(".within")) {
      inner.setAttribute("display", Number(inner.dataset.link) === link ? "inline" : "none");
    }
    words.value = link ? `${link}. ${sentences[shown].textContent}` : `${sentences.length} links`;
    back.disabled = shown < 0;
    on.disabled = shown === sentences.length - 1;
  };
  back.addEventListener("click", () => walk(-1));
  on.addEventListener("click", () => walk(1));
  section.querySelector("figure").append(bar);
  walk(0);
}

for (const section of sections) {
  const sentences = section.querySelectorAll(".links li");
  if (sentences.length) addWalk(section, sentences);
}
previous.addEventListener("click", () => go(-1));
next.addEventListener("click", () => go(1));
all.addEventListener("change", show);
addEventListener("hashchange", show);
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !event.altKey && !event.ctrlKey && !event.metaKey) go(by);
});
// With every section on show, the controls and the address follow the one that is being read.
addEventListener("scroll", () => {
  if (!all.checked) return;
  const reading = Math.max(0, sections.findLastIndex((section) => section.getBoundingClientRect().top < innerHeight / 3));
  if (reading === current) return;
  mark(reading);
  history.replaceState(null, "", `#${sections[reading].id}`);
});
document.querySelectorAll("nav [hidden]").forEach((control) => (control.hidden = false));
show();
