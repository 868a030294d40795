load ../support/helpers

E18=1000000000000000000

# agrees LAST HEAPS GAME OPTION...
agrees() {
    seed=$((${seed:-0} + 1))
    python3 "$ROOT/tests/support/plain_counts.py" "$seed" "$1" "$2" "${EMULATOR:-} $GRUNDY" "${@:3}"
}

# counts POSITIONS WINS LOSSES ARGUMENT...
counts() {
    gives "positions: $1|wins: $2|losses: $3" table --print count "${@:4}"
}

write_rules() {
    printf 'move x -> x - 1\nmove x -> x / 2 if x > 0\n' >halve.rules
    printf 'move x -> i for i in 0..x - 1\n' >nim.rules
    printf 'move (a, b) -> %s\n' '(i, b) for i in 0..a - 1' '(a, i) for i in 0..b - 1' >rook.rules
    cp rook.rules queen.rules
    echo 'move (a, b) -> (a - i, b - i) for i in 1..min(a, b)' >>queen.rules
    echo 'move x -> i for i in 0..x / 2 if x > 0' >half.rules
}

@test "counts by a period or a theorem agree with the rows" {
    slow_when_sanitized
    for game in sub:2,5 sub:1,6,14 sub:700..1900 kayles nim lasker; do
        agrees 90000 1 $game
    done
    agrees 90000 1 sub:1,6,14 --misere
    agrees 90000 1 sub:7000..12000 --misere
    agrees 90000 1 kayles --misere
    agrees 20 1 nim --misere
    agrees 20 1 wand
    agrees 20 1 wand --misere
    agrees 300 1 wand --slice y,3,x,7
    agrees 300 1 "vector:$DATA/rules/two-piles.txt"
    agrees 300 1 "vector:$DATA/rules/chessboard.txt"
    for last in 0 1 2 299 300; do
        agrees $last 1 wythoff
    done
}

@test "counts by a formula agree with the rows" {
    write_rules
    for game in halve half nim; do
        agrees 90000 1 rules:$game.rules
    done
    agrees 90000 1 rules:halve.rules --misere
    agrees 300 1 rules:queen.rules
    agrees 300 3 rules:rook.rules
    agrees 90000 4 rules:halve.rules
    agrees 90000 3 rules:half.rules
}

@test "counts of sums agree with the rows, also near 2^128" {
    slow_when_sanitized
    agrees 90000 7 kayles
    agrees 90000 40 sub:1,6,14
    agrees 3 63 nim
    agrees 2 80 nim
    agrees 200 5 lasker
    agrees 12 3 sub:2,5 --misere
    agrees 6 4 nim --misere
    agrees 12 3 kayles --misere
    agrees 6 3 moore:2
    agrees 6 4 staircase
}

@test "games without a formula are counted one by one" {
    agrees 3000 1 grundys-game
    agrees 40 1 euclid
    agrees 20 1 wythoff --misere
    agrees 30 2 "rules:$DATA/rules/sheet.rules"
    printf '1 2\n2 3\n3 70\n1 70\n' >g.txt
    agrees 80 3 graph:g.txt
    printf '4 5\n5 4\n' >>g.txt
    agrees 80 2 graph:g.txt --draws
    gives 'positions: 0|wins: 0|losses: 0|draws: 0' table graph:g.txt --draws --from 99 --print count
}

@test "large ranges are counted exactly" {
    write_rules
    counts 18446744073709551616 18446744073709551615 1 nim --to 18446744073709551615
    counts 18446744073709551616 9223372036854775808 9223372036854775808 sub:1 --to 18446744073709551615
    counts $E18 $((E18 - 1000000)) 1000000 sub:1..999999999999 --to $((E18 - 1))
    counts $E18 $((E18 - 1)) 1 lasker --to $((E18 - 1))
    counts 1000000002000000001 1000000001236067978 763932023 wythoff --to 1000000000
    for from in 0 $E18 9223372036854775807; do
        range=(--from "$from" --to 9223372036854775807 --print count)
        same "$(grundy table rules:queen.rules "${range[@]}")" "$(grundy table wythoff "${range[@]}")"
    done
    gives 'positions,wins,losses|14,8,6' table sub:2,5 --to 13 --print count --format csv
}

@test "the losses to 10^9 of the games with a formula are as published" {
    [ -d "${GRUNDY_SHARED:-}/formulas" ] || skip "GRUNDY_SHARED has no formulas"
    while read -r game _ _ _ losses; do
        same "$game $(grundy table "rules:$GRUNDY_SHARED/formulas/$game.rules" --to 1000000000 --print count | tail -n 1)" \
            "$game losses: $losses"
        ngames=$((${ngames:-0} + 1))
    done < <(grep '[0-9]$' "$GRUNDY_SHARED/formulas/index.tsv" | tail -n +2)
    same "$ngames" 23
}

@test "a table lists a slice, and rows far out" {
    write_rules
    same "$(grundy table wand --slice y,2,x,1 --to 3)" "$(grundy table wand --to 3 | grep '^. 2 . 1 ')"
    gives "$E18 $E18|$((E18 + 1)) $((E18 + 1))" table rules:nim.rules --from $E18 --to $((E18 + 1))
}

@test "counts that cannot be given are refused" {
    write_rules
    count=(table --print count)
    refuses 'give --modulo' "${count[@]}" wand --to 4294967295
    refuses 'give --modulo' "${count[@]}" nim --to 3 --heaps 64
    refuses 'below 2^16' "${count[@]}" nim --to 65536 --heaps 2
    refuses 'below 2^16' "${count[@]}" rules:nim.rules --to $E18 --heaps 2
    refuses 'below 2^63' "${count[@]}" rules:nim.rules --to 9223372036854775808
    refuses '2^63 or more' "${count[@]}" wythoff --to 9223372036854775808
    refuses 'too many to count' "${count[@]}" euclid --to $E18
    refuses 'up to 4096 numbers' "${count[@]}" moore:2 --to 0 --heaps 4097
    refuses 'must differ' "${count[@]}" silver-dollar --to 5 --heaps 2
    refuses 'one number from 1 on' "${count[@]}" nim --to 3 --heaps 1..2
    refuses 'one number from 1 on' "${count[@]}" nim --to 3 --heaps 0
    refuses '--modulo cannot be 0' "${count[@]}" nim --to 3 --modulo 0
    refuses '--to 100' "${count[@]}" nim
    refuses 'needs --print count' table nim --to 3 --heaps 2
    refuses '--slice needs 4 counters' table wand --to 3 --slice x,y
    refuses 'two or more counters' table nim --to 3 --slice x
}
