-- Lays the server's report out as rows of highlighted text.

local M = {}

--- Chunks of `{text, highlight group}`, and what the row leads to.
---@class groundrules.Row
---@field [integer] {[1]: string, [2]: string?}
---@field file? string
---@field line? integer
---@field column? integer
---@field rule? string

local BAR_WIDTH = 20
local GOOD, FAIR, POOR = "DiagnosticOk", "DiagnosticWarn", "DiagnosticError"
local ACCENT, MUTED = "DiagnosticInfo", "Comment"
local FRICTION_TONES = { none = GOOD, small = GOOD, medium = FAIR, high = POOR, extreme = POOR }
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
  local tone = value >= 0.75 * max and GOOD or value >= 0.5 * max and FAIR or POOR
  return bar(value, max, tone, value .. "/" .. max, label)
end

local function leading_to(file, row)
  row.file = file
  return row
end

local function heading(add, title, note)
  add({})
  add({ { title, "Title" }, { note and "  " .. note or "", MUTED } })
end

local function summary(add, report)
  local score = is_number(report.score) and ("%.1f/10"):format(report.score) or "no instruction file"
  local tone = FRICTION_TONES[report.friction]
  add({
    { score, tone },
    { (" · %s %s · "):format(report.level.display, report.level.label), "Title" },
    { "friction " .. report.friction, tone },
  })
  local facts = { count(#report.files, "file"), count(report.rules_checked, "rule") .. " checked" }
  if report.pending_rules > 0 then
    table.insert(facts, count(report.pending_rules, "semantic rule") .. " pending")
  end
  add({ { table.concat(facts, " · "), MUTED } })
  add({ { "<CR> opens a file · K explains a rule · q closes", MUTED } })
  for _, warning in ipairs(report.warnings) do
    add({ { "Not checked: " .. warning, FAIR } })
  end
end

local function ladder(add, report)
  heading(add, "Level")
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
  heading(add, "Findings", #report.findings == 0 and "nothing to fix" or #report.findings .. ", by priority")
  for _, finding in ipairs(report.findings) do
    local target = { file = finding.file, line = finding.line, column = finding.column, rule = finding.rule }
    local notes = (" · %s · %s"):format(finding.rule, finding.label) .. (finding.baselined and " · in the baseline" or "")
    local message = { { ("  %-8s "):format(finding.severity), SEVERITY_TONES[finding.severity] }, { finding.message } }
    local place = { { (" "):rep(11) }, { finding.file .. ":" .. finding.line, "Directory" }, { notes, MUTED } }
    add(vim.tbl_extend("error", message, target))
    add(vim.tbl_extend("error", place, target))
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
    heading(add, agent.title .. " loads", "≈" .. count(agent.tokens, "token"))
    for _, file in ipairs(agent.loaded) do
      local cut = is_number(file.cut_at_line) and ", cut off at line " .. file.cut_at_line
      local row = bar(file.tokens, scale, cut and POOR or ACCENT, file.tokens, file.path)
      table.insert(row, { "  " .. file.when .. (cut or ""), MUTED })
      add(leading_to(file.path, row))
    end
    for _, file in ipairs(agent.not_loaded) do
      add(leading_to(file.path, { { ("  not loaded: %s (%s)"):format(file.path, file.reason), MUTED } }))
    end
  end
end

local function risk(add, report)
  heading(add, "Risk", report.risk.risk_level)
  add(share(math.floor(report.risk.global_score), 100, "points kept"))
  local costs = vim.tbl_extend("error", report.risk.type_weight_breakdown, {
    ["agent families"] = report.risk.complexity_impact,
  })
  for name, cost in vim.spairs(costs) do
    if cost ~= 0 then
      add(bar(math.abs(cost), 100, cost > 0 and POOR or GOOD, ("%+g"):format(-cost), name))
    end
  end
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
  heading(add, "Breakdown", report.score_total .. "/100")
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
  end
end

local function worst_files(add, report)
  heading(add, "Files", ("lowest first; the mean is %.1f/10"):format(report.mean_file_score))
  local files = vim.list_slice(report.files)
  table.sort(files, function(a, b)
    return a.score < b.score or (a.score == b.score and a.path < b.path)
  end)
  for _, file in ipairs(vim.list_slice(files, 1, 5)) do
    add(leading_to(file.path, share(file.score, 10, file.path)))
  end
end

local function practices(add, report, title, earned)
  local listed = vim.tbl_filter(function(practice)
    return practice.earned == earned
  end, report.practices)
  if #listed > 0 then
    heading(add, title)
  end
  for _, practice in ipairs(listed) do
    local advice = not earned and practice.help ~= "" and ": " .. practice.help or ""
    add({ { earned and "  ✓ " or "  + ", GOOD }, { practice.title }, { advice, MUTED }, rule = practice.rule })
  end
end

---@return groundrules.Row[]
function M.build(report)
  local rows = {}
  local function add(row)
    table.insert(rows, row)
  end
  summary(add, report)
  ladder(add, report)
  findings(add, report)
  if is_number(report.score) then
    contexts(add, report)
    risk(add, report)
    breakdown(add, report)
    worst_files(add, report)
    practices(add, report, "Credits", true)
    practices(add, report, "Opportunities", false)
  end
  return rows
end

return M
