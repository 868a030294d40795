# shellcheck disable=SC2016
# gen and stress, on words, rows, grids and trees.
load ../support/helpers
load ../support/problems

# reads LINE...: a problem that reads these, and whose one answer is W.
reads() {
    problem 'game nim' "$@" 'put 1' 'answer "W" "L"'
}

# makes ARGUMENT...: gen writes in.txt, which is valid.
makes() {
    grundy gen problem:p.game "$@" -o in.txt
    contains "$(grundy validate problem:p.game in.txt)" 'in.txt: ok'
}

# makes_all ARGUMENT...: the last file is that of --fill max.
makes_all() {
    for options in --seed=2 --scale=3 --fill={min,edges,max}; do
        makes "$options" "$@"
    done
}

# shrinks_to LINES AWK: a solution that is wrong where the program sets `bad` fails on this input.
shrinks_to() {
    run -1 grundy stress problem:p.game -o found.txt -- awk "$2"' END { print bad ? "L" : "W" }'
    same "$(paste -sd '|' found.txt)" "$1"
    contains "$(grundy validate problem:p.game found.txt)" ': ok'
}

@test "gen makes words of every kind" {
    reads 'read n in 0..100' 'read w[n] of "a-z" distinct, k in 1..3, x[1..50] of "a-f" increasing' \
        'read y[2..9] of "+0-9" sorted'
    makes_all
    same "$(head -n 1 in.txt) $(sed -n '2s/[^ ]* //p' in.txt) $(tail -n 1 in.txt)" '26 3 abcdef 999999999'
}

@test "gen shares a total among words, and keeps to a subtask's lengths" {
    reads 'read t in 1..100' 'repeat t' 'read n in 1..1e5' 'read w[n] of "a-z" total 2000' \
        'read x[1..1e5] of "ab" total 1000' 'put 1' 'answer "W" "L"' 'end' 'subtask s: w in 3..5, x in 2..2'
    makes_all
    same "$(tail -n 3 in.txt | paste -sd ' ')" '20 zzzzzzzzzzzzzzzzzzzz bbbbbbbbbb'
    makes_all --subtask s
    same "$(tail -n 3 in.txt | paste -sd ' ')" '5 zzzzz bb'
    reads 'read h in 1..100, w in 1..1e5' 'read h rows: g[w] of ".#" total 1000'
    makes_all
    same "$(head -n 1 in.txt)" '100 10'
}

@test "gen makes rows whose fields depend on each other" {
    reads 'read n in 2..1000' 'read n rows: l in 1..n, r in l + 1..n, k in 0..9, a[k] in 1..9, w[k] of "abc" distinct, z in 0..1e30'
    makes_all
    same "$(wc -l <in.txt)" 1001
}

@test "gen makes all the distinct rows that there are" {
    reads 'read n in 1..100, m in 1..1e9' 'read m rows distinct: u in 1..n, v in u..n'
    makes_all
    same "$(head -n 1 in.txt)" '100 5050'
    reads 'read 2340 rows distinct: w[1..3] of "abc", p[2] in 1..3 distinct, s[9] of "xy" sorted'
    makes_all
    reads 'read n in 1..1' 'read 2 rows distinct: a in 1..1'
    refuses 'p.game:3:1: many draws did not give so many different rows' gen problem:p.game
}

@test "gen makes each tree as often" {
    problem 'repeat 8000' 'read 3 rows tree: u in 1..4, v in 1..4' 'end'
    makes
    # There are 16 trees, and a row is one of 12 pairs.
    awk '{ tree += 2 ^ ($1 < $2 ? 4 * $1 + $2 : 4 * $2 + $1) } NR % 3 == 1 { first[$0]++ }
        NR % 3 == 0 { trees[tree]++; tree = 0 }
        END { for (t in trees) n += trees[t] > 420 && trees[t] < 580
              for (f in first) m += first[f] > 570 && first[f] < 760; print n, m }' in.txt >counts.txt
    same "$(cat counts.txt)" '16 12'
}

@test "gen makes trees within any ranges" {
    reads 'read n in 1..3000, m in 0..3000' 'read m rows tree: u in 1..n, v in 1..n, c in 1..1e9' \
        'subtask path: v in u + 1..u + 1' 'subtask star: u in 1..1' 'subtask rising: v in u..n'
    makes_all
    same "$(head -n 1 in.txt)" '3000 2999'
    for subtask in path star rising; do
        makes --subtask $subtask
        contains "$(grundy validate problem:p.game --subtask $subtask in.txt)" ': ok'
    done
}

@test "columns that go into edge make no edge twice, and no cycle without draws" {
    for test in ':1..n:780' ':u + 1..n:780' 'draws:1..n:1600'; do
        IFS=: read -r draws range most <<<"$test"
        problem 'read n in 2..40, m in 0..1e4' "read m rows: c in 1..1e9, u in 1..n, v in $range" \
            "game graph 1..n $draws" 'edge u, v' 'put 1' 'answer "W" "L" "D"'
        makes_all
        same "$(head -n 1 in.txt) $(tail -n +2 in.txt | cut -d ' ' -f 2,3 | sort -u | wc -l)" "40 $most $most"
    done
}

@test "gen meets conditions that chance never would" {
    for set in a-z abc 01; do
        reads 'read n in 1..2e4' "read w[n] of \"$set\"" 'require sum([w[i] == w[i + 1] for i in 1..n - 1]) == 0'
        makes_all
        same "$(head -n 1 in.txt)" 20000
    done
    reads 'read h in 2..40, w in 2..40' 'read h rows: g[w] of ".#ST"' \
        "let starts = sum([c == 'S' for c in g])" "require starts == 1 and g[h * w] == '#'"
    makes_all
    same "$(head -n 1 in.txt)" '40 40'
    reads 'read m in 1..5000' 'read m rows: u in 1..3, v in 1..3' 'require sum([u[i] == v[i] for i in 1..m]) == 0'
    makes_all
    same "$(head -n 1 in.txt)" 5000
    reads 'read w[2..60] of "a-z"' 'require w == reverse(w) and w[1] != w[2]'
    makes_all
}

@test "--losing changes a column" {
    problem 'game nim' 'repeat 20' 'read n in 2..50' 'read n rows: a in 0..1e18, b in 1..5' 'put a' 'answer "W" "L"' 'end'
    makes --losing 1
    same "$(grundy eval problem:p.game in.txt | uniq -c | xargs)" '20 L'
}

@test "--losing gives up a fill's letters, of which no word is lost" {
    problem 'game nim' 'repeat 100' 'read w[1..1000] of "a-z"' 'put [sum([c == x for c in w]) for x in set(w)]' 'answer "W" "L"' 'end'
    makes --losing 1 --fill max
    same "$(grundy eval problem:p.game in.txt | uniq -c | xargs)" '100 L'
}

@test "gen refuses rows that memory would not hold" {
    reads 'read h in 1..1e6, w in 1..1e6' 'read h rows: g[w] of "ab"'
    refuses 'does not fit in memory' gen problem:p.game --fill max --max-memory 64M
}

@test "stress shrinks words" {
    reads 'read w[3..1000] of "a-z"' 'require sum([w[i] == w[i + 1] for i in 1..len(w) - 1]) == 0'
    shrinks_to aba '{ bad = 1 }'
    shrinks_to abq '/q$/ { bad = 1 }'
}

@test "stress shrinks grids and distinct rows" {
    reads 'read h in 1..100, w in 1..100' 'read h rows: g[w] of ".o"'
    shrinks_to '2 3|o.o|o.o' 'NR > 1 { for (i = 1; i < length; i++) bad += substr($0, i, 3) == "o.o" && substr(last, i, 3) == "o.o"; last = $0 }'
    reads 'read n in 1..1000' 'read n rows distinct: a in 1..1000, b in 1..1000'
    shrinks_to '2|7 2|7 1' 'NR > 1 && $1 > 6 && seen[$1]++ { bad = 1 }'
}

@test "stress shrinks a tree to the part that matters" {
    reads 'read n in 1..1000' 'read n - 1 rows tree: u in 1..n, v in 1..n'
    run -1 grundy stress problem:p.game -o found.txt -- awk \
        'NR > 1 { for (i = 1; i <= 2; i++) bad += ++degree[$i] == 5 } END { print (bad > 1 ? "L" : "W") }'
    same "$(head -n 1 found.txt)" 10
    contains "$(grundy validate problem:p.game found.txt)" ': ok'
    reads 'read n in 1..1000' 'read n - 1 rows tree: u in 1..n, v in 1..n, c in 1..1000'
    shrinks_to '2|1 2 500' '$3 >= 500 { bad = 1 }'
}

@test "the shared problems on arrays are valid under every fill, and agree with plain solutions" {
    slow
    [ -d "${GRUNDY_SHARED:-}/arrays" ] || skip "it needs GRUNDY_SHARED"
    for game in "$GRUNDY_SHARED"/arrays/*.game; do
        cp "$game" p.game
        makes_all --scale 30
        makes --losing 0.5 --scale 10
        run -0 grundy stress problem:p.game --runs 5 --scale 8 --timeout 20 -- \
            python3 -BS "$ROOT/tests/support/plain_arrays.py" "$(basename "$game" .game)"
        contains "$output" 'ok: 5 runs right'
    done
}
