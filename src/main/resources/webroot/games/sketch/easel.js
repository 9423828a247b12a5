// The paper and the tools. The drawer's edits show at once, and reach the rules as actions.
import { element } from "./dom.js";
import { COLORS, edited, HEIGHT, MOST_POINTS_AT_ONCE, SIZES, WIDTH } from "./strokes.js";
import { textIn } from "./text.js";

const SEND_EVERY = 0.06;
/** A pointer that has moved less than this adds no point. */
const SHORTEST_STEP = 3;

/** Curves through the middle of each step, which hides the corners. */
function paint(ctx, strokes) {
  ctx.setTransform(ctx.canvas.width / WIDTH, 0, 0, ctx.canvas.height / HEIGHT, 0, 0);
  ctx.clearRect(0, 0, WIDTH, HEIGHT);
  ctx.lineCap = ctx.lineJoin = "round";
  for (const { color, size, points } of strokes) {
    ctx.strokeStyle = COLORS[color];
    ctx.lineWidth = SIZES[size];
    ctx.beginPath();
    // A line of no length is not drawn, and a tap should leave a dot.
    ctx.moveTo(points[0] - 0.1, points[1]);
    for (let i = 0; i < points.length; i += 2) {
      const [x, y, nextX = x, nextY = y] = points.slice(i, i + 4);
      ctx.quadraticCurveTo(x, y, (x + nextX) / 2, (y + nextY) / 2);
    }
    ctx.stroke();
  }
}

/** Returns the function that brings the canvas up to date, which tells whether the ink has run out. */
export function createEasel(g, canvas, tools) {
  const text = textIn(g.lang);
  const pen = { color: 0, size: 0 };
  const mayDraw = () => g.shared.step === "draw" && g.shared.drawer === g.me.id;
  /** My drawing, which is ahead of the shared one for as long as an edit is unsent or unanswered. */
  let mine;
  let [unanswered, sentAt, outOfInk] = [0, 0, false];
  let unsent = [];
  /** The pointer that is drawing, and its last point. */
  let held;
  let painted;

  async function send(edit) {
    sentAt = g.now;
    unanswered++;
    await g.act("draw", edit);
    unanswered--;
  }

  function sendPoints() {
    while (unsent.length) send({ type: "extend", points: unsent.splice(0, 2 * MOST_POINTS_AT_ONCE) });
  }

  function make(edit) {
    const strokes = mayDraw() && edited(mine ?? g.shared.strokes, edit);
    outOfInk = strokes === null;
    if (!strokes || edit.type !== "extend") held = undefined;
    if (!strokes) return false;
    mine = strokes;
    if (edit.type === "extend") unsent.push(...edit.points);
    else {
      sendPoints();
      send(edit);
    }
    return true;
  }

  function pointOf({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    const along = (share, length) => Math.round(Math.min(Math.max(share, 0), 1) * length);
    return [along((clientX - box.x) / box.width, WIDTH), along((clientY - box.y) / box.height, HEIGHT)];
  }

  canvas.onpointerdown = (event) => {
    const points = pointOf(event);
    if (held || event.button || !make({ type: "start", ...pen, points })) return;
    held = { id: event.pointerId, points };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (held?.id !== event.pointerId) return;
    const points = pointOf(event);
    const step = Math.hypot(points[0] - held.points[0], points[1] - held.points[1]);
    if (step >= SHORTEST_STEP && make({ type: "extend", points })) held.points = points;
  };
  canvas.onlostpointercapture = (event) => {
    if (held?.id === event.pointerId) held = undefined;
  };

  const option = (name, labels, style, index) =>
    element("input", {
      type: "radio",
      name,
      style,
      title: labels[index],
      ariaLabel: labels[index],
      checked: index === pen[name],
      onchange: () => Object.assign(pen, { [name]: index }),
    });
  const action = (type, sign) =>
    element("button", { title: text[type], ariaLabel: text[type], onclick: () => make({ type }) }, sign);
  tools.append(
    ...COLORS.map((color, index) => option("color", text.colors, `--color: ${color}`, index)),
    ...SIZES.map((size, index) => option("size", text.sizes, `--size: ${size / 2.5}px`, index)),
    action("undo", "↶"),
    action("clear", "🗑️"),
  );
  Object.assign(canvas, { role: "img", ariaLabel: text.picture });

  return () => {
    if (!mayDraw()) [mine, held, unsent, outOfInk] = [undefined, undefined, [], false];
    if (g.now > sentAt + SEND_EVERY) sendPoints();
    if (!unanswered && !unsent.length) mine = undefined;
    tools.hidden = !mayDraw();
    canvas.classList.toggle("mine", mayDraw());

    const strokes = mine ?? g.shared.strokes;
    const width = Math.round(canvas.clientWidth * Math.min(devicePixelRatio, 2));
    if (width !== canvas.width) [canvas.width, canvas.height, painted] = [width, (width * HEIGHT) / WIDTH, undefined];
    if (strokes !== painted) paint(canvas.getContext("2d"), strokes);
    painted = strokes;
    return outOfInk;
  };
}
