// The list of katas, and the statement and hints of one.

import { byId, element } from "./elements.js";

const STANDINGS = { new: "", unsolved: "• unsolved", right: "◐ right, not yet safe or linear", solved: "✓ solved" };

// The best result so far counts.
export function standingAfter(standing, answer) {
  const order = Object.keys(STANDINGS);
  const now = answer.isSound ? "solved" : answer.report.verdict === "accepted" ? "right" : "unsolved";
  return order.indexOf(now) > order.indexOf(standing) ? now : standing;
}

export function listKatas(katas) {
  const link = (kata) => element("a", { href: `#${encodeURIComponent(kata.name)}` }, kata.title, element("small"));
  byId("ladder").replaceChildren(...katas.map((kata) => element("li", {}, link(kata))));
}

export function showStandings(katas, current, store) {
  const records = katas.map((kata) => store.read(kata.name));
  byId("ladder")
    .querySelectorAll("a")
    .forEach((link, index) => {
      const { standing, attempts } = records[index];
      const tries = attempts ? `, ${attempts} ${attempts === 1 ? "try" : "tries"}` : "";
      link.lastChild.textContent = STANDINGS[standing] ? STANDINGS[standing] + tries : "";
      link.lastChild.className = standing;
      link.setAttribute("aria-current", katas[index] === current ? "page" : "false");
    });
  const solved = records.filter((each) => each.standing === "solved").length;
  byId("solved").textContent = `${solved} of ${katas.length} solved`;
}

export function showStatement(kata) {
  document.title = `${kata.title} · minejudge`;
  byId("kata-title").textContent = kata.title;
  byId("statement-text").innerHTML = kata.statement; // from Markdown, with its own HTML escaped
  byId("statement").scrollTop = 0;
}

export function showHints(kata, count) {
  byId("coaching").hidden = !kata.hints.length;
  byId("hints").replaceChildren(...kata.hints.slice(0, count).map((hint) => element("li", {}, hint)));
  const isLast = count >= kata.hints.length;
  byId("next-hint").textContent = isLast ? "That was the last hint" : `Show hint ${count + 1} of ${kata.hints.length}`;
  byId("next-hint").setAttribute("aria-disabled", isLast);
}
