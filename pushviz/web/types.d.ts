// What the board, its hosts and Python (board/messages.py) say to each other, for the type checker alone.

type Edit = { do: string; fields?: Record<string, any>; values?: object; [argument: string]: unknown };
/** Queues an edit. `isDragging` says that more like it are coming. */
type Send = (edit: Edit, isDragging?: boolean) => void;

interface Host {
  /** `warn` tells the user of a delay. */
  send(request: BoardRequest, warn: (text: string) => void): Promise<Reply>;
  isDark(): boolean;
  /** Whether any scenario can be drawn, and not only those that were computed beforehand. */
  isLive: boolean;
  /** The values of a field, such as the probe's place, for which a host that is not live has pictures. */
  stopsOf?(field: string): any[] | undefined;
  /** Whether keys pressed anywhere on the page are meant for the board. */
  ownsPage: boolean;
  /** Of the app, for links. */
  address: string;
  /** Where plotly.js is, for downloads. */
  plotly?: string | Promise<string>;
  onSettled?(reply: Reply): void;
}

/** Sets fields by a gesture on a picture, where the host can follow. */
type Setter = { can(field: string): boolean; stopsOf(field: string): any[] | undefined; send: Send };

/** A whole scenario, as the browser keeps it. */
type SavedState = { page: string; query: string; overflow: Record<string, string> };

/** A change to the browser's store of the user's own work. */
type WorkPatch = { added: Record<string, string>; removed: string[] };

interface BoardRequest {
  edits: Edit[];
  is_dragging: boolean;
  have: string[];
  panel: string | null;
  is_dark: boolean;
  address: string;
}

type Slot = { digest: string; picture: Picture | null; problem: string; is_deferred?: boolean };

interface Reply {
  screen: BoardScreen;
  slots: Record<string, Slot>;
  /** The first figure at nearby values of n. Only a live host has them. */
  neighbours?: { slots: Record<string, Slot>; are_coming: boolean };
  query: string;
  overflow: Record<string, string | null>;
  panel: Group[];
  can_undo: boolean;
  progress: { label: string; share: number; ask_after: number; is_task: boolean } | null;
  notices: Notice[];
  files: BoardFile[];
  /** Left out once the browser has it. */
  glossary?: Definition[] | null;
  work?: WorkPatch | null;
}

type Definition = { names: string[]; html: string };

interface BoardScreen extends Record<"navigation" | "controls" | "tools" | "extras", Control[]> {
  page: string;
  place: string;
  heading: string;
  theme: Theme;
  rows: string[][];
  lead: string;
  notes: string[];
  method: string[];
  way_back: string;
  defines_terms: boolean;
  is_presented: boolean;
  /** In a lesson. The first three are HTML. */
  own_words?: {
    heading: string;
    question: string;
    answer: string;
    hides_captions: boolean;
    figure_titles: Record<string, string>;
  } | null;
  panels: string[];
}

/** Which of its own words a figure shows: all, all but its caption, or only the names of its planes. */
type StockWords = "all" | "labels" | "names";

interface Control {
  kind: string;
  label: string;
  field: string;
  value: any;
  options: { value: string; label: string; edit: Edit | null; detail?: string }[];
  range: SliderRange;
}

interface SliderRange {
  low: number;
  high: number;
  is_log?: boolean;
  is_whole?: boolean;
  exact?: string;
  suffix?: string;
  stops?: number[];
  /** What is shown in place of the values 0, 1, 2 and so on. */
  labels?: string[];
  /** How many presses of an arrow key cross a linear scale. */
  key_steps?: number;
}

type Group = { title: string; controls: Control[] };
type Notice = { text: string; is_error: boolean };
type Format = { name: string; label: string; missing: string; only: string[] };
type BoardFile = { name: string; content: string; drawing: { figure: any; format: string; scale: number } | null };

/** What a widget may use of the board. */
interface Context {
  send: Send;
  say(text: string, isError?: boolean): void;
  /** Acts once every earlier edit has been answered. */
  whenSettled(act: () => void): void;
  figures(): import("./board/figures.js").Figures;
  canUndo(): boolean;
  /** What the user has chosen for their downloads, by the options of the choice. It outlasts the widgets. */
  fileStyle: Record<string, string>;
  /** Whether a pointer is down, so that no widget may come or go. */
  isLayoutLocked(): boolean;
  openPanel(name: string): void;
  keys: HTMLElement | Document;
}
type Widget = { root: HTMLElement; update(value: any): void };
type WidgetFactory = (control: Control, context: Context) => Widget;

declare const Plotly: any;
