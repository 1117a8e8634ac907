// The pictures that figures/render/wire.py sends, for the type checker alone.

type Point = [number, number];
type Box = [number, number, number, number];
type Tick = [number, string];
type Theme = Record<"name" | "paper" | "ink" | "muted" | "grid" | "accent", string>;

interface Mark {
  kind: "polygons" | "lines" | "dots" | "text" | "images";
  xy: Float32Array;
  palette: string[];
  colour_of: Float32Array | null;
  starts: Float32Array | null;
  size: number | Float32Array;
  scales: [number, number | null];
  edge: string | null;
  edge_width: number;
  opacity: number;
  dashed: boolean;
  texts: string[];
  picks: object[];
  role: string;
  atom_of: Float32Array | null;
  at_rest: number | null;
  rasters: { bytes: Uint8Array; shape: number[] } | null;
}

interface ColourBar {
  palette: string[];
  low: string;
  high: string;
}

interface LegendEntry {
  words: string;
  colour: string;
  shape: "disc" | "ring" | "dashed ring" | "line";
  below: number | null;
}

interface Plane {
  title: string;
  window: Box;
  origin: Point;
  marks: Mark[];
  aspect: number;
  view_field: string;
  ticks: Tick[][];
  axis_names: string[];
  bar: ColourBar | null;
}

interface SceneMap {
  anchors: Float32Array;
  facts: [string, Float32Array, string][];
  probe: Point | null;
  selected: number;
  follows_probe: boolean;
  arrows: number[];
  branches: [number, number][];
  t: number | null;
  notes: string[];
}

interface Component {
  x: number;
  y: number;
  long: number;
  short: number;
  angle: number;
  group: number;
  share: number;
  atomShare: number;
  colour: string;
}

interface Scale {
  title: string;
  detail: string;
  low: number;
  high: number;
  ticks: Tick[];
  is_log: boolean;
}

type Series = {
  name: string;
  colour: string;
  in_legend: boolean;
  role: string;
  x: number[];
  picks: Record<string, unknown>[];
} & (
  | { kind: "line"; y: number[]; width: number; dash: number[] }
  | { kind: "dots"; y: number[]; radius: number; shape: "disc" | "ring" | "dash" }
  | { kind: "bars"; y: number[]; width: number; colours: string[] }
  | { kind: "band" | "errors"; low: number[]; high: number[] }
);

interface Titled {
  title: string;
  caption: string;
  digest: string;
}
interface Scene extends Titled {
  kind: "scene";
  planes: Plane[];
  map: SceneMap | null;
  key: LegendEntry[];
  handles: { components?: Component[]; atomRows?: number[]; isWrong?: boolean; turn?: number };
}
interface Chart extends Titled {
  kind: "chart";
  x: Scale;
  y: Scale;
  series: Series[];
  message: string;
  previous_key: string;
  is_pending: boolean;
  can_sweep: boolean;
}
interface Table extends Titled {
  kind: "table";
  header: string[];
  rows: string[][];
  opens: (object | null)[];
  unfinished: number[];
  leading: number | null;
  rest: string;
}
type Picture = Scene | Chart | Table;
