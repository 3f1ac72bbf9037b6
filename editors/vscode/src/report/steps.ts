/** The top of the report: the verdict, and what to do first. */

import { type Html, html } from "../html";
import type { Report, Step } from "../protocol";
import { count } from "../wording";
import { commandLink, fileLink, ruleLink, severityTag, withCode } from "./parts";

export interface Folder {
  root: string;
  name: string;
}

export function header(report: Report, folder: Folder, others: Folder[]): Html {
  const verdict = report.summary?.verdict ?? count(report.findings.length, "finding");
  const links = others.map(
    ({ root, name }) => html` <span>${commandLink(name, "groundrules.report", [root])}</span>`,
  );
  return html`
    <header>
      <h1>${folder.name}</h1>
      ${others.length > 0 && html`<nav class="muted">Other folders:${links}</nav>`}
      <p class="verdict">${verdict}</p>
      ${report.summary?.left_out && html`<p id="left-out">${withCode(report.summary.left_out)}</p>`}
      ${report.warnings.map((warning) => html`<p><b class="fair">Not checked:</b> ${withCode(warning)}</p>`)}
    </header>`;
}

export function firstSteps({ root, first_steps: steps }: Report): Html {
  if (!steps?.length) return html``;
  return html`
    <section id="steps"><h2>Do first</h2><ol class="steps">${steps.map((one) => step(root, one))}</ol></section>`;
}

function step(root: string, { title, where, help, in_editor, rule, severity, count, first }: Step): Html {
  const advice = [help, in_editor].filter(Boolean).map(asSentence).join(" ");
  const place = first && html` · ${fileLink(root, first.file, first.line, first.column)}`;
  return html`
    <li class="${severity ?? "advice"}">
      <div>${first ? html`<b>${withCode(title)}</b>` : withCode(title)}${count > 1 && html`, ${withCode(where)}`}</div>
      ${count === 1 && first && html`<div class="muted">${withCode(first.message)}</div>`}
      ${advice && html`<div>${withCode(advice)}</div>`}
      <div class="source muted">${severityTag(severity ?? "advice")}${place}${rule && html` · ${ruleLink(root, rule)}`}</div>
    </li>`;
}

function asSentence(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase()).replace(/[^.?!]$/, "$&.");
}
