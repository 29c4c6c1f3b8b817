const called = (row, column) => (onNetwork ? `node ${column}` : `cell (${row}, ${column})`);

/** One solution: its board, its queue, its call stack, its source and its status line. */
class Panel {
  constructor(trace, section) {
    this.trace = trace;
    this.part = (selector) => section.querySelector(selector);
    this.steps = unpackedSteps(trace);
    this.board = new Board(this.part("canvas"), this.steps, trace.calls);
    this.depths = [...this.steps, ...(trace.stop ? [trace.stop] : [])].map((each) => each.depth);
    this.hasQueue = this.steps.some((step) => step.queueName);
    // Beside a queue, calls are worth their room only if they go deep.
    this.hasCalls = !this.hasQueue || Math.max(0, ...this.depths) > 3;
  }

  resize() {
    this.board.resize();
  }

  show(clock) {
    const done = Math.min(clock, this.steps.length);
    const step = this.steps[done - 1];
    const stop = clock > this.steps.length ? this.trace.stop : null;
    if (byId("answer")?.checked) this.board.showRightAnswer();
    else this.board.show(done);
    if (clock >= length(this.trace)) this.trace.wrongCells.forEach((cell) => this.board.ring(...cell, "#d00000"));
    if (this.isWrongBy(done)) this.board.circle(...this.trace.wrongCell);
    // Where a run was stopped, its calls are known and its queue is not.
    this.part(".queue").hidden = !this.hasQueue || Boolean(stop);
    this.part(".calls").hidden = !this.hasCalls && !stop;
    if (this.part(".quantity")) this.part(".quantity").textContent = this.trace.texts[this.trace.quantities[done - 1]] ?? "";
    this.listQueue(step);
    this.listCalls(stop ?? step);
    this.lightLine((stop ?? step)?.line);
    this.tellStatus(clock, step);
  }

  listQueue(step) {
    const waiting = step?.waiting === undefined ? "not being searched" : `${number(step.waiting)} waiting`;
    this.part(".queue h3").textContent = `${step?.queueName ?? "Queue or stack"}\n${waiting}`;
    this.part(".queue pre").textContent = (step?.queued ?? []).join("\n");
  }

  listCalls(moment) {
    this.part(".calls h3").textContent = `Call stack\n${number(moment?.depth ?? 0)} deep`;
    this.part(".calls pre").textContent = callStack(this.trace, moment?.call ?? -1).join("\n");
  }

  lightLine(lineNumber) {
    const source = this.part(".source");
    const line = source.querySelector(`[data-line="${lineNumber}"]`);
    if (line === this.lit) return;
    this.lit?.classList.remove("lit");
    this.lit = line;
    if (!line) return;
    line.classList.add("lit");
    source.scrollTop = line.offsetTop - 2 * line.offsetHeight;
    const inSight = [...source.children].filter((each) => Math.abs(each.offsetTop - line.offsetTop) < 3 * line.offsetHeight);
    const indents = inSight.map((each) => each.textContent.search(/\S/)).filter((indent) => indent >= 0);
    source.scrollLeft = Math.min(...indents) * line.offsetHeight * 0.4; // past the indentation that they share
  }

  tellStatus(clock, step) {
    const { overflowStep, wrongText, ending, right } = this.trace;
    const isOver = clock >= length(this.trace);
    const hasOverflowed = overflowStep !== null && clock >= overflowStep;
    const isWrong = this.isWrongBy(Math.min(clock, this.steps.length));
    const sentences = isWrong ? [wrongText] : [];
    if (isOver && !isWrong) sentences.push(ending);
    else if (hasOverflowed) sentences.push(`Stack overflow at step ${number(overflowStep)}: plain Python stops there.`);
    else if (step && !isWrong) sentences.push(`Now ${called(step.row, step.column)} ${change(step.value)}.`);
    this.part(".status").textContent = sentences.join(" ");
    this.part(".status").classList.toggle("alarm", hasOverflowed || isWrong || (isOver && !right));
  }

  isWrongBy(done) {
    return this.trace.wrongCell !== null && done >= this.trace.wrongStep;
  }
}

function change(value) {
  if (typeof value === "boolean") return value ? "is marked" : "loses its mark";
  return typeof value === "string" ? `becomes '${value}'` : `becomes ${value}`;
}
