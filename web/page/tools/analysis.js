// The tab that scores each move of the game, as a graph and a list of better moves.

import { rounded, svg } from "../../art/svg.js";
import { button, find, html } from "../dom.js";
import { runCommand } from "../requests.js";
import { JobOutput, onSubmit } from "./job.js";

/** @import { Game } from "../backend.js" */
/** @import { Assessment, Scene } from "../types.js" */

const [WIDTH, HEIGHT, MARGIN] = [320, 110, 5];

const output = new JobOutput(find("analysis-result", HTMLElement));
/** @type {Game | null} */
let current = null;
/** @type {Game | null} The game as it was when it was analysed. */
let analysed = null;

onSubmit(find("analysis-form", HTMLFormElement), (data) => {
  if (!current) return;
  const [{ scene, position }, milliseconds] = [
    (analysed = current),
    Number(data.get("milliseconds")),
  ];
  const activity = `Up to ${Math.ceil((position.events * milliseconds) / 1000)} s`;
  return output.run({ job: "analyse", milliseconds }, activity, (steps) =>
    resultElements(scene, steps),
  );
});

/** @param {Game} game */
export function showAnalysis(game) {
  const { position, status } = (current = game);
  find("analyse", HTMLButtonElement).disabled = position.events === 0 || !status.isRecordOpen;
  find("analysis-secret", HTMLElement).hidden = status.isRecordOpen;
  if (analysed && !continues(game, analysed)) {
    analysed = null;
    output.clear();
  }
  for (const bar of document.querySelectorAll("#analysis-result .step"))
    bar.ariaCurrent = String(
      !game.scene.hasSecrets && Number(bar.getAttribute("data-event")) + 1 === position.played,
    );
}

/**
 * Whether a game still has the moves that it had.
 * @param {Game} now
 * @param {Game} before
 */
function continues({ scene, position }, before) {
  if (scene !== before.scene) return false;
  // The move list of a game with secrets depends on who is looking.
  if (scene.hasSecrets) return position.events > 0 && Boolean(current?.status.isRecordOpen);
  const offset = before.position.firstLine - position.firstLine;
  const isKept = before.position.lines.every(
    ({ text }, i) => (position.lines[i + offset]?.text ?? text) === text,
  );
  return isKept && position.events >= before.position.events;
}

/** @param {number} events */
const review = (events) => runCommand({ do: "review", events });

/**
 * @param {Scene} scene
 * @param {Assessment[]} steps
 */
function resultElements(scene, steps) {
  const faults = steps.flatMap(({ event, number, player, text, score, judgement, better }) => {
    if (!judgement || !better) return [];
    const heading = html(
      "strong",
      {},
      `${number}. ${text} `,
      html("span", { class: `judgement ${judgement}` }, judgement),
    );
    const advice = `${scene.players[player].label}: ${score}. Better was ${better[0]} (${better[1]}).`;
    return button({ class: "fault" }, () => review(event), heading, html("small", {}, advice));
  });
  const scored = steps.filter(({ expectation }) => expectation !== null);
  const first = steps.length > 0 && scene.players[steps[0].player].label;
  return [
    scored.length > 0 && graph(scored),
    scored.length > 0 &&
      html("p", { class: "muted" }, `The higher the line, the better for ${first}.`),
    ...(faults.length > 0 ? faults : [html("p", {}, "No move was found to be clearly better.")]),
  ];
}

/** @param {Assessment[]} steps */
function graph(steps) {
  const width = (WIDTH - 2 * MARGIN) / steps.length;
  const points = steps.map(({ expectation }, i) =>
    [MARGIN + (i + 1) * width, MARGIN + (1 - (expectation ?? 0)) * (HEIGHT - 2 * MARGIN)].map(
      rounded,
    ),
  );
  const line = `M${MARGIN} ${HEIGHT / 2}L${points.join("L")}`;
  const bars = steps.map(({ event, number, text, score }, i) => {
    const box = { x: points[i][0] - width / 2, width, height: HEIGHT };
    const bar = svg("rect", { class: "step", "data-event": event, ...box }, [
      svg("title", {}, [`${number}. ${text}: ${score}`]),
    ]);
    bar.addEventListener("click", () => review(event + 1));
    return bar;
  });
  const dots = steps.flatMap(({ judgement }, i) =>
    judgement
      ? svg("circle", {
          class: `judgement ${judgement}`,
          cx: points[i][0],
          cy: points[i][1],
          r: 3.5,
        })
      : [],
  );
  return svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Score graph" },
    [
      svg("path", { class: "area", d: `${line}V${HEIGHT / 2}Z` }),
      svg("path", { class: "level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
      svg("path", { class: "score", d: line }),
      ...dots,
      ...bars,
    ],
  );
}
