load ../support/helpers

@test "known games have their known periods" {
    gives 'game,sequence,preperiod,period,searched_to|kayles,grundy,71,12,|dawsons-chess,grundy,52,34,|dawsons-kayles,grundy,53,34,|octal:0.16,grundy,105351,149459,|octal:.56,grundy,326640,144,' \
        period kayles dawsons-chess dawsons-kayles octal:0.16 octal:.56 --format csv
    contains "$(grundy period kayles --print outcome | paste -sd '|')" 'preperiod: 1|period: 1'
}

@test "Officers has value 180 at heap 10^6" {
    needs_plain_build
    answers '1000000\n' 180 officers --layout lines --print grundy
}

@test "0.161 and 0.36 first differ at heap 519" {
    same "$(diff <(grundy table octal:0.161 --to 600) <(grundy table octal:0.36 --to 600) | sed -n 2p | cut -d ' ' -f 2)" 519
}

@test "solve and period restate the rules" {
    contains "$(grundy period octal:0.137)" 'take 1 and leave nothing; or take 2 and leave nothing or one heap; or take 3 and leave nothing, one heap or two.'
    contains "$(grundy solve octal:4.02 5)" 'split it into two heaps; or take 2 and leave one heap.'
    contains "$(grundy solve grundys-game 8 | paste -sd '|')" 'two unequal heaps.|winner: first player (the player to move)|value: 2|winning moves:|  1 0 1  (in heap 1, split off a heap of 1)'
}

@test "a huge heap is answered from the period, with its move" {
    big=12000000000000000000000000000000000000000
    answers "${big}0 0\n${big}5 ${big}5\n" '4|0' kayles --print grundy
    grundy eval kayles - --print move <<<'1200 0' >expected.txt
    answers "${big}0 0\n" "$(cat expected.txt)" kayles --print move
}

@test "check takes any winning split, and says when a part is too large to judge" {
    printf '12000000000000000000000001 0\n' >in.txt
    echo '1 1 1200000' >answers.txt
    gives 'ok: 1 query, all right' check kayles in.txt answers.txt --print move
    echo '1 1 1200001' >answers.txt
    run -1 grundy check kayles in.txt answers.txt --print move
    for part in 6000000000000000000 6000000000000000000000000; do
        echo "1 1 $part" >answers.txt
        refuses 'cannot be judged' check kayles in.txt answers.txt --print move
    done
}

@test "without a period, heaps beyond the budget are refused" {
    rejects '5 100\n5 5001\n' 2:3 'no period is proved within the budget; raise --max-heap' officers --max-heap 5000
    rejects '5 1048577\n' 1:3 "no period is known for Grundy's game" grundys-game
    run -1 grundy period officers --max-heap 5000
    contains "$output" 'searched to: 5000'
}

@test "a code with no places needs no point" {
    gives '0 0|1 0|2 1|3 0|4 1' table octal:4 --to 4
    gives '0 0|1 0|2 1|3 0|4 1' table octal:4. --to 4
}

@test "a bad code is refused" {
    for code in '' . 7 44 77 0.8 1.7 0.7.7 00.7 '0,77' 0.7x; do
        refuses 'is no octal code' period "octal:$code"
    done
    refuses 'at most 64 places' period "octal:0.$(printf '%065d' 7)"
}

@test "gen steers outcomes" {
    grundy gen dawsons-chess --digits 1..40 --losing 1 --queries 200 -o in.txt
    gives 'queries: 200|wins: 0|losses: 200' eval dawsons-chess in.txt --print count
}
