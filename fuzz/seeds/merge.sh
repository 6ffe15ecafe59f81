# shellcheck shell=sh
printf '%s\n' 'h0{a1 b1} h1{a1} g5' 'h0{a2 b1} g6' 'h0{a1 b2} h1{a3} h2{a1} g7' >keys
printf '%s\n' 'z{a1 b1 c} z{a2 b2 c}' 'z{d} z{a1 b3 c} z{a2 b2 c}' 'z{a2 b2 c} z{a1 b1} z{d}' >slices
printf '%s\n' 'f{i0 a} f{i1 a}' "f{i0 a} f{i2 a1'}" "f{i0 a} f{i1 a} f{i2 a2'}" >frames
printf '%s\n' 'n0 n0 n1 n0 n1' 'n2 n0 n0 n1 n0 n1 n1' 'n0 n1 n1 n0' >numbers
printf '%s\n' 'a b c d e' 'b c a d e' 'b c d a e' >order
