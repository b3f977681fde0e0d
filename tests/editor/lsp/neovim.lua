-- Uses the server as a person would, and writes down what Neovim then holds.
local seen = {}

local function wait(what, condition)
  assert(vim.wait(60000, condition, 5), "gave up waiting for " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern)
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync("textDocument/" .. method, params, 60000, 0).result
end

local function session()
  vim.cmd.edit("mine.rules")
  wait("a message", function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  seen.message = found.message
  seen.marked = line(found.lnum + 1):sub(found.col + 1, found.end_col)

  go_to("csh")
  vim.lsp.buf.code_action({ apply = true })
  wait("the fix", function() return #vim.diagnostic.get(0) == 0 end)

  go_to("cash")
  seen.hover = ask("hover").contents.value
  seen.offers = vim.tbl_map(function(item) return item.label end, ask("completion"))
  go_to("tip)")
  seen.signature = ask("signatureHelp").signatures[1].label
  seen.outline = vim.tbl_map(function(symbol) return symbol.name end, ask("documentSymbol"))

  vim.lsp.buf.rename("pourboire")
  wait("the rename", function() return vim.fn.search("pourboire", "nw") > 0 end)
  vim.lsp.buf.format({ timeout_ms = 60000 })
  vim.cmd.write("saved.txt")

  go_to("land")
  vim.lsp.buf.definition()
  wait("the definition", function() return vim.fn.expand("%:t") ~= "mine.rules" end)
  seen.definition = vim.fn.expand("%:t") .. ": " .. line(".")
end

local is_fine, failure = pcall(session)
seen.failure = not is_fine and failure or nil
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
vim.cmd("qall!")
