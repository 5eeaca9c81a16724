/** The editor: CodeMirror, set for Python, with lines that can be highlighted. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import * as view from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const { Decoration, EditorView } = view;

type Highlight = "faulty" | "current";

const CHARACTERS_OF_A_REPLACEMENT = 80;

const setHighlights = StateEffect.define<{ kind: Highlight; lines: number[] }>();

export interface Handlers {
  /** An edit is a replacement if it deletes the whole text, or several lines' worth of it. */
  onEdit(code: string, isReplacement: boolean): void;
  run(): void;
  grade(): void;
}

export class Editor {
  #view: view.EditorView;
  #extensions: Extension;
  #states = new Map<string, EditorState>(); // of the files that are not shown
  #scrolls = new Map<string, StateEffect<unknown>>();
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
      highlights("faulty"),
      highlights("current"),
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
        let deleted = 0;
        changes.iterChangedRanges((from, to) => deleted += to - from);
        const isWhole = deleted > 1 && deleted === startState.doc.length;
        handlers.onEdit(state.doc.toString(), isWhole || deleted >= CHARACTERS_OF_A_REPLACEMENT);
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  /** Show this file with this code. Each file keeps its own cursor, highlights and undo history. */
  show(file: string, code: string): void {
    if (file !== this.#file) {
      this.#states.set(this.#file, this.#view.state);
      this.#scrolls.set(this.#file, this.#view.scrollSnapshot());
      this.#view.setState(this.#states.get(file) ?? this.#fresh(code));
      this.#view.dispatch({ effects: this.#scrolls.get(file) ?? EditorView.scrollIntoView(0) });
      this.#file = file;
    }
    if (code !== this.code) this.#replaceAll(code);
  }

  #fresh(code: string): EditorState {
    return EditorState.create({ doc: code, extensions: this.#extensions });
  }

  /** Replace the text in one step, which Ctrl+Z undoes. */
  #replaceAll(insert: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    const annotations = commands.isolateHistory.of("full");
    this.#view.dispatch({ changes, userEvent: "elsewhere", annotations });
  }

  /** Drop a file's undo history, so that nothing can be brought back. */
  forget(file: string): void {
    this.#states.delete(file);
    this.#scrolls.delete(file);
    if (file === this.#file) this.#file = "";
  }

  highlight(kind: Highlight, lines: number[]): void {
    this.#view.dispatch({ effects: setHighlights.of({ kind, lines }) });
    if (lines[0]) this.#reveal(lines[0]);
  }

  /** Highlight the faulty lines of a file that has this code, whether it is shown or not. */
  markFaults(file: string, code: string, lines: number[]): void {
    if (file === this.#file) return this.highlight("faulty", lines);
    const kept = this.#states.get(file);
    const state = kept?.doc.toString() === code ? kept : this.#fresh(code);
    const effects = setHighlights.of({ kind: "faulty", lines });
    this.#states.set(file, state.update({ effects }).state);
  }

  /** Scroll the editor to this line, without moving the page. */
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

/** Return the extension for one kind of highlight. It follows its line, until that is edited. */
function highlights(kind: Highlight): Extension {
  const decoration = Decoration.line({ class: `cm-${kind}` });
  return StateField.define<view.DecorationSet>({
    create: () => Decoration.none,
    update(set, { changes, effects, startState, state }) {
      const isUntouched = (from: number) => {
        return !changes.touchesRange(from, startState.doc.lineAt(from).to);
      };
      set = set.update({ filter: isUntouched }).map(changes);
      for (const effect of effects) {
        if (!effect.is(setHighlights) || effect.value.kind !== kind) continue;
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
