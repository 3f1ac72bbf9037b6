-- Lays the server's report out as rows of highlighted text.

local M = {}

--- Chunks of `{text, highlight group}`, and what the row leads to.
---@class groundrules.Row
---@field [integer] {[1]: string, [2]: string?}
---@field file? string
---@field line? integer
---@field column? integer
---@field rule? string
---@field section? string The id of the section that the row opens and closes.

local BAR_WIDTH = 12
local MOST_NAMED = 3
local GOOD, FAIR, POOR = "DiagnosticOk", "DiagnosticWarn", "DiagnosticError"
local ACCENT, MUTED = "DiagnosticInfo", "Comment"
local SEVERITY_TONES = { critical = POOR, high = POOR, medium = FAIR, low = ACCENT }

local function is_number(value)
  return type(value) == "number" -- JSON's null may arrive as vim.NIL, which is truthy
end

local function count(number, noun)
  return ("%d %s%s"):format(number, noun, number == 1 and "" or "s")
end

local function bar(value, max, tone, figure, label)
  local filled = math.min(BAR_WIDTH, math.ceil(BAR_WIDTH * value / math.max(max, 1)))
  return {
    { "  " .. ("█"):rep(filled), tone },
    { ("░"):rep(BAR_WIDTH - filled), "NonText" },
    { (" %7s  %s"):format(figure, label) },
  }
end

local function share(value, max, label)
  return bar(value, max, ACCENT, value .. "/" .. max, label)
end

local function leading_to(file, row)
  row.file = file
  return row
end

local function at(place, rule, row)
  return vim.tbl_extend("error", row, { file = place.file, line = place.line, column = place.column, rule = rule })
end

--- An older server sends no summary, and no steps.
local function sentence(report, name)
  local text = report.summary and report.summary[name]
  return text ~= "" and text or nil
end

local function header(add, report)
  local verdict = sentence(report, "verdict") or count(#report.findings, "finding")
  add({ { vim.fs.basename(vim.uri_to_fname(report.root)) .. ": " .. verdict, "Title" } })
  add({ { "<CR> opens a file or a section · K explains a rule · q closes", MUTED } })
  if sentence(report, "left_out") then
    add({ { sentence(report, "left_out") } })
  end
  for _, warning in ipairs(report.warnings) do
    add({ { "Not checked: " .. warning, FAIR } })
  end
end

local function first_steps(add, report)
  for number, step in ipairs(report.first_steps or {}) do
    if number == 1 then
      add({})
      add({ { "Do first", "Title" } })
    end
    local is_repair = step.count > 0
    local place, rule = is_repair and step.first or {}, step.rule ~= "" and step.rule or nil
    local kind = { ("%d. %-8s "):format(number, is_repair and step.severity or "advice"), SEVERITY_TONES[step.severity] }
    add(at(place, rule, { kind, { step.title .. (is_repair and ", " .. step.where or "") } }))
    for _, text in ipairs({ step.count == 1 and place.message or "", step.help, step.in_editor }) do
      if text ~= "" then
        add(at(place, rule, { { (" "):rep(12) .. text, MUTED } }))
      end
    end
  end
end

local function figures(add, report)
  local meanings, no_total = sentence(report, "meanings") or {}, sentence(report, "no_total")
  local function figure(name, value, meaning)
    add({ { ("%-9s"):format(name), "Title" }, { value }, { meaning and "  " .. meaning or "", MUTED } })
  end
  add({})
  if sentence(report, "scope") then
    add({ { sentence(report, "scope") } })
  end
  if no_total then
    figure("Overall", "none: " .. no_total)
  else
    local about = { meanings.overall }
    about[#about + 1] = sentence(report, "losses")
    figure("Overall", report.score_total .. "/100", table.concat(about, "; "))
  end
  figure("Score", ("%.1f/10"):format(report.score), meanings.score)
  figure("Level", report.level.display .. " " .. report.level.label, meanings.level)
end

local function ladder(add, report)
  local level, current = report.level, math.huge
  for index, rung in ipairs(level.ladder) do
    current = rung.id == level.id and index or current
    local is_reached = index <= current
    add({
      { ("  %s %s %s"):format(is_reached and "●" or "○", rung.id, rung.label), is_reached and ACCENT or MUTED },
      { index == current + 1 and "  next: needs " .. level.next_step or "" },
    })
  end
end

local function findings(add, report)
  for _, finding in ipairs(report.findings) do
    local notes = " · " .. finding.rule .. (finding.baselined and " · in the baseline" or "")
    local message = { { ("  %-8s "):format(finding.severity), SEVERITY_TONES[finding.severity] }, { finding.message } }
    local place = { { (" "):rep(11) }, { finding.file .. ":" .. finding.line, "Directory" }, { notes, MUTED } }
    add(at(finding, finding.rule, message))
    add(at(finding, finding.rule, place))
  end
end

local function left_out(add, group)
  add({ { ("  %s not loaded: %s"):format(count(#group.paths, "file"), group.reason), MUTED } })
  for _, path in ipairs(vim.list_slice(group.paths, 1, MOST_NAMED)) do
    add(leading_to(path, { { "    " .. path, MUTED } }))
  end
  if #group.paths > MOST_NAMED then
    add({ { ("    and %d more"):format(#group.paths - MOST_NAMED), MUTED } })
  end
end

local function contexts(add, report)
  -- One scale for all agents, so that their bars compare.
  local scale = 1
  for _, agent in ipairs(report.contexts) do
    for _, file in ipairs(agent.loaded) do
      scale = math.max(scale, file.tokens)
    end
  end
  for _, agent in ipairs(report.contexts) do
    add({ { "  " .. agent.title .. " loads" }, { "  ≈" .. count(agent.tokens, "token"), MUTED } })
    for _, file in ipairs(agent.loaded) do
      local cut = is_number(file.cut_at_line) and ", cut off at line " .. file.cut_at_line
      local row = bar(file.tokens, scale, cut and POOR or ACCENT, file.tokens, file.path)
      table.insert(row, { "  " .. file.when .. (cut or ""), MUTED })
      add(leading_to(file.path, row))
    end
    for _, group in ipairs(agent.left_out or {}) do
      left_out(add, group)
    end
  end
end

local function risk(add, report)
  for name, weight in vim.spairs(report.risk.type_weight_breakdown) do
    if weight ~= 0 then
      add(bar(math.max(weight, 0), 100, ACCENT, ("%g"):format(weight), name .. " rules"))
    end
  end
  local note = "  Lower is better. The risk level also counts %g for the agent families in use."
  add({ { note:format(report.risk.complexity_impact), MUTED } })
end

--- Lua forgets the order of a JSON object, so the rubric is shown with its largest parts first.
local function largest_first(maximums)
  local names = vim.tbl_keys(maximums)
  table.sort(names, function(a, b)
    return maximums[a] > maximums[b] or (maximums[a] == maximums[b] and a < b)
  end)
  return ipairs(names)
end

local function breakdown(add, report)
  local totals = vim.tbl_map(function(maximums)
    return vim.iter(vim.tbl_values(maximums)):fold(0, function(sum, max)
      return sum + max
    end)
  end, report.score_maximums)
  for _, dimension in largest_first(totals) do
    local earned, maximums = report.score_breakdown[dimension], report.score_maximums[dimension]
    add(share(earned.subtotal, totals[dimension], dimension))
    for _, name in largest_first(maximums) do
      add(share(earned[name], maximums[name], "  " .. name:gsub("_", " ")))
    end
    for loss in vim.gsplit(earned.details, "; ", { plain = true, trimempty = true }) do
      add({ { "  " .. loss, MUTED } })
    end
  end
end

local function worst_files(add, report)
  local note = "  %s checked, friction %s. The mean score is %.1f/10; the lowest:"
  add({ { note:format(count(report.rules_checked, "rule"), report.friction, report.mean_file_score), MUTED } })
  local files = vim.list_slice(report.files)
  table.sort(files, function(a, b)
    return a.score < b.score or (a.score == b.score and a.path < b.path)
  end)
  for _, file in ipairs(vim.list_slice(files, 1, 5)) do
    add(leading_to(file.path, share(file.score, 10, file.path)))
  end
end

local function practices(add, report)
  for _, practice in ipairs(report.practices) do
    local advice = not practice.earned and practice.help ~= "" and ": " .. practice.help or ""
    local mark = practice.earned and { "  ✓ ", GOOD } or { "  ○ ", MUTED }
    add({ mark, { practice.title }, { advice, MUTED }, rule = practice.rule })
  end
end

---@param open table<string, boolean> The sections that the reader has opened.
---@return groundrules.Row[]
function M.build(report, open)
  local rows = {}
  local function add(row)
    table.insert(rows, row)
  end
  local function section(title, note, fill)
    add({ { (open[title] and "▾ " or "▸ ") .. title, "Title" }, { "  " .. note, MUTED }, section = title })
    if open[title] then
      fill(add, report)
      add({})
    end
  end
  local has_score = is_number(report.score)
  header(add, report)
  first_steps(add, report)
  if has_score then
    figures(add, report)
  end
  add({})
  if #report.findings > 0 then
    section("All findings", #report.findings, findings)
  end
  if has_score then
    section("What agents load", count(#report.contexts, "agent"), contexts)
    if not sentence(report, "no_total") then
      section("Breakdown", report.score_total .. "/100 overall", breakdown)
    end
    section("Level", report.level.display .. " " .. report.level.label, ladder)
    section("Risk", sentence(report, "risk") or report.risk.risk_level, risk)
    section("Files", #report.files, worst_files)
  end
  if #report.practices > 0 then
    local earned = vim.tbl_filter(function(practice)
      return practice.earned
    end, report.practices)
    section("Good practices", ("%d of %d followed"):format(#earned, #report.practices), practices)
  end
  add({})
  for _, note in ipairs(report.notes or {}) do
    add({ { "Note: " .. note, MUTED } })
  end
  if sentence(report, "pending") then
    add({ { sentence(report, "pending") .. "; see `groundrules judge --help`", MUTED } })
  end
  return rows
end

return M
