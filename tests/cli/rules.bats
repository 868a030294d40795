load ../support/helpers

# restates GAME LAST LINE...: those rules have that game's table, in normal and misère play.
restates() {
    printf '%s\n' "${@:3}" >r.txt
    grundy table rules:r.txt --to "$2" | same_bytes - <(grundy table "$1" --to "$2")
    grundy table rules:r.txt --to 6 --misere | same_bytes - <(grundy table "$1" --to 6 --misere)
}

@test "rules that restate a game give its table" {
    restates lasker 700 'move x -> i for i in 0..x - 1' 'move x -> i, x - i for i in 1..x / 2'
    restates sub:3..7 3000 'move x -> x - i for i in 3..7'
    restates sub:squares 2000 'move x -> x - i * i for i in 1..isqrt(x)'
    restates sub:primes 500 'move x -> x - p for p in 1..x if prime(p)'
    restates kayles 400 'move x -> a, x - k - a for k in 1..2 for a in 0..x'
    restates grundys-game 500 'move x -> a, x - a for a in 1..x - 1 if 2 * a != x'
    restates octal:0.15 200 'move x -> none if x == 1 or x == 2' 'move x -> a, x - 2 - a for a in 1..x - 3'
    restates wythoff 40 'move (a, b) -> (a - i, b) for i in 1..a' 'move (a, b) -> (a, b - i) for i in 1..b' 'move (a, b) -> (a - i, b - i) for i in 1..a'
    restates euclid 30 'move (a, b) -> (a - k * b, b) if b and a >= b for k in 1..a' 'move (a, b) -> (a, b - k * a) if a and b > a for k in 1..b'
    restates fibonacci-nim 30 'move (n, most) -> (n - i, min(2 * i, n - i)) for i in 1..min(n, most)'
}

@test "a guard protects what follows it, and an unguarded fault is placed" {
    echo 'move x -> x / i for i in 0..x if i > 1 and x % i == 0' >r.txt
    gives '360 6' table rules:r.txt --from 360 --to 360
    echo 'move x -> x / i for i in 0..x if i != 1' >r.txt
    refuses 'r.txt:1:13: division by zero' solve rules:r.txt 5
    echo 'move x -> x * i for i in 2..3' >r.txt
    refuses 'r.txt:1:13: overflow' solve rules:r.txt 5
}

@test "counters may be large and chains long" {
    printf 'move x -> x / 2 if x\nmove x -> x / 3 if x\n' >r.txt
    answers '9223372036854775807 9223372036854775807' 0 rules:r.txt
    rejects '9223372036854775808 1' 1:1 'below 2^63' rules:r.txt
    echo 'move x -> x - 1' >r.txt
    answers '1000001 0' 1 rules:r.txt --solver table
    echo 'move x -> x - i for i in 1..1e18' >r.txt
    gives '50 50' table rules:r.txt --from 50 --to 50
    echo 'move x -> x - i * i * i for i in 1..x if i < 1e6' >r.txt
    refuses 'too many positions' solve rules:r.txt 100000000000000000
}

@test "endless play is refused, with a position that repeats" {
    printf 'move (a, b) -> (b, a) if a != b\n' >r.txt
    refuses 'come back to the position 1 2' solve rules:r.txt 1 2
    refuses 'come back to the position' solve rules:r.txt 1 2 --misere
    echo 'move x -> x + 1' >r.txt
    refuses 'raise --max-memory' solve rules:r.txt 1 --max-memory 1M
}

@test "moves are spelled by what they leave, once each, and check takes any order" {
    printf 'move x -> i, x - i for i in 1..x - 1\nmove x -> none if x == 1\n' >r.txt
    printf '4 0\n1 0\n' >in.txt
    sheet=rules:$DATA/rules/sheet.rules
    gives '1 1 3|1' eval rules:r.txt in.txt --print move
    gives '2|1' eval rules:r.txt in.txt --print move-count
    printf '1 3 1\n1\n' >answers.txt
    grundy check rules:r.txt in.txt answers.txt --print move
    printf '1 3 2\n1\n' >answers.txt
    run -1 grundy check rules:r.txt in.txt answers.txt --print move
    answers '4 4 6 3\n' '2 2 3 4 3' "$sheet" --print move
    rejects '4 4 6\n' 1:6 'components must have 2' "$sheet" --layout lines
}

@test "period shows a pattern where it proves none" {
    run -1 grundy period "rules:$DATA/rules/take-or-split.rules" --max-heap 500
    contains "$output" 'looks like: preperiod 1, period 4, saltus 4 (not proved)'
    echo 'move x -> x - i * i for i in 1..isqrt(x)' >r.txt
    run -1 grundy period rules:r.txt --max-heap 500
    [[ $output != *looks* ]]
}

@test "gen and plot take rules, and a rules file has only moves" {
    sheet=rules:$DATA/rules/sheet.rules
    grundy gen "$sheet" --values 2..30 --losing 1 --queries 20 -o in.txt
    contains "$(grundy eval "$sheet" in.txt --print count)" 'wins: 0'
    grundy plot "$sheet" -o sheet.svg
    grundy plot "rules:$DATA/rules/take-or-split.rules" --to 50 -o heaps.svg
    grep -q '<svg' sheet.svg heaps.svg
    refuses 'only lines like' solve "rules:$DATA/problems/sheet.game" 1
    printf 'move x -> none\nmove (a, b) -> none\n' >r.txt
    refuses 'r.txt:2:1: this move has 2 counters' solve rules:r.txt 1
}

@test "random lines with nested loops and conditions give the table that Python makes" {
    python3 "$ROOT/tests/support/random_lines.py" 80
    for rules in *.rules; do
        grundy table "rules:$rules" --to 70 | same_bytes - "${rules%.rules}.table"
        same "$(grundy table "rules:$rules" --from 70 --to 70)" "$(tail -n 1 "${rules%.rules}.table")"
    done
}

@test "loops that no budget could pay for are refused before they run" {
    echo 'move x -> x - 1 for i in 1..x for j in 1..x if i * j < 0' >r.txt
    refuses 'too many positions' solve rules:r.txt 1000000000000
    refuses 'too many positions' solve rules:r.txt 1000000000000 --misere
}

@test "a search goes on from the large values of a sliding table" {
    answers '5000\n5001\n5003\n' '5000|5001|5003' 'move x -> i for i in 0..x - 1' --layout lines --print grundy --solver table
}
