// What the host is told when a game cannot start, or has stopped.

import { tag } from "./dom.js";

const PLACE = /^.*?\berror: /;
const QUOTED = /^\s*\d*\s*\|/;

/** @param {string} text */
function sentence(text) {
  return text.split("`").map((part, at) => (at % 2 ? tag("code", part) : part));
}

/** What is wrong and its cure, with the lines of the file folded away. @param {string} report as the terminal prints it */
export function trouble(report) {
  const [first, ...rest] = report.split("\n");
  const next = rest.findIndex((line) => PLACE.test(line) && !QUOTED.test(line));
  const cure = rest
    .slice(0, next < 0 ? undefined : next)
    .filter((line) => line.startsWith(" ") && !QUOTED.test(line));
  return tag(
    "div.problem",
    { role: "alert" },
    tag("strong", sentence(first.replace(PLACE, ""))),
    cure.length > 0 && tag("p", sentence(cure.join(" "))),
    rest.length > 0 && tag("details", tag("summary", "Where"), tag("pre", report)),
  );
}

/** @param {Host} host */
export function howToResume({ toResume }) {
  const advice = "The last game is saved. To carry it on, stop this table and run:";
  return toResume && [tag("p.status", advice), tag("pre", toResume)];
}
