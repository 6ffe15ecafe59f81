cp "$SAMPLE_SOURCES"/*.kdl .
reload2txt --exact --ascii "$SAMPLE_GAME/heroes.reld" >exact
reload2txt --path 'hero[1]/name' "$SAMPLE_GAME/heroes.reld" >branch
reload2txt --depth 1 "$SAMPLE_GAME/heroes.reld" >omitted
printf '%s' '(base64)"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4v"' >value
cat >typed <<'END'
// All of the syntax that a dump does not use.
root key=-0x1_F other = #true /* one /* two */ */ {
    raw ##"say "#1""##; bare word; (utf8)名 (utf8)"Zoë’s \u{1f600}"
    /-gone 1 { too }
    kept /-1 1_0.5e-3 \ // continued
        /-{ gone } { child (f64bits)0xfff8000000000001 }
    lines """
        one \
        two\s

          three
        """
}
END
