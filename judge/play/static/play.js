"use strict";

const byId = (id) => document.getElementById(id);
const field = new Field(byId("field"));
const SWITCHES = ["flag-mode", "chances", "prune"];
const ENDINGS = { won: "Cleared. Well played.", lost: "That was a mine." };
const TOO_HARD = "This position is too hard to count, so no chances are shown.";

// The tab remembers its game and its controls, so that reloading, or coming back, takes them up again.
const remembered = (key) => JSON.parse(sessionStorage.getItem(key));
const remember = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));
const say = (text) => { byId("message").textContent = text; };

// Requests go one after another, so that quick clicks arrive in order.
let turn = Promise.resolve();

function inTurn(job) {
  turn = turn.then(async () => {
    document.body.ariaBusy = "true";
    try {
      await job();
    } catch (error) {
      say(error instanceof TypeError ? "The game's server does not answer. Run judge play again." : error.message);
    }
    document.body.ariaBusy = "false";
  });
}

async function request(action, more = {}) {
  const response = await fetch(`/${action}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Token": document.body.dataset.token },
    body: JSON.stringify({ game: remembered("game"), chances: byId("chances").checked, ...more }),
  });
  if (response.status === 403) { // only a new server has another token, and it may have another menu too
    location.reload();
    throw new Error("The server was started again.");
  }
  if (!response.ok) throw new Error(`The game's server failed, with status ${response.status}. See its terminal.`);
  return response.json();
}

async function startGame() {
  const state = await request("new", { choice: byId("choice").value, noGuess: byId("no-guess").checked });
  if (!state.error) return show(state);
  // The old game must not stay on show, as if it were the new one.
  remember("game", null);
  field.clear();
  document.body.dataset.status = "error";
  byId("tally").textContent = "";
  byId("output").hidden = true;
  say(`${state.error} Then press New game.`);
}

async function act(action, more) {
  if (!remembered("game")) return null;
  const state = await request(action, more);
  if (state.isGone) {
    await startGame();
    if (remembered("game")) say("The server was started again, or has forgotten that game. This is a new one.");
  } else if (state.error) {
    say(state.error);
  } else {
    show(state);
  }
  return state;
}

function show(state) {
  if (state.field) {
    remember("game", state.game);
    byId("choice").value = state.choice;
    byId("no-guess").checked = state.noGuess;
    rememberControls();
    field.draw(state.field);
  }
  const isPruning = byId("prune").checked && state.status === "playing";
  field.show(state, isPruning);
  document.body.dataset.status = state.status;
  const wrongFlags = state.cells.filter((value) => value === "misflag").length;
  byId("tally").textContent = [
    `Mines not flagged: ${state.minesLeft}.`,
    wrongFlags ? `Wrong flags, marked ${MARKS.misflag}: ${wrongFlags}.` : "",
    isPruning ? `Components left: ${state.components}.` : "",
  ].join(" ").trim();
  byId("prints").textContent = state.prints;
  byId("output").hidden = !state.prints;
  const slip = state.message && `The solution went wrong, so the game stops here. ${state.message}`;
  const lacksChances = byId("chances").checked && !state.chances;
  say(slip || ENDINGS[state.status] || state.hint?.text || (lacksChances ? TOO_HARD : ""));
  const noted = state.hint?.cell ?? (state.status === "wrong" ? state.wrong : null);
  if (noted !== null) field.goTo(noted);
}

function rememberControls() {
  remember("choice", byId("choice").value);
  [...SWITCHES, "no-guess"].forEach((id) => remember(id, byId(id).checked));
}

function takeUp() {
  [...SWITCHES, "no-guess"].forEach((id) => { byId(id).checked = Boolean(remembered(id)); });
  const choices = [...byId("choice").options].map((option) => option.value);
  byId("choice").value = choices.includes(remembered("choice")) ? remembered("choice") : choices[0];
  inTurn(() => (remembered("game") ? act("resume") : startGame()));
}

const newGame = () => inTurn(startGame);
const hint = () => inTurn(() => act("hint"));
const flag = (cell) => inTurn(() => act("flag", { cell }));
const press = (cell) => (byId("flag-mode").checked ? flag(cell) : inTurn(() => act("click", { cell })));

function changeNoGuess() {
  inTurn(async () => {
    const state = await act("no-guess", { noGuess: byId("no-guess").checked });
    if (state?.isDealt && state.status === "playing") say("These mines are already laid, so that counts from the next game.");
  });
}

/** Calls the action with the cell that an event is on, if it is on one. */
const onCell = (action) => (event) => {
  const cell = event.target.closest("[data-cell]")?.dataset.cell;
  if (cell !== undefined) action(Number(cell), event);
};

const ON_THE_FIELD = {
  arrowleft: () => field.move(-1, 0),
  arrowright: () => field.move(1, 0),
  arrowup: () => field.move(0, -1),
  arrowdown: () => field.move(0, 1),
  ",": () => field.skip(-1),
  ".": () => field.skip(1),
  enter: () => press(field.cursor),
  " ": () => press(field.cursor),
  f: () => flag(field.cursor),
  h: hint,
};

function onKey(event) {
  const key = event.key.toLowerCase();
  const pressesAControl = event.target.matches("button, input") && (key === "enter" || key === " ");
  if (event.ctrlKey || event.metaKey || event.altKey || pressesAControl || event.target.matches("select, pre")) return;
  const action = key === "n" ? newGame : field.drawing && Object.hasOwn(ON_THE_FIELD, key) && ON_THE_FIELD[key];
  if (!action) return;
  event.preventDefault();
  action();
}

let isMenuClicked = false;
byId("choice").onpointerdown = () => { isMenuClicked = true; };
byId("choice").onkeydown = () => { isMenuClicked = false; };
byId("choice").onchange = () => {
  if (isMenuClicked) byId("choice").blur(); // or the arrows would go on changing the board
  newGame();
};
byId("restart").onclick = newGame;
byId("hint").onclick = hint;
byId("no-guess").onchange = changeNoGuess;
byId("chances").onchange = byId("prune").onchange = () => inTurn(() => act("look"));
byId("field").onclick = onCell((cell) => { field.point(cell); press(cell); });
byId("field").oncontextmenu = onCell((cell, event) => { event.preventDefault(); flag(cell); });
// A browser also reports a move when the field scrolls under a still mouse.
byId("field").onpointermove = onCell((cell, event) => {
  if (hasMoved(event) && event.pointerType === "mouse" && cell !== field.cursor) field.point(cell);
});

let lastPointer = "";
function hasMoved(event) {
  const before = lastPointer;
  lastPointer = `${event.clientX},${event.clientY}`;
  return before !== lastPointer;
}

document.querySelector("header").addEventListener("change", rememberControls);
// After a click on a control, Space and Enter are for the field again. A click that a key has made has no `detail`.
document.querySelector("header").addEventListener("click", (event) => {
  if (event.detail && event.target.matches("button, input")) event.target.blur();
});
addEventListener("keydown", onKey);
addEventListener("pageshow", takeUp);
new ResizeObserver(() => field.fit()).observe(byId("room"), { box: "border-box" });
