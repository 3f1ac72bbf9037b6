/** What the server offers beyond standard LSP. */

import { NotificationType, RequestType } from "vscode-languageclient/node";

export type Severity = "critical" | "high" | "medium" | "low";
export type Friction = "none" | "small" | "medium" | "high" | "extreme";

/** What each figure answers. */
export type Meanings = Record<"overall" | "score" | "level", string>;

/** An older server lacks the optional keys. */
export interface Status {
  root: string;
  verdict?: string;
  accepted?: number;
  leftOut?: string;
  meanings?: Meanings;
  score: number | null;
  level: string;
  label: string;
  friction: Friction;
  findings: number;
  worst?: Severity | null;
  pendingRules: number;
  unchecked?: number;
  preliminary: boolean;
}

export interface Finding {
  rule: string;
  severity: string;
  file: string;
  line: number;
  column: number;
  message: string;
  help: string;
  baselined: boolean;
  fix: { safe: boolean } | null;
}

export interface Level {
  id: string;
  label: string;
  display: string;
  next_step: string;
  ladder: { id: string; label: string; needs: string }[];
}

export interface LoadedFile {
  path: string;
  when: string;
  tokens: number;
  reason: string;
  cut_at_line: number | null;
}

export interface LeftOut {
  reason: string;
  paths: string[];
}

export interface AgentContext {
  agent: string;
  title: string;
  path: string;
  tokens: number;
  loaded: LoadedFile[];
  not_loaded: { path: string; reason: string }[];
  left_out?: LeftOut[];
}

export interface Practice {
  rule: string;
  title: string;
  earned: boolean;
  help: string;
}

export interface Step {
  title: string;
  where: string;
  help: string;
  in_editor: string;
  rule: string;
  severity: string | null;
  count: number;
  first: { file: string; line: number; column: number; message: string } | null;
}

/** An older server lacks the optional keys. */
export interface Report {
  root: string;
  summary?: {
    verdict: string;
    losses: string;
    risk: string;
    pending: string;
    left_out?: string;
    no_total?: string;
    scope?: string;
    meanings?: Meanings;
  };
  first_steps?: Step[];
  notes?: string[];
  score: number | null;
  mean_file_score: number | null;
  rules_checked: number;
  friction: Friction;
  level: Level;
  files: { path: string; score: number; tokens: number }[];
  findings: Finding[];
  warnings: string[];
  risk: {
    risk_level: string;
    risk_score: number;
    complexity_impact: number;
    type_weight_breakdown: Record<string, number>;
  };
  score_total: number;
  score_breakdown: Record<string, Record<string, number | string>>;
  score_maximums: Record<string, Record<string, number>>;
  practices: Practice[];
  contexts: AgentContext[];
}

export interface RuleSummary {
  id: string;
  title: string;
  category: string;
}

export interface RulePage {
  id: string;
  title: string;
  markdown: string;
}

export interface Broken {
  root: string;
  message: string;
  findings: (Finding & { uri: string })[];
}

export interface Instructions {
  path: string;
  passages: {
    uri: string;
    file: string;
    line: number;
    text: string;
    names: string[];
    folder_only: boolean;
  }[];
  loaded: { uri: string; file: string; reason: string; tokens: number; agents: string[] }[];
}

/** Picks a workspace by its root, or by a file in it. */
export interface Scope {
  root?: string;
  uri?: string;
}

export const STATUS = new NotificationType<Status>("groundrules/status");
export const BROKEN = new NotificationType<Broken>("groundrules/broken");
export const INSTRUCTIONS = new RequestType<{ uri: string }, Instructions, void>("groundrules/instructions");
export const REPORT = new RequestType<Scope, Report | null, void>("groundrules/report");
export const RULES = new RequestType<Scope, RuleSummary[], void>("groundrules/rules");
export const EXPLAIN = new RequestType<Scope & { rule: string }, RulePage | null, void>(
  "groundrules/explain",
);
export const LENS_COMMAND = "groundrules.showReport";
export const FIX_ALL = "source.fixAll.groundrules";
