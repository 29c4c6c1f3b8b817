"use strict";

const byId = (id) => document.getElementById(id);
const MARKS = { hidden: "", flag: "\u2691", mine: "\u2739", exploded: "\u2739" };
const ENDINGS = { won: "Cleared. Well played.", lost: "That was a mine." };

let game = null;
let cells = [];
let links = [];
// Requests go one after another, so that quick clicks arrive in order.
let turn = Promise.resolve();

function ask(action, more = {}) {
  turn = turn.then(async () => {
    document.body.ariaBusy = "true";
    try {
      const response = await fetch(`/${action}`, {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-Token": document.body.dataset.token },
        body: JSON.stringify({ game, chances: byId("chances").checked, ...more }),
      });
      const state = await response.json();
      if (state.error) byId("message").textContent = state.error;
      else show(state);
    } catch {
      byId("message").textContent = "The game's server does not answer. Run judge play again.";
    }
    document.body.ariaBusy = "false";
  });
}

function add(parent, tag, attributes) {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}

function draw(field) {
  const svg = byId("field");
  svg.replaceChildren();
  const [xs, ys] = [0, 1].map((axis) => field.places.map((place) => place[axis]));
  const [left, top] = [Math.min(...xs) - 1, Math.min(...ys) - 0.7];
  svg.setAttribute("viewBox", `${left} ${top} ${Math.max(...xs) + 1 - left} ${Math.max(...ys) + 0.9 - top}`);

  const pairs = field.isGrid ? [] : field.neighbours.flatMap((others, a) => others.filter((b) => a < b).map((b) => [a, b]));
  links = pairs.map(([a, b]) => ({ ends: [a, b], line: add(svg, "line", { x1: xs[a], y1: ys[a], x2: xs[b], y2: ys[b] }) }));
  // Names that are only numbers or coordinates would be taken for counts.
  const named = !field.isGrid && field.names.some((name) => !/^[\d(), ]+$/.test(name));
  cells = field.names.map((name, cell) => {
    const group = add(svg, "g", { transform: `translate(${xs[cell]} ${ys[cell]})`, tabindex: 0, role: "button" });
    if (field.isGrid) add(group, "rect", { class: "shape", x: -0.47, y: -0.47, width: 0.94, height: 0.94 });
    else add(group, "circle", { class: "shape", r: 0.42 });
    const mark = add(group, "text", { class: "mark" });
    if (named) add(group, "text", { class: "name", y: 60 }).textContent = name;
    add(group, "title", {}).textContent = name;

    const press = () => ask(byId("flag-mode").checked ? "flag" : "click", { cell });
    group.onclick = press;
    group.oncontextmenu = (event) => { event.preventDefault(); ask("flag", { cell }); };
    group.onkeydown = (event) => {
      if (event.key === "Enter" || event.key === " ") press();
      if (event.key === "f") ask("flag", { cell });
    };
    if (!field.isGrid) {
      group.onmouseenter = () => light(cell, field.neighbours[cell]);
      group.onmouseleave = () => light(null, []);
    }
    return { group, mark };
  });
}

/** Lines cross in a drawn network, so pointing at a node shows which are its neighbours. */
function light(cell, neighbours) {
  cells.forEach(({ group }, other) => group.classList.toggle("near", neighbours.includes(other)));
  links.forEach(({ ends, line }) => line.classList.toggle("near", ends.includes(cell)));
}

function percent(chance) {
  return chance === 0 || chance === 1 ? chance * 100 : Math.min(99, Math.max(1, Math.round(chance * 100)));
}

function show(state) {
  if (state.field) {
    game = state.game;
    draw(state.field);
  }
  const pruning = byId("prune").checked && state.status === "playing";
  const gone = new Set(pruning ? state.finished : []);
  const isOpen = (cell) => !Object.hasOwn(MARKS, state.cells[cell]);
  cells.forEach(({ group, mark }, cell) => {
    const value = state.cells[cell];
    const chance = value === "hidden" ? state.chances?.[cell] : undefined;
    group.setAttribute("class", `cell ${isOpen(cell) ? "open" : value}`);
    group.classList.toggle("gone", gone.has(cell));
    group.classList.toggle("hinted", state.hint?.cell === cell);
    group.classList.toggle("wrong", state.wrong === cell);
    group.style.setProperty("--chance", chance ?? 0);
    if (chance !== undefined) mark.textContent = percent(chance);
    else mark.textContent = isOpen(cell) ? value.replace(/^0$/, "") : MARKS[value];
  });
  links.forEach(({ ends, line }) => {
    line.classList.toggle("gone", pruning && (ends.some((cell) => gone.has(cell)) || ends.every(isOpen)));
  });
  document.body.dataset.status = state.status;
  const parts = pruning ? ` Components left: ${state.components}.` : "";
  byId("tally").textContent = `Mines not flagged: ${state.minesLeft}.${parts}`;
  const slip = state.message && `The solution went wrong, so the game stops here. ${state.message}`;
  byId("message").textContent = slip || ENDINGS[state.status] || state.hint?.text || "";
}

const restart = () => ask("new", { choice: byId("choice").value, noGuess: byId("no-guess").checked });
byId("restart").onclick = byId("choice").onchange = byId("no-guess").onchange = restart;
byId("chances").onchange = byId("prune").onchange = () => ask("look");
byId("hint").onclick = () => ask("hint");
restart();
