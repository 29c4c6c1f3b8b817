"use strict";

const MARKS = { hidden: "", flag: "\u2691", misflag: "\u2717", mine: "\u2739", exploded: "\u2739" };
const SPOKEN = { hidden: "hidden", flag: "flagged", misflag: "wrongly flagged", mine: "a mine", exploded: "exploded" };
// In pixels. A field that cannot be fitted with cells of the first size is drawn with the second, and pans.
const FOR_A_FINGER = { fitted: 38, panned: 46 };
const FOR_A_MOUSE = { fitted: 24, panned: 32 };
const FOR_NAMES = { fitted: 30, panned: 40 };
const LARGEST_UNIT = 90;

function add(parent, tag, attributes = {}) {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}

function percent(chance) {
  return chance === 0 || chance === 1 ? chance * 100 : Math.min(99, Math.max(1, Math.round(chance * 100)));
}

/** A bare number would be taken for a count, and coordinates have little room. */
function label(name) {
  if (/^\d+$/.test(name)) return `#${name}`;
  return /^\([\d, ]+\)$/.test(name) ? name.replace(/[() ]/g, "") : name;
}

/** The drawn grid or network, with the one cell that the keys act on. */
class Field {
  constructor(svg) {
    this.svg = svg;
    this.clear();
  }

  clear() {
    this.svg.replaceChildren();
    this.drawing = null;
    this.cells = [];
    this.links = [];
    this.cursor = null;
    this.gone = new Set();
  }

  draw(drawing) {
    this.clear();
    this.drawing = drawing;
    this.links = drawing.links.map(([from, to, first, second]) => {
      const curve = `M${drawing.places[from]}C${first} ${second} ${drawing.places[to]}`;
      return { ends: [from, to], path: add(this.svg, "path", { class: "link", d: curve }) };
    });
    this.cells = drawing.names.map((name, cell) => this.addCell(name, cell));
    const { x, y, width, height } = this.svg.getBBox();
    this.box = { width: width + 0.2, height: height + 0.2 };
    this.svg.setAttribute("viewBox", `${x - 0.1} ${y - 0.1} ${this.box.width} ${this.box.height}`);
    this.fit();
    this.point(this.nearestTo(x + width / 2, y + height / 2));
    this.cells[this.cursor].group.scrollIntoView({ block: "center", inline: "center" });
  }

  addCell(name, cell) {
    const { isGrid, places } = this.drawing;
    const transform = `translate(${places[cell]})`;
    const group = add(this.svg, "g", { class: "cell", transform, tabindex: -1, role: "button", "data-cell": cell });
    if (isGrid) add(group, "rect", { class: "shape", x: -0.48, y: -0.48, width: 0.96, height: 0.96 });
    else add(group, "circle", { class: "shape", r: 0.45 });
    const mark = add(group, "text", { class: "mark" });
    const place = isGrid ? add(group, "text", { class: "place", y: -33 }) : null;
    if (!isGrid) add(group, "text", { class: "name", y: 62 }).textContent = label(name);
    add(group, "title").textContent = name;
    return { group, mark, place };
  }

  fit() {
    if (!this.drawing) return;
    const room = this.svg.parentElement;
    const forMouse = this.drawing.isGrid ? FOR_A_MOUSE : FOR_NAMES;
    const least = matchMedia("(pointer: coarse), (max-width: 700px)").matches ? FOR_A_FINGER : forMouse;
    const fitted = Math.min(room.offsetWidth / this.box.width, room.offsetHeight / this.box.height, LARGEST_UNIT);
    const unit = fitted >= least.fitted ? fitted : least.panned;
    this.svg.style.width = `${Math.floor(this.box.width * unit)}px`;
    this.svg.style.height = `${Math.floor(this.box.height * unit)}px`;
  }

  show(state, isPruning) {
    this.gone = new Set(isPruning ? state.finished : []);
    const isOpen = (cell) => !Object.hasOwn(MARKS, state.cells[cell]);
    this.cells.forEach(({ group, mark, place }, cell) => {
      const name = this.drawing.names[cell];
      const value = state.cells[cell];
      const chance = value === "hidden" ? state.chances?.[cell] : undefined;
      group.setAttribute("class", `cell ${isOpen(cell) ? "open" : value}`);
      group.setAttribute("aria-label", `${name}, ${isOpen(cell) ? value : SPOKEN[value]}`);
      group.classList.toggle("gone", this.gone.has(cell));
      group.classList.toggle("hinted", state.hint?.cell === cell);
      group.classList.toggle("wrong", state.wrong === cell);
      if (place) place.textContent = state.hint?.text.includes(name) ? label(name) : ""; // a grid shows no others
      group.style.setProperty("--chance", chance ?? 0);
      if (chance !== undefined) mark.textContent = percent(chance);
      else mark.textContent = isOpen(cell) ? value.replace(/^0$/, "") : MARKS[value];
    });
    this.links.forEach(({ ends, path }) => {
      path.classList.toggle("gone", isPruning && (ends.some((cell) => this.gone.has(cell)) || ends.every(isOpen)));
    });
    this.point(this.gone.has(this.cursor) ? this.nearestTo(...this.drawing.places[this.cursor]) : this.cursor);
  }

  /** Lines cross in a drawn network, so the node that is pointed at shows which are its neighbours. */
  point(cell) {
    this.cursor = cell;
    const neighbours = this.drawing.isGrid ? [] : this.drawing.neighbours[cell];
    this.cells.forEach(({ group }, other) => {
      group.classList.toggle("cursor", other === cell);
      group.classList.toggle("near", neighbours.includes(other));
      group.tabIndex = other === cell ? 0 : -1;
    });
    this.links.forEach(({ ends, path }) => path.classList.toggle("near", ends.includes(cell)));
  }

  goTo(cell) {
    this.point(cell);
    this.cells[cell].group.focus({ preventScroll: true });
    this.cells[cell].group.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** To the nearest cell that way. One that is off to the side counts as further. */
  move(right, down) {
    const [x, y] = this.drawing.places[this.cursor];
    this.goTo(this.best(([otherX, otherY]) => {
      const ahead = (otherX - x) * right + (otherY - y) * down;
      const aside = Math.abs((otherX - x) * down + (otherY - y) * right);
      return ahead > 0.1 ? ahead + 2 * aside : Infinity;
    }));
  }

  /** In the order of their numbers, which leaves no node out of reach. */
  skip(by) {
    const left = [...this.cells.keys()].filter((cell) => !this.gone.has(cell));
    this.goTo(left.at((left.indexOf(this.cursor) + by) % left.length) ?? this.cursor);
  }

  nearestTo(x, y) {
    return this.best(([otherX, otherY]) => Math.hypot(otherX - x, otherY - y));
  }

  best(costOf) {
    let [best, least] = [this.cursor, Infinity];
    this.drawing.places.forEach((place, cell) => {
      if (!this.gone.has(cell) && costOf(place) < least) [best, least] = [cell, costOf(place)];
    });
    return best;
  }
}
