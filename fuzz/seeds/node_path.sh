# shellcheck shell=sh
number=0
while read -r path; do
    number=$((number + 1))
    printf '%s' "$path" >"$number"
done <<'END'
/a[0]/b/a
a[#2]
*[id=1]/c
**/a/**/*[#0]
""/""
a[7][id=-1][c="3"][d=1.5e3][e=#null][#0]/id/new
(utf8)"\u{2019}\n"/"caf\u{e9}"/two words/café
a[
END
