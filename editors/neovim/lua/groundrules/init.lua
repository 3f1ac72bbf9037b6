local M = {}

---@class groundrules.Settings
---@field select? string[]
---@field ignore? string[]
---@field agents? string[]
---@field codeLens? boolean
---@field inlayHints? boolean
---@field notify? boolean

---@class groundrules.Options
---@field cmd? string[] The server's command line. Default: `groundrules server`, from PATH.
---@field settings? groundrules.Settings
---@field fix_on_save? boolean Apply the safe fixes before each write.

---@param options? groundrules.Options
function M.setup(options)
  if vim.fn.has("nvim-0.11") == 0 then
    vim.notify("groundrules needs Neovim 0.11 or later", vim.log.levels.ERROR)
    return
  end
  require("groundrules.server").enable(options or {})
  require("groundrules.commands").create()
end

--- Text for a status line, such as `7.8/10 L3+`. Empty where there is no instruction file.
---@param bufnr? integer
---@return string
function M.status(bufnr)
  return require("groundrules.status").text(bufnr or 0)
end

--- As `status`, led by what there is to fix: `3 findings · score 7.8/10 L3+`.
---@param bufnr? integer
---@return string
function M.summary(bufnr)
  return require("groundrules.status").text(bufnr or 0, true)
end

return M
