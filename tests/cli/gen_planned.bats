# shellcheck disable=SC2016
# gen's --fill largest, fills by field, --close and --shape.
load ../support/helpers
load ../support/problems

ANSWER='answer "W" "L"'

# makes ARGUMENT...: gen writes in.txt, which is valid.
makes() {
    grundy gen problem:p.game "$@" -o in.txt
    contains "$(grundy validate problem:p.game in.txt)" 'in.txt: ok'
}

outcomes() {
    grundy eval problem:p.game in.txt | sort -u | paste -sd ''
}

first_lines() {
    head -n "$1" in.txt | paste -sd '|'
}

# kinds_on LINE: how many different numbers it has.
kinds_on() {
    sed -n "$1p" in.txt | tr ' ' '\n' | sort -u | wc -l
}

heaps_in_cases() {
    problem "game $1" 'read t in 1..200' 'repeat t' 'read n in 1..2000 total 2000' \
        'read h[n] in 1..1e18' 'put h' "$ANSWER" 'end' 'subtask s: n in 1..50'
}

# Of the edges on standard input: their number, the most that leave a vertex, the longest path,
# how many vertices they touch, and whether labels both rise and fall.
measure_graph() {
    python3 -c '
import collections, graphlib, sys
edges = [tuple(map(int, line.split()[:2])) for line in sys.stdin]
options = collections.defaultdict(set)
for a, b in edges:
    options[a].add(b)
depth = {}
for a in list(graphlib.TopologicalSorter(options).static_order()):
    depth[a] = max((depth[b] + 1 for b in options[a]), default=0)
print(len(set(edges)), max(map(len, options.values())), max(depth.values()), len(depth),
      "mixed" if len({a < b for a, b in edges}) == 2 else "ordered")'
}

@test "--fill largest gives one case all that its counts and totals allow" {
    heaps_in_cases nim
    makes --fill largest
    same "$(first_lines 2) $(kinds_on 3)" '1|2000 2000'
    grundy gen problem:p.game --fill largest --subtask s -o in.txt
    same "$(first_lines 2)" '1|50'
    makes --fill largest --scale 9
    same "$(first_lines 2)" '1|10'
    problem 'game nim' 'read t in 3..9' 'repeat t' 'read w[1..500] of "ab" total 400' 'put len(w)' \
        "$ANSWER" 'end'
    makes --fill largest
    same "$(awk 'NR > 1 { print length }' in.txt | paste -sd ' ')" '398 1 1'
    problem 'game nim' 'repeat until 0 at most 70' 'read h in 1..1e9' 'put h' "$ANSWER" 'end'
    makes --fill largest
    same "$(sort -u in.txt | wc -l)" 71
}

@test "counts that depend on each other come out large" {
    for seed in 1 2 3; do
        problem 'game nim' 'read n in 1..1e4, m in n - 1..700' 'read a[n] in 1..9' \
            'read b[m] in 1..9' 'put a' "$ANSWER"
        makes --fill largest --seed $seed
        same "$(first_lines 1)" '701 700'
        problem 'game nim' 'read h in 1..300, w in 1..300' 'require h * w <= 5000' \
            'read h rows: g[w] of ".#"' 'put h' "$ANSWER"
        makes --fill largest --seed $seed
        awk 'NR == 1 { exit ($1 + 1) * $2 <= 5000 || $1 * ($2 + 1) <= 5000 }' in.txt
        problem 'game nim' 'read k in 1..1000, top in 1..77' 'read s[k] in 1..top distinct' \
            'put s' "$ANSWER"
        makes --fill largest --seed $seed
        same "$(first_lines 1)" '77 77'
    done
}

@test "a field has its own fill, and the most cases share a total" {
    heaps_in_cases nim
    makes --fill t=max
    same "$(first_lines 1)" 200
    makes --fill t=max --fill largest --fill h=max
    same "$(sed 1d in.txt | tr ' ' '\n' | sort | uniq -c | xargs)" '200 10 2000 1000000000000000000'
    makes --fill h=max --fill min --fill n=max --fill h=edges
    same "$(first_lines 2) $(kinds_on 3)" '1|2000 4'
    problem 'game nim' 'read t in 1..1000' 'repeat t' 'read n in 3..99 total 100' 'put n' "$ANSWER" 'end'
    makes --fill t=max
    same "$(first_lines 1)" 33
}

@test "NAME=equal suits arrays, columns, words, loops and long numbers" {
    problem 'game nim' 'read a[50] in 1..1e9' 'read w[50] of "a-z"' \
        'read 50 rows: b in 1..1e9, c in 1..1e9' 'repeat 50' 'read d in 1..1e9, e in 1..1e40' 'end' \
        'put a' "$ANSWER"
    makes --fill a=equal --fill w=equal --fill=b=equal --fill d=equal,e=equal
    same "$(kinds_on 1) $(sed -n 2p in.txt | fold -w 1 | sort -u | wc -l)" '1 1'
    same "$(sed -n 3,52p in.txt | cut -d ' ' -f 1 | sort -u | wc -l) $(kinds_on 3,52)" '1 51'
    same "$(sed -n '53,$p' in.txt | sort -u | wc -l)" 1
}

@test "--losing keeps the full size, or changes only its parity" {
    for row in 'nim|equal|1|L 2000 1' 'nim|equal|0|W 1999 1' 'nim|min|0|W 1999 1' \
        'nim misere|min|1|L 1999 1' 'nim misere|min|0|W 2000 1' 'nim misere|random|1|L 2000 2000' \
        'nim|max|0|W 1999 1'; do
        IFS='|' read -r game fill share wanted <<<"$row"
        heaps_in_cases "$game"
        makes --fill largest --fill "h=$fill" --losing "$share"
        same "$(outcomes) $(sed -n 2p in.txt) $(kinds_on 3)" "$wanted"
    done
    problem 'game nim' 'read t in 1..1000' 'repeat t' 'read n in 1..9 total 1000' \
        'read h[n] in 1..99' 'put h' "$ANSWER" 'end'
    makes --fill t=max --losing 1
    same "$(outcomes)" L
    (($(first_lines 1) > 400))
}

@test "--close makes wins one step or one bit from a loss, low and high" {
    heaps_in_cases nim
    makes --fill largest --fill t=max --close
    same "$(outcomes)" LW
    makes --fill largest --fill t=max --close --losing 0
    grundy eval problem:p.game in.txt --print grundy >values.txt
    # A change by one flips a run of the lowest bits.
    python3 -c '
values = [int(line) for line in open("values.txt")]
assert len(values) == 200 and all(v and (v & v - 1 == 0 or v & v + 1 == 0) for v in values)
assert sum(v % 2**32 == 0 for v in values) > 50 and sum(v < 64 for v in values) > 50'
}

@test "--close changes letters, long numbers, and nothing else in an ordered array" {
    problem 'game nim' 'repeat 40' 'read w[30] of "ab"' "put [i for i in 1..30 if w[i] == 'a']" \
        'answer "{value}" "L"' 'end'
    makes --close --losing 0
    grundy eval problem:p.game in.txt | awk '!($1 >= 1 && $1 <= 30) { exit 1 }'
    problem 'game sub:1..9' 'repeat 40' 'read n in 1e30..1e40' 'put n' 'answer "{value}" "L"' 'end'
    makes --close --losing 0
    same "$(outcomes)" 19
    problem 'game nim' 'repeat 40' 'read h[6] in 0..255 increasing' 'put h' "$ANSWER" 'end'
    makes --close --losing 0
    grundy eval problem:p.game in.txt --print grundy >values.txt
    while read -r v; do ((v > 0 && ((v & (v - 1)) == 0 || (v & (v + 1)) == 0))); done <values.txt
}

@test "--close finds a star's centre, and rare losses keep their size" {
    problem 'read n in 2..3000' 'game graph 1..n' 'read n - 1 rows: x in 1..n, y in 1..n' 'edge x, y' \
        'read k in 1..n' 'put k' "$ANSWER"
    makes --fill largest --shape star --close --losing 0
    same "$(first_lines 1) $(tail -n 1 in.txt)" "3000 $(awk 'NR == 2 { print $1 }' in.txt)"
    problem 'game nim' 'read w[1..600] of "ab"' "put [i for i in 1..len(w) if w[i] == 'a']" "$ANSWER"
    makes --fill largest --losing 1
    same "$(outcomes) $(wc -c <in.txt)" 'L 601'
}

@test "losses are found among long numbers whose period is long too" {
    problem 'repeat 30' 'read n in 0..1e100, m in 1e8..1e9' 'game sub:1..{m}' 'put n' "$ANSWER" 'end'
    makes --close
    same "$(outcomes)" LW
}

@test "a tree has each shape, with shuffled labels" {
    problem 'game nim' 'read n in 2..255' 'read n - 1 rows tree: u in 1..n, v in 1..n' 'put n' "$ANSWER"
    for row in 'path 2 2' 'star 254 254' 'binary 3 128'; do
        makes --fill largest --shape "${row%% *}"
        same "$(sed 1d in.txt | tr ' ' '\n' | sort | uniq -c |
            awk '{ if ($1 > most) most = $1; leaves += $1 == 1 } END { print most, leaves }')" "${row#* }"
        (($(awk '$1 - $2 == 1 || $2 - $1 == 1' in.txt | wc -l) < 20))
    done
    for shape in random layers dense; do makes --shape $shape --seed 2; done
}

@test "lists of edges and columns have each shape" {
    slow_when_sanitized
    for edges in 'repeat m|read x in 1..n, y in 1..n|edge x, y|end' \
        'read m rows: x in 1..n, y in 1..n, cost in 1..9|edge x, y'; do
        IFS='|' read -ra lines <<<"$edges"
        problem 'read n in 2..255, m in 254..496' 'game graph 1..n' "${lines[@]}" 'read k in 1..n' \
            'put k' "$ANSWER"
        for row in 'path min 254 1 254 255' 'star min 254 254 1 255' 'binary min 254 2 7 255' \
            'dense max 496 31 31 32'; do
            read -r shape fill wanted <<<"$row"
            makes --fill largest --fill "m=$fill" --shape "$shape"
            same "$(sed '1d;$d' in.txt | measure_graph)" "$wanted mixed"
        done
        for row in 'path 254' 'binary 7' 'layers 16'; do
            makes --fill largest --shape "${row% *}" --losing 1
            same "$(outcomes) $(sed '1d;$d' in.txt | measure_graph | cut -d ' ' -f 1,3)" "L 496 ${row#* }"
        done
    done
}

@test "shapes keep to ordered ends, parents, successors, cycles and the judges' formats" {
    problem 'read n in 2..99' 'game graph 1..n' 'repeat n - 1' 'read x in 2..n, y in 1..x - 1' \
        'edge x, y' 'end' 'put n' "$ANSWER"
    makes --fill largest --shape path
    same "$(sed 1d in.txt | measure_graph)" '98 1 98 99 ordered'
    problem 'read n in 2..99' 'game graph 1..n' 'repeat n - 1' 'read x in 1..n, y in 1..n' \
        'require y > x' 'edge x, y' 'end' 'put n' "$ANSWER"
    makes --fill largest --shape path
    same "$(sed 1d in.txt | measure_graph)" '98 1 98 99 ordered'
    problem 'read n in 2..99' 'game graph 1..n' 'for i in 2..n' 'read p in 1..i - 1' 'edge i, p' 'end' \
        'put n' "$ANSWER"
    makes --fill largest --shape binary
    same "$(awk 'NR > 1 { print $1, NR }' in.txt | measure_graph)" '98 2 6 99 ordered'
    problem 'read n in 2..5, m in 0..n * n' 'game graph draws' 'repeat m' 'read x in 1..n, y in 1..n' \
        'edge x, y' 'end' 'put 1' "$ANSWER \"D\""
    makes --fill largest --shape star
    same "$(sed 1d in.txt | sort -u | wc -l)" 25
    for row in 'path 49 49 1 49' 'star 49 49 49 1' 'dense 1225 1225 49 49'; do
        read -r shape edges wanted <<<"$row"
        grundy gen judge:chess-game --vertices 50 --edges "$edges" --shape "$shape" -o in.txt
        same "$(awk 'NR > 1 && NR < 52 { for (i = 2; i <= NF; i++) print NR - 2, $i }' in.txt |
            measure_graph)" "$wanted 50 mixed"
        grundy gen judge:dag --vertices 50 --edges "$edges" --shape "$shape" --close -o in.txt
        same "$(sed '1d;$d' in.txt | measure_graph)" "$wanted 50 mixed"
    done
    grundy gen judge:set-nim --fill largest --fill values=equal -o in.txt
    same "$(sed -n '1p;3p' in.txt | xargs) $(kinds_on 4)" '100 100 1'
}

@test "the examples are valid with these options together" {
    for file in "$BATS_TEST_DIRNAME"/../../data/problems/*.game; do
        cp "$file" p.game
        options=(--scale 40 --fill largest)
        if grep -q '^ *edge' p.game; then options+=(--shape layers); fi
        if ! grep -q draws p.game; then options+=(--close); fi
        makes "${options[@]}"
    done
}

@test "options that cannot apply are refused" {
    problem 'game nim' 'read n in 1..9' 'read h[n] in 1..99 distinct' 'put h' "$ANSWER"
    refuses "no field 'x' to fill; choose from n, h" gen problem:p.game --fill x=max
    refuses 'must differ' gen problem:p.game --fill h=equal
    refuses '--shape needs rows that are a tree' gen problem:p.game --shape path
    for fill in equal h=largest =max h= 'min,'; do
        refuses '--fill cannot be' gen problem:p.game --fill "$fill"
    done
    refuses 'name a problem:FILE' gen nim --close
    refuses 'name a problem:FILE' gen nim --shape star
    refuses 'no --size or --digits' gen judge:set-nim --close --size 1K
    problem 'game nim' 'read h in 1..99' 'put h' "$ANSWER"
    refuses 'a lost position, as --close needs' gen problem:p.game --close --losing 0
}

@test "an exact sum of many numbers is met, and distinct rows come in any order" {
    for read in 'read a[n] in 1..1e9' 'read n rows: b in 1..5, a in 1..1e9'; do
        problem 'game nim' 'read n in 100..300' "$read" 'require sum(a) == 1e10' 'put a' "$ANSWER"
        makes --fill largest
        same "$(first_lines 1)" 300
        makes --seed 2
        (($(kinds_on '2,$') > 99))
    done
    problem 'game nim' 'read 400 rows distinct: a in 1..30, b in 1..30' 'put a' "$ANSWER"
    for fill in min max; do
        makes --fill $fill
        awk '{ rises += $1 > last; falls += $1 < last; last = $1 }
            END { exit rises < 100 || falls < 100 }' in.txt
    done
}

@test "a field's scale takes the place of the file's" {
    printf '%s\n' 'read n in 1..1000' 'read h[n] in 5..1e9' >p.game
    gives '3|1000000000 1000000000 1000000000' gen problem:p.game --fill max --scale n=2
    gives '2|12 12' gen problem:p.game --fill max --scale 1 --scale h=7
    refuses "no field 'x' to scale; choose from n, h" gen problem:p.game --scale x=2
    refuses 'NAME=N' gen problem:p.game --scale n=two
    refuses 'one --scale for all fields' stress problem:p.game --scale n=2 -- true
}
