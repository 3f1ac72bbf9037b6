-- The latest status of each workspace.

local M = {}

---@type table<string, {status: table, client_id: integer}> by root folder
local latest = {}

function M.receive(status, client_id)
  latest[vim.fs.normalize(vim.uri_to_fname(status.root), { expand_env = false })] =
    { status = status, client_id = client_id }
  vim.api.nvim_exec_autocmds("User", { pattern = "GroundrulesStatus", data = status, modeline = false })
  vim.cmd.redrawstatus({ bang = true })
end

local function status_of(bufnr)
  local name = vim.api.nvim_buf_get_name(bufnr)
  local is_file = name ~= "" and vim.bo[bufnr].buftype == ""
  local path = is_file and name or vim.b[bufnr].groundrules_root or vim.fn.getcwd()
  for folder in vim.fs.parents(vim.fs.normalize(path, { expand_env = false }) .. "/_") do
    local entry = latest[folder]
    if entry and vim.lsp.get_client_by_id(entry.client_id) then
      return entry.status
    end
  end
end

function M.text(bufnr, with_findings)
  local status = status_of(bufnr)
  if not status or type(status.score) ~= "number" then
    return ""
  end
  -- A workspace can name its own levels, and a status line evaluates whatever follows a `%`.
  local text = ("%.1f/10 %s"):format(status.score, (status.level:gsub("[%%%c]", "")))
  -- It leads as the report does. An older server sends no such words.
  text = with_findings and status.brief and status.brief .. " · score " .. text or text
  return (status.unchecked or 0) > 0 and text .. " incomplete" or text
end

return M
