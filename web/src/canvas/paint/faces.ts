import type { Frame, NodeView } from "../../api/schema";
import type { ById } from "../../board/events";
import type { Dictionary } from "../../i18n";
import { plays } from "../../ui/pictures";
import { clamp, middle } from "../geometry";
import { nameOf, pictureOf, portraitsOf, takeOf } from "../nodes/naming";
import { LEGIBLE, labelSize } from "../scene";
import { badgeFor, MARKS } from "./badges";
import type { Bitmaps } from "./bitmaps";
import { shorten, wrap } from "./lines";
import type { Palette } from "./palette";

export type Brush = {
  pen: CanvasRenderingContext2D;
  palette: Palette;
  bitmaps: Bitmaps;
  nodes: ById<NodeView>;
  t: Dictionary;
  zoom: number;
  /** Thousands of nodes are in view, so the smallest are drawn without their pictures. */
  isCrowded: boolean;
};

// As the elements of the near view have them, in units of the board.
export const RADIUS = 8;
const TEXT = { size: 14, line: 22.4, padding: 16 };
const FACT_SIZE = 28;
const SUBJECT_LINE = 44;
const SHOWS_PICTURE = 24;

export function fillBox({ pen, zoom }: Brush, { x, y, width, height }: Frame, colour: string) {
  pen.fillStyle = colour;
  if (RADIUS * zoom < 2) return pen.fillRect(x, y, width, height);
  pen.beginPath();
  pen.roundRect(x, y, width, height, RADIUS * zoom);
  pen.fill();
}

/** Always set in one size and then scaled, so that zooming does not ask for a new font on every frame. */
function write({ pen }: Brush, text: string, x: number, y: number, size: number, room = Infinity) {
  const scale = size / 12;
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  pen.fillText(room === Infinity ? text : shorten(text, room / scale, (piece) => pen.measureText(piece).width), 0, 0);
  pen.restore();
}

export function paintTitle(brush: Brush, node: NodeView, box: Frame, isSelected: boolean) {
  const isGroup = node.kind === "group";
  const size = isGroup ? 12 : labelSize(brush.zoom);
  if (size < LEGIBLE || box.width < 32) return;
  brush.pen.fillStyle = brush.palette[isSelected || isGroup ? "ink" : "muted"];
  const title = node.shot ? `${node.shot.number}\u2002${nameOf(node, brush.t)}` : nameOf(node, brush.t);
  write(brush, title, box.x, box.y - size * 1.05, size, box.width);
}

const wrapped = new WeakMap<NodeView, ReturnType<typeof wrap>>();

function paintText(brush: Brush, node: NodeView, box: Frame) {
  const { pen, palette, zoom } = brush;
  const [width, height] = [node.frame.width - 2 * TEXT.padding, node.frame.height - 2 * TEXT.padding];
  const measure = (piece: string) => (pen.measureText(piece).width * TEXT.size) / 12;
  const lines = wrapped.get(node) ?? wrap(node.text, width, Math.floor(height / TEXT.line), measure);
  wrapped.set(node, lines);
  const size = TEXT.size * zoom;
  pen.fillStyle = size < 4 ? palette.rule : palette.ink;
  lines.forEach((line, at) => {
    const [x, y] = [box.x + TEXT.padding * zoom, box.y + (TEXT.padding + (at + 0.5) * TEXT.line) * zoom];
    if (y > box.y + box.height) return;
    if (size < 4) pen.fillRect(x, y - size / 3, Math.min(line.width, width) * zoom, size / 1.5);
    else write(brush, line.text, x, y, size);
  });
}

/** One line of a node's text, around the height `y`. */
function paintLine(brush: Brush, { text }: NodeView, box: Frame, y: number, size: number) {
  const { pen, palette, zoom } = brush;
  if (size * zoom < 3) return;
  pen.fillStyle = palette.ink;
  write(brush, text, box.x + TEXT.padding * zoom, y, size * zoom, box.width - 2 * TEXT.padding * zoom);
}

function paintSubject(brush: Brush, node: NodeView, box: Frame) {
  const { pen, bitmaps, nodes, zoom } = brush;
  const portraits = portraitsOf(node, nodes);
  const [width, height] = [box.width / portraits.length, box.height - SUBJECT_LINE * zoom];
  portraits.forEach((id, at) => {
    const bitmap = bitmaps.get(id, Math.max(width, height) * devicePixelRatio);
    if (!bitmap) return;
    const scale = Math.min(width / bitmap.width, height / bitmap.height);
    const [across, down] = [bitmap.width * scale, bitmap.height * scale];
    pen.drawImage(bitmap, box.x + (at + 0.5) * width - across / 2, box.y + (height - down) / 2, across, down);
  });
  paintLine(brush, node, box, (box.y + height + box.y + box.height) / 2, TEXT.size);
}

function paintState(brush: Brush, node: NodeView, box: Frame, hasPicture: boolean) {
  const { pen, palette, zoom, t } = brush;
  const { state, job } = node;
  const size = clamp(Math.min(box.width, box.height) * 0.5, 0, 22);
  const mark = state === "done" && takeOf(node)?.findings.length ? "findings" : state;
  const badge = badgeFor(mark, palette);
  if (hasPicture && mark !== "done") return pen.drawImage(badge, box.x + size / 6, box.y + size / 6, size, size);
  const label = labelSize(zoom);
  const hasWords = !hasPicture && state !== "done" && label >= LEGIBLE && box.height > 40;
  const { x, y } = middle(box);
  pen.drawImage(badge, x - size / 2, y - size / 2 - (hasWords ? label : 0), size, size);
  if (!hasWords) return;
  pen.textAlign = "center";
  pen.fillStyle = palette[MARKS[state].tone];
  write(brush, t.node.states[state], x, y + label, label, box.width - 8);
  pen.fillStyle = palette.muted;
  if (job?.problem && job.state !== "cancelled" && box.height > 7 * label) {
    write(brush, t.say(job.problem), x, y + label * 2.5, label, box.width - 8);
  }
  pen.textAlign = "start";
}

/** A node as the far view shows it, in a box on the screen. */
export function paintFace(brush: Brush, node: NodeView, box: Frame) {
  const { pen, palette, bitmaps } = brush;
  const { x, y, width, height } = box;
  const { tone } = MARKS[node.state];
  const isAlert = tone === "danger" || tone === "caution";
  if (brush.isCrowded && width <= SHOWS_PICTURE) return fillBox(brush, box, palette[isAlert ? tone : "rule"]);
  const picture = pictureOf(node);
  const bitmap = picture && bitmaps.get(picture.id, Math.max(width, height) * devicePixelRatio);
  if (bitmap) pen.drawImage(bitmap, x, y, width, height);
  else if (picture) fillBox(brush, box, palette.line);
  else {
    fillBox(brush, { x: x - 1, y: y - 1, width: width + 2, height: height + 2 }, palette.line);
    fillBox(brush, box, palette.raised);
    if (isAlert || node.state === "making" || node.state === "queued") {
      pen.globalAlpha = 0.12;
      fillBox(brush, box, palette[tone]);
      pen.globalAlpha = 1;
    }
  }
  if (node.kind === "text") paintText(brush, node, box);
  else if (node.kind === "fact") paintLine(brush, node, box, middle(box).y, FACT_SIZE);
  else if (node.kind === "subject") paintSubject(brush, node, box);
  else if (node.state !== "done" || plays(picture?.kind) || takeOf(node)?.findings.length)
    paintState(brush, node, box, Boolean(picture));
}
