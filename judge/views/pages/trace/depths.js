/** Depth against step, on a log scale so that a depth of 1 and the recursion limit both show. */
class DepthPlot {
  constructor(svg, panels) {
    this.svg = svg;
    this.panels = panels;
  }

  resize() {
    const { width, height } = this.svg.getBoundingClientRect();
    const deepest = Math.max((data.limit ?? 100) * 3, ...this.panels.map((panel) => Math.max(0, ...panel.depths)));
    const [left, right] = [Math.max(44, height * 0.45), width - 8];
    [this.top, this.bottom] = [8, height - 10];
    this.x = (step) => left + (right - left) * step / Math.max(1, lastStep);
    const y = (depth) => this.bottom - (this.bottom - this.top) * Math.log(Math.max(1, depth)) / Math.log(deepest);

    const axes = this.svg.querySelector(".axes");
    axes.replaceChildren();
    const add = (tag, attributes, text = "") => {
      const element = axes.appendChild(document.createElementNS(this.svg.namespaceURI, tag));
      Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
      element.textContent = text;
    };
    for (const depth of [1, 10, 100, data.limit].filter(Boolean)) {
      add("path", { class: depth === data.limit ? "guide" : "rule", d: `M${left} ${y(depth)}H${right}` });
      add("text", { x: left - 6, y: y(depth) + 5, "text-anchor": "end" }, number(depth));
    }
    const title = data.limit ? "Depth of calls, and Python's recursion limit" : "Depth of calls";
    add("text", { x: left + 6, y: y(data.limit ?? 100) - 5 }, title);
    this.svg.querySelectorAll(".curve").forEach((curve, index) => {
      const points = this.panels[index].depths.map((depth, at) => `${this.x(at + 1).toFixed(1)} ${y(depth).toFixed(1)}`);
      curve.setAttribute("d", points.length ? `M${points.join("L")}` : "");
    });
  }

  show(clock) {
    byId("cursor").setAttribute("d", `M${this.x(clock)} ${this.top}V${this.bottom}`);
  }
}
