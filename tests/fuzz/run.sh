#!/usr/bin/env bash
# Usage: run.sh TARGET SECONDS GRUNDY. Seeds the target's corpus, which stays beside it, and fuzzes.
set -euo pipefail

target=$1
grundy=$3
corpus=$target.corpus
mkdir -p "$corpus"

# seed FIRST_BYTES COMMAND...
nseeds=0
seed() {
    { printf '%b' "$1" && "${@:2}"; } >"$corpus/seed-$((nseeds++))"
}

case $(basename "$target") in
queries)
    for numbers in --values=0..14 --digits=1..25 --digits=1..200; do
        seed '\x00\x00\x20\x00' "$grundy" gen wand --size 900 "$numbers" --crlf
        seed '\x02\xc1\x10\x00' "$grundy" gen sub:2,5 --size 900 "$numbers" --heaps 2..3
        seed '\x04\x83\x10\x00' "$grundy" gen kayles --size 900 "$numbers" --heaps 2..3 --layout t-counted
        seed '\x05\x00\x10\x00' "$grundy" gen vector:data/rules/chessboard.txt --size 900 "$numbers"
    done
    seed '\x00\x00\x08\x00' printf 'a,b,c,d\n# x\n%s' "$(printf '1,22,"3",+4,\n1, 2,3,4\n%.0s' {1..30})"
    for option in 0 1 2 3 4 5 6 7; do
        seed "\\x00\\x01\\x08\\x0$option" printf ',a,b,c,d\n%s' "$(printf '"x",1,22,"3",4.0\n7,0,0,1,1e+05\n%.0s' {1..20})"
        seed "\\x01\\x01\\x08\\x0$option" printf 'a\tb\tc\td\n%s' "$(printf '1\t0\t3\t4 # y\n5\t6\t7\t8\t\n%.0s' {1..20})"
    done
    ;;
judges)
    format=0
    for judge in set-nim s-nim dag chess-game; do
        seed "\\x0$((format++))\\x04" "$grundy" gen judge:$judge --heaps 40 --values 1..15
    done
    ;;
problems)
    for file in data/problems/*.game; do
        seed "$(sed 's/\\/&&/g' "$file")\n\x00" "$grundy" gen "problem:$file" --scale 5
    done
    seed 'read n in -3..9, a[n] in 0..n sorted total 9\nlet b = sort(a)\nif n and max(b) % 2\nprint "{b[1] << 2}"\nelse\nrequire prime(n)\nend\nsubtask x: n in 1..2\n\x00' echo 2 0 1
    seed 'game nim\nrepeat until eof\nread w[1..40] of "a-cx"\nput w == reverse(w), len(set(w))\nanswer "{w:s}" "0"\nend\n\x00' printf '%s\n' abx{a,b,c}{a,cc}{x,ba}
    seed 'read h in 1..4, w in 1..3\nread h rows distinct: g[w] of ".#", x in 0..h\nread h rows tree: u in 1..h + 1, v in 1..h + 1\nprint "{parents(u, v, 1) + g[2..w] + x}"\n\x00' printf '2 2\n.# 1\n## 0\n1 2\n3 1\n'
    seed 'read n in 0..6\nread a[n] in 0..3\ngame rules\nmove s[] -> s[1..i - 1], s[i + 1..len(s)] for i in 1..len(s) if s[i]\nmove s[] -> ([x] for x in s) if len(s) > 1\nput a\nanswer "{count}" "0" each "{move}" separated ";"\n\x00' printf '4\n1 0 2 3\n'
    ;;
game_texts)
    for text in wand nim sub:1..3,7 sub:primes octal:4.07 grundys-game judge:dag; do
        seed '' printf %s $text
    done
    ;;
rule_files)
    for file in data/rules/*; do
        seed '\x00' cat "$file"
    done
    seed '\x01' cat data/graph.txt
    seed '\x01' printf '%% x\ndst,src,name\n1,2,"a"\n2,3,b\n'
    seed '\x03' printf '0 1 0.5\n1 2 {}\n'
    seed '\x04' printf '0 1 2\n1 2\n2\n'
    seed '\x02' echo '1..3, 7 # a set'
    ;;
esac

"$target" -max_total_time="$2" -max_len=1500 -timeout=10 -artifact_prefix="$target-" "$corpus" \
    >"$target.log" 2>&1 || {
    grep -v '^#[0-9]' "$target.log" | tail -n 60
    exit 1
}
echo "$(basename "$target"): $(tail -n 1 "$target.log")"
