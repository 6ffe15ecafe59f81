reloadtool find --lump 'slice*' '**/s' "$SAMPLE_GAME" >slices
reloadtool find --lump general.reld '*' "$SAMPLE_GAME" >numbers
printf 'File\tLump\tPath\tValue\r\n\r\n"a"\t\t"/""""/s"\t"two\r\nlines, ""quoted"""\t\r\n' >spreadsheet
printf 'a\t\t/b\t%s\n' '\&=1+1' '\&007' ' end \&' '\u{86}\t\\' '(utf8)"ë"' '(base64)"AAE="' \
    '"open' '\&1e+100' 0x10 >cells
