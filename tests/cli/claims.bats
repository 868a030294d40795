# `check` of answers that a problem file spells out.
load ../support/helpers

# problem GAME ANSWER...: p.game reads positions as a count and that many numbers.
problem() {
    printf '%b\n' "game $1" 'repeat until eof' 'read n' 'read h[n]' 'put h' "answer ${*:2}" end >p.game
}

# takes INPUT ANSWERS OPTION...
takes() {
    echo "$1" >in.txt && printf '%b' "$2" >answers.txt
    run -0 grundy check problem:p.game in.txt answers.txt "${@:3}"
    contains "$output" 'all right'
}

# faults INPUT ANSWERS OPTION...
faults() {
    echo "$1" >in.txt && printf '%b' "$2" >answers.txt
    run -1 grundy check problem:p.game in.txt answers.txt "${@:3}"
    contains "$output" 'wrong: '
}

HUGE=1000000000000000001

@test "one move's text may begin another's" {
    for lines in 'move x -> 0 if x > 0\nmove x -> none if x > 0' 'move x -> none if x > 0\nmove x -> 0 if x > 0'; do
        problem "rules\n$lines" '"{move}" "0"'
        takes '1 1 1 0' '1\n0\n'
        takes '1 1 1 0' '1 0\n0\n'
        faults '1 1 1 0' '1 1\n0\n'
        faults '1 1 1 0' '1 0 0\n0\n'
    done
}

@test "either part names a split, however the text shows it" {
    problem kayles '"{move}" "NO"'
    takes '1 6' '1 1 4'
    faults '1 6' '1 1 3'
    problem kayles '"{move[3]} {move[2]}" "NO"'
    takes '1 6' '4 1'
    faults '1 6' '3 1'
    problem kayles '"{move[3] * 2} {move[2]}" "NO"'
    takes '1 6' '8 1'
    takes '1 6' '2 1'
    faults '1 6' '6 1'
}

@test "a move is read and tested, among 10^17 winning ones" {
    for game in kayles 'kayles misere'; do
        problem "$game" '"YES {move}" "NO"'
        takes "1 $HUGE" 'YES 1 1 500000000000000000'
        faults "1 $HUGE" 'YES 1 1 499999999999999999'
        faults "1 $HUGE" 'YES 2 1 500000000000000000'
        faults "1 $HUGE" 'YES 1 1 500000000000000000000000'
        faults "1 $HUGE" 'NO'
        problem "$game" '"pin {move[3] + 1}, row {move[1] - 1}: take {move[2]}" "NO"'
        takes "1 $HUGE" 'pin 500000000000000001, row 0: take 1'
        faults "1 $HUGE" 'pin 500000000000000000, row 0: take 1'
        problem "$game" '"{move[2]} {h[move[1]] - move[2] - move[3]}" "NO"'
        takes "1 $HUGE" '1 500000000000000000'
        faults "1 $HUGE" '1 499999999999999999'
        problem "$game" '"{move[2]}" "NO"'
        takes "1 $HUGE" 1
        faults "1 $HUGE" 3
    done
}

@test "a text that hides the move is refused where the moves are too many to try" {
    problem kayles '"{move[3] * 2}" "NO"'
    echo "1 $HUGE" >in.txt && echo 1000000000000000000 >answers.txt
    refuses 'too many winning moves' check problem:p.game in.txt answers.txt
}

@test "the position after a move is read and tested" {
    problem moore:3 '"{after}" "NO"'
    ones=$((2 ** 60 - 1))
    takes "5 $ones $ones $ones $ones $ones" "$ones 1 $ones $((ones - 1)) $ones"
    faults "5 $ones $ones $ones $ones $ones" "$ones 1 $ones $((ones - 2)) $ones"
    problem nim '"{after}" "NO"'
    takes "100001 $(yes 1 | head -n 100001)" "$(yes 1 | head -n 100000) 0"
    faults "100001 $(yes 1 | head -n 100001)" "$(yes 0 | head -n 100001)"
    problem staircase '"{after}" "NO"'
    takes '4 1 3 3 0' '3 1 3 0'
    takes '4 1 3 3 0' '1 5 1 0'
    faults '4 1 3 3 0' '1 3 1 0'
    problem 'rules\nmove x -> none if x < 2\nmove x -> x - 2' '"{after}" "NO"'
    takes '3 1 1 1' '1 0 1'
    takes '3 1 0 1' '1 0 1'
    faults '3 1 1 1' '1 1 1'
}

@test "texts that differ only in case or spacing are told apart" {
    problem nim '"Case {n}: A" "Case {n}: a"'
    takes '1 1 1 0' 'Case 1: A\nCase 1: a\n'
    faults '1 1' 'Case 1: a\n'
    problem nim '"A {move}" "a"'
    faults '1 0' 'A\n'
    problem nim '"yes" "no"\nprint "YES"'
    faults '1 1' 'YES\nyes\n'
    problem nim '"{n} x y" "{n} x\\ny"'
    takes '1 1' '1 x y\n'
    faults '1 1' '1 x\ny\n'
    problem nim '"Case {n}: Yes" "Case {n}: No"'
    takes '1 1' 'case 1:\nYES'
}

@test "--exact-spaces minds all white space, and still takes any winning move" {
    problem nim '"Yes {move}" "No"'
    takes '3 1 1 1 1 0' 'yes 3 1\nno\n' --exact-spaces
    for text in 'Yes 3 1 No\n' 'Yes  3 1\nNo\n' 'Yes 3 1\nNo' ' Yes 3 1\nNo\n' 'Yes 3 1\r\nNo\r\n' 'Yes 3 1\nNo\n\n'; do
        takes '3 1 1 1 1 0' "$text"
        faults '3 1 1 1 1 0' "$text" --exact-spaces
        contains "$output" 'other white space'
    done
    printf '1 1 1\n2 2\n' >in.txt
    for case in 'nim:3 1\n-\n' 'moore:1:0 0 -1\n-\n'; do
        printf '%b' "${case##*:}" >answers.txt
        gives 'ok: 2 queries, all right' check "${case%:*}" in.txt answers.txt --print move --exact-spaces
        sed -i 's/1$/1 /' answers.txt
        run -1 grundy check "${case%:*}" in.txt answers.txt --print move --exact-spaces
        contains "$output" 'line 1 of answers.txt has other white space'
    done
}
