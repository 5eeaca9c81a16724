/** CodeMirror, set for Python, with one line that can be marked. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import * as view from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const { Decoration, EditorView } = view;

export type Marking = "faulty" | "current";

const SWEEP = 80; // characters

const setMarks = StateEffect.define<{ marking: Marking; lines: number[] }>();

/** A mark follows its line, and goes once that line is edited. */
function marks(marking: Marking): Extension {
  const decoration = Decoration.line({ class: `cm-${marking}` });
  return StateField.define<view.DecorationSet>({
    create: () => Decoration.none,
    update(set, { changes, effects, startState, state }) {
      const isUntouched = (from: number) => {
        return !changes.touchesRange(from, startState.doc.lineAt(from).to);
      };
      set = set.update({ filter: isUntouched }).map(changes);
      for (const effect of effects) {
        if (!effect.is(setMarks) || effect.value.marking !== marking) continue;
        const lines = effect.value.lines.filter((line) => line >= 1 && line <= state.doc.lines);
        set = Decoration.set(
          lines.map((line) => decoration.range(state.doc.line(line).from)),
          true,
        );
      }
      return set;
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}

export interface Handlers {
  /** A sweeping edit wipes out the whole text, or several lines' worth of it. */
  onEdit(code: string, isSweeping: boolean): void;
  run(): void;
  grade(): void;
}

export class Editor {
  #view: view.EditorView;
  #extensions: Extension;
  #states = new Map<string, EditorState>(); // of the files that are not shown
  #file = "";

  constructor(parent: HTMLElement, handlers: Handlers) {
    const shortcuts = [
      { key: "Mod-Enter", run: () => (handlers.run(), true) },
      { key: "Mod-Shift-Enter", run: () => (handlers.grade(), true) },
      { key: "Mod-s", run: () => true },
    ];
    this.#extensions = [
      view.lineNumbers(),
      view.highlightActiveLineGutter(),
      view.highlightSpecialChars(),
      commands.history(),
      pythonLanguage,
      language.indentUnit.of("    "),
      language.indentOnInput(),
      language.bracketMatching(),
      language.syntaxHighlighting(classHighlighter),
      closeBrackets(),
      marks("faulty"),
      marks("current"),
      view.keymap.of([
        ...shortcuts,
        ...closeBracketsKeymap,
        ...commands.defaultKeymap,
        ...commands.historyKeymap,
        commands.indentWithTab,
      ]),
      EditorState.phrases.of({
        "Control character": "Caractère de contrôle",
        "Selection deleted": "Sélection effacée",
      }),
      EditorView.contentAttributes.of({
        "aria-label": "Ton programme",
        "aria-describedby": "keys",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ changes, docChanged, startState, state, transactions }) => {
        const isFromElsewhere = transactions.some((each) => each.isUserEvent("elsewhere"));
        if (!docChanged || isFromElsewhere) return;
        let wiped = 0;
        changes.iterChangedRanges((from, to) => wiped += to - from);
        const isWhole = wiped > 1 && wiped === startState.doc.length;
        handlers.onEdit(state.doc.toString(), isWhole || wiped >= SWEEP);
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  /** Each file keeps its own cursor, marks and history. */
  show(file: string, code: string): void {
    if (file !== this.#file) {
      this.#states.set(this.#file, this.#view.state);
      const fresh = () => EditorState.create({ doc: code, extensions: this.#extensions });
      this.#view.setState(this.#states.get(file) ?? fresh());
      this.#file = file;
    }
    if (code !== this.code) this.#put(code);
  }

  /** As one step, which Ctrl+Z undoes. */
  #put(insert: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    const annotations = commands.isolateHistory.of("full");
    this.#view.dispatch({ changes, userEvent: "elsewhere", annotations });
  }

  /** So that nothing can be brought back. */
  forget(file: string): void {
    this.#states.delete(file);
    if (file === this.#file) this.#file = "";
  }

  mark(marking: Marking, lines: number[]): void {
    this.#view.dispatch({ effects: setMarks.of({ marking, lines }) });
    if (lines[0]) this.#reveal(lines[0]);
  }

  /** Without moving the page. */
  #reveal(line: number): void {
    const { top, bottom } = this.#view.lineBlockAt(this.#startOf(line));
    const scroller = this.#view.scrollDOM;
    const isShown = top >= scroller.scrollTop &&
      bottom <= scroller.scrollTop + scroller.clientHeight;
    if (!isShown) scroller.scrollTop = top - scroller.clientHeight / 2;
  }

  goTo(line: number): void {
    this.#view.dispatch({ selection: { anchor: this.#startOf(line) }, scrollIntoView: true });
    this.#view.focus();
  }

  #startOf(line: number): number {
    const { doc } = this.#view.state;
    return doc.line(Math.min(Math.max(line, 1), doc.lines)).from;
  }
}
