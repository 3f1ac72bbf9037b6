/** The report's page, from the top down. All below the figures is folded away. */

import { type Html, html } from "../html";
import type { AgentContext, Finding, LeftOut, LoadedFile, Report } from "../protocol";
import { count, outOfTen } from "../wording";
import { bar, barRow, fileLink, fold, folded, ruleLink, severityTag, withCode } from "./parts";
import { type Folder, firstSteps, header } from "./steps";

// Keeps the page quick in a workspace with thousands of skills.
const MOST_ROWS = 500;

export function reportBody(report: Report, folder: Folder, others: Folder[]): Html {
  const parts =
    report.score === null
      ? [firstSteps, findings, footnotes]
      : [firstSteps, figures, findings, contexts, breakdown, level, risk, worstFiles, practices, footnotes];
  return html`${header(report, folder, others)}${parts.map((render) => render(report))}`;
}

function figures({ summary, score_total, score, level }: Report): Html {
  const { meanings, losses, no_total, scope } = summary ?? {};
  const row = (figure: Html, name: string, ...about: (string | undefined)[]) =>
    html`${figure}<div>${name} <span class="muted">${withCode(about.filter(Boolean).join("; "))}</span></div>`;
  const overall = no_total
    ? row(html`<b>–</b>`, "Overall:", `none, as ${no_total}`)
    : row(html`<b>${score_total}<small>/100</small></b>`, "Overall:", meanings?.overall, losses);
  return html`
    <section id="figures">
      ${scope && html`<p>${scope}.</p>`}
      <div class="figures">
        ${overall}
        ${row(html`<b class="score">${score?.toFixed(1)}<small>/10</small></b>`, "Score:", meanings?.score)}
        ${row(html`<b>${level.display}</b>`, "Level:", meanings?.level)}
      </div>
    </section>`;
}

function findings({ root, findings }: Report): Html {
  if (!findings.length) return html``;
  const rows = findings.slice(0, MOST_ROWS).map((one) => finding(root, one));
  const note = findings.length > rows.length ? `the first ${rows.length} of ${findings.length}` : rows.length;
  return fold("findings", "All findings", note, html`<ul class="findings">${rows}</ul>`);
}

function finding(root: string, one: Finding): Html {
  return html`
    <li class="${one.severity}">
      <div title="${one.help}">${withCode(one.message)}</div>
      <div class="source muted">
        ${severityTag(one.severity)} · ${fileLink(root, one.file, one.line, one.column)} ·
        ${ruleLink(root, one.rule)}${one.fix && " · fixable"}${one.baselined && " · in the baseline"}
      </div>
    </li>`;
}

function contexts({ root, contexts }: Report): Html {
  if (!contexts.length) return html``;
  // One scale for all agents, so that their bars compare.
  const scale = contexts
    .flatMap(({ loaded }) => loaded)
    .reduce((most, { tokens }) => Math.max(most, tokens), 1);
  const most = Math.max(...contexts.map(({ tokens }) => tokens));
  return fold(
    "contexts",
    "What agents load",
    `${contexts.length > 1 ? "up to " : ""}≈${count(most, "token")}`,
    contexts.map((one) => context(root, one, scale)),
  );
}

function context(root: string, agent: AgentContext, scale: number): Html {
  const rows = agent.loaded.slice(0, MOST_ROWS).map((file) => loadedFile(root, file, scale));
  const groups = agent.left_out ?? agent.not_loaded.map(({ path, reason }) => ({ reason, paths: [path] }));
  const notLoaded = html`
    <details id="left-out-${agent.agent}">
      <summary>${count(agent.not_loaded.length, "file")} not loaded</summary>
      ${groups.slice(0, MOST_ROWS).map((group) => leftOut(root, agent, group))}
    </details>`;
  return html`
    <h3>${agent.title} <small>≈${count(agent.tokens, "token")}</small></h3>
    ${folded(`loaded-${agent.agent}`, rows, 10, grid)}${groups.length > 0 && notLoaded}`;
}

function leftOut(root: string, agent: AgentContext, { reason, paths }: LeftOut): Html {
  const items = paths.slice(0, MOST_ROWS).map((path) => html`<li>${fileLink(root, path)}</li>`);
  const list = folded(`left-out-${agent.agent}-${reason}`, items, 3, (some) => html`<ul>${some}</ul>`);
  return html`<div class="left-out">${withCode(reason)}:${list}</div>`;
}

function loadedFile(root: string, file: LoadedFile, scale: number): Html {
  const cut = file.cut_at_line && html` <small class="poor">cut off at line ${file.cut_at_line}</small>`;
  const tone = cut ? "poor" : file.when === "always" ? "accent" : "muted";
  const meter = html`<span title="${file.reason}">${bar(file.tokens, scale, tone)}</span>`;
  const name = html`${fileLink(root, file.path)} <small>${file.when !== "always" && file.when}</small>${cut}`;
  return barRow(name, meter, file.tokens.toLocaleString("en"));
}

function breakdown(report: Report): Html {
  if (report.summary?.no_total) return html``;
  const dimensions = Object.entries(report.score_maximums).map(([dimension, maximums]) => {
    const earned = report.score_breakdown[dimension] ?? {};
    const possible = Object.values(maximums).reduce((sum, max) => sum + max, 0);
    const components = Object.entries(maximums).map(([name, max]) =>
      share(name.replaceAll("_", " "), Number(earned[name]), max),
    );
    const losses = String(earned.details ?? "")
      .split("; ")
      .filter(Boolean);
    return html`
      <h3>${dimension} <small>${earned.subtotal}/${possible}</small></h3>
      ${grid(components)}${losses.map((loss) => html`<p class="muted">${withCode(loss)}</p>`)}`;
  });
  return fold("breakdown", "Breakdown", `${report.score_total}/100 overall`, dimensions);
}

function level({ level }: Report): Html {
  const reached = level.ladder.findIndex(({ id }) => id === level.id);
  const rungs = level.ladder.map(({ id, label, needs }, index) => {
    const next = index === reached + 1 && level.next_step;
    return html`
      <li class="${index <= reached ? "reached" : "muted"}" title="${needs}">
        ${id} ${label}${next && html`: needs ${withCode(next)}`}
      </li>`;
  });
  return fold("level", "Level", `${level.display} ${level.label}`, html`<ol class="ladder">${rungs}</ol>`);
}

function risk({ risk, summary }: Report): Html {
  const rows = Object.entries(risk.type_weight_breakdown)
    .filter(([, weight]) => weight !== 0)
    .map(([name, weight]) => barRow(`${name} rules`, bar(weight, 100), String(weight)));
  const note = summary?.risk ?? `${risk.risk_level} (risk score ${risk.risk_score})`;
  return fold(
    "risk",
    "Risk",
    note,
    html`${grid(rows)}
      <p class="muted">
        Lower is better. Each broken rule adds its weight, and each good practice takes some off.
        The risk level also counts ${risk.complexity_impact} for the agent families in use.
      </p>`,
  );
}

function worstFiles({ root, files, mean_file_score, rules_checked, friction }: Report): Html {
  const rows = files
    .toSorted((a, b) => a.score - b.score)
    .slice(0, 5)
    .map(({ path, score }) => barRow(fileLink(root, path), bar(score, 10), score.toFixed(1)));
  const note = `${count(rules_checked, "rule")} checked, friction ${friction}. The mean score is ${outOfTen(mean_file_score)}; the lowest:`;
  return fold("files", "Files", files.length, html`<p class="muted">${note}</p>${grid(rows)}`);
}

function practices({ root, practices }: Report): Html {
  if (!practices.length) return html``;
  const items = practices
    .toSorted((a, b) => Number(b.earned) - Number(a.earned))
    .map(({ rule, title, help, earned }) => {
      const advice = !earned && help && html`<div class="muted">${withCode(help)}</div>`;
      return html`<li class="${earned && "reached"}">${withCode(title)} · ${ruleLink(root, rule)}${advice}</li>`;
    });
  const note = `${practices.filter(({ earned }) => earned).length} of ${practices.length} followed`;
  return fold("practices", "Good practices", note, html`<ul class="ladder">${items}</ul>`);
}

function footnotes({ summary, notes = [] }: Report): Html {
  const how = "Run `groundrules judge`, or ask an agent that has `groundrules mcp`.";
  return html`
    <footer class="muted">
      ${notes.map((note) => html`<p>Note: ${withCode(note)}.</p>`)}
      ${summary?.pending && html`<p id="pending">${summary.pending}. ${withCode(how)}</p>`}
    </footer>`;
}

function share(label: string, value: number, max: number): Html {
  return barRow(label, bar(value, max), `${value}/${max}`);
}

function grid(rows: Html[]): Html {
  return html`<div class="bars">${rows}</div>`;
}
