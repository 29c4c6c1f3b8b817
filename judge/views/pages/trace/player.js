/** The one clock that all parts of the page follow. */
class Player {
  constructor(parts) {
    this.parts = parts;
    this.clock = 0;
    this.request = null;
    // A playing replay halts at these, so that nobody misses them.
    this.moments = data.traces.flatMap((trace) => [trace.overflowStep, trace.wrongStep, trace.stop && length(trace)]).filter(Boolean);
  }

  goTo(clock) {
    this.clock = Math.max(0, Math.min(clock, lastStep));
    const step = Math.floor(this.clock);
    byId("scrub").value = step;
    byId("clock").textContent = step > mostSteps ? "stopped" : `step ${number(step)} of ${number(mostSteps)}`;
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
  a: () => byId("answer")?.click(),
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
// In a frame, the page may have no size yet when this runs, and the window gets no event when it does.
const sizes = new ResizeObserver(() => player.resize());
for (const part of document.querySelectorAll(".board, footer")) sizes.observe(part);
byId("answer")?.addEventListener("change", () => player.goTo(player.clock));
byId("play").onclick = () => player.toggle();
byId("back").onclick = () => player.stepBy(-1);
byId("forward").onclick = () => player.stepBy(1);
byId("scrub").oninput = (event) => player.jump(Number(event.target.value));

byId("scrub").max = lastStep;
byId("speed").value = [...byId("speed").options].find((option) => lastStep / option.value <= 20)?.value ?? 1000;
byId("ramp").style.background = `linear-gradient(to right, ${RAMP.map((colour) => `rgb(${colour})`)})`;
player.resize();
