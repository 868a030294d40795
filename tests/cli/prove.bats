# prove, and the certificates of automata.
load ../support/helpers

LASKER='move x -> i for i in 0..x - 1; move x -> i, x - i for i in 1..x / 2'
WYTHOFF='move (a, b) -> (a - i, b) for i in 1..a; move (a, b) -> (a, b - i) for i in 1..b; move (a, b) -> (a - i, b - i) for i in 1..a'

check_certificate() {
    python3 -B "$ROOT/docs/examples/check_certificate.py" "$@"
}

# certifies WORDS ARGUMENT...: the checker proves it again, and refuses all changes.
certifies() {
    grundy prove "${@:2}" --certificate c.json >/dev/null
    contains "$(cat c.json)" "$1"
    python3 -B "$ROOT/tests/support/changed_automata.py" "$ROOT/docs/examples" c.json
}

@test "it names the automaton, the period or the theorem" {
    gives "game: $LASKER|proved: grundy|by: automaton|digits: 2|states: 12" prove "$LASKER"
    gives "game: $WYTHOFF|proved: outcome|by: automaton|digits: fibonacci|states: 8" prove "$WYTHOFF" --print outcome
    gives 'game: kayles|proved: grundy|by: period|preperiod: 71|period: 12' prove kayles
    gives 'game: wand|proved: grundy|by: period|preperiod: 0 0 0 0|period: 2 3 6 3' prove wand
    gives 'game: sub:2,5|proved: outcome|by: period|preperiod: 0|period: 7' prove sub:2,5 --misere
    for game in nim lasker staircase silver-dollar; do
        gives "game: $game|proved: grundy|by: theorem" prove $game
    done
    for game in wythoff euclid fibonacci-nim moore:2; do
        gives "game: $game|proved: outcome|by: theorem" prove $game
    done
    gives 'game: nim|proved: outcome|by: theorem' prove nim --misere
}

@test "where nothing is proved, it says why, and writes no file" {
    unproved() {
        run -1 grundy prove "${@:2}" --certificate c.json
        contains "$output" $'proved: nothing\nreason: '"$1"
        [ ! -e c.json ]
    }
    unproved 'only the outcomes have a theorem' wythoff --print grundy
    unproved 'no theorem covers misère play' lasker --misere
    unproved 'no period was proved up to 500; raise --max-heap' officers --max-heap 500
    unproved 'a graph needs no formula' "graph:$ROOT/tests/stored/graph.txt"
    unproved 'no measure' 'move x -> x - 1; move x -> 2 * x if x > 1e12'
    unproved "\`isqrt\`, at line 1, column 15 of GAME" 'move x -> x - isqrt(x) if x > 0'
    run -1 grundy prove 'move x -> x - isqrt(x) if x > 0' --format dot -o a.dot
    contains "$output" 'there is no automaton to draw'
    [ ! -e a.dot ]
}

@test "what cannot be given is refused" {
    refuses 'theorem, which has no certificate' prove nim --certificate c.json
    refuses 'has no certificate' prove sub:2,5 --misere --certificate c.json
    refuses 'only for move lines' prove kayles --format dot
    refuses 'no values' prove "$LASKER" --misere --print grundy
    refuses 'a file each' prove "$LASKER" --certificate c.json -o c.json
    echo "${LASKER%;*}" >nim.rules
    refuses 'input' prove rules:nim.rules --certificate nim.rules
    [ ! -e c.json ]
}

@test "the drawing has one edge between two states, and no dead state" {
    grundy prove 'move (p, q) -> (i, q) for i in 0..p - 1; move (p, q) -> (p, i) for i in 0..q - 1' --format dot >a.dot
    contains "$(cat a.dot)" 'a digit of p,q:value'
    same "$(grep -e '->' a.dot | paste -sd '|')" '  start -> 0;|  0 -> 0 [label="0,0:0  1,1:0  1,0:1  0,1:1"];'
    contains "$(grundy prove "$LASKER" --format dot | dot -Tsvg)" '<svg'
}

@test "a proof by period has the certificate of period" {
    grundy prove kayles --certificate c.json >/dev/null
    grundy period kayles --certificate wanted.json >/dev/null
    same_bytes c.json wanted.json
}

@test "the checker proves each kind of automaton, and refuses it when anything is changed" {
    slow_when_sanitized
    certifies '"value": "number"' "$LASKER"
    certifies '"value": "place"' $'move x -> i for i in 0..x / 2\tif i < x # "half"'
    certifies '"digits": "fibonacci"' "$WYTHOFF" --print outcome
    certifies '"sequence": "misere"' 'move x -> x - 1 - (x % 3 == 0); move x -> ~((-x - 1) >> 1) if x' --misere
    certifies '"digits": 3' 'move x -> x / 3, x / 3 if x > 0; move x -> x / 3 if x % 3 == 1'
    certifies '"largest"' 'move (a, b) -> (i, j) for i in 0..max(a, b) - 1 for j in 0..max(a, b) - 1' --print outcome
    certifies '"grundy"' 'move x -> x ^ i for i in 1..x if x ^ i < x and -i & -2 < 0'
    certifies '"grundy"' 'move x -> abs(i) for i in 1 - x..0 if (i - 7) % -2 == 0 or i < -4e18 and not x'
    certifies '"grundy"' 'move x -> i for i in 0..x - isqrt(9) + gcd(4, 6) - prime(7) * popcount(3)'
    sed 's/"digits": 2/"digits": 3/' c.json >bad.json
    run -1 check_certificate bad.json
    contains "$output" 'not valid: '
}

@test "the shared games are proved, for what their index says or more, and checked" {
    slow
    [ -d "${GRUNDY_SHARED:-}/formulas" ] || skip "GRUNDY_SHARED has no formulas"
    while read -r name proves _; do
        grundy prove "rules:$GRUNDY_SHARED/formulas/$name.rules" --print "$proves" --certificate c.json >out.txt
        same "$name $(sed -n 2p out.txt)" "$name proved: $proves"
        same "$name $(check_certificate c.json | cut -c 1-6)" "$name valid:"
    done < <(awk 'NR > 1 && $2 != "-"' "$GRUNDY_SHARED/formulas/index.tsv")
    [ -s c.json ]
}
