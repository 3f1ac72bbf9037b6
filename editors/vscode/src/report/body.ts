/** The report's page, from the top down. */

import { type Html, html } from "../html";
import type { AgentContext, Finding, Friction, Level, LoadedFile, Report } from "../protocol";
import { count, outOfTen } from "../wording";
import { bar, barRow, fileLink, folded, ruleLink, section, toneOfShare, withCode } from "./parts";

// Keeps the page quick in a workspace with thousands of skills.
const MOST_ROWS = 500;
const FRICTION_TONES: Record<Friction, string> = {
  none: "good",
  small: "good",
  medium: "fair",
  high: "poor",
  extreme: "poor",
};

export function reportBody(report: Report): Html {
  const top = html`${summary(report)}${ladder(report.level)}${findings(report)}`;
  if (report.score === null) return top;
  const sections = [contexts, risk, breakdown, worstFiles, practices];
  return html`${top}${sections.map((render) => render(report))}`;
}

function summary(report: Report): Html {
  const { level, friction } = report;
  const tone = report.score === null ? "muted" : FRICTION_TONES[friction];
  const facts = [count(report.files.length, "file"), `${count(report.rules_checked, "rule")} checked`];
  if (report.pending_rules) facts.push(`${count(report.pending_rules, "semantic rule")} pending`);
  return html`
    <header>
      <div class="score ${tone}">${report.score?.toFixed(1) ?? "–"}<small>/10</small></div>
      <div>
        <h1>${level.display} ${level.label} <span class="badge ${tone}">friction ${friction}</span></h1>
        <div class="muted">${facts.join(" · ")}</div>
      </div>
    </header>
    ${report.warnings.map((warning) => html`<p class="fair">Not checked: ${withCode(warning)}</p>`)}`;
}

function ladder(level: Level): Html {
  const reached = level.ladder.findIndex(({ id }) => id === level.id);
  const next = level.ladder[reached + 1];
  const rungs = level.ladder.map(({ id, label, needs }, index) => {
    const state = index === reached ? "reached current" : index < reached && "reached";
    return html`<li class="${state}" title="${needs}"><b>${id}</b>${label}</li>`;
  });
  const step = level.next_step && html`<p><b>Next:</b> ${next?.id} needs ${withCode(level.next_step)}.</p>`;
  return html`<ol class="ladder">${rungs}</ol>${step}`;
}

function findings(report: Report): Html {
  const total = report.findings.length;
  if (!total && report.warnings.length)
    return section("Findings", "", html`<p>None in what was checked.</p>`);
  if (!total) return section("Findings", "", html`<p class="good">Nothing to fix.</p>`);
  const shown = report.findings.toSorted((a, b) => b.priority - a.priority).slice(0, MOST_ROWS);
  const note = total > shown.length ? `the first ${shown.length} of ${total}` : `${total}, by priority`;
  const rows = shown.map((one) => finding(report.root, one));
  return section(
    "Findings",
    note,
    folded(rows, 20, (items) => html`<ul class="findings">${items}</ul>`),
  );
}

function finding(root: string, one: Finding): Html {
  const notes = [one.label, one.fix && "fixable", one.baselined && "in the baseline"].filter(Boolean);
  return html`
    <li class="${one.severity}">
      <div title="${one.help}">${withCode(one.message)}</div>
      <div class="source muted">
        ${fileLink(root, one.file, one.line, one.column)} · ${ruleLink(root, one.rule)} ·
        ${one.severity} · ${notes.join(" · ")}
      </div>
    </li>`;
}

function contexts({ root, contexts }: Report): Html {
  if (!contexts.length) return html``;
  // One scale for all agents, so that their bars compare.
  const scale = contexts
    .flatMap(({ loaded }) => loaded)
    .reduce((most, { tokens }) => Math.max(most, tokens), 1);
  return section(
    "What each agent loads",
    "estimated tokens",
    contexts.map((one) => context(root, one, scale)),
  );
}

function context(root: string, agent: AgentContext, scale: number): Html {
  const rows = agent.loaded.slice(0, MOST_ROWS).map((file) => loadedFile(root, file, scale));
  const skipped = agent.not_loaded
    .slice(0, MOST_ROWS)
    .map(({ path, reason }) => html`<li>${fileLink(root, path)}: ${withCode(reason)}</li>`);
  const notLoaded = html`
    <details><summary>${count(agent.not_loaded.length, "file")} not loaded</summary><ul>${skipped}</ul></details>`;
  return html`
    <h3>${agent.title} <small>≈${count(agent.tokens, "token")}</small></h3>
    ${folded(rows, 10, grid)}${skipped.length > 0 && notLoaded}`;
}

function loadedFile(root: string, file: LoadedFile, scale: number): Html {
  const cut = file.cut_at_line ? `, cut off at line ${file.cut_at_line}` : "";
  const tone = cut ? "poor" : file.when === "always" ? "accent" : "muted";
  const meter = html`<span title="${file.reason}">${bar(file.tokens, scale, tone)}</span>`;
  const name = html`${fileLink(root, file.path)} <small>${file.when !== "always" && file.when}${cut}</small>`;
  return barRow(name, meter, file.tokens.toLocaleString("en"));
}

function risk({ risk }: Report): Html {
  const costs = { ...risk.type_weight_breakdown, "agent families": risk.complexity_impact };
  const rows = Object.entries(costs)
    .filter(([, cost]) => cost !== 0)
    .map(([name, cost]) =>
      barRow(
        name,
        bar(Math.abs(cost), 100, cost > 0 ? "poor" : "good"),
        `${cost > 0 ? "−" : "+"}${Math.abs(cost)}`,
      ),
    );
  const total = share(html`<b>points kept</b>`, Math.floor(risk.global_score), 100);
  return section("Risk", risk.risk_level, grid([total, ...rows]));
}

function breakdown(report: Report): Html {
  const rows = Object.entries(report.score_maximums).flatMap(([dimension, maximums]) => {
    const earned = report.score_breakdown[dimension] ?? {};
    const possible = Object.values(maximums).reduce((sum, max) => sum + max, 0);
    const components = Object.entries(maximums).map(([name, max]) =>
      share(html`<span class="part">${name.replaceAll("_", " ")}</span>`, Number(earned[name]), max),
    );
    return [share(html`<b>${dimension}</b>`, Number(earned.subtotal), possible), ...components];
  });
  return section("Breakdown", `${report.score_total}/100`, grid(rows));
}

function worstFiles({ root, files, mean_file_score }: Report): Html {
  const rows = files
    .toSorted((a, b) => a.score - b.score)
    .slice(0, 5)
    .map(({ path, score }) =>
      barRow(fileLink(root, path), bar(score, 10, toneOfShare(score / 10)), outOfTen(score)),
    );
  return section("Files", `lowest first; the mean is ${outOfTen(mean_file_score)}`, grid(rows));
}

function practices({ root, practices }: Report): Html {
  const list = (title: string, note: string, earned: boolean) => {
    const items = practices
      .filter((practice) => practice.earned === earned)
      .map(({ rule, title, help }) => {
        const advice = !earned && help && html`<div class="muted">${withCode(help)}</div>`;
        return html`<li>${withCode(title)} · ${ruleLink(root, rule)}${advice}</li>`;
      });
    return items.length > 0 && section(title, note, html`<ul>${items}</ul>`);
  };
  return html`${list("Credits", "earned", true)}${list("Opportunities", "nice to have", false)}`;
}

function share(label: Html, value: number, max: number): Html {
  return barRow(label, bar(value, max, toneOfShare(value / max)), `${value}/${max}`);
}

function grid(rows: Html[]): Html {
  return html`<div class="bars">${rows}</div>`;
}
