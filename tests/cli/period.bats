load ../support/helpers

@test "a bad game is named, and the others are still reported" {
    refuses 'grundy: sub:x: ' period sub:2,5 sub:x sub:1,6,14 --format csv
    same "$(paste -sd '|' out.txt)" \
        'game,sequence,preperiod,period,searched_to|"sub:2,5",grundy,0,7,|"sub:1,6,14",grundy,38,5,'
}

@test "each kind of bad game gets one line, and leaves no gap in the report" {
    grundy period sub:2,5 kayles >expected.txt
    refuses 'grundy: chess: ' period chess sub:2,5 graph:missing "graph:$DATA/graph.txt" kayles judge:dag
    same_bytes out.txt expected.txt
    same "$(wc -l <err.txt)" 4
}

@test "the status is the worst of any game, in any order" {
    run -0 grundy period sub:2,5 kayles
    run -1 grundy period nim sub:2,5
    run -2 grundy period sub:x nim sub:2,5
    run -2 grundy period sub:2,5 nim sub:x
}

@test "Nim's outcomes have a period" {
    contains "$(grundy period nim --print outcome)" $'preperiod: 1\nperiod: 1'
}

@test "-o keeps the good games' report, and spares the old file if there is none" {
    echo old >report.txt
    refuses 'sub:y' period sub:x sub:y --format csv -o report.txt
    same "$(cat report.txt)" old
    refuses 'sub:x' period sub:x sub:2,5 -o report.txt
    grundy period sub:2,5 | same_bytes - report.txt
}

@test "Grundy's game has no known period, and the report says what would prove one" {
    run -1 grundy period grundys-game
    contains "$output" "no period is known for Grundy's game"
    contains "$output" 't <= n < 2t + 2p would prove one'
}
