// What is around the work: which panel is in front, the progress bar, and notices.

import { button, byId, element } from "./elements.js";

const tabs = [...document.querySelectorAll("#tabs button")];
const isNarrow = matchMedia("(max-width: 760px)"); // as in site.css

// On a wide screen the code is always there, and the other panels share the place beside it.
export function showPanel(name) {
  document.body.dataset.panel = name;
  if (name !== "code") document.body.dataset.side = name;
  markTab();
}

function markTab() {
  const { panel, side } = document.body.dataset;
  for (const tab of tabs) tab.setAttribute("aria-pressed", tab.value === (isNarrow.matches ? panel : side));
}

for (const tab of tabs) tab.onclick = () => showPanel(tab.value);
isNarrow.onchange = markTab;

// Without a share that is done, the bar only shows that something goes on.
export function showProgress(what, done) {
  byId("working").hidden = what === null;
  byId("doing").textContent = what ?? "";
  if (done === undefined) byId("bar").removeAttribute("value");
  else byId("bar").value = done;
}

// A notice takes the place of an earlier one on the same topic. `action` is a label and a function.
export function notify(topic, text, action) {
  dismiss(topic);
  const notice = element("p", { id: `notice-${topic}` }, element("span", {}, text));
  if (action) {
    const [label, act] = action;
    notice.append(button(label, () => (notice.remove(), act())));
  }
  notice.append(button("Close", () => notice.remove()));
  byId("notices").append(notice);
}

export function dismiss(topic) {
  byId(`notice-${topic}`)?.remove();
}
