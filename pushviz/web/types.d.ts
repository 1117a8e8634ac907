// What Python sends (figures/wire.py and ui/replies.py), for the type checker alone.

type Point = [number, number];
type Box = [number, number, number, number];
type Theme = Record<"name" | "paper" | "ink" | "muted" | "grid" | "accent", string>;

interface Mark {
  kind: "polygons" | "lines" | "dots" | "text";
  xy: Float32Array;
  palette: string[];
  colour_of: Float32Array | null;
  starts: Float32Array | null;
  size: number | Float32Array;
  tallest: number | null;
  edge: string | null;
  edge_width: number;
  opacity: number;
  dashed: boolean;
  texts: string[];
  picks: object[];
  role: string;
  atom_of: Float32Array | null;
  at_rest: number | null;
}

interface Plane {
  title: string;
  window: Box;
  origin: Point;
  marks: Mark[];
  aspect: number;
  view_field: string;
  ticks: [number, string][][];
  axis_names: string[];
}

interface SceneMap {
  anchors: Float32Array;
  facts: [string, Float32Array, string][];
  probe: Point | null;
  selected: number;
  follows_probe: boolean;
  arrows: number[];
  t: number | null;
  notes: string[];
}

interface Component {
  x: number;
  y: number;
  long: number;
  short: number;
  angle: number;
  share: number;
  atomShare: number;
  colour: string;
}

interface Titled {
  title: string;
  caption: string;
  digest: string;
}
interface Scene extends Titled {
  kind: "scene";
  planes: Plane[];
  map: SceneMap | null;
  handles: { components?: Component[]; atomRows?: number[]; isWrong?: boolean; turn?: number };
}
interface Chart extends Titled {
  kind: "chart";
  data: any[];
  layout: any;
  ghost_key: string;
  is_pending: boolean;
}
interface Table extends Titled {
  kind: "table";
  header: string[];
  rows: string[][];
  opens: (object | null)[];
}
type Picture = Scene | Chart | Table;

interface Control {
  kind: string;
  field: string;
  label: string;
  value: any;
  options: [string, string][];
  low: number;
  high: number;
  log: boolean;
  whole: boolean;
  exact: string;
  isMedian?: boolean;
}

interface Download {
  id: number;
  name: string;
  base64?: string;
  figure?: any;
  format?: string;
  scale?: number;
}

interface Reply {
  session: string;
  rerun: boolean;
  rows: string[][];
  pictures: Record<string, Picture | { digest: string; kind?: undefined } | null>;
  controls: Control[][];
  theme: Theme;
  query: string;
  isWhole: boolean;
  present: boolean;
  panel: string | null;
  pins: number;
  canUndo: boolean;
  reserve: number;
  message: { id: string; text: string; isError: boolean } | null;
  progress: { label: string; share: number; pollAfter: number } | null;
  download: Download | null;
}

type Edit = { do: string; [argument: string]: unknown };
/** Queues an edit. `dragging` says that more like it are coming. */
type Send = (edit: Edit, dragging?: boolean) => void;

declare const Plotly: any;
