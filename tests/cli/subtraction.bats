load ../support/helpers

@test "the sample gives its stored answers" {
    grundy eval sub:2,5 "$DATA/set-nim.txt" | cmp - "$DATA/set-nim.answers"
}

@test "a set may be written in any order, with repeats and ranges, or in a file" {
    printf 'Amounts\r\n7, 1..3 # the small ones\r\n\r\n2,\r\n' >set.txt
    for set in 1,2,3,7 7,3,1..3,2 '1..2, 3, +7' @set.txt; do
        gives '4 0|5 1|6 2|7 3|8 0' table "sub:$set" --from 4 --to 8
    done
    printf '2\n2 5\n' >set.txt
    refuses 'remove it if it is a count' table sub:@set.txt --to 2
}

@test "a bad set is refused" {
    refuses '0 cannot be an amount' table sub:0..3 --to 1
    for set in '' 2,,5 5..2 -1 1.5 '2 5' cubes 18446744073709551616; do
        refuses 'cannot read an amount' table "sub:$set" --to 1
    done
    for text in '1 0:1:3' '1.5:1:2' '5..2:1:4' '1..2..3:1:7' '2 -5:1:3' '# none:2:1'; do
        echo "${text%%:*}" >set.txt
        refuses "set.txt:${text#*:}:" table sub:@set.txt --to 1
    done
}

@test "moves are the least winning ones" {
    answers '7 2\n2 2\n' '1 5|-' sub:2,5 --print move
    answers '700000000000000000000000000000 2\n' '1 5' sub:2,5 --print move
}

@test "a heap of a million digits is answered from its digits" {
    # 10^999996 is 1 mod 7, so this heap is 5 mod 7.
    printf '5%0999996d 0\n' 0 >in.txt
    gives 2 eval sub:2,5 in.txt --print grundy
}

@test "a long range is cheap, and its values are large" {
    answers '3000002 5\n' "$((1000000 ^ 5))" sub:1..1000000 --print grundy --solver table
    answers '1000001000000000000000000000007 0\n' 7 sub:1..1000000 --print grundy
}

@test "without a period, heaps beyond the budget are refused with their line" {
    answers '25 1000\n' 1 sub:squares --max-heap 1000
    rejects '25 1000\n7 1001\n' 2:3 'infinite set; raise --max-heap' sub:squares --max-heap 1000
    same "$(cat out.txt)" 1
    rejects '7 100000000000000000000000\n' 1:3 'infinite set' sub:primes
    rejects '7 5000\n' 1:3 'raise --max-memory' sub:fibonacci --max-memory 4K
    rejects '7 100000001\n' 1:3 '--solver table' sub:2,5 --solver table
    rejects '7 100000001\n' 1:3 'largest amount' sub:1,1000000000000
    answers '7 100\n' 1 sub:1,1000000000000
}

@test "an outcome period serves one heap, but no sum and no value" {
    set=('sub:2,19,30,46,48,51' --max-heap 1000 --layout lines)
    run -1 grundy period "${set[@]:0:3}"
    contains "$(grundy period "${set[@]:0:3}" --print outcome)" 'period: 94'
    grundy table "${set[0]}" --from 100000 --to 100099 --print move | cut -d ' ' -f 2- >expected.txt
    seq -f '94000000000000000000%06g' 100000 100099 >heaps.txt
    grundy eval "${set[@]}" heaps.txt --print move | cmp - expected.txt
    rejects '5\n99999999 1\n' 2:1 'neither values nor sums' "${set[@]}"
    rejects '99999999\n1 99999999\n' 2:3 'beyond the table' "${set[@]}"
    rejects '99999999\n' 1:1 'beyond the table' "${set[@]}" --print grundy
    contains "$(grundy solve "${set[@]:0:3}" "$(paste heaps.txt expected.txt | awk 'NF == 3 { print $1; exit }')")" 'value: unknown'
}

@test "table writes each print mode, as text and CSV" {
    gives '0 0|1 0|2 1|3 1|4 0|5 2' table sub:2,5 --to 5
    gives 'n,outcome|1,"a ""loss"""|2,W' table sub:2,5 --from 1 --to 2 --print outcome --words 'W,a "loss"' --format csv
    gives '4 -|5 1 5' table sub:2,5 --from 4 --to 5 --print move
    gives '18446744073709551615 18446744073709551615' table nim --from 18446744073709551615 --to 18446744073709551615
    same "$(grundy table wand --to 2 --format csv | sed -n '1p;3p;$p' | xargs)" 'a,b,c,d,value 0,0,0,1,1 2,2,2,2,1'
    refuses 'like --to' table sub:2,5
    refuses 'raise --max-heap' table sub:squares --to 999999999
    is_empty "$(cat out.txt)"
}

@test "period reports what it proved, or how far it searched" {
    contains "$(grundy period sub:2,5 | paste -sd '|')" 'preperiod: 0|period: 7'
    contains "$(grundy period wand | paste -sd '|')" 'preperiod: 0 0 0 0|period: 2 3 6 3'
    contains "$(grundy period wand --print outcome)" 'period: 2 3 2 3'
    run -1 grundy period sub:1,6,14 sub:13,24,42,53,66 nim --max-heap 5000 --format csv
    same "${lines[*]:1}" '"sub:1,6,14",grundy,38,5, "sub:13,24,42,53,66",grundy,,,5000 nim,grundy,,,0'
    run -1 grundy period sub:squares
    contains "$output" 'searched to: 0'
}

@test "gen steers Set-Nim's outcomes, also with huge heaps" {
    grundy gen sub:1,6,14 --digits 1..60 --losing 1 --queries 300 -o in.txt
    gives 'queries: 300|wins: 0|losses: 300' eval sub:1,6,14 in.txt --print count
}

@test "by default, the search for a period of many amounts ends after a fixed amount of work" {
    awk 'BEGIN { for (i = 1; i <= 10000; i++) print (i * i * 7919 + i) % 99991 + 1 }' >set.txt
    run -2 grundy solve sub:@set.txt 1000000000000000000
    contains "$output" 'the default limit on work ended the search at heap'
    contains "$output" 'raise --max-heap'
}

@test "moves in a wide range are the least ones, and check takes the others too" {
    seq 1 7 3000000 >heaps.txt
    awk '{ rest = $1 % 1000001; print rest ? "1 " rest : "-" }' heaps.txt >expected.txt
    grundy eval sub:1..1000000 heaps.txt --layout lines --print move | cmp - expected.txt
    yes '600000 700000 800000' | head -n 1000 >sums.txt
    yes "3 $((800000 - (600000 ^ 700000)))" | head -n 1000 >answers.txt
    gives 'ok: 1000 queries, all right' check sub:1..1000000 sums.txt answers.txt --print move
}

# The input must give the same with the sieve as with the values alone.
sieve_agrees() {
    local print
    for print in outcome move; do
        grundy eval sub:squares in.txt --print "$print" "$@" --solver table >wanted.txt
        [ -s wanted.txt ]
        grundy eval sub:squares in.txt --print "$print" "$@" --stats 2>stats.txt | cmp - wanted.txt
    done
}

@test "lone heaps are answered from the sieve by the kernels, in every layout" {
    local layout misere
    for layout in lines t-flow counted t-counted; do
        grundy gen nim --layout "$layout" --heaps 1 --values 0..120000 --queries 150000 >in.txt
        for misere in '' --misere; do
            sieve_agrees --layout "$layout" $misere
            (($(sed -n 's/^kernel_bytes: //p' stats.txt) > $(wc -c <in.txt) * 3 / 4))
        done
    done
}

@test "a sum among lone heaps gets values" {
    local layout
    for layout in lines counted; do
        # The sieve comes first, and then a sum whose first heap only it knows.
        grundy gen nim --layout "$layout" --heaps 1 --values 0..120000 --queries 9000 >lone.txt
        grundy gen nim --layout "$layout" --heaps 1..2 --values 0..120000 --queries 9000 |
            cat lone.txt - lone.txt >in.txt
        sieve_agrees --layout "$layout"
        sieve_agrees --layout "$layout" --misere
    done
}

@test "only a lone heap's outcome and move reach beyond the values" {
    run -0 grundy solve sub:squares 2000001
    [[ $output == *'value: unknown (the table of values ends'*'(take '* ]]
    same "$(grundy table sub:squares --from 2000001 --to 2000001 --print outcome)" '2000001 1'
    rejects '2000001\n' 1:1 'ends at 2000000' sub:squares --layout lines --print grundy
    rejects '2000001\n2000001 5\n' 2:1 'ends at 2000000' sub:squares --layout lines
    rejects '50001\n' 1:1 'ends at 50000' sub:squares --layout lines --max-heap 50000
    rejects '70000\n' 1:1 'raise --max-memory' sub:squares --layout lines --max-memory 64K
}
