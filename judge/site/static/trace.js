// The dialog that shows a trace. The trace is the page that `judge trace --html` writes.

import { byId, element } from "./elements.js";

// Keys that are pressed inside the frame do not reach the dialog.
const ON_ESCAPE = `<script>addEventListener("keydown", ({ key }) => key === "Escape" && parent.postMessage("close", "*"))</script>`;
let latest = 0;
// An open trace has an entry in the history, so that Back closes it. Going back takes a moment, and this ends with it.
let goingBack = Promise.resolve();

// `record` takes the name of a reference or null, and gives the judge's answer.
export async function openTrace(references, chosen, record) {
  await goingBack;
  history.pushState("trace", "");
  const beside = byId("trace-beside");
  beside.replaceChildren(
    element("option", { value: "" }, "alone"),
    ...references.map((name) => element("option", { value: name }, `beside ${name}`)),
  );
  beside.value = chosen ?? "";
  beside.onchange = () => load(record);
  byId("trace").showModal();
  load(record);
}

async function load(record) {
  const number = ++latest;
  byId("trace-stage").replaceChildren(element("p", {}, "Recording…"));
  const { page, refusal } = await record(byId("trace-beside").value || null);
  if (number !== latest) return;
  if (refusal) return byId("trace-stage").replaceChildren(element("p", {}, refusal));
  const frame = element("iframe", { title: "The trace", sandbox: "allow-scripts", srcdoc: page + ON_ESCAPE });
  byId("trace-stage").replaceChildren(frame);
}

byId("trace").onclose = () => {
  latest++;
  byId("trace-stage").replaceChildren(); // or it would go on playing
  if (history.state !== "trace") return;
  goingBack = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  history.back();
};
addEventListener("popstate", () => byId("trace").close());
if (history.state === "trace") history.replaceState(null, ""); // the page was reloaded with a trace open
addEventListener("message", ({ data }) => data === "close" && byId("trace").close());
byId("trace-close").onclick = () => byId("trace").close();
