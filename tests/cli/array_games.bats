load ../support/helpers
load ../support/problems

NEIGHBOURS='move s[] -> s[1..i - 1] + s[i + 1..len(s)] for i in 2..len(s) - 1 if s[i - 1] != s[i + 1]'
DROP='move s[] -> s[1..i - 1] + s[i + 1..len(s)] for i in 1..len(s)'
# An array of three or more wins at once by its second move. Its third leads to no end.
QUICK='move s[] -> [1] if len(s) > 2; move s[] -> [] if len(s) > 0; move s[] -> s + [0] if len(s) > 2'

# sums_of N TEXTS: writes a problem for the positions of a random game.
sums_of() {
    local reading=('read x' 'put x')
    grep -qF 's[]' "$1.moves" && reading=('read n, a[n]' 'put a')
    problem 'game rules' "$(cat "$1.moves")" 'repeat until eof' 'read k' 'repeat k' "${reading[@]}" end "answer $2" end
}

@test "random games on arrays and with generators agree with plain searches" {
    python3 -B "$ROOT/tests/support/random_array_games.py" 12
    for n in $(seq 0 11); do
        for play in normal misere; do
            local options=(problem:p.game "$n.in")
            [ $play = normal ] || options+=(--misere)
            sums_of "$n" '"1" "0"'
            for print in outcome move move-count $([ $play = misere ] || echo grundy); do
                grundy eval "${options[@]}" --print "$print" | same_bytes - "$n.$play.$print"
            done
            succeeds check "${options[@]}" "$n.$play.other" --print move
            run -1 grundy check "${options[@]}" "$n.$play.wrong" --print move
            contains "$output" '40 of 40'
            sums_of "$n" '"W {move}" "L"'
            succeeds check "${options[@]}" "$n.$play.text"
        done
    done
}

@test "a line of a query file is one array" {
    answers '1 2 1 3 1\n1 2 3\n' '-|1 2 1 3' "$NEIGHBOURS" --layout lines --print move
    echo "$DROP" >drop.rules
    answers '3\n5 5 6\n2\n1 2\n0\n' '2|0|0' rules:drop.rules --layout counted --print move-count --until eof
    gives 'rules: Change one array as the 1 move line says.|winner: first player (the player to move)|value: 1|winning moves:|  1 2 5 6  (turn array 1 into [5, 6])|  1 2 5 5  (turn array 1 into [5, 5])' \
        solve "$DROP" 5 5 6 --all
    gives '0 1|1 1' table "$DROP" --to 1
    refuses 'no period to look for' period "$DROP"
}

@test "texts show an array's moves, and check takes any that wins" {
    problem 'game rules' "$DROP" 'put "abb"' 'answer "{value} {count}: {move}" "-" each "{after:s}"'
    gives '1 2: 1 2 98 98|bb|ab' eval problem:p.game /dev/null
    for shown in '{after:s}=ab=ba' '{after}=97 98=97' '{move}!=1 2 97 98!=1 2 98 97!' '{move[3]}=97=99'; do
        IFS='=' read -r text right wrong <<<"$shown"
        problem 'game rules' "$DROP" 'put "abb"' "answer \"$text\" \"-\""
        succeeds check problem:p.game /dev/null <(echo "$right")
        run -1 grundy check problem:p.game /dev/null <(echo "$wrong")
    done
}

@test "each array that is put is a component, whenever its game comes" {
    says '1' 'put [1, 2], []' 'put [3]' 'game rules' "$DROP" 'answer "{value}" "0"'
    echo "$DROP" >drop.rules
    says '2 0' 'game rules:drop.rules' 'put [], [4]' 'answer "{move}" "-"'
    problem 'game rules' "$DROP" 'read t' 'repeat t' 'read n, a[n]' 'put a' 'answer "W" "L"' end
    answers '3  1 5  2 5 5  0' 'W|L|L' problem:p.game
}

@test "numbers and arrays do not mix" {
    is_mistake 3:10 "this is a number, but the game's components are arrays" 'game rules' "$DROP" 'put [1], 2'
    is_mistake 5:1 'all on arrays, like s[], or all on counters' 'read n' 'game rules' "$DROP" 'let a = 1' 'move x -> x - 1'
    is_mistake 5:1 'all on arrays, like s[], or all on counters' 'game rules' 'if 1' "$DROP" end 'move x -> x - 1'
    refuses 'all on arrays, like s[], or all on counters' solve "move x -> x - 1; $DROP" 1
    echo "$DROP" >drop.rules
    problem 'game rules:drop.rules' 'read n in 1..5' 'put [n], n' 'answer "W" "L"'
    echo 3 >in.txt
    refuses 'a plain number was put' eval problem:p.game in.txt
    run ! grundy validate problem:p.game in.txt
    contains "$output" 'a plain number was put'
}

@test "an outcome stops at the first win, and what needs more is searched or refused" {
    answers '1 2 3\n' '1 0' "$QUICK" --layout lines --print move
    succeeds check "$QUICK" in.txt <(echo 1 0) --layout lines --print move
    refuses 'a component can have 4096' eval "$QUICK" in.txt --layout lines --print grundy
    succeeds solve "$QUICK" 1 2 3
    contains "$(cat out.txt)" $'value: unknown (it is too far to search)\nwinning moves:\n  1 0  (turn array 1 into [])'
}

@test "a counter's quick win is found beside astronomically many other options" {
    local game='move x -> i if x % 7 != 6 for i in 0..x - 1 if popcount(i) != 1'
    answers '1000000000000001\n1000000000000000\n9\n' '1 0|-|1 0' "$game" --layout lines --print move
    answers '1000000000000001\n9\n' '1|1' "$game" --layout lines
    refuses 'too many positions' eval "$game" in.txt --layout lines --print grundy
    succeeds check "$game" in.txt <(printf '1 0\n1 6\n') --layout lines --print move
    answers '1000000000000001\n5\n' '1 3|1 3' "$game" --layout lines --print move --misere
}

@test "endless, repeating and faulty play on arrays is refused" {
    refuses 'an array of 4097 numbers, but a component can have 4096' solve 'move s[] -> s + [1]' 1
    refuses 'an array of 4097 numbers' solve "$DROP" $(seq 4097)
    refuses "an array's numbers must be below 2^63" solve "$DROP" 9223372036854775808
    refuses 'play can come back to the position [1, 20, 3], so' solve 'move s[] -> reverse(s)' 1 20 3
    refuses 'the index 4 is out of range' solve 'move s[] -> [s[len(s) + 1]]' 1 2 3
    answers '1\n' 0 'move s[] -> [s[1] + 1] if s[1] < 100001' --layout lines
    refuses 'more than 1048576 moves, and may never end' eval 'move s[] -> [s[1] + 1]' in.txt --layout lines
    refuses 'raise --max-memory' solve 'move s[] -> [s[1] + 1]' 1 --max-memory 1M
    refuses 'raise --max-memory' solve 'move x -> (0 for i in 1..x) if x > 0' 1000000 --max-memory 1M
}

@test "arrays with many options have large values" {
    for range in '1..i - 1' '1..len(s) - i'; do
        answers "$(seq -s ' ' 200)\n$(seq -s ' ' 5 68)\n$(seq -s ' ' 9 71)\n" '200|64|63' "move s[] -> s[$range] for i in 1..len(s)" --layout lines --print grundy
    done
}

@test "a move may leave very many components" {
    local game='move x -> (i % 3 for i in 1..x) if x > 2'
    answers '200000\n' "1 $(seq 200000 | awk '{ print $1 % 3 }' | paste -sd ' ')" "$game" --layout lines --print move
    mv out.txt answers.txt
    succeeds check "$game" in.txt answers.txt --layout lines --print move
}

@test "gen makes lost positions of arrays, which are valid" {
    problem 'game rules' "$NEIGHBOURS" 'repeat 20' 'read n in 3..8' 'read a[n] in 1..3' 'put a, [n, 1, 2]' 'answer "W" "L"' end
    grundy gen problem:p.game --losing 1 >in.txt
    succeeds validate problem:p.game in.txt
    same "$(grundy eval problem:p.game in.txt | uniq -c | xargs)" '20 L'
    grundy gen "$NEIGHBOURS" --losing 1 --heaps 3..8 --values 1..3 --layout t-counted >in.txt
    same "$(grundy eval "$NEIGHBOURS" in.txt --layout t-counted | uniq -c | xargs)" '10 0'
}

@test "gen draws computed components again, until they lose" {
    problem 'game rules' 'move x -> (j for j in i..x - 1) for i in 1..x' 'repeat 5' 'read w[60] of "HT"' \
        "put [i for i in 1..60 if w[i] == 'H']" 'answer "W" "L"' end
    grundy gen problem:p.game --losing 1 >in.txt
    gives 'L|L|L|L|L' eval problem:p.game in.txt
}

@test "answers on arrays do not depend on the threads" {
    grundy gen "$NEIGHBOURS" --queries 30000 --heaps 3..8 --values 1..3 --layout t-counted >in.txt
    for print in move move-count; do
        grundy eval "$NEIGHBOURS" in.txt --layout t-counted --print $print -j 1 >alone.txt
        grundy eval "$NEIGHBOURS" in.txt --layout t-counted --print $print -j 4 | same_bytes - alone.txt
    done
}
