// CodeMirror, set up for Python, with marks for the lines that a report names.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const fromOtherTab = Annotation.define();
const setMarks = StateEffect.define();
const guilty = Decoration.line({ class: "guilty", attributes: { title: "The report names this line" } });
const marks = StateField.define({
  create: () => Decoration.none,
  update: (value, change) => change.effects.find((each) => each.is(setMarks))?.value ?? value.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

// The colours are in site.css, which has them for light and dark.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "keyword" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
  { tag: tags.comment, class: "comment" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], class: "defined" },
]);

export class Editor {
  #view;
  #extensions;
  #states = new Map(); // by kata, so that each keeps its own undo
  #kata = null;

  constructor(parent, onEdit) {
    this.#extensions = [
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      indentOnInput(),
      indentUnit.of("    "),
      bracketMatching(),
      closeBrackets(),
      python(),
      syntaxHighlighting(colours),
      marks,
      // Ctrl+Enter is the page's, for Submit.
      keymap.of([
        { key: "Mod-Enter", run: () => true },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "Your solution, in Python", "aria-describedby": "keys" }),
      EditorView.updateListener.of((update) => {
        const isOwn = !update.transactions.some((each) => each.annotation(fromOtherTab));
        if (update.docChanged && isOwn) onEdit(this.code);
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  open(kata, code) {
    this.#states.set(this.#kata, this.#view.state);
    this.#kata = kata;
    this.#view.setState(this.#states.get(kata) ?? EditorState.create({ doc: code, extensions: this.#extensions }));
    this.follow(code);
  }

  // Takes up what another tab has written.
  follow(code) {
    if (code !== this.code) this.replace(code, [fromOtherTab.of(true)]);
  }

  // One Undo brings the old code back.
  replace(code, annotations = []) {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: code },
      effects: setMarks.of(Decoration.none),
      annotations: [isolateHistory.of("full"), ...annotations],
    });
  }

  mark(numbers) {
    const starts = this.#starts(numbers);
    const effects = [
      setMarks.of(
        Decoration.set(
          starts.map((start) => guilty.range(start)),
          true,
        ),
      ),
    ];
    if (starts.length) effects.push(EditorView.scrollIntoView(starts[0], { y: "center" }));
    this.#view.dispatch({ effects });
  }

  // A mark has moved with the edits since, so it is better than the number.
  goToLine(number) {
    const { doc } = this.#view.state;
    const mark = this.#view.state.field(marks).iter();
    const line = mark.value ? doc.lineAt(mark.from) : doc.line(Math.min(number, doc.lines));
    const anchor = line.from + line.text.search(/\S|$/);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  #starts(numbers) {
    const { doc } = this.#view.state;
    return numbers.filter((number) => number <= doc.lines).map((number) => doc.line(number).from);
  }
}
