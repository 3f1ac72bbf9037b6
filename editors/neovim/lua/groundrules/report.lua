-- The report's buffer and window.

local report_rows = require("groundrules.report_rows")

local M = {}

local NAMESPACE = vim.api.nvim_create_namespace("groundrules.report")
local REFRESH_DELAY_MS = 500

---@type {bufnr: integer, client: vim.lsp.Client, root: string, report: table, open: table, rows: groundrules.Row[]}?
local view

local function row_at_cursor()
  return view.rows[vim.fn.line(".")] or {}
end

local function open_file()
  local row = row_at_cursor()
  if not row.file then
    return
  end
  local path = vim.fs.joinpath(vim.uri_to_fname(view.root), row.file)
  vim.cmd.wincmd("p")
  if vim.api.nvim_get_current_buf() == view.bufnr then
    vim.cmd("leftabove vsplit")
  end
  local position = { line = (row.line or 1) - 1, character = (row.column or 1) - 1 }
  local location = { uri = vim.uri_from_fname(path), range = { start = position, ["end"] = position } }
  vim.lsp.util.show_document(location, "utf-32")
end

local function explain_rule()
  local rule = row_at_cursor().rule
  if rule then
    require("groundrules.explain").open(view.client, rule, view.root)
  end
end

local function draw(report)
  view.report, view.rows = report, report_rows.build(report, view.open)
  local lines, marks = {}, {}
  for index, row in ipairs(view.rows) do
    local line = ""
    for _, chunk in ipairs(row) do
      local text = chunk[1]:gsub("%c", " ")
      table.insert(marks, { index - 1, #line, { end_col = #line + #text, hl_group = chunk[2] } })
      line = line .. text
    end
    lines[index] = line
  end
  vim.bo[view.bufnr].modifiable = true
  vim.api.nvim_buf_clear_namespace(view.bufnr, NAMESPACE, 0, -1)
  vim.api.nvim_buf_set_lines(view.bufnr, 0, -1, false, lines)
  vim.bo[view.bufnr].modifiable = false
  for _, mark in ipairs(marks) do
    vim.api.nvim_buf_set_extmark(view.bufnr, NAMESPACE, unpack(mark))
  end
end

local function follow_row()
  local section = row_at_cursor().section
  if not section then
    return open_file()
  end
  view.open[section] = not view.open[section]
  draw(view.report)
end

local function refresh()
  if not view or view.client:is_stopped() then
    return
  end
  view.client:request("groundrules/report", { root = view.root }, function(_, report)
    if view and report and report.root == view.root then
      draw(report)
    end
  end)
end

local function keep_current(bufnr)
  local group = vim.api.nvim_create_augroup("groundrules.report", {})
  local timer = assert(vim.uv.new_timer())
  local function refresh_soon()
    timer:start(REFRESH_DELAY_MS, 0, vim.schedule_wrap(refresh))
  end
  vim.api.nvim_create_autocmd("User", { group = group, pattern = "GroundrulesStatus", callback = refresh_soon })
  vim.api.nvim_create_autocmd("DiagnosticChanged", { group = group, callback = refresh_soon })
  vim.api.nvim_create_autocmd("BufWipeout", {
    group = group,
    buffer = bufnr,
    callback = function()
      view = nil
      timer:close()
      vim.api.nvim_del_augroup_by_id(group)
    end,
  })
end

local function create_buffer()
  local bufnr = vim.api.nvim_create_buf(false, true)
  -- The report quotes the workspace's files, which must not set options.
  vim.bo[bufnr].modeline = false
  vim.bo[bufnr].bufhidden = "wipe"
  vim.api.nvim_buf_set_name(bufnr, "groundrules://report")
  vim.keymap.set("n", "<CR>", follow_row, { buffer = bufnr, desc = "Open the file or the section" })
  vim.keymap.set("n", "K", explain_rule, { buffer = bufnr, desc = "Explain the rule" })
  vim.keymap.set("n", "q", "<Cmd>bwipeout<CR>", { buffer = bufnr, nowait = true, desc = "Close the report" })
  keep_current(bufnr)
  return bufnr
end

local function focus(bufnr)
  local window = vim.fn.bufwinid(bufnr)
  if window ~= -1 then
    vim.api.nvim_set_current_win(window)
    return
  end
  window = vim.api.nvim_open_win(bufnr, true, { split = vim.o.columns >= 150 and "right" or "below", win = -1 })
  local options = { number = false, relativenumber = false, spell = false, linebreak = true, breakindent = true }
  for name, value in pairs(options) do
    vim.wo[window][0][name] = value
  end
  -- A step, a finding or a figure wraps under its own text.
  vim.wo[window][0].breakindentopt = "list:-1"
  vim.bo[bufnr].formatlistpat = [[\v^(\d\. \l+|Overall|Score|Level|  (critical|high|medium|low)) +]]
  vim.bo[bufnr].filetype = "groundrules-report"
end

---@param client vim.lsp.Client
---@param scope {root?: string, uri?: string}
function M.open(client, scope)
  client:request("groundrules/report", scope, function(err, report)
    if not report then
      vim.notify("groundrules: " .. (err and err.message or "there is no workspace here"), vim.log.levels.WARN)
      return
    end
    local bufnr, open = view and view.bufnr or create_buffer(), view and view.open or {}
    view = { bufnr = bufnr, client = client, root = report.root, report = report, open = open, rows = {} }
    vim.b[view.bufnr].groundrules_root = vim.uri_to_fname(report.root)
    draw(report)
    focus(view.bufnr)
  end)
end

return M
