-- Lists the heroes of the sample game, and renames one.
local reload = require "reload"

local doc <close> = assert(reload.load "sample.rpg/heroes.reld")
for hero in doc:root():children "hero" do
  print(hero.value, hero:get("name").text)
end
doc:root():get("hero[1]/name").text = "Brân"
assert(doc:save "sample.rpg/heroes.reld")
