# Rules as a GAME.
load ../support/helpers

@test "a semicolon or any line end parts the lines, as in a file" {
    printf 'move x -> x - 1\nmove x -> x / 2 if x > 0\n' >mark.rules
    grundy table rules:mark.rules --to 40 --print move >wanted.txt
    same "$(wc -l <wanted.txt)" 41
    for gap in ';' ' ; ' $'\n' $'\r\n' $';\n\n\t' ';;' $' # one; or half\n'; do
        grundy table "move x -> x - 1${gap}move x -> x / 2 if x > 0$gap" --to 40 --print move | cmp - wanted.txt
    done
    same "$(grundy eval $'\n  move x -> x - i for i in 1..3\n' --print grundy <<<'6 1')" 3
}

@test "an error has its line and column in the GAME" {
    refuses "GAME:1:28: there is no 'y'" solve 'move x -> x - 1; move x -> y' 3
    refuses "GAME:2:28: there is no 'y'" solve $'move x -> 0 if x\nmove x -> x - 1; move x -> y' 3
    refuses 'GAME:1:18: expected another line' solve 'move x -> x - 1; x - 2' 3
    refuses 'GAME:1:18: this move has 2 counters' solve 'move x -> x - 1; move (x, y) -> none' 3
    refuses 'GAME:1:22: the move after this ; is in a comment' solve 'move x -> x - 1 # one; move x -> x - 2' 3
    refuses 'rules go in quotes' solve move 3
}

@test "reports have the rules on one line, without comments" {
    rules=$'move x -> min(x - 1, 2) # `date` "\n\nmove x -> x / 2 if x > 0;'
    joined='move x -> min(x - 1, 2); move x -> x / 2 if x > 0'
    run grundy period "$rules"
    same "${lines[0]}" "game: $joined"
    run grundy period "$rules" --format csv
    contains "${lines[1]}" "\"$joined\",grundy,"
}
