load ../support/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    printf '1 2\n2 1\n2 3\n4 4\n' >loop.txt
}

@test "draws match a retrograde analysis, and the printed moves end the game" {
    GRUNDY=$GRUNDY python3 -B "$ROOT/tests/support/plain_draws.py"
}

@test "a draw has its own word, value and count" {
    answers '2 3\n4 3\n1 3\n' '1|D|0' graph:loop.txt --draws
    gives 'won|drawn|lost' eval graph:loop.txt in.txt --draws --words won,lost,drawn
    gives '1|inf|0' eval graph:loop.txt in.txt --draws --print grundy
    gives '1 3|-|-' eval graph:loop.txt in.txt --draws --print move
    gives '1 0|2 1|3 0|4 inf' table graph:loop.txt --draws
    contains "$(grundy solve graph:loop.txt --draws 4)" 'winner: neither (a draw)'
    contains "$(grundy table graph:loop.txt --draws --format dot)" 'G = inf'
    yes $'2 3\n4 3\n1 3' | head -n 300000 >in.txt
    gives 'queries: 300000|wins: 100000|losses: 100000|draws: 100000' \
        eval graph:loop.txt in.txt --draws --print count -j 2
}

@test "check takes any move to a loss, and tells a draw from the rest" {
    printf '2 3\n4 3\n' >in.txt
    printf '1 1\n-\n' >answers.txt
    gives 'ok: 2 queries, all right' check graph:loop.txt in.txt answers.txt --draws --print move
    printf '1\n0\n' >answers.txt
    run -1 grundy check graph:loop.txt in.txt answers.txt --draws
    contains "$output" "expected 'D'"
    refuses 'cannot tell' check graph:loop.txt in.txt answers.txt --draws --words d,x
}

@test "gen --losing counts a draw as no loss" {
    grundy gen graph:loop.txt --draws --losing 1 --queries 50 --layout counted >in.txt
    gives 'queries: 50|wins: 0|losses: 50|draws: 0' eval graph:loop.txt in.txt --draws --print count --layout counted
}

@test "what draws do not suit is refused" {
    refuses 'or use --draws' solve graph:loop.txt 1
    refuses 'only graph games have draws' solve nim 1 --draws
    refuses 'normal play only' solve graph:loop.txt 1 --draws --misere
    refuses 'a third is for --draws' eval nim --words a,b,c /dev/null
    rejects '1 2\n1 7\n' 2:4 'no vertex 7' graph:loop.txt --draws --layout lines
}
