load ../support/helpers
load ../support/problems

@test "every shared example prints its output, and check agrees" {
    [ -d "${GRUNDY_SHARED:-}/problems" ] || skip "GRUNDY_SHARED has no problems"
    for game in "$GRUNDY_SHARED"/problems/*.game; do
        grundy eval "problem:$game" "${game%.game}.in" | cmp - "${game%.game}.out"
        grundy check "problem:$game" "${game%.game}.in" "${game%.game}.out"
    done
}

@test "expressions have Python's precedence and rounding" {
    says '7 -4 1 -1 8 1 0 1 -6' 'print "{1 + 2 * 3} {-7 / 2} {-7 % 2} {7 % -2} {1 << 1 + 2} {6 & 3 == 2} {not 1 < 2} {2 or 0} {~5}"'
    says '0 1' 'print "{0 and 1 / 0} {1 or 1 / 0}"'
    says '200000 6 3037000499 3 1 0 2 9' 'print "{2e5} {gcd(-12, 18)} {isqrt(9223372036854775807)} {popcount(7)} {prime(2305843009213693951)} {prime(3215031751)} {min(4, 2, 3)} {abs(-9)}"'
    says '1 2 3 4 6 12|12 3|1 1000000007 1000000009 1000000016000000063|' 'let d = divisors(12)' 'print "{d}"' 'print "{max(d)} {d[3]}"' \
        'print "{divisors(1000000016000000063)}"' 'print "{divisors(0)}"'
    says 'a"b\{c} #|d' 'print "a\"b\\\{c} #\nd" # a comment'
}

@test "expressions agree with Python on random ones" {
    python3 -B "$ROOT/tests/support/random_expressions.py" p.game wanted.txt
    grundy eval problem:p.game /dev/null | cmp - wanted.txt
}

@test "blocks, arrays and negative numbers" {
    problem 'read n, a[n]' 'let sum = 0' 'for x in sort(a)' 'if x < 0' 'print "below {x}"' else 'let sum = sum + x' end end \
        'repeat n - 9' 'print "never"' end 'print "{sum}"'
    answers '4 5 -2 -9223372036854775808 1' 'below -9223372036854775808|below -2|6' problem:p.game
    problem 'repeat until -1 0' 'read a' 'print "{a}"' end 'read last' 'print "last {last}"'
    answers '-1 1 0 -1 -1 0 7' '-1|1|0|-1|last 7' problem:p.game
}

@test "a mistake gets its line, its column and advice" {
    is_mistake 2:1 'expected read, require' 'read n' 'raed m'
    is_mistake 1:8 "there is no 'm' yet" 'read h[m]'
    is_mistake 1:6 'a word of the language' 'read count'
    is_mistake 1:16 '^ is XOR' 'read n in 1..10^9'
    is_mistake 1:14 'no whole number' 'read n in 1..1.5e3'
    is_mistake 2:15 'cannot be chained' 'read n' 'require 1 < n < 5'
    is_mistake 2:15 'write and' 'read n' 'require n > 1 && n < 5'
    is_mistake 2:6 'compare with ==' 'read n' 'if n = 1' end
    is_mistake 1:1 'never closed' 'repeat 3' 'read n'
    is_mistake 1:1 'no block is open' end
    is_mistake 1:7 'no closing quote' 'print "a'
    is_mistake 1:9 'knows only' 'print "a\t"'
    is_mistake 1:9 'only in the texts of an answer' 'print "{value}"'
    is_mistake 2:9 'this is an array' 'read h[2]' 'let x = h + 1'
    is_mistake 1:1 "there is no game 'nin'" 'game nin'
    is_mistake 1:1 'is a problem' 'game problem:p.game'
    is_mistake 2:1 'game graph' 'game nim' 'edge 1, 2'
    is_mistake 1:1 'needs a game' 'answer "a" "b"'
    is_mistake 1:1 'reads nothing' 'repeat until eof' 'print ""' end
    is_mistake 1:12 'no field has this name' 'subtask a: m in 1..2' 'read n'
    is_mistake 2:18 'as many counters' 'game rules' 'move (a, b) -> (a) if a'
}

@test "a fault that shows only in a run is placed in both files" {
    is_mistake 1:29 overflow 'print "{9223372036854775807 + 1}"'
    is_mistake 1:11 overflow 'let x = 1 << 63'
    is_mistake 4:9 'x has no value' 'if 0' 'let x = 1' end 'print "{x}"'
    problem 'read n, a[n]' 'print "{a[n + 1]} {1 / n}"'
    rejects '1\n5' 2:1 'p.game:2:9: the index 2 is out of range' problem:p.game
    problem 'read n' 'print "{1 / n}"'
    rejects '0' 1:1 'p.game:2:11: division by zero' problem:p.game
    rejects '9223372036854775808' 1:1 'too large' problem:p.game
    problem 'read n' 'repeat until eof' 'read a[n]' end
    rejects '0 5' 1:3 'read nothing' problem:p.game
    problem 'game nim' 'read n' 'put n - 1' 'answer "a" "b"'
    rejects '0' 1:1 'must be 0 or more' problem:p.game
    problem 'game sub:1' 'read n' 'let n = -1' 'put n' 'answer "a" "b"'
    rejects '100000000000000000000' 1:1 'must be 0 or more' problem:p.game
    problem 'game graph' 'edge 1, 2' 'put 1' 'answer "a" "b"' 'edge 2, 3'
    refuses 'has answered already' eval problem:p.game /dev/null
    problem 'game graph draws' 'edge 1, 1' 'put 1' 'answer "a" "b"'
    refuses 'a third text' eval problem:p.game /dev/null
}

@test "size, nesting and work are refused past their limits" {
    head -c 1100000 /dev/zero | tr '\0' '#' >p.game
    refuses 'over 1 MiB' eval problem:p.game /dev/null
    { yes 'if 1' | head -n 33 && yes end | head -n 33; } >p.game
    refuses 'nested 32 deep' eval problem:p.game /dev/null
    problem "let x = $(printf '(%.0s' {1..300})1"
    refuses '200 deep' eval problem:p.game /dev/null
    problem "let x = 1$(printf '+1%.0s' {1..300})"
    refuses '200 deep' eval problem:p.game /dev/null
    seq -f 'let x%g = 1' 300 >p.game
    refuses '252 names' eval problem:p.game /dev/null
    is_mistake 1:1 'too much work' 'repeat 1e18' end
    is_mistake 1:14 '10^7 digits' 'read n in 1..1e99999999999'
}

@test "a problem file may be saved by any editor" {
    printf '\xef\xbb\xbf# caf\xe9\r\ngame nim\r\n\tread a, b\r\n\r\nput a, b\r\nanswer "\xe8\xb5\xa2" "no"' >p.game
    answers '1 2' $'\xe8\xb5\xa2' problem:p.game
    iconv -t UTF-16 <<<'read n' >p.game
    refuses 'UTF-16' eval problem:p.game /dev/null
}

@test "texts stay text" {
    # shellcheck disable=SC2016
    says '$(touch made) `touch made` %s %n' 'print "$(touch made) `touch made` %s %n"'
    [ ! -e made ]
}

@test "answers have values, counts, moves and what follows them" {
    problem 'game nim' 'repeat until eof' 'read n, h[n]' 'put h' 'answer "{value} {count}: {move} -> {after}" "none{move}" each "- {move[1]}"' end
    answers '3 1 2 2  2 5 5' '1 1: 1 1 -> 0 2 2|- 1|none' problem:p.game
    answers '3 1 2 2  2 5 5' 'y|n' problem:p.game --words y,n
    answers '3 1 2 2  2 5 5' '1 1|-' problem:p.game --print move
    refuses 'no {value}' eval problem:p.game in.txt --misere
    problem 'game kayles' 'put 5' 'answer "{after}" ""'
    refuses 'without splits' eval problem:p.game /dev/null
}

@test "a field that is only put may have any length, whenever its game is known" {
    long=$(printf '7%.0s' {1..5000})
    answers "$long 6 ${long}1 6 18446744073709551614 1" 'second|first|second' "problem:$DATA/problems/bachet.game"
    problem 'read a, b, c, d, e, f, g, h' 'game wand' 'put a, b, c, d, e, f, g, h' 'answer "{value}" "0"'
    answers "$long 2 ${long}3 4 0 0 0 0" "$(echo "$long 2 ${long}3 4" | grundy eval wand --print grundy)" problem:p.game
}

@test "a position may be built before its game, and a game's file lies beside the problem" {
    says 'first' 'put 1' 'game nim' 'put 3' 'game graph' 'edge 1, 2' 'answer "first" "second"'
    mkdir folder && echo 2 5 >folder/set.txt
    printf '%s\n' 'game sub:@set.txt' 'put 5' 'answer "{value}" "0"' >folder/p.game
    gives 2 eval problem:folder/p.game /dev/null
}

@test "a known layout goes to the pipeline, with its errors" {
    grundy gen wand --queries 50000 --digits 1..30 >in.txt
    grundy eval "problem:$DATA/problems/wand.game" in.txt --stats 2>err.txt | cmp - <(grundy eval wand in.txt)
    (($(stat_of kernel_bytes) > $(stat_of bytes) / 2))
    rejects '2\n1 2 3 4\n' 3:1 'the input ends' "problem:$DATA/problems/wand.game"
    rejects '1\n1 2 3 4 5' 2:9 'more queries' "problem:$DATA/problems/wand.game"
    rejects '1\n1 2 -3 4' 2:5 'minus sign' "problem:$DATA/problems/wand.game"
    answers '2 1 1 1 1 0' 'first|second' "problem:$DATA/problems/misere-nim.game"
    rejects '1 1 0 1' 1:7 'after' "problem:$DATA/problems/misere-nim.game"
}

@test "cases on all threads carry their variables, and fail where one thread does" {
    awk 'BEGIN { srand(1); for (i = 0; i < 150000; i++) print int(rand() * 1000), 1 + int(rand() * 9), i % 3 - 1 }' >in.txt
    problem 'let round = 0' 'let before = 0' 'repeat until eof' 'read n, m, sign' 'game sub:1..{m}' 'let round = round + 1' 'put n + before' \
        'answer "{round} {sign} {move[2]}" "{round} {sign} 0"' 'let before = m' end 'print "{round} {sign}"'
    awk '{ print NR, $3, ($1 + before) % ($2 + 1); before = $2; sign = $3 } END { print NR, sign }' in.txt >wanted.txt
    for options in '-j 1' '-j 3' '-j 2 --reader fread'; do
        # shellcheck disable=SC2086
        grundy eval problem:p.game in.txt $options | cmp - wanted.txt
    done
    sed -i '123456s/.*/5 0 0/' in.txt
    refuses 'in.txt:123456:5: p.game:5:1: sub: the range 1..0' eval problem:p.game in.txt -j 3
    cmp out.txt <(head -n 123455 wanted.txt)
}

@test "check takes the text of any winning move, and no other" {
    game=problem:$DATA/problems/nim.game
    printf '2\n3\n1 1 1\n2\n4 4\n' >in.txt
    for heap in 1 2 3; do
        printf 'FIRST %s 1\nsecond\n' $heap >answers.txt
        gives 'ok: 2 queries, all right' check "$game" in.txt answers.txt
    done
    run -1 grundy check "$game" in.txt answers.txt --exact
    printf 'first\n4 1\nsecond\n' >answers.txt
    run -1 grundy check "$game" in.txt answers.txt
    contains "$output" 'query 1 is wrong (in.txt, line 2)'
    contains "$output" 'wrong: 1 of 2 answers'
    problem 'game nim' 'repeat 2' 'read n' 'put n' 'answer "a" "A" joined' end 'print "!"'
    echo 1 0 >in.txt
    for text in 'aa!' 'a A!' 'aA' 'aA!!' 'aA! x'; do
        echo "$text" >answers.txt
        run -1 grundy check problem:p.game in.txt answers.txt
    done
    echo 'aA!' >answers.txt
    grundy check problem:p.game in.txt answers.txt
}

@test "testlib's protocol" {
    testlib() {
        printf '%b' "$2" >output.txt
        run "-$1" grundy check --protocol testlib "problem:$DATA/problems/nim.game" in.txt output.txt answer.txt "${@:3}"
    }
    printf '2\n2\n1 2\n1\n0\n' >in.txt
    printf 'first\n2 1\nsecond\n' >answer.txt
    testlib 0 'first 2 1 second' --testset tests --group 1
    testlib 1 'second\nsecond\n'
    testlib 1 'first\n1 1\nsecond\n' report.txt
    contains "$(cat report.txt)" 'query 1 is wrong'
    testlib 2 ''
    testlib 2 'first\n'
    testlib 2 'first\n2 1\n'
    testlib 2 '<b>\nsecond\n' report.xml -appes
    python3 -c 'import sys, xml.dom.minidom as m; r = m.parse("report.xml").firstChild; sys.exit(r.getAttribute("outcome") != "presentation-error" or "<b>" not in r.firstChild.data)'
    testlib 2 'first\n2 1\nsecond\nsecond\n'
    testlib 2 '\xff\xfef\0i\0'
    testlib 3 'first 2 1 second' --no-such-option
    run -2 grundy check --protocol testlib "problem:$DATA/problems/nim.game" in.txt missing.txt answer.txt
    run -3 grundy check --protocol=testlib nim in.txt output.txt
    echo second second >answer.txt
    testlib 3 'first 2 1 second'
    contains "$output" "jury's answer"
    echo x >>in.txt
    testlib 3 'first 2 1 second'
}

@test "Kattis's protocol" {
    printf '1 1\n0\n' >in.txt && echo second >answer.txt && mkdir feedback
    arguments=(check --protocol kattis "problem:$DATA/problems/misere-nim.game" in.txt answer.txt feedback/)
    run -42 grundy "${arguments[@]}" <<<Second
    run -43 grundy "${arguments[@]}" case_sensitive <<<Second
    run -43 grundy "${arguments[@]}" </dev/null
    run -43 grundy "${arguments[@]}" <<<first
    contains "$(cat feedback/judgemessage.txt)" "expected 'second'"
    echo first >answer.txt
    run -2 grundy "${arguments[@]}" <<<second
    run -43 grundy validate --protocol kattis "problem:$DATA/problems/misere-nim.game" <in.txt
    run -42 grundy validate --protocol kattis "problem:$DATA/problems/misere-nim.game" <<<$'1\n1\n0'
}

@test "check takes each spelling of a move, and refuses to guess between two" {
    problem 'game rules' 'move x -> i, x - 1 - i for i in 0..x - 1' 'read h' 'put h' 'answer "{move}" "L"'
    echo 3 >in.txt && echo 1 2 0 >answers.txt
    grundy check problem:p.game in.txt answers.txt
    problem 'game sub:1,11' 'repeat until eof' 'read h' 'put h' 'answer "{move[2]}" "0" joined' end
    echo 11 1 >in.txt && echo 11 >answers.txt
    refuses 'two readings' check problem:p.game in.txt answers.txt
    problem 'game wythoff' 'put 2, 2, 1, 2' 'answer "{move}" "L"'
    refuses 'do not name their component' eval problem:p.game /dev/null
}

@test "a minus sign before a heap is refused, however the heap is read" {
    for answer in 'answer "W" "L"' 'answer "{value}" "L"' 'answer "{n}" "L"'; do
        for heap in -0 -3; do
            problem 'game nim' 'repeat until eof' 'read n, h[n]' 'put h' "$answer" end
            rejects "1 $heap" 1:3 'minus sign' problem:p.game
        done
        problem 'game nim' 'repeat until eof' 'read n' 'put n' "$answer" end
        rejects -0 1:1 'minus sign' problem:p.game
    done
}

@test "a vertex outside its declared range is refused" {
    for game in 'game graph' 'game graph 1..n' 'game graph 1..n draws'; do
        problem 'read n, m' "$game" 'repeat m' 'read a in 1..n, b in 1..n' 'edge a, b' end \
            'repeat until eof' 'read s in 1..n' 'put s' 'answer "W" "L" "D"' end
        answers '3 1  1 2  1 3' 'W|L' problem:p.game
        rejects '2 1\n1 2\n9' 3:1 'no vertex 9' problem:p.game
        rejects '3 3\n1 2\n2 3\n1 9\n1' 4:3 'no vertex 9' problem:p.game
    done
    is_mistake 1:13 'a range of vertices' 'game graph 5'
}

@test "a file's name alone gets the prefix that it lacks" {
    problem 'read n'
    refuses 'as in problem:p.game' eval p.game
    problem 'move x -> x - 1'
    refuses 'as in rules:p.game' eval p.game
}

# A pass that took time in proportion to the square of the lines would need many minutes.
@test "a problem file of 1 MiB starts at once" {
    {
        echo 'game nim'
        printf 'read a in 1..5 total 9\n%.0s' {1..25000}
        printf '%s\n' 'put a' 'answer "W" "L"'
        printf 'subtask s%d: a in 3..3\n' {1..17000}
    } >p.game
    printf '3\n%.0s' {1..25000} >threes
    grundy gen problem:p.game --subtask s1 >in
    same_bytes in threes
    same "$(grundy validate problem:p.game --subtask s1 in | head -n 1)" 'in: ok'
    same "$(grundy eval problem:p.game in)" W
}
