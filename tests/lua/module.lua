-- Runs the test that is named, in a folder with the sample game. Without a name, lists the tests.
local reload = require "reload"
local tests = {}

local function same(actual, expected)
  if actual ~= expected or math.type(actual or 0) ~= math.type(expected or 0) then
    error(("got %q, not %q"):format(tostring(actual), tostring(expected)), 2)
  end
end

local function raises(phrase, action)
  local succeeded, message = pcall(action)
  if succeeded or not message:find(phrase, 1, true) then
    error(("expected an error with %q, got %s"):format(phrase, message), 2)
  end
end

local function heroes()
  local doc = assert(reload.load "sample.rpg/heroes.reld")
  return doc:root(), doc
end

local function names(iterator)
  local found = {}
  for node in iterator do found[#found + 1] = node.name end
  return table.concat(found, " ")
end

-- Too large to be read whole, so that it keeps its descriptor.
local function save_large(path)
  local doc <close> = reload.new "r"
  doc:root():append("branch"):append("blob").value = ("x"):rep(300000)
  doc:root():append("tail"):append("leaf", 1)
  assert(doc:save(path))
end

function tests.a_failed_load_gives_nil_and_a_message()
  local doc, message = reload.load "sample.rpg/absent.reld"
  same(doc, nil)
  assert(message:find("absent.reld", 1, true))
  raises("NUL", function() reload.load "sample.rpg/heroes.reld\0.bak" end)
end

function tests.nodes_give_names_values_and_text()
  local root = heroes()
  same(root.name, "heroes")
  same(root.value, nil)
  same(root.text, "")
  same(root.parent, nil)
  same(#root, 3)
  same(root:get("hero[1]").value, 1)
  same(root:get("hero[1]").text, "1")
  same(root:get("hero[1]/exp_mult").value, 0.25)
  same(root:get("hero[0]/name").value, "Zo\xEB")
  same(root:get("hero[0]/name").text, "Zoë")
  same(root:get("hero[2]/name").path, "/hero[2]/name")
  same(root:get("hero[2]").parent, root)
  assert(root:get("hero[2]") ~= root and root ~= io.stdout)
  raises("no field 'hero'", function() return root.hero end)
end

function tests.children_can_be_filtered_and_removed_in_the_loop()
  local root = reload.new("r"):root()
  for _, name in ipairs { "a", "b", "a", "c" } do root:append(name) end
  same(names(root:children()), "a b a c")
  same(names(root:children "absent"), "")
  for node in root:children "a" do node:remove() end
  same(names(root:children()), "b c")
  raises("stale", function()
    for _ in root:children() do root:get("c"):remove() end
  end)
end

function tests.a_loop_ends_though_it_moves_each_child_to_the_end()
  local root = reload.new("r"):root()
  for _, name in ipairs { "a", "b", "a", "c" } do root:append(name) end
  for node in root:children() do node:move_into(root) end
  same(names(root:children()), "a b a c")
  for node in root:children "a" do node:move_into(root) end
  same(names(root:children()), "b c a a")
end

function tests.loops_over_one_list_can_nest()
  local found, pairs_met = heroes():select "hero", {}
  for a in found do
    for b in found do pairs_met[#pairs_met + 1] = a.value .. b.value end
  end
  same(table.concat(pairs_met, " "), "00 01 02 10 11 12 20 21 22")
end

function tests.select_gives_a_list_that_is_also_an_iterator()
  local root = heroes()
  local found = root:select "hero/name"
  same(#found, 3)
  same(found[2].text, "Bram")
  same(names(found), "name name name")
  same(names(found), "name name name")
  assert(#root:select "**" > 50)
  same(#root:select "absent", 0)
  same(root:get "absent", nil)
  raises("column 6 of the path", function() root:get "hero[" end)
  raises("column 6 of the path", function() root:select "hero[" end)
end

function tests.every_kind_of_value_survives_a_save()
  local values = { math.mininteger, math.maxinteger, 3.0, -0.5, "", "a\0b\xFF" }
  local doc <close> = reload.new "r"
  for _, value in ipairs(values) do doc:root():append("v").value = value end
  doc:root():append("truth", true)
  doc:root():append("null", 5).value = nil
  same(doc:save "values.reld", true)
  local root = assert(reload.load "values.reld"):root()
  for i, node in ipairs(root:select "v") do same(node.value, values[i]) end
  same(#root, #values + 2)
  same(root:get("truth").value, 1)
  same(root:get("null").value, nil)
  raises("a table cannot be a value", function() root.value = {} end)
end

function tests.text_is_stored_as_latin1_or_refused()
  local root = reload.new("r"):root()
  root.text = "Zoë"
  raises("’", function() root.text = "Zoë’s" end)
  same(root.value, "Zo\xEB")
  same(root:append("name", "Zoë").value, "Zo\xEB")
  raises("’", function() root:append("name", "Zoë’s") end)
  same(#root, 1)
end

function tests.branches_can_be_made_copied_moved_and_renamed()
  local root = reload.new("r"):root()
  local level = root:create "slot[3]/level"
  local hero = root:append_copy(heroes():get "hero[1]")
  same(hero:get("name").text, "Bram")
  hero:move_before(level.parent)
  level:move_after(hero)
  level.name = "rank"
  same(names(root:children()), "hero rank slot")
  level:move_into(hero)
  same(level, root:get "hero[1]/rank")
  raises("cycle", function() hero:move_into(level) end)
  raises("another document", function() hero:move_into((heroes())) end)
  raises("root cannot be removed", function() root:remove() end)
  raises("can be assigned", function() root.parent = hero end)
end

function tests.a_failed_save_gives_nil_and_a_message()
  local saved, message = select(2, heroes()):save "absent/folder/x.reld"
  same(saved, nil)
  assert(message:find("absent", 1, true))
end

function tests.a_stale_node_raises_an_error()
  local root, doc = heroes()
  local name, next_child = root:get "hero[0]/name", root:children()
  name.parent:remove()
  root:append "takes the freed place"
  raises("stale", function() return name.value end)
  raises("stale", function() name.text = "x" end)
  raises("stale", function() root:append_copy(name) end)
  same(tostring(name), "stale node")
  doc:close()
  doc:close()
  raises("stale", function() return #root end)
  raises("stale", next_child)
  raises("closed", function() doc:root() end)
  raises("closed", function() doc:save "x.reld" end)
end

function tests.a_close_variable_closes_its_document()
  local root
  do
    local doc <close> = reload.new "r"
    root = doc:root()
  end
  raises("stale", function() return root.name end)
end

function tests.nodes_and_iterators_keep_their_document_alive()
  local name, next_child = heroes():get "hero[1]/name", heroes():children()
  collectgarbage()
  collectgarbage()
  same(name.text, "Bram")
  same(next_child().value, 0)
end

function tests.forgotten_documents_are_collected_before_descriptors_run_out()
  save_large "large.reld"
  for _, mode in ipairs { "incremental", "generational" } do
    collectgarbage(mode)
    for _ = 1, 2000 do assert(reload.load "large.reld") end
  end
end

function tests.loading_is_lazy_and_a_failed_load_raises_an_error()
  save_large "large.reld"
  local doc = assert(reload.load "large.reld")
  local blob, unread = doc:root():get "branch/blob", assert(reload.load "large.reld"):root()
  assert(io.open("large.reld", "wb")):close()
  raises("large.reld", function() return blob.value end)
  raises("changed", function() return blob.text end)
  raises("changed", function() unread:children() end)
  raises("changed", function() unread:get "tail/leaf" end)
  raises("changed", function() unread:select "**" end)
  same(doc:save "copy.reld", nil)
end

function tests.methods_refuse_other_objects()
  local root, doc = heroes()
  raises("reload.node expected", function() root.get(doc, "hero") end)
  raises("reload.document expected", function() doc.root(root) end)
  raises("reload.node expected", function() root:move_into(io.stdout) end)
end

if arg[1] then
  tests[arg[1]]()
else
  for name in pairs(tests) do print(name) end
end
