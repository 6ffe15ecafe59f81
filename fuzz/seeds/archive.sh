# shellcheck shell=sh
cp "$SAMPLE_GAME" game
echo 'a { b 1; }' | txt2reload - document
{
    printf 'EMPTY\0\0\0\0\0Two words\0\0\0\2\0ok'
    printf 'DOC\0\0\0%b\0' "\\0$(printf %o "$(wc -c <document)")"
    cat document
} >small
gzip -k game document small
cat document.gz small.gz >members.gz
