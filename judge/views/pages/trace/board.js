// Points on the viridis scale, whose lightness rises steadily: the order shows without telling hues apart.
const RAMP = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
const LARGEST_CELL = 90;
const AXIS = 22; // room for the numbers of rows and columns, in CSS pixels
const LEAST_LABELLED_NODE = 14;

function shade(share) {
  const place = share * (RAMP.length - 1);
  const index = Math.min(Math.floor(place), RAMP.length - 2);
  const mixed = RAMP[index].map((low, channel) => low + (RAMP[index + 1][channel] - low) * (place - index));
  return `rgb(${mixed.map(Math.round)})`;
}

// The top left corner of a cell, counted in cells. A network is one row of nodes, each with its own place.
const corner = (row, column) => (onNetwork ? data.places[column] : [column, row]);
const corners = data.grid.flatMap((cells, row) => cells.map((_, column) => corner(row, column)));
const extent = [0, 1].map((axis) => corners.reduce((most, place) => Math.max(most, place[axis]), 0) + 1);

/** The grid or the network of one solution, on a canvas. */
class Board {
  constructor(canvas, steps, calls) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    this.steps = steps;
    this.calls = calls;
  }

  resize() {
    const room = this.canvas.parentElement;
    const [columns, rows] = extent;
    const fit = Math.min((room.clientWidth - 2 * AXIS) / columns, (room.clientHeight - 1.5 * AXIS) / rows, LARGEST_CELL);
    this.side = Math.max(2, Math.floor(fit * devicePixelRatio) || 0) / devicePixelRatio;
    this.size = [columns * this.side + 2 * AXIS, rows * this.side + 1.5 * AXIS];
    [this.canvas.width, this.canvas.height] = this.size.map((each) => Math.ceil(each * devicePixelRatio));
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, AXIS * devicePixelRatio, AXIS * devicePixelRatio);
    this.pen.textAlign = "center";
    this.pen.textBaseline = "middle";
  }

  /** As it is after that many steps. */
  show(done) {
    const latest = data.grid.map((row) => row.map(() => -1));
    this.steps.slice(0, done).forEach((step, index) => { latest[step.row][step.column] = index; });
    this.draw((row, column) => {
      const index = latest[row][column];
      const step = this.steps[index];
      // True and false set and take back the mark of a visit. The cell itself stays what it was.
      if (!step || step.value === false) return this.untouched(data.grid[row][column]);
      const share = index / Math.max(1, this.steps.length - 1);
      const value = step.value === true ? data.grid[row][column] : step.value;
      return { value, fill: shade(share), ink: share < 0.55 ? "#fff" : "#111" };
    });
    if (!onNetwork) this.drawTrail(done);
    if (data.start) this.ring(...data.start, "#fff");
    if (done) this.ring(this.steps[done - 1].row, this.steps[done - 1].column, "#111");
  }

  showRightAnswer() {
    this.draw((row, column) => {
      const value = data.expected[row][column];
      return value === data.grid[row][column] ? this.untouched(value) : { value, fill: "#b9d3e6", ink: "#111" };
    });
  }

  untouched(value) {
    return { value, fill: data.unlettered.includes(value) ? "#d4d4d4" : "#fff", ink: "#111" };
  }

  draw(lookOf) {
    this.pen.clearRect(-AXIS, -AXIS, ...this.size);
    if (onNetwork) this.drawLinks();
    else this.drawAxes();
    data.grid.forEach((cells, row) => cells.forEach((_, column) => this.drawCell(row, column, lookOf(row, column))));
    if (onNetwork) this.drawNodeNumbers();
  }

  middle(row, column) {
    return corner(row, column).map((place) => (place + 0.5) * this.side);
  }

  write(text, x, y, { size, ink, weight = "normal", width }) {
    this.pen.font = `${weight} ${size}px system-ui, sans-serif`;
    this.pen.fillStyle = ink;
    this.pen.fillText(text, x, y, width);
  }

  drawAxes() {
    const every = [1, 2, 5, 10, 20, 50, 100].find((each) => each * this.side >= 17) ?? 100;
    const style = { size: 12, ink: "#444" };
    for (let column = 0; column < extent[0]; column += every) this.write(column, this.middle(0, column)[0], -9, style);
    for (let row = 0; row < extent[1]; row += every) this.write(row, -12, this.middle(row, 0)[1], style);
  }

  drawLinks() {
    const pen = this.pen;
    pen.beginPath();
    for (const [from, to, ...controls] of data.links) {
      pen.moveTo(...this.middle(0, from));
      pen.bezierCurveTo(...controls.flat().map((place) => (place + 0.5) * this.side), ...this.middle(0, to));
    }
    pen.lineWidth = 1;
    pen.strokeStyle = "#555";
    pen.stroke();
  }

  /** Where nodes are tiny, only some have room for their number. */
  drawNodeNumbers() {
    const every = this.side >= LEAST_LABELLED_NODE ? 1 : 50;
    const style = { size: Math.max(11, this.side * 0.3), ink: "#0050b3" };
    data.places.forEach((_, node) => {
      const badge = data.badges[node];
      if (node % every && !badge) return;
      const text = badge ? `#${node} ${badge}` : `#${node}`;
      const [x, y] = this.middle(0, node);
      this.pen.font = `${style.size}px system-ui, sans-serif`;
      const width = this.pen.measureText(text).width;
      const place = [Math.min(Math.max(x, width / 2 - AXIS), this.size[0] - AXIS - width / 2), y - this.side / 2 - style.size * 0.6];
      this.pen.fillStyle = "rgb(255 255 255 / 85%)";
      this.pen.fillRect(place[0] - width / 2, place[1] - style.size / 2, width, style.size);
      this.write(text, ...place, badge ? { ...style, ink: "#a50f15" } : style);
    });
  }

  drawCell(row, column, { value, fill, ink }) {
    const { pen, side } = this;
    const [x, y] = corner(row, column).map((place) => place * side);
    const inner = side > 7 ? side - 1 : side;
    pen.fillStyle = fill;
    pen.fillRect(x, y, inner, inner);
    if (onNetwork && data.badges[column]) this.ring(row, column, "#a50f15");
    if (data.unlettered.includes(value)) return;
    // So that the number 1 cannot pass for the text "1".
    const isOfAnotherType = data.expected && typeof value !== typeof data.expected[row][column];
    if (isOfAnotherType) {
      pen.beginPath();
      pen.arc(x + inner / 2, y + inner / 2, inner * 0.42, 0, 2 * Math.PI);
      pen.fillStyle = "#fff";
      pen.fill();
    }
    const style = isOfAnotherType ? { ink: "#a50f15", weight: "italic bold" } : { ink, weight: "bold" };
    this.write(String(value), x + side / 2, y + side * 0.54, { ...style, size: side * 0.6, width: side });
  }

  /** Joins the first cell of each call to the last of its caller, which draws the snake of a recursive DFS. */
  drawTrail(done) {
    const pen = this.pen;
    const latest = new Map(); // step, by its call
    pen.beginPath();
    for (const step of this.steps.slice(0, done)) {
      const before = step.call < 0 || latest.has(step.call) ? null : latest.get(this.calls[step.call][1]);
      latest.set(step.call, step);
      if (!before || Math.abs(before.row - step.row) > 1 || Math.abs(before.column - step.column) > 1) continue;
      pen.moveTo(...this.middle(before.row, before.column));
      pen.lineTo(...this.middle(step.row, step.column));
    }
    pen.lineWidth = this.side / 10;
    pen.lineCap = "round";
    pen.strokeStyle = "rgb(255 255 255 / 40%)";
    pen.stroke();
  }

  ring(row, column, colour) {
    const width = Math.max(1.5, this.side / 10);
    const [x, y] = corner(row, column).map((place) => place * this.side + width / 2);
    this.pen.lineWidth = width;
    this.pen.strokeStyle = colour;
    this.pen.strokeRect(x, y, this.side - width, this.side - width);
  }

  /** Wide enough to be seen on a large board, and white under red for any background. */
  circle(row, column) {
    for (const [colour, width] of [["#fff", 7], ["#d00000", 4]]) {
      this.pen.beginPath();
      this.pen.arc(...this.middle(row, column), Math.max(this.side * 0.65, 12), 0, 2 * Math.PI);
      this.pen.lineWidth = width;
      this.pen.strokeStyle = colour;
      this.pen.stroke();
    }
  }
}
