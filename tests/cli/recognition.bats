load ../support/helpers

LONG=123456789012345678901234567890123456789

KAYLES=(
    'move x -> a, x - k - a for k in 1..2 for a in 0..x'
    'move x -> a, x - k - a for k in 1..2 for a in 0..x if a <= x - k - a'
    'move x -> x - k - a, a for a in 0..x for k in 1..2'
    'move x -> none if x == 1 or x == 2; move x -> x - k for k in 1..2 if x > k; move x -> a, x - k - a for k in 1..2 for a in 1..x - k - 1'
)

wand_lines() {
    awk '!/^#/ { printf "move (a, b, c, d) -> (a + %d, b + %d, c + %d, d + %d)\n", $1, $2, $3, $4 }' \
        "$ROOT/data/rules/wand.txt"
}

# is_heap_game GAME RULES: they agree on numbers that only a period can reach, also in misère sums.
is_heap_game() {
    printf '%s\n' "$LONG 0" 7 "5 1000000000000000007 ${LONG}1" 18446744073709551615 "${LONG}3" >in.txt
    grundy eval "$2" in.txt --print grundy | same_bytes - <(grundy eval "$1" in.txt --print grundy)
    grundy eval "$2" in.txt --misere | same_bytes - <(grundy eval "$1" in.txt --misere)
}

# moves_as_searched RULES ARGUMENT...: in.txt is long, so its lines are recognised before it is read.
moves_as_searched() {
    for print in move move-count; do
        grundy eval "$@" in.txt --print $print |
            same_bytes - <(grundy eval "$@" in.txt --print $print --solver table)
    done
}

@test "subtraction games are recognised however they are spelled" {
    is_heap_game sub:2,5 'move x -> x - 2; move x -> -5 + x if x >= 5'
    is_heap_game sub:1..5 'move x -> i for i in max(0, x - 5)..x - 1'
    is_heap_game sub:1..7 'move x -> x - i for i in 1..min(x, 7)'
    is_heap_game sub:1,4,9,16,25 'move x -> x - i * i for i in 1..5'
    is_heap_game sub:1,4,9,16,25 'move x -> x - i * i for i in 1..5 if i * i <= x'
    is_heap_game sub:1,3,4,9 'move x -> x - i * i for i in 1..3; move x -> x - 3 if x > 2'
    is_heap_game sub:1..1000000000 'move x -> x - i for i in 1..1e9'
    is_heap_game sub:1,3 'move x -> x - 1; move x -> x - 3 if x % 2; move x -> x - 3 if x % 2 == 0'
    is_heap_game sub:1,2 'move x -> x - 1; move x -> x - 2 if x > 2; move x -> none if x == 2'
}

@test "squares and primes are recognised" {
    printf '%s\n' 20000001 20000002 19999995 >in.txt
    grundy eval 'move x -> x - i * i for i in 1..isqrt(x)' in.txt --layout lines |
        same_bytes - <(grundy eval sub:squares in.txt --layout lines)
    answers '300001 0' "$(echo 300001 0 | grundy eval sub:primes --print grundy)" \
        'move x -> x - p for p in 1..x if prime(p)' --print grundy
}

@test "octal games are recognised however they are spelled" {
    for rules in "${KAYLES[@]}"; do
        is_heap_game kayles "$rules"
    done
    is_heap_game octal:0.23 'move x -> x - 1 if x > 1; move x -> x - 2'
}

@test "vector games are recognised, and their sums are added" {
    printf '%s\n' "$LONG 1 ${LONG}7 5" '3 2 1 0' '1000 1000 1000 1000' >in.txt
    grundy eval wand in.txt --print grundy >expected.txt
    for rules in \
        'move (a, b, c, d) -> (a - (k == 1), b - 2 * (k == 2), c - 3 * (k == 3), d - 4 * (k == 4)) for k in 1..4' \
        'move (a, b, c, d) -> (a - i, b - 2 * (1 - i), c, d) for i in 0..min(a, 1); move (a, b, c, d) -> (a, b, c - 3, d) if c > 2; move (a, b, c, d) -> (a, b, c, d - 4)'; do
        rules+='; move (a, b, c, d) -> (a + 2 - i, b - 1 + 2 * i, c - i, d) for i in 0..1'
        rules+='; move (a, b, c, d) -> (a + i, b + 2 - 2 * i, c + i, d - 1) for i in 0..1'
        grundy eval "$rules" in.txt --print grundy | same_bytes - expected.txt
        same "$(paste -sd ' ' in.txt | grundy eval "$rules" --print grundy)" $(($(paste -sd ^ expected.txt)))
        grundy eval "$rules" in.txt --misere | same_bytes - <(grundy eval wand in.txt --misere)
    done
}

@test "rules that differ from a built-in game only far out are not taken for it" {
    for rules in \
        'move x -> x - 1; move x -> x - 2 if x != 3000000000' \
        'move x -> x - 1; move x -> x - 2 if x > 9000000000000000000' \
        'move x -> x - 1; move x -> x - 9000000000000000000 - 9000000000000000000' \
        'move x -> a, x - k - a for k in 1..2 for a in 0..x if a != 2000000000' \
        'move x -> x - 1; move x -> x if x == 5000000000' \
        'move x -> a, x - a for a in 0..x'; do
        refuses 'below 2^63' solve "$rules" "$LONG"
    done
    refuses 'below 2^63' solve 'move (a, b) -> (a - 1, b) if b != 4000000000; move (a, b) -> (a, b - 1)' "$LONG" 1
}

@test "--solver table only searches" {
    refuses 'below 2^63' solve 'move x -> x - 1' "$LONG" --solver table
}

@test "what the built-in game refuses is still searched" {
    answers '1000000000000000000 0' 0 'move x -> x - 1e14; move x -> x - 3e14' --print grundy
    refuses 'beyond the table' solve sub:100000000000000,300000000000000 1000000000000000000
}

@test "moves keep the order and spelling of the lines" {
    grundy gen nim --values 0..90 --heaps 2..3 --queries 4000 --layout lines -o in.txt
    for rules in "${KAYLES[@]}" 'move x -> i for i in max(0, x - 5)..x - 1' 'move x -> x - i for i in 3..7'; do
        moves_as_searched "$rules" --layout lines
    done
    grundy gen nim --values 0..9 --heaps 1..3 --queries 6000 --layout lines -o in.txt
    for rules in "${KAYLES[1]}" 'move x -> x - 5; move x -> x - 2'; do
        moves_as_searched "$rules" --layout lines --misere
    done
    grundy gen nim --values 0..9 --heaps 2 --queries 6000 --layout lines -o in.txt
    moves_as_searched 'move (a, b) -> (a + i, b - 1) for i in -1..1; move (a, b) -> (a - 2, b)'
}

@test "moves at full size walk through no options, and check takes any" {
    printf '%s\n' '1000000000000000000 0' '999999999999999999 1000000000000000001 6' '1000000000000000005 5 1' >in.txt
    for misere in '' --misere; do
        grundy eval kayles in.txt --print move $misere | paste -d ' ' - in.txt |
            while read -r -a row; do
                [ "${row[0]}" != - ] || { echo - && continue; }
                echo "${row[0]} ${row[2]} $((row[2 + row[0]] - row[1] - row[2]))"
            done >expected.txt
        for rules in "${KAYLES[@]:0:2}"; do
            grundy eval "$rules" in.txt --print move $misere | same_bytes - expected.txt
        done
        grundy eval "${KAYLES[2]}" in.txt --print move $misere >answers.txt
        grundy check "${KAYLES[1]}" in.txt answers.txt --print move $misere
    done
    echo '1000000000000000001 0' >in.txt
    echo '1 500000000000000000 500000000000000000' >answers.txt
    grundy check "${KAYLES[0]}" in.txt answers.txt --print move
    echo '1 400000000000000000 400000000000000000' >answers.txt
    run -1 grundy check "${KAYLES[0]}" in.txt answers.txt --print move
    for loop in 'x - i for i in 1..1e9' 'i for i in max(0, x - 1e9)..x - 1' 'x - i for i in 1..x if i <= 1e9'; do
        answers '1000000001700000000 0' '1 1000000001000000000' "move x -> $loop" --print move
    done
    answers '10000000000 0' '1 9000000000' 'move x -> x - i for i in 1e9..2e9' --print move
    answers '10500000000 0' '1 9000000000' 'move x -> i for i in x - 2e9..x - 1e9' --print move
}

@test "a move with a number of 2^63 or more is refused" {
    answers "1 ${LONG}0" '1 0' 'move x -> x - 1' --print move --layout lines
    refuses '2^63 or more' solve 'move x -> x - 1' "$LONG"
    refuses '2^63 or more' solve 'move (a, b) -> (a + 2, b - 1)' 9223372036854775807 1
}

@test "a problem's variables are constants of its lines" {
    cat >p.game <<'END'
read t in 1..9
repeat t
    read n in 1..9, k in 1..1e9
    read s[n] in 1..99
    read x in 0..1e50
    game rules
    move y -> y - a for a in s
    move y -> y - i for i in 1..min(y, k)
    put x
    answer "{value}" "0"
end
END
    answers "2\n2 1\n4 7\n$LONG\n1 1000000000\n5\n$LONG\n" \
        "$(echo "$LONG 0" | grundy eval sub:1,4,7 --print grundy)|$(echo "$LONG 0" | grundy eval sub:1..1000000000 --print grundy)" \
        problem:p.game
}

@test "a file of sums and lone components is answered as the search does" {
    rules='move (a, b) -> (a + 1, b - 1); move (a, b) -> (a - 2, b)'
    {
        grundy gen "$rules" --values 0..30 --heaps 1 --queries 9000 --layout lines
        grundy gen "$rules" --values 0..30 --heaps 1..3 --queries 3000 --layout lines
    } >in.txt
    grundy eval "$rules" in.txt --print grundy --reader mmap |
        same_bytes - <(grundy eval "$rules" in.txt --print grundy --solver table)
}

@test "period is proved by the built-in game, with its certificate" {
    grundy period "${KAYLES[0]}" --certificate ours.json | tail -n 2 | same_bytes - <(printf 'preperiod: 71\nperiod: 12\n')
    grundy period kayles --certificate theirs.json
    same_bytes ours.json theirs.json
    same "$(grundy period "${KAYLES[0]}" --misere | tail -n 3)" "$(grundy period kayles --misere | tail -n 3)"
    contains "$(grundy period 'move (a, b) -> (a - 1, b); move (a, b) -> (a, b - 2)')" 'period: 2 4'
}

@test "period is proved from a formula" {
    contains "$(grundy period 'move x -> x - i for i in 3..x' --print outcome)" $'preperiod: 3\nperiod: 1'
    run -1 grundy period 'move x -> x - i for i in 3..x'
    contains "$output" 'looks like: preperiod 0, period 3, saltus 1'
    rules='move x -> x - 1 if x % 2 == 0; move x -> x - 2 if x > 20'
    contains "$(grundy period "$rules")" $'preperiod: 19\nperiod: 4'
    refuses 'grundy prove' period "$rules" --certificate c.json
    run -1 grundy period 'move x -> x / 2 if x > 0' --print outcome
    [[ $output != *$'\nperiod:'* ]]
}

@test "prove names the built-in game's period, with its certificate" {
    for pair in "kayles|${KAYLES[0]}" 'sub:2,5|move x -> x - 2; move x -> x - 5' "wand|$(wand_lines)"; do
        grundy prove "${pair%|*}" --certificate theirs.json | tail -n +2 >expected.txt
        grundy prove "${pair#*|}" --certificate ours.json | tail -n +2 | same_bytes - expected.txt
        same_bytes ours.json theirs.json
    done
    contains "$(grundy prove 'move x -> x - 1 if x % 2 == 0; move x -> x - 2 if x > 20')" 'by: automaton'
}

@test "misère play rests on the built-in game's period, which period does not call its own" {
    for pair in 'sub:1..1000002|move x -> x - i for i in 1..1000002' "wand|$(wand_lines)"; do
        same "$(grundy prove "${pair#*|}" --misere | tail -n +2)" "$(grundy prove "${pair%|*}" --misere | tail -n +2)"
        refuses 'has no certificate' prove "${pair#*|}" --misere --certificate c.json
        run -1 grundy period "${pair#*|}" --misere
        contains "$output" 'misère periods are found for'
    done
}

@test "counts are those of the built-in game" {
    for pair in "kayles|${KAYLES[0]}" 'sub:2,5|move x -> x - 2; move x -> x - 5' "wand|$(wand_lines)"; do
        for misere in '' --misere; do
            grundy table "${pair#*|}" --to 1000000000 --print count $misere |
                same_bytes - <(grundy table "${pair%|*}" --to 1000000000 --print count $misere)
        done
    done
}

@test "the built-in game's table is cached" {
    grundy period "${KAYLES[0]}" --cache ours
    grundy period kayles --cache theirs
    same_bytes ours/*.table theirs/*.table
}

@test "gen --losing makes losses of any length" {
    for pair in 'sub:2,5|move x -> x - 2; move x -> x - 5' "wand|$(wand_lines)"; do
        for options in '--digits 18' '--digits 100' '--digits 100 --misere'; do
            read -r -a options <<<"$options"
            grundy gen "${pair#*|}" "${options[@]}" --heaps 1 --losing 1 --queries 50 --layout lines -o in.txt
            same "$(grundy eval "${pair%|*}" in.txt --layout lines "${options[@]:2}" | sort -u)" 0
        done
    done
}
