-- Which files the server is told about, and where their workspace starts.

local places = require("groundrules.places")

local M = {}

local FORMATS = { "md", "mdc", "txt", "json", "jsonc", "toml", "yml", "yaml" }

local function is_at(path, place)
  local pattern = vim.pesc(place):gsub("%%%*%%%*/", ".*"):gsub("%%%*", "[^/]*")
  return path:find("/" .. pattern .. "$") ~= nil
end

local function is_agent_file(path)
  if vim.list_contains(places.names, vim.fs.basename(path)) then
    return true
  end
  if vim.list_contains(FORMATS, path:match("%.(%w+)$")) then
    for folder in path:gmatch("([^/]+)/") do
      if vim.list_contains(places.folders, folder) then
        return true
      end
    end
  end
  return vim.iter(places.others):any(function(place)
    return is_at(path, place)
  end)
end

--- The nearest folder upward with `.groundrules/` or `.git`.
---@param path string
---@return string?
function M.root_of(path)
  return vim.fs.root(path, function(name)
    return name == ".groundrules" or name == ".git"
  end)
end

--- Any Markdown file of a project may be imported by an instruction file. Loose notes are left alone.
---@param bufnr integer
function M.is_served(bufnr)
  local path = vim.fs.normalize(vim.api.nvim_buf_get_name(bufnr), { expand_env = false })
  if vim.bo[bufnr].buftype ~= "" or path:find("^%a[%w+.-]+:/") then
    return false
  end
  return is_agent_file(path) or (path:find("%.mdc?$") ~= nil and M.root_of(path) ~= nil)
end

function M.add_filetypes()
  local filename = {}
  for _, name in ipairs(places.names) do
    -- A name such as `.cursorrules` has no extension to tell its type.
    filename[name] = not name:find(".", 2, true) and "markdown" or nil
  end
  vim.filetype.add({ extension = { mdc = "markdown" }, filename = filename })
end

return M
