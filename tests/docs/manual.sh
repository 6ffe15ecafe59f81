#!/usr/bin/env bash
# Holds the manual to the product. A c or lua block must be an excerpt of one example, give or take
# its indentation. A console block must print what it shows, where `...` stands for the rest of
# a line or, alone, for any lines. The blocks of one page run in order, in one folder.
source "$RELOAD_SOURCE_DIR/tests/script.sh"
export PATH=$RELOAD_BUILD_DIR/docs/examples:$PATH LC_ALL=C
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1

without_indentation() {
    sed 's/^[[:space:]]*//' "$@"
}

is_excerpt() {
    local excerpt example
    excerpt=$(without_indentation <<<"$2")
    for example in "$RELOAD_SOURCE_DIR"/docs/examples/*."$1"; do
        [[ $'\n'$(without_indentation "$example")$'\n' == *$'\n'"$excerpt"$'\n'* ]] && return
    done
    printf 'is in no docs/examples/*.%s:\n%s\n' "$1" "$2"
    return 1
}

# A command starts with "$ ", and goes on after a line that ends in a backslash.
prints_as_shown() {
    local line commands='' shown='' pattern='' continued='' printed
    while IFS= read -r line; do
        if [[ $continued || $line == '$ '* ]]; then
            commands+=${line#'$ '}$'\n'
            [[ $line == *\\ ]] && continued=yes || continued=
            continue
        fi
        shown+=$line$'\n'
        if [[ $line =~ ^\ *\.\.\.$ ]]; then
            pattern+='(.*'$'\n'')?'
        else
            pattern+=$(sed 's/[][\\.*^$+?(){}|]/\\&/g' <<<"${line%...}")
            [[ $line == *... ]] && pattern+=$'[^\n]*'
            pattern+=$'\n'
        fi
    done <<<"$1"
    printed=$(timeout 60 bash -c "$commands" 2>&1 </dev/null; echo end)
    [[ $printed =~ ^${pattern}end$ ]] && return
    diff -u --label shown --label printed <(echo "${shown}end") <(echo "$printed")
}

check_block() {
    [[ $3 == *xml2reload* && ! -e $RELOAD_BUILD_DIR/xml2reload ]] && return # built without Expat
    case $2 in
    c | lua) check "$1" is_excerpt "$2" "$3" ;;
    console) check "$1" prints_as_shown "$3" ;;
    esac
}

check_page() {
    local line number=0 start=0 language block
    enter_sample_folder
    while IFS= read -r line; do
        number=$((number + 1))
        if ((start)) && [[ $line == '```' ]]; then
            check_block "$1:$start" "$language" "${block%$'\n'}"
            start=0
        elif ((start)); then
            block+=$line$'\n'
        elif [[ $line == '```'* ]]; then
            start=$number language=${line#'```'} block=
        fi
    done <"$1"
}

links_lead_somewhere() {
    local target
    for target in $(grep -oE '\]\([^):#]+[)#]' "$1" | sed 's/^](//; s/.$//'); do
        ls "$(dirname "$1")/$target" >/dev/null || return
    done
}

for page in "$RELOAD_SOURCE_DIR"/{.,docs,spec}/*.md; do
    check "links of $page" links_lead_somewhere "$page"
    check_page "$page"
done
conclude
