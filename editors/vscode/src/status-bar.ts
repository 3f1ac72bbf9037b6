import { StatusBarAlignment, ThemeColor, Uri, window } from "vscode";
import { configuredPath } from "./locate";
import type { Severity, Status } from "./protocol";
import type { ServerState } from "./server";
import { count, outOfTen } from "./wording";

interface Look {
  icon: string;
  color?: string;
  background?: string;
}

// VS Code allows only these two backgrounds; the icon tells the five apart.
const WARNING = "statusBarItem.warningBackground";
const ERROR = "statusBarItem.errorBackground";
const LOOKS: Record<Severity | "none", Look> = {
  none: { icon: "pass", color: "groundrules.lowFriction" },
  low: { icon: "info", color: "groundrules.lowFriction" },
  medium: { icon: "warning", background: WARNING },
  high: { icon: "error", background: ERROR },
  critical: { icon: "flame", background: ERROR },
};
const UNGRADED: Look = { icon: "info" };
const INCOMPLETE: Look = { icon: "warning", background: WARNING };
const BUSY: Look = { icon: "loading~spin" };
const DOWN: Look = { icon: "debug-disconnect" };

/** What there is to fix, the score and the level of the workspace that holds the active file. */
export class StatusBar {
  private readonly item = window.createStatusBarItem("status", StatusBarAlignment.Left, 0);
  private readonly statuses = new Map<string, Status>();
  private state: ServerState = "starting";
  private shownRoot: string | undefined;
  private isServerWanted = false;

  constructor() {
    this.item.name = "groundrules";
  }

  /** The root that commands act on. It stays while the focus is outside every root, in the report for one. */
  get root(): string | undefined {
    return this.shownRoot;
  }

  /** The roots that have a report worth opening. */
  get roots(): string[] {
    return [...this.statuses.values()].filter(hasSomethingToSay).map(({ root }) => root);
  }

  /** There are agent files here, so a missing server is worth showing. */
  wantServer(): void {
    this.isServerWanted = true;
    this.refresh();
  }

  setState(state: ServerState): void {
    this.state = state;
    if (state !== "running") this.statuses.clear();
    this.refresh();
  }

  setStatus(status: Status): void {
    this.statuses.set(status.root, status);
    this.refresh();
  }

  forget(folder: Uri): void {
    for (const root of this.statuses.keys()) {
      if (holds(folder, Uri.parse(root))) this.statuses.delete(root);
    }
    this.refresh();
  }

  refresh(): void {
    const status = this.activeStatus();
    this.shownRoot = status?.root;
    if (this.state === "missing" && this.isServerWanted) {
      const [tooltip, command] = configuredPath()
        ? ["The setting groundrules.path names no program. Click to look again.", "groundrules.restart"]
        : ["The server is not installed. Click to install it.", "groundrules.install"];
      this.show(DOWN, "groundrules", tooltip, command);
    } else if (this.state === "stopped") {
      this.show(DOWN, "groundrules", "The server has stopped. Click to restart it.", "groundrules.restart");
    } else if (status && hasSomethingToSay(status)) {
      this.show(lookOf(status), summarise(status), describe(status), "groundrules.report");
    } else {
      this.item.hide();
    }
  }

  dispose(): void {
    this.item.dispose();
  }

  private activeStatus(): Status | undefined {
    const file = window.activeTextEditor?.document.uri;
    const all = [...this.statuses.values()];
    const [innermost] = all
      .filter(({ root }) => file && holds(Uri.parse(root), file))
      .sort((a, b) => b.root.length - a.root.length);
    const shown = all.find((status) => status.root === this.shownRoot && hasSomethingToSay(status));
    return innermost ?? shown ?? all.find(hasSomethingToSay) ?? all[0];
  }

  private show(look: Look, text: string, tooltip: string, command: string): void {
    // A workspace can name its own levels, and `$(name)` would become an icon.
    this.item.text = `$(${look.icon}) ${text.replaceAll("$(", "\\$(")}`;
    this.item.tooltip = tooltip;
    this.item.command = command;
    this.item.color = look.color ? new ThemeColor(look.color) : undefined;
    this.item.backgroundColor = look.background ? new ThemeColor(look.background) : undefined;
    this.item.show();
  }
}

function hasSomethingToSay(status: Status): boolean {
  return status.score !== null || status.findings > 0;
}

function holds(folder: Uri, file: Uri): boolean {
  return `${file.toString()}/`.startsWith(folder.toString().replace(/\/?$/, "/"));
}

/** By the worst that the item's own words name. An older server names no severity. */
function lookOf({ preliminary, worst, findings, unchecked }: Status): Look {
  if (preliminary) return BUSY;
  const look = worst === undefined && findings > 0 ? UNGRADED : LOOKS[worst ?? "none"];
  return unchecked && !look.background ? INCOMPLETE : look;
}

function verdictOf({ verdict, findings }: Status): string {
  return verdict ?? count(findings, "finding");
}

/** The findings come first, as in the report. */
function summarise(status: Status): string {
  return [
    verdictOf(status),
    status.accepted && `${status.accepted.toLocaleString("en")} in the baseline`,
    `score ${outOfTen(status.score)} ${status.level}`,
    status.unchecked && "incomplete",
  ]
    .filter(Boolean)
    .join(" · ");
}

function describe(status: Status): string {
  const { meanings, pendingRules } = status;
  const figure = (name: string, meaning?: string) => (meaning ? `${name}: ${meaning}` : name);
  return [
    `groundrules: ${verdictOf(status)}`,
    status.unchecked && "Not all was checked; the report says why",
    status.leftOut?.replaceAll("`", ""),
    figure(`Score ${outOfTen(status.score)}`, meanings?.score),
    figure(`Level ${status.level} ${status.label}`, meanings?.level),
    pendingRules && `${count(pendingRules, "semantic rule")} pending: only a model can judge such rules`,
    figure("Click for what to do first, and the overall out of 100", meanings?.overall),
  ]
    .filter(Boolean)
    .join("\n");
}
