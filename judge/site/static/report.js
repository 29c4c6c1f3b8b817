// The panel with the latest report. Its HTML comes from the judge's own views, which escape the solution's text.

import { button, byId, element } from "./elements.js";

// `shown` is null, or has the judge's `answer`, the `code` that it is about, and whether the fix was asked for.
export function showReport(shown, { references, goToLine, takeCase, trace }) {
  const [body, actions] = [byId("report-body"), byId("report-actions")];
  const answer = shown?.answer;
  actions.replaceChildren();
  if (!answer) {
    return body.replaceChildren(element("p", {}, shown ? "Judging…" : "Run or Submit, and the report comes here."));
  }
  if (answer.refusal) {
    const verdict = element("span", { className: "verdict skipped" }, "not judged");
    return body.replaceChildren(
      element("div", { className: "minejudge" }, element("p", {}, verdict, " ", answer.refusal)),
    );
  }
  body.innerHTML = shown.showsFix ? answer.htmlWithFix : answer.html;
  if (answer.htmlWithFix && !shown.showsFix) {
    const showFix = ({ target }) => {
      shown.showsFix = true;
      body.innerHTML = answer.htmlWithFix;
      target.nextSibling?.focus();
      target.remove();
    };
    actions.append(button("Show the fix", showFix));
  }
  if (answer.lines.length) actions.append(button(`Go to line ${answer.lines[0]}`, goToLine));
  if (answer.traceInput) {
    actions.append(button("Trace", () => trace(null)));
    if (references.length) actions.append(button("Trace beside a reference", () => trace(references[0])));
  }
  if (answer.case) actions.append(button("Make it my case", () => takeCase(answer.case)));
}
