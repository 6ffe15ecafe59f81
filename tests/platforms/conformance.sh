#!/usr/bin/env bash
# Asks the same of the library and the tools on every platform, without Criterion. The programs run
# under $EMULATOR, if that is set.
source "$RELOAD_SOURCE_DIR/tests/script.sh"
sources=$RELOAD_SOURCE_DIR/docs/examples/sample-game
read -ra emulator <<<"${EMULATOR-}"

# Runs a built program itself, never libtool's wrapper, which an emulator cannot run.
run() {
    local path=$RELOAD_BUILD_DIR/$1 program
    for program in "${path%/*}/.libs/${path##*/}"{.exe,} "$path"{.exe,}; do
        [[ -f $program ]] && break
    done
    LD_LIBRARY_PATH=$RELOAD_BUILD_DIR/.libs "${emulator[@]}" "$program" "${@:2}"
}

# C programs on Windows end their lines with CRLF unless they ask otherwise, as the tools must.
run_helper() {
    run "tests/platforms/$1" "${@:2}" | tr -d '\r'
}

fails() {
    local status=0
    "$@" >/dev/null 2>"$scratch/complaint" || status=$?
    cat "$scratch/complaint"
    ((status == 1)) && [[ -s $scratch/complaint ]]
}

lay_out_files() {
    local source
    mkdir -p files/{sample.rpgdir,'Zoë 勇者',"$(printf %0200d 0)"} && cd files || return
    for source in "$sources"/*.reld.kdl; do
        run txt2reload - "sample.rpgdir/$(basename "$source" .kdl)" <"$source" || return
    done
    run reloadtool pack sample.rpgdir sample.rpg && cp sample.rpg 'Zoë 勇者/𝄞.rpg' &&
        cp sample.rpgdir/heroes.reld .
}

# Three lumps of 0x60000000 bytes, which take no room on the disk, and then the game.
make_huge_archive() {
    local lump
    for lump in A B C; do
        printf '%s\0\0\x60\0\0' $lump >>huge.rpg && truncate -s +$((0x60000000)) huge.rpg || return
    done
    cat sample.rpg >>huge.rpg
}

enter_copy_of_files() {
    cd "$(mktemp -d "$scratch/XXXXXX")" && cp -r "$scratch"/files/* .
}

file_case() {
    enter_copy_of_files && make_huge_archive && run_helper files "$1" || return
    [[ $1 != *utf8 ]] || ls 'Zoë 勇者/новый.reld' || return
    ! find . -name '*.tmp*' | grep .
}

standard_streams_are_binary() {
    local text='a (base64)"Cg0KGgA="'
    echo "$text" | run txt2reload - - >binary.reld &&
        cmp binary.reld <(printf 'RELD\1\r\0\0\0\32\0\0\0\11\0\0\0\1\6\5\n\r\n\32\0\0\1\1a') &&
        run reload2txt - < <(cat binary.reld) | cmp - <(echo "$text")
}

tools_take_arguments_in_utf8() {
    enter_copy_of_files &&
        run reloadtool set 'Zoë 勇者/𝄞.rpg/heroes.reld' '/hero[name="Zoë"]/name' Åsa &&
        run reload2txt -o 'Zoë 勇者/ü.kdl' 'Zoë 勇者/𝄞.rpg/heroes.reld' &&
        sed s/Zoë/Åsa/ "$sources/heroes.reld.kdl" | cmp - 'Zoë 勇者/ü.kdl'
}

# reads_text_in ENCODING MARK [OPTION]
reads_text_in() {
    sed "1s/^/$2/; s/\$/\r/" "$sources/heroes.reld.kdl" | iconv -f UTF-8 -t "$1" >saved.kdl &&
        run txt2reload "${@:3}" saved.kdl - | cmp - files/heroes.reld
}

converters_write_utf8_and_bare_line_feeds() {
    run reload2json files/heroes.reld >printed && grep Zoë printed &&
        run reload2xml files/heroes.reld - >>printed && ! grep -a $'\r' printed
}

gzip_works_or_is_refused_by_name() {
    gzip -c files/heroes.reld >heroes.gz || return
    if grep -q '^DEFS.*HAVE_ZLIB' "$RELOAD_BUILD_DIR/Makefile"; then
        run reload2txt heroes.gz | cmp - "$sources/heroes.reld.kdl"
    else
        fails run reload2txt heroes.gz && grep -i 'gzip.*zlib\|zlib.*gzip' complaint
    fi
}

corpus_matches() {
    cd "$RELOAD_TEST_DATA/corpus" && tail -n +2 documents.tsv >"$scratch/expected" &&
        cut -f1 "$scratch/expected" | run_helper survey "$1" | diff "$scratch/expected" -
}

good_case_survives() {
    run reload2txt - <"${1%.kdl}.reld" | cmp - "$1" &&
        run txt2reload - - <"$1" | run reload2txt - | cmp - "$1"
}

bad_case_is_refused() {
    cd "${1%/*}" && fails run reload2txt "${1##*/}"
}

check "the tools build a game" lay_out_files
names=$(run_helper files)
for name in $names; do
    check "$name" file_case "$name"
done
for name in standard_streams_are_binary tools_take_arguments_in_utf8 \
    converters_write_utf8_and_bare_line_feeds gzip_works_or_is_refused_by_name; do
    check $name $name
done
# The C libraries of cross compilers come without iconv's tables.
if [[ ${EMULATOR-} != qemu* ]]; then
    check "text as PowerShell saves it" reads_text_in UTF-16LE '\xEF\xBB\xBF'
    check "big-endian UTF-16" reads_text_in UTF-16BE '\xEF\xBB\xBF'
    check "text as Excel saves it" reads_text_in CP1252 '' --encoding=windows-1252
    check "text in Latin-1" reads_text_in ISO-8859-1 '' --encoding=Latin1
    check "text in another encoding than stated" fails reads_text_in CP1252 '' --encoding=utf-8
fi

[[ -d $RELOAD_TEST_DATA/corpus ]] || { echo "skipped: the corpus and the cases" && conclude; }
for mode in lazy windowed eager; do
    check "the corpus, $mode" corpus_matches $mode
done
for file in "$RELOAD_TEST_DATA"/cases/good/*.kdl; do
    check "$file" good_case_survives "$file"
done
for file in "$RELOAD_TEST_DATA"/cases/bad/*; do
    check "$file" bad_case_is_refused "$file"
done
conclude
