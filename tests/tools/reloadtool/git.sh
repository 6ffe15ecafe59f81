#!/usr/bin/env bash
# Real git, set up by the very commands of docs/tools.md, diffs and merges documents and games.
source "$RELOAD_SOURCE_DIR/tests/script.sh"
command -v git >/dev/null || skip 'needs git'
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 LC_ALL=C

set_up=$(sed -n '/^### Set up/,/^```$/p' "$RELOAD_SOURCE_DIR/docs/tools.md" |
    sed '1,/^```console/d; $d; s/^\$ //')

# A repository with the game as an archive and as a folder, and a branch `theirs` at its start.
enter_repository() {
    enter_sample_folder
    git init -q --initial-branch main game
    mv sample.rpg game
    eval "$set_up"
    git config user.name Tester
    git config user.email tester@example.org
    reloadtool extract sample.rpg sample.rpgdir
    git add .
    git commit -qm start
    git branch theirs
}

# on BRANCH COMMANDS: commits what the commands change, and returns to main.
on() {
    git checkout -q "$1"
    eval "$2"
    git add . && git commit -qm "$2"
    git checkout -q main
}

holds() {
    [[ $(reloadtool get "$1" "$2") == "$3" ]]
}

hunks_name_their_record() {
    reloadtool set "$1/heroes.reld" 'hero[1]/exp_mult' 0.5
    git diff >"$scratch/diff"
    grep '^@@ .* @@ *hero 1 {$' "$scratch/diff"
    grep -x -- '-    exp_mult 0.25' "$scratch/diff"
    grep -x -- '+    exp_mult 0.5' "$scratch/diff"
}

edits_to_one_lump_both_arrive() {
    on main "reloadtool set $1/heroes.reld 'hero[0]/name' Åsa"
    on theirs "reloadtool set --create $1/heroes.reld 'hero[3]/name' Ivy"
    git merge --no-edit theirs
    holds "$1/heroes.reld" 'hero[0]/name' Åsa
    holds "$1/heroes.reld" 'hero[3]/name' Ivy
    [[ -z $(git status --porcelain) ]]
}

times_of_saving_do_not_conflict() {
    on main "reloadtool set $1/general.reld edit_time 1; reloadtool set $1/general.reld last_saved/str a"
    on theirs "reloadtool set $1/general.reld edit_time 2; reloadtool set $1/general.reld last_saved/str b"
    git merge --no-edit theirs
    holds "$1/general.reld" edit_time 1.0
}

a_conflict_stops_the_merge_and_loses_neither_side() {
    local heroes=$1/heroes.reld
    on main "reloadtool set $heroes 'hero[1]/name' Ours"
    on theirs "reloadtool set $heroes 'hero[1]/name' Theirs; reloadtool rm $heroes 'hero[2]'"
    git merge theirs >"$scratch/merge" && return 1
    grep -F '/hero[1]/name: base "Bram", ours "Ours", theirs "Theirs"' "$scratch/merge"
    holds "$heroes" 'hero[1]/name' Ours
    [[ $(reloadtool find hero "$heroes" | wc -l) == 2 ]]

    local file
    file=$(git diff --name-only --diff-filter=U)
    git show ":1:$file" >base.tmp
    git show ":2:$file" >ours.tmp
    git show ":3:$file" >theirs.tmp
    reloadtool merge --theirs base.tmp ours.tmp theirs.tmp -o "$file"
    holds "$heroes" 'hero[1]/name' Theirs
}

a_document_added_on_both_sides_is_combined() {
    on main "echo 'new { same 1; ours 2 }' | txt2reload - $1/new.reld"
    on theirs "echo 'new { same 1; theirs 3 }' | txt2reload - $1/new.reld"
    git merge --no-edit theirs
    holds "$1/new.reld" same 1
    holds "$1/new.reld" ours 2
    holds "$1/new.reld" theirs 3
}

history_is_shown_past_damaged_files() {
    on main ": >empty.reld; head -c 100 sample.rpgdir/heroes.reld >cut.reld; head -c 99 sample.rpg >cut.rpg"
    on main "git rm -q empty.reld cut.reld cut.rpg; reloadtool set $1/heroes.reld 'hero[0]/name' Ada"
    git log -p >"$scratch/log"
    [[ $(grep -c '^+damaged .* // ' "$scratch/log") == 3 ]]
    grep '^+    name "Ada"' "$scratch/log"
}

# `check` calls its command in a condition, where -e has no effect; a new shell restores that.
export -f enter_sample_folder enter_repository on holds
export scratch set_up
for behaviour in hunks_name_their_record edits_to_one_lump_both_arrive \
    times_of_saving_do_not_conflict a_conflict_stops_the_merge_and_loses_neither_side \
    a_document_added_on_both_sides_is_combined history_is_shown_past_damaged_files; do
    export -f "${behaviour?}"
    for game in sample.rpg sample.rpgdir; do
        check "$behaviour in $game" bash -exc "enter_repository; $behaviour $game"
    done
done
conclude
