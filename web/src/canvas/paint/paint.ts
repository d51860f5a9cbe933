import type { Frame } from "../../api/schema";
import type { View } from "../../board/view";
import { curve, grown, portOf, seenIn, toScreen } from "../geometry";
import { pictureOf } from "../nodes/naming";
import { type Edge, type Item, isGroup, placeOf, type Scene } from "../scene";
import { type Brush, fillBox, paintFace, paintTitle, RADIUS } from "./faces";

/** `mounted` nodes have an element, and the `covered` among them show their picture in it already. */
type Sight = {
  scene: Scene;
  view: View;
  visible: Item[];
  selection: ReadonlySet<string>;
  mounted: ReadonlySet<string>;
  covered: ReadonlySet<string>;
};

// One long path is far slower to stroke than many short ones.
const EDGES_AT_ONCE = 16;
const MOST_BOLD_EDGES = 12;
const CURVED_FROM = 0.2;

function paintDots({ pen, palette }: Brush, { x, y, zoom, width, height }: View) {
  if (zoom < 0.3) return;
  const gap = 32 * 2 ** (Math.log2(zoom) - Math.floor(Math.log2(zoom) + 0.3));
  pen.fillStyle = palette.rule;
  pen.globalAlpha = Math.min((zoom - 0.3) * 4, 0.8);
  for (let left = x % gap; left < width; left += gap) {
    for (let top = y % gap; top < height; top += gap) pen.fillRect(Math.round(left), Math.round(top), 1, 1);
  }
  pen.globalAlpha = 1;
}

function strokeEdges({ pen, zoom }: Brush, view: View, edges: Edge[], colour: string, width: number) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  for (let first = 0; first < edges.length; first += EDGES_AT_ONCE) {
    pen.beginPath();
    for (const { source, target } of edges.slice(first, first + EDGES_AT_ONCE)) {
      const port = (item: Item, side: number) => portOf(toScreen(placeOf(item, view.draft), view), side);
      const [a, b, c, d] = curve(port(source, 1), port(target, -1));
      pen.moveTo(a.x, a.y);
      if (zoom < CURVED_FROM || a.y === d.y) pen.lineTo(d.x, d.y);
      else pen.bezierCurveTo(b.x, b.y, c.x, c.y, d.x, d.y);
    }
    pen.stroke();
  }
}

function paintEdges(brush: Brush, { scene, view, selection }: Sight) {
  const { x, y, width, height } = grown(seenIn(view), 100);
  const seen = scene.edges.filter(({ source, target }) => {
    const [a, b] = [placeOf(source, view.draft), placeOf(target, view.draft)];
    const isAbove = a.y + a.height < y && b.y + b.height < y;
    const isLeft = a.x + a.width < x && b.x < x;
    return !(isAbove || isLeft || Math.min(a.y, b.y) > y + height || Math.min(a.x, b.x) > x + width);
  });
  const { palette, zoom } = brush;
  const thickness = zoom < 0.4 ? 1 : 1.5;
  const [quiet, plain] = [seen.filter((edge) => edge.isQuiet), seen.filter((edge) => !edge.isQuiet)];
  strokeEdges(brush, view, quiet, palette.wash, 1);
  strokeEdges(brush, view, plain, palette.rule, thickness);
  const joined = seen.filter(
    ({ id, source, target }) => id === view.hovered || selection.has(source.id) || selection.has(target.id),
  );
  strokeEdges(brush, view, joined, joined.length > MOST_BOLD_EDGES ? palette.rule : palette.muted, thickness);
  strokeEdges(
    brush,
    view,
    seen.filter(({ id }) => selection.has(id)),
    palette.ink,
    2.5,
  );
}

function outline({ pen, zoom }: Brush, box: Frame, colour: string, thickness: number) {
  const { x, y, width, height } = grown(box, thickness / 2);
  pen.strokeStyle = colour;
  pen.lineWidth = thickness;
  if (RADIUS * zoom < 2) return pen.strokeRect(x, y, width, height);
  pen.beginPath();
  pen.roundRect(x, y, width, height, RADIUS * zoom + thickness / 2);
  pen.stroke();
}

/** One frame of the 2D canvas: everything in view that no element shows. */
export function paint(brush: Brush, sight: Sight) {
  const { pen, palette, bitmaps } = brush;
  const { view, visible, selection, mounted, covered } = sight;
  const boxOf = (item: Item) => toScreen(placeOf(item, view.draft), view);
  pen.fillStyle = palette.canvas;
  pen.fillRect(0, 0, view.width + 1, view.height + 1);
  pen.font = `12px ${palette.font}`;
  pen.textBaseline = "middle";
  paintDots(brush, view);
  for (const group of visible.filter(isGroup)) {
    // A full wash would be the very colour of the empty nodes on it.
    pen.globalAlpha = 0.5;
    fillBox(brush, boxOf(group), palette.wash);
    pen.globalAlpha = 1;
    outline(brush, boxOf(group), palette.line, 1);
  }
  paintEdges(brush, sight);
  for (const item of visible) {
    const { id, node } = item;
    const box = boxOf(item);
    const picture = covered.has(id) && pictureOf(node);
    // Held ready for the moment when its element goes.
    if (picture) bitmaps.get(picture.id, 256);
    if (!covered.has(id) && !isGroup(item)) paintFace(brush, node, box);
    if (mounted.has(id)) continue;
    paintTitle(brush, node, box, selection.has(id));
    if (view.lit.has(id)) outline(brush, box, palette.rule, 6);
    if (selection.has(id) || view.lit.has(id) || view.draft?.over === id) {
      outline(brush, box, palette.ink, box.width < 24 ? 1 : 2);
    }
  }
}
