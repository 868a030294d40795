load ../support/helpers

as_plain_search() {
    GRUNDY=$GRUNDY python3 -B "$ROOT/tests/support/plain_games.py" "$@"
}

@test "stairs and coins match a plain search, in normal and misère play" {
    as_plain_search staircase silver-dollar
}

@test "Moore's Nim matches a plain search" {
    slow_when_sanitized
    as_plain_search moore:1 moore:2 moore:3
}

@test "the games on two numbers match a plain search" {
    as_plain_search wythoff fibonacci-nim euclid
}

@test "Lasker's Nim and ranges of amounts match a plain search" {
    slow_when_sanitized
    as_plain_search lasker sub:1..4 sub:3..7 sub:5
}

@test "octal, vector and graph games match a plain search" {
    slow_when_sanitized
    as_plain_search kayles dawsons-kayles officers wand vector:two.txt graph:edges.txt
}

@test "misère heaps match the published ones" {
    [ -n "${GRUNDY_SHARED:-}" ] || skip "GRUNDY_SHARED is not set"
    published_rows misere-heaps.tsv >rows.txt
    while read -r code most losses; do
        same "$code $(grundy table "octal:$code" --misere --to "$most" | awk '!$2 { print $1 }' | paste -sd ,)" "$code $losses"
    done <rows.txt
}

@test "an invalid position is refused with its line, also deep in a file" {
    rejects '3 5\n4 9 4\n' 2:6 'two coins are on square 4' silver-dollar
    rejects '3 5\n0 9\n' 2:4 'squares count from 1' silver-dollar
    for game in staircase silver-dollar moore:2 lasker wythoff euclid fibonacci-nim; do
        { yes '3 5' | head -n 200000 && echo 3 9223372036854775808; } >in.txt
        refuses '2^63 or more' eval $game in.txt -j 2
        contains "$(cat err.txt)" in.txt:200001:
        same "$(wc -l <out.txt)" 200000
        refuses 'or more' solve $game 3 100000000000000000000000
    done
    refuses 'like moore:2' solve moore:0 1
}

@test "gen --losing gives the outcome that it asks for, whatever the threads" {
    for play in staircase silver-dollar moore:2 lasker wythoff euclid fibonacci-nim sub:3..90000 \
        'wythoff --misere --values 0..20' 'lasker --misere --values 0..5 --heaps 1..3'; do
        read -r game misere options <<<"$play"
        for losing in 0 1; do
            # shellcheck disable=SC2086
            grundy gen "$game" $misere ${options:---digits 1..5} --queries 300 --losing $losing --layout t-lines >in.txt
            # shellcheck disable=SC2086
            gives "queries: 300|wins: $((300 - 300 * losing))|losses: $((300 * losing))" \
                eval "$game" $misere in.txt --layout t-lines --print count
        done
    done
    grundy gen silver-dollar --size 3M --losing 0.5 -j 1 >in.txt
    grundy gen silver-dollar --size 3M --losing 0.5 -j 2 | same_bytes - in.txt
    refuses 'must all differ' gen silver-dollar --values 1..5
    refuses 'below 2^63' gen wythoff --digits 19
}

@test "values without a formula, and too many moves, are refused past the budget" {
    rejects '1000000 5\n' 1:9 'too many positions' wythoff --print grundy
    contains "$(grundy solve wythoff 1000000000000 5)" 'value: unknown'
    refuses 'winning moves; raise --max-heap' solve kayles --all 1000000000000
    rejects '1000000000000\n' 1:14 'winning moves; raise --max-heap' kayles --print move-count --layout lines
    refuses 'beyond the search, which ends at 5' solve lasker --misere 3 6 --max-heap 5
    refuses 'raise --max-memory' solve lasker --misere 30 --max-memory 10K
}

@test "solve --all goes past the first hundred moves" {
    mapfile -t ones < <(yes 1 | head -n 301)
    same "$(grundy solve nim "${ones[@]}" | grep -c take)" 100
    same "$(grundy solve nim --all "${ones[@]}" | grep -c take)" 301
}

@test "a long move of Moore's Nim is printed and checked whole" {
    seq 1000 1099 | paste -sd ' ' >in.txt
    grundy eval moore:3 in.txt --print move >move.txt
    same "$(wc -w <move.txt)" 100
    gives 'ok: 1 query, all right' check moore:3 in.txt move.txt --print move
    sed -i 's/$/ 0/' move.txt
    run -1 grundy check moore:3 in.txt move.txt --print move
}
