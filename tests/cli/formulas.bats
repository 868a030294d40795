# Move lines at sizes that only a proved formula can reach.
load ../support/helpers

rules() {
    printf '%s\n' "$@" >r.txt
}

@test "every shared game with a formula gives its answers near 10^18" {
    [ -d "${GRUNDY_SHARED:-}/formulas" ] || skip "GRUNDY_SHARED has no formulas"
    local count=0
    while read -r name proves _; do
        local game=$GRUNDY_SHARED/formulas/$name
        grundy eval "rules:$game.rules" --layout lines --print "$proves" "$game.in" | same_bytes - "$game.out"
        grundy eval "rules:$game.rules" --layout lines --print move "$game.in" >moves.txt
        same "$(grep -c '^-' moves.txt)" "$(grep -c '^0$' "$game.out")"
        count=$((count + 1))
    done < <(awk 'NR > 1 && $2 != "-"' "$GRUNDY_SHARED/formulas/index.tsv")
    same $count 23
}

@test "sums and least moves agree with the built-in game at full size" {
    grundy gen nim --digits 1..18 --queries 300 --layout lines -o in.txt
    game=rules:$DATA/rules/take-or-split.rules
    grundy eval "$game" in.txt --layout lines --print grundy | same_bytes - <(grundy eval lasker in.txt --layout lines --print grundy)
    answers '999999999999999999 1' '1 1' "$game" --print move
    answers '1000000000000000000 1000000000000000002' '2 1000000000000000000' "$game" --print move
    echo '1000000000000000003 1000000000000000000 3' >in.txt
    grundy eval "$game" in.txt --print move --layout lines >answers.txt
    gives 'ok: 1 query, all right' check "$game" in.txt answers.txt --print move --layout lines
}

@test "check takes any winning move, in any order, and no other" {
    game=rules:$DATA/rules/take-or-split.rules
    echo '1000000000000000000' >in.txt
    for move in '1 0' '1 500000000000000000 500000000000000000'; do
        echo "$move" >answers.txt
        gives 'ok: 1 query, all right' check "$game" in.txt answers.txt --print move --layout lines
    done
    for move in '1 1' '1 7 7' '2 0' '1 499999999999999999 500000000000000001'; do
        echo "$move" >answers.txt
        run -1 grundy check "$game" in.txt answers.txt --print move --layout lines
    done
}

@test "outcomes have formulas in misère play too" {
    rules 'move (a, b) -> (a - i, b) for i in 1..a' 'move (a, b) -> (a, b - i) for i in 1..b' 'move (a, b) -> (a - i, b - i) for i in 1..a'
    grundy gen wythoff --digits 2..18 --losing 0.5 --queries 200 --layout lines -o in.txt
    grundy eval rules:r.txt in.txt --misere | same_bytes - <(grundy eval wythoff in.txt)
    answers '1000000000000000000 1\n0 0\n2 2' '1 0 1|-|-' rules:r.txt --misere --print move
    rejects '1000000000000000000 1 1 1' 1:26 'only the outcomes have a formula, which answers no sum' rules:r.txt --layout lines
}

@test "a table that is cheap to search may grow to 2^22 heaps" {
    rules 'move x -> x - 21' 'move x -> x / 2 if x > 0'
    gives 'game: rules:r.txt|proved: grundy|by: automaton|digits: 2|states: 333' prove rules:r.txt
}

@test "solve says why a value is unknown where the outcome has a formula" {
    rules 'move x -> x - i for i in 1..x / 2'
    run -0 grundy solve rules:r.txt 1000000000000000000 --max-memory 2M
    contains "$output" 'value: unknown (no formula gives it'
    contains "$output" '  1 576460752303423487 '
}

@test "a pattern that breaks beyond 10^9 is answered rightly or refused" {
    slow_when_sanitized
    rules 'move x -> i for i in 0..x - 1 if x != 3000000000'
    echo 3000000005 >in.txt
    run grundy eval rules:r.txt in.txt --layout lines --print grundy
    [ "$output" = 3000000004 ] || contains "$output" 'no automaton was proved'
    rules 'move x -> x - 1' 'move x -> x - 2 if x > 2000000000'
    echo 4000000003 >in.txt
    run grundy eval rules:r.txt in.txt --layout lines --print grundy --max-memory 20M
    [ "$output" = 2 ] || contains "$output" 'no automaton was proved'
}

@test "play that loops only beyond 10^9 has no formula" {
    rules 'move x -> i for i in 0..x - 1' 'move x -> x if x == 5000000000'
    rejects 1000000000000000000 1:1 'play may not end' rules:r.txt --layout lines --print grundy
}

@test "a refusal says why there is no formula" {
    rules 'move x -> x - i for i in 1..x if i * i % 7 != 2'
    refuses 'at line 1, column 36 of r.txt, has no small constant' solve rules:r.txt 1000000000000000000
    rules 'move x -> i for i in 0..x - 1 if popcount(i) < 3'
    rejects 1000000000000000000 1:1 'popcount' rules:r.txt --layout lines --print grundy
    refuses 'solver table seeks none' solve "rules:$DATA/rules/take-or-split.rules" 1000000000000000000 --solver table
}
