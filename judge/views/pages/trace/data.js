"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const onNetwork = data.places.length > 0;

// A run that gave no answer takes one more tick of the clock, which shows where it was stopped.
const length = (trace) => trace.steps.length + (trace.stop ? 1 : 0);
const lastStep = Math.max(...data.traces.map(length));
const mostSteps = Math.max(...data.traces.map((trace) => trace.steps.length));

function unpackedSteps(trace) {
  return trace.steps.map(([row, column, value, line, depth, call, waiting, ...texts]) => {
    const [queueName, ...queued] = texts.map((index) => trace.texts[index]);
    return { row, column, value, line, depth, call, waiting, queueName, queued };
  });
}

/** The labels of a call and of all that led to it, innermost first. */
function callStack(trace, call) {
  const labels = [];
  for (; call >= 0; call = trace.calls[call][1]) labels.push(trace.texts[trace.calls[call][0]]);
  return labels;
}
