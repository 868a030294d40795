load ../support/helpers

rules() {
    echo "vector:$DATA/rules/$1.txt"
}

# cycles_of RULES ARGUMENT...: "preperiods,periods,searched to"
cycles_of() {
    grundy period "$(rules "$1")" --format csv "${@:2}" | tail -n 1 | cut -d , -f 3-
}

check_certificate() {
    python3 "$DATA/../docs/examples/check_certificate.py" "$@"
}

@test "known games have their known formulas" {
    same "$(cycles_of wand)$(cycles_of wand --print outcome)" '0 0 0 0,2 3 6 3,0 0 0 0,2 3 2 3,'
    same "$(cycles_of short-wand)$(cycles_of short-wand --print outcome)" '0 0 0,2 3 6,0 0 0,2 3 2,'
    same "$(cycles_of two-piles)$(cycles_of two-piles --print outcome)" '0 9,7 11,0 4,7 11,'
    same "$(cycles_of chessboard --max-heap 200)$(cycles_of chessboard --print outcome)" ',,2000 0,4 4,'
    contains "$(grundy period "$(rules wand)" | paste -sd '|')" 'proved on: 945 positions|weights: 1 3 5 7'
    run -1 grundy period "$(rules diagonal)" --print outcome --max-heap 300
    contains "$output" 'searched to: 300'
}

@test "an outcome formula gives outcomes and moves at any size, and values within the table" {
    game=("$(rules chessboard)" --max-heap 100)
    big=4000000000000000000000000000000000
    answers "${big}1 ${big}0\n${big}2 ${big}0\n1 ${big}3\n" '0|1|1' "${game[@]}"
    answers "${big}1 ${big}0\n${big}2 ${big}0\n1 ${big}3\n" '-|-2 1|-1 -2' "${game[@]}" --print move
    rejects "2 2\n500 0\n" 2:5 'only the outcomes have a proved formula; raise --max-heap' "${game[@]}" --print grundy
    same "$(cat out.txt)" 2
    contains "$(grundy solve "${game[@]}" "${big}2" 0)" 'value: unknown'
}

@test "without a formula, positions are answered within the budget and refused beyond it" {
    answers '300 300\n299 300\n' '0|1' "$(rules diagonal)" --max-heap 300
    rejects '300 300\n0 301\n' 2:3 'no formula is proved that far; raise --max-heap' "$(rules diagonal)" --max-heap 300
    rejects '300 300\n' 1:5 'raise --max-memory' "$(rules diagonal)" --max-memory 20K
}

@test "gen, check and table agree with the plain table" {
    grundy gen "$(rules two-piles)" --queries 500 --values 0..200 --losing 0.5 -o in.txt
    grundy eval "$(rules two-piles)" in.txt --print move --solver table -o answers.txt
    gives 'ok: 500 queries, all right' check "$(rules two-piles)" in.txt answers.txt --print move
    same_bytes <(grundy table "$(rules wand)" --to 7) <(grundy table wand --to 7 --solver table)
}

@test "one counter and eight counters work" {
    printf -- '-2\n-5\n' >rules.txt
    answers '5\n70000000000000000000000005\n' '2|2' vector:rules.txt --layout lines --print grundy
    for i in 0 1 2 3 4 5 6 7; do
        echo 0 0 0 0 0 0 0 0 | sed "s/0/-1/$((i + 1))"
    done >rules.txt
    answers '1 2 3 4 5 6 7 100000000000000000000001\n' '-1 0 0 0 0 0 0 0' vector:rules.txt --print move
}

@test "a rule file may be untidy" {
    printf '\xef\xbb\xbfleft,right\r\n"-2",0\r\n\xe2\x88\x925, 0 # five\r\n\r\n+1,-1\r-0,-3' >rules.txt
    contains "$(grundy period vector:rules.txt)" 'period: 7 11'
}

@test "bad rules are refused with their place and the reason" {
    while IFS='|' read -r text place reason; do
        printf '%b' "$text" >rules.txt
        refuses "$reason" period vector:rules.txt
        contains "$(cat err.txt)" "rules.txt:$place:"
    done <<'END'
-1 0\n3 -2\n-5 4\n|3:1|2 x move 2 + 1 x move 3 lowers no counter
-1 0\n0 0\n|2:1|this move lowers no counter
2\n-1 0\n0 -1\n|2:1|write no count at the top
-1 0 0 0 0 0 0 0 0\n|1:18|more than 8 counters
-1000001\n|1:1|at most 1000000
(-2,1)\n|1:1|a bracket
- 2\n|1:1|a sign without digits
# none\n|2:1|there are no moves
-1 1000000 0 0\n0 -1 1000000 0\n0 0 -1 1000000\n|1:1|no weights up to 10^12
END
    yes -- -1 | head -n 1001 >rules.txt
    refuses 'more than 1000 moves' period vector:rules.txt
}

@test "certificates pass the stand-alone checker" {
    for game in wand "$(rules two-piles)"; do
        grundy period "$game" --certificate c.json -o report.txt
        contains "$(check_certificate c.json)" 'valid: grundy'
    done
    grundy period "$(rules chessboard)" --print outcome --certificate c.json
    contains "$(check_certificate c.json)" 'valid: outcome has preperiod [0, 0] and period [4, 4]'
}

@test "a tampered certificate is rejected" {
    grundy period wand --certificate c.json
    contains "$(check_certificate c.json)" 'valid: grundy'
    for edit in 's/^    0, 1/    1, 1/' 's/\[2, 3, 6, 3\]/[2, 3, 3, 6]/' 's/\[1, 3, 5, 7\]/[1, 2, 3, 4]/' \
        's/\[0, -2, 0, 0\]/[0, -1, 0, 0]/' 's/"grundy",/"outcome",/' 's/"version": 1/"version": 2/' \
        's/"preperiod": \[0/"preperiod": [1/' '/^}/d'; do
        sed "$edit" c.json >bad.json
        run -1 check_certificate bad.json
    done
}

@test "a certificate is written only for a proof, and never over another file of the run" {
    run -1 grundy period "$(rules diagonal)" --max-heap 50 --certificate c.json
    contains "$output" 'searched to: 50'
    [ ! -e c.json ]
    refuses 'no periods to certify' period nim --certificate c.json
    refuses 'one GAME' period wand wand --certificate c.json
    refuses 'a file each' period wand --certificate c.json -o ./c.json
    cp "$DATA/rules/wand.txt" rules.txt
    refuses 'both an input and the output' period vector:rules.txt --certificate rules.txt
}

@test "a position beyond the table is answered if it leads to few others" {
    printf -- '-2 -1\n-1 -3\n' >rules.txt
    answers '6000 3\n6000 2\n1 1000000000000000000\n' '-2 -1|-|-1 -3' vector:rules.txt --print move
    rejects '6000 3\n' 1:6 'raise --max-heap' vector:rules.txt --max-heap 100
    rejects '9223372036854775808 3\n' 1:21 'beyond the table' vector:rules.txt --max-memory 20K
    answers '6000 3\n' 1 vector:rules.txt --max-heap 6000 --max-memory 20K
    rejects '6000 6000\n' 1:6 'raise --max-memory' vector:rules.txt --max-memory 20K
    rejects '200 0 0 0\n' 1:9 'raise --max-memory' wand --solver table --max-heap 200 --max-memory 1M
}

@test "one token moves down eight counters" {
    for i in 1 2 3 4 5 6 7; do
        echo 0 0 0 0 0 0 0 0 | sed "s/0/-1/$i; s/0/2/$i"
    done >rules.txt
    # Each move doubles a token one counter on, so with k counters to go, play lasts 2^k - 1 moves.
    answers '1 0 0 0 0 0 0 0\n1 1 0 0 0 0 0 0\n0 0 0 0 0 0 1 900\n' '1|0|1' vector:rules.txt
}

@test "a long file of such positions is answered, but a box of them is not promised" {
    printf -- '-2 -1\n-1 -3\n' >rules.txt
    seq 100000 | awk '{ print 100 * $1, $1 % 3 }' >in.txt
    grundy eval vector:rules.txt in.txt --max-memory 20M | cmp - <(awk '{ print $2 % 2 }' in.txt)
    printf -- '-900 -900\n-901 -1000\n' >rules.txt
    answers '5000 5000\n' 1 vector:rules.txt --max-memory 1M
    refuses 'beyond the table' gen vector:rules.txt --values 0..5000 --losing 0.5 --max-memory 1M
}

@test "values of one digit and of two are printed among each other" {
    seq -f '-%g 0' 10 >rules.txt
    for counter in 9 10 9 11; do yes "$counter 0" | head -20000; done >in.txt
    same "$(grundy eval vector:rules.txt in.txt --layout lines --print grundy | uniq -c | xargs)" \
        '20000 9 20000 10 20000 9 20000 0'
}
