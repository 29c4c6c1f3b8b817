"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const lastStep = Math.max(...data.traces.map((trace) => trace.steps.length));

const onNetwork = data.places.length > 0;
// The top left corner of a cell, counted in cells. A network is one row of nodes, each with its own place.
const corner = (row, column) => (onNetwork ? data.places[column] : [column, row]);
const corners = data.grid.flatMap((cells, row) => cells.map((_, column) => corner(row, column)));
const extent = [0, 1].map((axis) => corners.reduce((most, place) => Math.max(most, place[axis]), 0) + 1);
const called = (row, column) => (onNetwork ? `node ${column}` : `cell (${row}, ${column})`);

// Points on the viridis scale, whose lightness rises steadily: the order shows without telling hues apart.
const RAMP = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];

function shade(share) {
  const place = share * (RAMP.length - 1);
  const index = Math.min(Math.floor(place), RAMP.length - 2);
  const mixed = RAMP[index].map((low, channel) => low + (RAMP[index + 1][channel] - low) * (place - index));
  return `rgb(${mixed.map(Math.round)})`;
}

/** One solution: its board, its queue or stack, its source and its status line. */
class Panel {
  constructor(trace, section) {
    this.trace = trace;
    this.section = section;
    this.canvas = section.querySelector("canvas");
    this.steps = trace.steps.map(([row, column, value, line, depth, frontier, ...texts]) => (
      { row, column, value, line, depth, frontier, texts }
    ));
  }

  resize() {
    const room = this.canvas.parentElement;
    const [columns, rows] = extent;
    const fit = Math.min(room.clientWidth / columns, room.clientHeight / rows, 120);
    this.side = Math.max(2, Math.floor(fit * devicePixelRatio));
    this.canvas.width = columns * this.side;
    this.canvas.height = rows * this.side;
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
  }

  show(clock) {
    const done = Math.min(clock, this.steps.length);
    const step = this.steps[done - 1];
    this.drawBoard(done, step);
    this.listPending(step);
    this.lightLine(step);
    this.tellStatus(done, step);
  }

  drawBoard(done, step) {
    const pen = this.canvas.getContext("2d");
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.font = `bold ${this.side * 0.6}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    this.drawLinks(pen);
    const latest = data.grid.map((row) => row.map(() => -1));
    this.steps.slice(0, done).forEach((each, index) => { latest[each.row][each.column] = index; });
    latest.forEach((row, r) => row.forEach((index, c) => {
      const share = index / Math.max(1, this.steps.length - 1);
      const given = data.grid[r][c];
      if (index < 0) this.drawCell(pen, r, c, given, data.unlettered.includes(given) ? "#d4d4d4" : "#fff", "#111");
      else this.drawCell(pen, r, c, this.steps[index].value, shade(share), share < 0.55 ? "#fff" : "#111");
    }));
    if (!onNetwork) this.drawTrail(pen, done);
    if (data.start) this.ring(pen, ...data.start, "#fff");
    if (step) this.ring(pen, step.row, step.column, "#111");
    if (this.isWrongBy(done)) this.circle(pen, ...this.trace.wrongCell);
  }

  middle(row, column) {
    return corner(row, column).map((place) => (place + 0.5) * this.side);
  }

  drawLinks(pen) {
    pen.beginPath();
    for (const [from, to] of data.links) {
      pen.moveTo(...this.middle(0, from));
      pen.lineTo(...this.middle(0, to));
    }
    pen.lineWidth = devicePixelRatio;
    pen.strokeStyle = "#555";
    pen.stroke();
  }

  drawCell(pen, row, column, value, fill, ink) {
    const side = this.side;
    const gap = side > 7 ? 1 : 0;
    pen.fillStyle = fill;
    const [x, y] = corner(row, column);
    pen.fillRect(x * side, y * side, side - gap, side - gap);
    if (data.unlettered.includes(value)) return;
    pen.fillStyle = ink;
    pen.fillText(String(value), (x + 0.5) * side, (y + 0.54) * side, side);
  }

  /** Joins steps that follow each other onto a neighbouring cell, which draws the snake of a DFS. */
  drawTrail(pen, done) {
    pen.beginPath();
    this.steps.slice(0, done).forEach(({ row, column }, index) => {
      const before = this.steps[index - 1];
      const touches = before && Math.abs(before.row - row) <= 1 && Math.abs(before.column - column) <= 1;
      pen[touches ? "lineTo" : "moveTo"](...this.middle(row, column));
    });
    pen.lineWidth = this.side / 10;
    pen.lineJoin = "round";
    pen.strokeStyle = "rgb(255 255 255 / 55%)";
    pen.stroke();
  }

  ring(pen, row, column, colour) {
    const width = Math.max(2, this.side / 10);
    pen.lineWidth = width;
    pen.strokeStyle = colour;
    const [x, y] = corner(row, column);
    pen.strokeRect(x * this.side + width / 2, y * this.side + width / 2, this.side - width, this.side - width);
  }

  /** A circle around the cell, wide enough to be seen on a large board, and white under red for any background. */
  circle(pen, row, column) {
    for (const [colour, width] of [["#fff", 9], ["#d00000", 5]]) {
      pen.beginPath();
      pen.arc(...this.middle(row, column), Math.max(this.side * 0.6, 12), 0, 2 * Math.PI);
      pen.lineWidth = width * devicePixelRatio;
      pen.strokeStyle = colour;
      pen.stroke();
    }
  }

  listPending(step) {
    const [depth, frontier] = [step?.depth ?? 0, step?.frontier ?? 0].map(number);
    this.section.querySelector("h3").textContent = this.trace.hasFrontier
      ? `Queue or stack\n${frontier} waiting`
      : `Call stack\n${depth} deep`;
    const texts = (step?.texts ?? []).map((index) => this.trace.texts[index]);
    if (!this.trace.hasFrontier && step?.depth > texts.length) texts.push("...");
    this.section.querySelector("ol").replaceChildren(
      ...texts.map((text) => Object.assign(document.createElement("li"), { textContent: text })),
    );
  }

  lightLine(step) {
    const source = this.section.querySelector(".source");
    const line = step && source.querySelector(`[data-line="${step.line}"]`);
    if (line === this.lit) return;
    this.lit?.classList.remove("lit");
    this.lit = line;
    if (!line) return;
    line.classList.add("lit");
    source.scrollLeft = line.textContent.search(/\S/) * line.offsetHeight * 0.4; // past the indentation
    source.scrollTop = line.offsetTop - 2 * line.offsetHeight;
  }

  tellStatus(done, step) {
    const status = this.section.querySelector(".status");
    const { overflowStep, wrongCell } = this.trace;
    const overflowed = overflowStep !== null && done >= overflowStep;
    let text = step ? `Now ${called(step.row, step.column)} ${step.value === true ? "is marked" : `becomes ${step.value}`}.` : "";
    if (overflowed) text = `Stack overflow at step ${number(overflowStep)}: plain Python stops there. The replay goes on.`;
    if (this.isWrongBy(done)) text = `First wrong: ${called(...wrongCell)}, circled.`;
    if (done === this.steps.length) text = `${this.isWrongBy(done) ? text : ""} ${status.dataset.ending}`.trim();
    status.textContent = text;
    status.classList.toggle("alarm", overflowed || this.isWrongBy(done));
  }

  isWrongBy(done) {
    return this.trace.wrongCell !== null && done >= this.trace.wrongStep;
  }
}

/** Depth against step, on a log scale so that a depth of 1 and the recursion limit both show. */
class DepthPlot {
  constructor(svg, panels) {
    this.svg = svg;
    this.panels = panels;
  }

  resize() {
    const { width, height } = this.svg.getBoundingClientRect();
    const deepest = Math.max(data.limit * 3, ...this.panels.flatMap((panel) => panel.steps.map((step) => step.depth)));
    const [left, right] = [height * 0.45, width - 8];
    [this.top, this.bottom] = [height * 0.05, height - 10];
    this.x = (step) => left + (right - left) * step / Math.max(1, lastStep);
    const y = (depth) => this.bottom - (this.bottom - this.top) * Math.log(Math.max(1, depth)) / Math.log(deepest);

    const axes = this.svg.querySelector(".axes");
    axes.replaceChildren();
    const add = (tag, attributes, text = "") => {
      const element = axes.appendChild(document.createElementNS(this.svg.namespaceURI, tag));
      Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
      element.textContent = text;
    };
    for (const depth of [1, 10, 100, data.limit]) {
      add("path", { class: depth === data.limit ? "guide" : "rule", d: `M${left} ${y(depth)}H${right}` });
      add("text", { x: left - 6, y: y(depth) + 5, "text-anchor": "end" }, number(depth));
    }
    add("text", { x: left + 6, y: y(data.limit) - 5 }, "Depth of calls, and the recursion limit");
    this.svg.querySelectorAll(".curve").forEach((curve, index) => {
      const points = this.panels[index].steps.map((step, at) => `${this.x(at + 1).toFixed(1)} ${y(step.depth).toFixed(1)}`);
      curve.setAttribute("d", points.length ? `M${points.join("L")}` : "");
    });
  }

  show(clock) {
    byId("cursor").setAttribute("d", `M${this.x(clock)} ${this.top}V${this.bottom}`);
  }
}

/** The one clock that all parts of the page follow. */
class Player {
  constructor(parts) {
    this.parts = parts;
    this.clock = 0;
    this.request = null;
    // A playing replay halts at these, so that nobody misses them.
    this.moments = data.traces.flatMap((trace) => [trace.overflowStep, trace.wrongStep]).filter(Boolean);
  }

  goTo(clock) {
    this.clock = Math.max(0, Math.min(clock, lastStep));
    const step = Math.floor(this.clock);
    byId("scrub").value = step;
    byId("clock").textContent = `step ${number(step)} of ${number(lastStep)}`;
    this.parts.forEach((part) => part.show(step));
  }

  jump(step) {
    this.pause();
    this.goTo(step);
  }

  stepBy(steps) {
    this.jump(Math.floor(this.clock) + steps);
  }

  toggle() {
    if (this.request !== null) return this.pause();
    if (this.clock === lastStep) this.goTo(0);
    byId("play").textContent = "Pause";
    let before = null;
    const frame = (now) => {
      const halt = Math.min(lastStep, ...this.moments.filter((moment) => moment > this.clock));
      this.goTo(Math.min(halt, this.clock + byId("speed").value * (now - (before ?? now)) / 1000));
      before = now;
      if (this.clock === halt) this.pause();
      else this.request = requestAnimationFrame(frame);
    };
    this.request = requestAnimationFrame(frame);
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = null;
    byId("play").textContent = "Play";
  }

  resize() {
    this.parts.forEach((part) => part.resize());
    this.goTo(this.clock);
  }
}

const sections = document.querySelectorAll(".trace");
const panels = data.traces.map((trace, index) => new Panel(trace, sections[index]));
const player = new Player([...panels, new DepthPlot(byId("depths"), panels)]);

function changeSpeed(by) {
  const menu = byId("speed");
  menu.selectedIndex = Math.max(0, Math.min(menu.selectedIndex + by, menu.length - 1));
}

const KEYS = {
  " ": () => player.toggle(),
  ArrowLeft: () => player.stepBy(-1),
  ArrowRight: () => player.stepBy(1),
  PageUp: () => player.stepBy(-10),
  PageDown: () => player.stepBy(10),
  Home: () => player.jump(0),
  End: () => player.jump(lastStep),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

addEventListener("keydown", (event) => {
  if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
// Some browsers press the focused button when Space is let go, which would undo the key's own effect.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
addEventListener("resize", () => player.resize());
byId("play").onclick = () => player.toggle();
byId("back").onclick = () => player.stepBy(-1);
byId("forward").onclick = () => player.stepBy(1);
byId("scrub").oninput = (event) => player.jump(Number(event.target.value));

byId("scrub").max = lastStep;
byId("speed").value = [...byId("speed").options].find((option) => lastStep / option.value <= 20)?.value ?? 1000;
byId("ramp").style.background = `linear-gradient(to right, ${RAMP.map((colour) => `rgb(${colour})`)})`;
player.resize();
