// The student's own case. Its text is what gets judged; the grid draws that text, and writes it.

import { byId, element } from "./elements.js";

const MOST_SIDE = 20; // a larger grid is edited as text
const START = Symbol("the tool that moves the start");
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// As LeetCode writes a case, with a line for each row.
export function caseText(input) {
  const lines = Object.entries(input).map(([name, value]) => {
    const hasRows = Array.isArray(value) && Array.isArray(value[0]) && value.length <= MOST_SIDE;
    const text = hasRows
      ? `[\n${value.map((row) => `  ${JSON.stringify(row)}`).join(",\n")}\n]`
      : JSON.stringify(value);
    return `${name} = ${text}\n`;
  });
  return lines.join("");
}

export class OwnCase {
  #kata;
  #input = null; // what the text holds, if that is one case
  #uncut = null; // the case as it was before its size changed, so that a smaller size loses nothing
  #tool;
  #focus = [0, 0];
  #read;
  #onEdit;
  #timer;

  // `read` asks the judge what a text holds.
  constructor({ read, onEdit }) {
    this.#read = read;
    this.#onEdit = onEdit;
    byId("case-text").oninput = () => {
      this.#input = this.#uncut = null;
      byId("drawing").inert = true;
      onEdit(this.text);
      this.#checkSoon();
    };
    // As it is typed: by the time the field is left, a click may be on its way to a cell that would be drawn anew.
    byId("rows").oninput = byId("columns").oninput = () => this.#resize();
    byId("rows").onchange = byId("columns").onchange = () => this.#showSize();
    byId("cells").onkeydown = (event) => this.#onKey(event);
  }

  get text() {
    return byId("case-text").value;
  }

  open(kata, text) {
    this.#kata = kata;
    this.#input = text === null ? structuredClone(kata.examples[0]) : null;
    this.#uncut = null;
    this.#focus = [0, 0];
    byId("case-text").value = text ?? caseText(this.#input);
    byId("case-trouble").textContent = "";
    this.#offerTools();
    this.#draw();
    if (text !== null) this.#checkSoon();
  }

  take(input) {
    this.#input = structuredClone(input);
    this.#uncut = null;
    this.#changed();
  }

  #changed() {
    byId("case-text").value = caseText(this.#input);
    this.#draw();
    this.#onEdit(this.text);
    this.#checkSoon();
  }

  #checkSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const [kata, text] = [this.#kata, this.text];
      const { input, trouble, refusal } = await this.#read(kata, text);
      if (kata !== this.#kata || text !== this.text) return;
      byId("case-trouble").textContent = trouble ?? refusal ?? "";
      if (this.#input) return;
      this.#input = input;
      this.#draw();
    }, 300);
  }

  #offerTools() {
    const { paints = [], start = [] } = this.#kata.drawing ?? {};
    const tools = [...paints, ...(start.length ? [START] : [])];
    this.#tool = paints[1] ?? paints[0];
    const choices = tools.map((tool) => {
      const onchange = () => (this.#tool = tool);
      const radio = element("input", { type: "radio", name: "tool", checked: tool === this.#tool, onchange });
      return element(
        "label",
        {},
        radio,
        element("span", {}, tool === START ? `start (${start.join(", ")})` : String(tool)),
      );
    });
    byId("tools").replaceChildren(...choices);
  }

  get #grid() {
    return this.#input?.[this.#kata.drawing?.grid];
  }

  get #blank() {
    return this.#kata.drawing.paints[0];
  }

  get #start() {
    return this.#kata.drawing.start.flatMap((name) => this.#input[name]);
  }

  set #start(cell) {
    const names = this.#kata.drawing.start;
    names.forEach((name, index) => (this.#input[name] = names.length === 1 ? cell : cell[index]));
  }

  #draw() {
    const grid = this.#grid;
    const fits = grid?.[0]?.length > 0 && Math.max(grid.length, grid[0].length) <= MOST_SIDE;
    byId("drawing").hidden = !fits;
    byId("drawing").inert = false;
    byId("not-drawn").hidden = fits || !this.#kata.drawing;
    if (!fits) return;
    if (!document.activeElement.matches("#rows, #columns")) this.#showSize(); // not under someone who is typing
    this.#focus = this.#inside(this.#focus);
    const hadFocus = byId("cells").contains(document.activeElement);
    const rows = grid.map((row, r) =>
      element("tr", {}, ...row.map((value, c) => element("td", {}, this.#cell(value, r, c)))),
    );
    byId("cells").replaceChildren(...rows);
    if (hadFocus) byId("cells").querySelector("[tabindex='0']").focus();
  }

  #showSize() {
    byId("rows").value = this.#grid.length;
    byId("columns").value = this.#grid[0].length;
  }

  #cell(value, r, c) {
    const isStart = String(this.#start) === String([r, c]);
    const cell = element("button", { type: "button", onclick: () => this.#apply(this.#tool, r, c) }, String(value));
    cell.tabIndex = String(this.#focus) === String([r, c]) ? 0 : -1;
    cell.setAttribute("aria-label", `row ${r}, column ${c}: ${value}${isStart ? ", the start" : ""}`);
    cell.classList.toggle("start", isStart);
    cell.classList.toggle("painted", value !== this.#blank);
    return cell;
  }

  // A second click with the same paint takes it off again.
  #apply(tool, r, c) {
    this.#focus = [r, c];
    if (tool === START) this.#start = [r, c];
    else this.#grid[r][c] = this.#grid[r][c] === tool ? this.#blank : tool;
    if (this.#uncut && tool === START) this.#uncut.start = [r, c];
    else if (this.#uncut) (this.#uncut.grid[r] ??= [])[c] = this.#grid[r][c];
    this.#changed();
  }

  #onKey(event) {
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    this.#focus = [this.#focus[0] + move[0], this.#focus[1] + move[1]];
    this.#draw();
  }

  #resize() {
    if (!byId("rows").value || !byId("columns").value) return; // it has been cleared, to type another
    const side = (id) => Math.min(Math.max(Math.round(byId(id).value), 1), MOST_SIDE);
    const { grid, start } = this.#kata.drawing;
    this.#uncut ??= { grid: this.#grid, start: this.#start };
    const row = (r) => Array.from({ length: side("columns") }, (_, c) => this.#uncut.grid[r]?.[c] ?? this.#blank);
    this.#input[grid] = Array.from({ length: side("rows") }, (_, r) => row(r));
    if (start.length) this.#start = this.#inside(this.#uncut.start);
    this.#changed();
  }

  #inside([r, c]) {
    const within = (index, length) => Math.min(Math.max(index, 0), length - 1);
    return [within(r, this.#grid.length), within(c, this.#grid[0].length)];
  }
}
