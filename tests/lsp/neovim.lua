-- What a user does in pixel.hlsl, through Neovim's own commands. test_neovim.py runs it.

local function await(what, is_done)
  assert(vim.wait(60000, is_done, 10), 'gave up waiting for ' .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function move_to(word)
  vim.fn.cursor(4, 1)
  assert(vim.fn.search(word) == 4, word)
end

vim.cmd('filetype on')
vim.cmd.edit('pixel.hlsl')
local shader = vim.api.nvim_get_current_buf()

await('the error', function() return #vim.diagnostic.get(shader) == 1 end)
local problem = vim.diagnostic.get(shader)[1]
assert(line(4):sub(problem.col + 1, problem.end_col) == 'color', vim.inspect(problem))

move_to('color')
vim.lsp.buf.code_action({ apply = true })
await('the fix', function() return line(4):find('light.colour;', 1, true) and #vim.diagnostic.get(shader) == 0 end)

move_to('colour')
vim.lsp.buf.definition()
await('the definition', function() return vim.fn.expand('%:t') == 'light.hlsli' end)
assert(vim.fn.line('.') == 2 and vim.fn.expand('<cword>') == 'colour')
vim.cmd('hide buffer ' .. shader)

vim.fn.setline(4, (line(4):gsub(';', ' * light.ra;')))
move_to('ra;')
local client = vim.lsp.get_clients({ bufnr = shader })[1]
local cursor = vim.lsp.util.make_position_params(0, client.offset_encoding)
cursor.position.character = cursor.position.character + 2
local items = client:request_sync('textDocument/completion', cursor, 60000, shader).result.items
assert(#items == 1 and items[1].label == 'range', vim.inspect(items))
vim.cmd('normal! cw' .. items[1].label)

move_to('colour')
vim.lsp.buf.rename('tint')
await('the rename', function() return line(4):find('light.tint', 1, true) end)
vim.cmd('silent wall')

vim.cmd.Spirv()
await('the SPIR-V', function() return vim.fn.search('OpEntryPoint Fragment', 'nw') > 0 end)
