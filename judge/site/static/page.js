// Ties the parts of the page together.

import { Editor } from "./editor.js";
import { byId } from "./elements.js";
import { readSolution, saveSolution } from "./files.js";
import { dismiss, notify, showPanel, showProgress } from "./frame.js";
import { Judge } from "./judge.js";
import { listKatas, showHints, showStandings, showStatement, standingAfter } from "./katas.js";
import { keepOffline } from "./offline.js";
import { OwnCase } from "./own-case.js";
import { showReport } from "./report.js";
import { Store } from "./store.js";
import { openTrace } from "./trace.js";

const STARTING = "Starting Python…";
const PREPARING_DELAY = 3000; // someone who pastes and presses Run should not wait for it

const katas = await (await fetch("katas.json")).json();
const lastSubmitted = new Map(); // the code, by the name of its kata
const reports = new Map(); // the latest for each kata
const prepared = new Set(); // the katas whose cases this worker has
let kata;
let isJudging = false;
let isKept = false;

const store = new Store({ onChange: followOtherTab, onTrouble: (text) => notify("storage", text) });
const judge = new Judge(showState);
const editor = new Editor(byId("editor"), edited);
const ownCase = new OwnCase({
  read: (kata, text) => judge.ask(kata, { action: "read_case", case: text }),
  onEdit: (text) => {
    store.write(kata.name, { ownCase: text, runsOwnCase: true });
    showWhatRuns();
  },
});

function openKata() {
  const named = (name) => katas.find((each) => encodeURIComponent(each.name) === name);
  kata = named(location.hash.slice(1)) ?? kata ?? named(store.lastKata) ?? katas[0];
  store.lastKata = encodeURIComponent(kata.name);
  const record = store.read(kata.name);
  offerUndo(record.replaced, "Your earlier code was replaced.");
  editor.open(kata.name, record.draft ?? kata.starter);
  ownCase.open(kata, record.ownCase);
  showStatement(kata);
  showHints(kata, record.hints);
  showStandings(katas, kata, store);
  showWhatRuns();
  drawReport();
  showPanel("statement");
}

function followOtherTab(name) {
  showStandings(katas, kata, store);
  if (name !== kata.name) return;
  const record = store.read(name);
  editor.follow(record.draft ?? kata.starter);
  if (record.ownCase !== null && record.ownCase !== ownCase.text) ownCase.open(kata, record.ownCase);
  showHints(kata, record.hints);
  showWhatRuns();
  showIfStale();
}

function edited(code) {
  store.write(kata.name, { draft: code, replaced: null });
  dismiss("code");
  showIfStale();
  setTimeout(prepare, PREPARING_DELAY);
}

// While the student is still typing, so that the first Submit is as quick as the others.
function prepare() {
  if (prepared.has(kata) || isJudging || document.body.dataset.python !== "ready") return;
  prepared.add(kata);
  judge.ask(kata, { action: "prepare" });
}

function showWhatRuns() {
  const { runsOwnCase } = store.read(kata.name);
  byId(runsOwnCase ? "runs-own" : "runs-examples").checked = true;
  byId("run").textContent = runsOwnCase ? "Run my case" : "Run examples";
}

function showState(state, cause) {
  document.body.dataset.python = state;
  const words = { starting: STARTING, ready: "Python is ready", failed: `Python could not start: ${cause}` };
  byId("python").textContent = words[state];
  if (state === "starting") prepared.clear();
  if (state === "ready" && byId("doing").textContent === STARTING) showProgress("Getting the cases ready…");
  if (state !== "starting" && !isKept) {
    isKept = true; // only now, or the first visit would fetch everything twice at once
    keepOffline({
      onKept: (isWhole) => (byId("offline").hidden = !isWhole),
      onUpdate: (update) =>
        notify("update", "There is a newer version of this site. Your work is kept.", ["Load it", update]),
    });
  }
}

async function judgeCode(action) {
  if (isJudging) return;
  const [judged, shown] = [kata, { code: editor.code, answer: null }];
  const request = { action, code: shown.code };
  if (action === "run") request.case = byId("runs-own").checked ? ownCase.text : null;
  const show = (answer) => {
    shown.answer = answer;
    if (judged === kata) drawReport();
  };

  setJudging(true);
  showProgress(document.body.dataset.python === "ready" ? "Getting the cases ready…" : STARTING);
  reports.set(judged, shown);
  show(null);
  showPanel("report");
  byId("report").scrollTop = 0;
  const answer = await judge.ask(judged, request, ({ rejection, what, done }) => {
    if (rejection) show(rejection);
    showProgress(rejection ? "Looking for the line…" : what, done);
  });
  show(answer.refusal && shown.answer ? shown.answer : answer); // a rejection stands, even if the search was stopped
  if (action === "submit") countAttempt(judged, shown);
  setJudging(false);
}

function setJudging(state) {
  isJudging = state;
  if (!state && document.activeElement === byId("stop")) byId("submit").focus();
  if (!state) showProgress(null);
  for (const id of ["run", "submit"]) byId(id).setAttribute("aria-disabled", state);
  byId("report").setAttribute("aria-busy", state);
}

function countAttempt({ name }, { code, answer }) {
  if (answer.refusal || answer.report.verdict === "not_started") return;
  const { attempts, standing } = store.read(name);
  const isNew = lastSubmitted.get(name) !== code;
  lastSubmitted.set(name, code);
  store.write(name, { attempts: attempts + (isNew ? 1 : 0), standing: standingAfter(standing, answer) });
  showStandings(katas, kata, store);
}

function drawReport() {
  const shown = reports.get(kata) ?? null;
  const record = (reference) =>
    judge.ask(kata, { action: "trace", code: shown.code, arguments: shown.answer.traceInput, reference });
  showReport(shown, {
    references: kata.references,
    goToLine: () => {
      showPanel("code");
      editor.goToLine(shown.answer.lines[0]);
    },
    takeCase: (input) => {
      ownCase.take(input);
      showPanel("case");
      byId("runs-own").focus();
    },
    trace: (reference) => openTrace(kata.references, reference, record),
  });
  if (!shown || shown.code === editor.code) editor.mark(shown?.answer?.lines ?? []);
  showIfStale();
}

function showIfStale() {
  const shown = reports.get(kata);
  byId("stale").hidden = !shown?.answer || shown.code === editor.code;
}

// The student's own code can be had back until they edit the new one, even after a reload.
function replaceCode(code, news) {
  if (code !== editor.code) {
    const replaced = store.read(kata.name).replaced ?? editor.code;
    editor.replace(code);
    store.write(kata.name, { replaced });
    offerUndo(replaced, news);
  }
  showPanel("code");
}

function offerUndo(replaced, news) {
  if (replaced === null) dismiss("code");
  else notify("code", news, ["Undo", () => editor.replace(replaced)]);
}

async function openFile() {
  const [file] = byId("file").files;
  const target = kata;
  byId("file").value = "";
  if (!file) return;
  notify("file", `Opening ${file.name}…`);
  const { code, refusal } = await readSolution(file, (request) => judge.ask(target, request));
  if (refusal || target !== kata)
    return notify("file", refusal ?? `${file.name} was not opened, since you left that kata.`);
  dismiss("file");
  replaceCode(code, `Opened ${file.name}.`);
}

function save() {
  saveSolution(`${kata.name.replaceAll("-", "_")}.py`, editor.code);
}

function onKey(event) {
  if (!(event.ctrlKey || event.metaKey) || byId("trace").open) return;
  if (event.key === "Enter") judgeCode(event.shiftKey ? "run" : "submit");
  else if (event.key === "s") save();
  else return;
  event.preventDefault();
}

byId("run").onclick = () => judgeCode("run");
byId("submit").onclick = () => judgeCode("submit");
byId("stop").onclick = () => judge.stop();
byId("open").onclick = () => byId("file").click();
byId("file").onchange = openFile;
byId("save").onclick = save;
byId("start-over").onclick = () => replaceCode(kata.starter, "The starter is back.");
byId("case-from-example").onclick = () => ownCase.take(kata.examples[0]);
byId("next-hint").onclick = () => {
  const hints = Math.min(store.read(kata.name).hints + 1, kata.hints.length);
  store.write(kata.name, { hints });
  showHints(kata, hints);
};
byId("runs-own").onchange = byId("runs-examples").onchange = () => {
  store.write(kata.name, { runsOwnCase: byId("runs-own").checked });
  showWhatRuns();
};
byId("ladder").onclick = () => showPanel("statement"); // also for the kata that is open already
addEventListener("keydown", onKey);
addEventListener("hashchange", openKata);
addEventListener("beforeunload", (event) => store.hasUnsaved && event.preventDefault());

listKatas(katas);
openKata();
byId("not-loaded").remove();
