# shellcheck shell=sh
seed() {
    txt2reload - "$1"
}

for source in "$SAMPLE_SOURCES"/*.kdl; do
    seed "$(basename "$source" .kdl)" <"$source"
done
echo 'a' | seed smallest
echo 'r "12" { b -1; b 2 { deep 300; }; "" 70000; l 5000000000; f 0.5; s "Zoë" { b " &hF"; }; }' | seed types
printf 'r { a "%01100d" { b "%01100d"; }; b; }' 1 2 | seed deferred
printf 'r { %s }' "$(seq -f 'b %g;' 70)" | seed indexed
printf '%s%s' "$(seq -f 'd%g {' 70)" "$(seq 70 | sed 's/.*/}/')" | seed deep
