# Words and rows, for eval, check and validate.
load ../support/helpers
load ../support/problems

P=problem:p.game

# is_valid INPUT ARGUMENT...
is_valid() {
    printf '%b' "$1" >in.txt
    succeeds validate $P in.txt "${@:2}" && same "$(head -n 1 out.txt)" 'in.txt: ok'
}

# is_invalid INPUT FAULT ARGUMENT...
is_invalid() {
    printf '%b' "$1" >in.txt
    run -1 grundy validate $P in.txt "${@:3}"
    contains "$output" "in.txt:$2"
}

@test "a word is whatever stands between whitespace" {
    problem 'repeat until eof' 'read w[1..9] of "!-~"' 'print "{w:s}"' end
    answers '#.#\n007 "a,b" -1\n\n\t1e5;\f%MatrixMarket' '#.#|007|"a,b"|-1|1e5;|%MatrixMarket' $P
    answers '%MatrixMarket\n' '%MatrixMarket' $P
    answers '\xef\xbb\xbfab  \r\ncd\t\r\n\r\n\x1a' 'ab|cd' $P
    answers 'the words\nab\n' 'ab' $P --header
    rejects 'ab\n\x1acd' 2:1 'bytes that are not text' $P
    rejects '\xff\xfea\0' 1:1 'UTF-16' $P
}

@test "eval refuses a stray character, a wrong length and a wrong count" {
    problem 'read n' 'read w[n] of "UD", k' 'print "{w:s} {k}"'
    answers '0\n7\n' ' 7' $P
    rejects '3\r\n UxD 1' 2:3 "w: 'x' is not one of \"UD\"" $P
    rejects '3\n#UD 1' 2:1 "w: '#' is not one" $P
    rejects '3\nU\xc3\xa9 1' 2:2 'w: U+00E9 is not one' $P
    rejects '3\n\nUDUD 1' 3:1 'w: this word has 4 characters, but must have 3' $P
    rejects '1000000000000\nU 1' 2:1 'has 1 character, but must have 1000000000000' $P
    rejects '3\n' 2:1 'the input ends where w should be' $P
    rejects '1\nU 1\nD\n' 3:1 'text after the last case' $P
}

@test "a surplus row of a grid is no comment" {
    problem 'repeat until eof' 'read h, w' 'read h rows: g[w] of ".#"' 'print "{g:s}"' end
    answers 'A title\n# a comment\n2 2\n#.\n##\n# another\n1 1\n#\n' '#.##|#' $P
    rejects '1 2\n#.\n##\n1 1\n.\n' 3:1 'a word where a number should be' $P
}

@test "numbers among words keep their forms and messages" {
    problem 'game sub:1,2' 'repeat until eof' 'read x, w[1..9] of "a-z"' 'put x' 'answer "{w:s} {value}" "{w:s}"' end
    answers "+4 a\n\"5\" b\n#note\n006 c\n1$(printf %040d 0) d\n" 'a 1|b 2|c|d 1' $P
    rejects '1 a\n2.5 b' 2:2 'a decimal point' $P
    rejects '1 a\n-2 b' 2:1 'a minus sign' $P
    refuses 'leave out --shard' eval $P in.txt --shard 1/2
}

@test "a loop's closing numbers are told from words" {
    problem 'repeat until 0' 'read w[1..9] of "01"' 'print "{w:s}"' end
    answers '00\n01\n1\n0\n' '00|01|1' $P
    answers '10 0' '10' $P
    problem 'repeat until 0 -1' 'read n, w[1..9] of "0-9-"' 'print "{n}:{w:s}"' end 'read z[2] of "a-z"' 'print "{z:s}"'
    answers '0 -10\n0 0\n1 -1\n0 \r\n -1\nok' '0:-10|0:0|1:-1|ok' $P
}

@test "long words and many cases read alike from files and pipes" {
    problem 'repeat until 0' 'read n' 'read w[n] of "UD"' "print \"{sum([c == 'U' for c in w])} {w == reverse(w)}\"" end
    python3 -B - <<'END'
import random
random.seed(1)
words = ["".join(random.choices("UD", k=random.choice([1, 3, 9, 70, 300]))) for _ in range(20000)]
words.insert(9000, "UDU" * 700000)
with open("in.txt", "w") as clean, open("crlf.txt", "w") as crlf, open("wanted.txt", "w") as wanted:
    clean.write("".join(f"{len(w)}\n{w}\n" for w in words) + "0\n")
    crlf.write("".join(f"{len(w)} \r\n{w}\r\n" for w in words) + "0")
    wanted.write("".join(f"{w.count('U')} {int(w == w[::-1])}\n" for w in words))
END
    grundy eval $P in.txt | same_bytes - wanted.txt
    grundy eval $P crlf.txt --reader fread | same_bytes - wanted.txt
    grundy eval $P <(cat crlf.txt) | same_bytes - wanted.txt
    succeeds validate $P in.txt
    refuses 'raise --max-memory' eval $P in.txt --max-memory 8M
}

@test "threads answer cases with words, and find the same first error" {
    problem 'game sub:1,2' 'repeat until 0 0' 'read n, v[1..9] of "0-9"' 'read n rows: g[len(v)] of ".#"' 'read x' \
        "put x, sum([c == '#' for c in g])" 'answer "{v:s} {value}" "{v:s} 0"' end 'print "end"'
    python3 -B - <<'END'
import random
random.seed(3)
with open("good.txt", "w") as text, open("wanted.txt", "w") as wanted:
    for i in range(60000):
        v = random.choice(["00", "7", "012"])
        grid = ["".join(random.choices(".#", k=len(v))) for _ in range(9000 if i == 30000 else i % 3)]
        x = random.randrange(10 ** random.choice([1, 5, 30]))
        print(f"{len(grid)} {v}", *grid, "# note", x, sep=random.choice(["\n", " \r\n"]), file=text)
        print(v, x % 3 ^ "".join(grid).count("#") % 3, file=wanted)
    print("0 0", file=text)
    print("end", file=wanted)
END
    line=$(grep -n '^\.#\.' good.txt | tail -n 999 | sed -n '1s/:.*//p')
    sed "${line}s/#/x/" good.txt >bad.txt
    for threads in 1 3; do
        grundy eval $P good.txt -j $threads | same_bytes - wanted.txt
        grundy eval $P <(cat good.txt) -j $threads | same_bytes - wanted.txt
        succeeds check $P good.txt wanted.txt -j $threads
        refuses "bad.txt:$line:2: g: 'x' is not one" eval $P bad.txt -j $threads
        mv out.txt "before$threads.txt"
    done
    same_bytes before1.txt before3.txt
}

@test "threads pass over rounds of words alone, and keep their places" {
    python3 -B - <<'END'
import random
random.seed(4)
gaps = ["\n", "\r\n", "\r", " ", " \t\n\n "]
with open("good.txt", "w", newline="") as text, open("wanted.txt", "w") as wanted:
    text.write("30000")
    for i in range(30000):
        sizes = [5000 if i % 9000 == 8999 else random.randint(1, 40) for _ in range(2)]
        v, w = ("".join(random.choices("!ab0123~", k=size)) for size in sizes)
        text.write(random.choice(gaps) + v + random.choice(gaps) + w)
        print(v.count("a") ^ len(w), file=wanted)
END
    rounds=('read v[1..5000] of "!ab0-3~", w[1..5000] of "!-~"' "put sum([c == 'a' for c in v]), len(w)" 'answer "{value}" "0"' end)
    problem 'game nim' 'read t' 'repeat t' "${rounds[@]}"
    sed '1s/^30000/29000/' good.txt >long.txt
    sed '20000s/^/\x80/' good.txt >stray.txt
    sed '20000s/^/\x1a/' good.txt >mark.txt
    for threads in 1 3; do
        grundy eval $P good.txt -j $threads | same_bytes - wanted.txt
        for file in long stray mark; do
            refuses "$file.txt:" eval $P $file.txt -j $threads
            cat out.txt err.txt >>"refusals$threads.txt"
        done
    done
    same_bytes refusals1.txt refusals3.txt
}

@test "short words are judged at every length, wherever the stray character is" {
    problem 'repeat until eof' 'read w[2..33] of "ac-e"' 'require w[1] > 0' 'print "{w:s}"' end
    for length in 1 15 16 17 31 32 33 34; do
        word=$(printf 'acde%.0s' {1..9} | head -c $length)
        printf '%s\n' aa "$word" {a,c,d,e}{a,c,d,e}{a,c,d,e} >in.txt
        grundy eval $P in.txt | same_bytes - in.txt
        verdict=$(grundy validate $P in.txt | sed -n 1p) || true
        ((length < 2 || length > 33)) && wanted="in.txt:2:1: w: the length $length is not in 2..33" || wanted='in.txt: ok'
        same "$verdict" "$wanted"
        sed -i '2s/.$/b/' in.txt
        refuses "in.txt:2:$length: w: 'b' is not one" eval $P in.txt
    done
}

@test "a huge count of empty rows is refused" {
    slow_when_sanitized
    problem 'read h, w' 'read h rows: g[w] of ".#"' 'print "{g:s}"'
    echo 9000000000000000000 0 >in.txt
    refuses 'too much work between two reads' eval $P in.txt
}

@test "check judges answers to words" {
    problem 'game nim' 'repeat until eof' 'read w[1..9] of "a-c"' 'put w' 'answer "win" "lose"' end
    printf 'aa\nab\n' >in.txt
    printf 'lose\nwin\n' >right.txt
    printf 'lose\nlose\n' >wrong.txt
    succeeds check $P in.txt right.txt
    run -1 grundy check $P in.txt wrong.txt
    contains "$output" 'line 2'
}

@test "rows have numbers, arrays, words and long numbers, or there are none" {
    problem 'read n' 'read n rows: k, a[k], w[k] of "a-z"' 'print "{k}/{a}/{w:s}"'
    answers '3\n2 5 6 ab\n0\n1 7 c\n' '2 0 1/5 6 7/abc' $P
    is_valid '3\n2 5 6 ab\n0\n1 7 c\n'
    answers '0\n' '//' $P
    is_valid '0\n'
    problem 'game sub:1,2' 'read n' 'read n rows: a, b[2]' 'put a, b' 'answer "{value}" "0"'
    answers "2\n1$(printf %030d 0) 3 2$(printf %030d 0)\n3 6 9\n" 3 $P
    is_valid "2\n1$(printf %030d 0) 3 2$(printf %030d 0)\n3 6 9\n"
}

@test "columns that are vertices keep to their range" {
    problem 'read n, m' 'read m rows: u in 1..n, v in 1..n' 'read 1 rows: s in 1..n' 'game graph' 'edge u, v' 'put s' 'answer "{value}" "0"'
    answers '3 3\n1 2\n2 3\n1 3\n1\n' 2 $P
    rejects '3 2\n1 2\n2 4\n1\n' 3:3 'there is no vertex 4; v is in 1..3' $P
    rejects '3 1\n1 2\n9\n' 3:1 'there is no vertex 9; s is in 1..3' $P
}

@test "threads answer cases whose counts depend on a column" {
    problem 'game nim' 'repeat until eof' 'read n' 'read n rows: a, b, c' 'read h[sum(a)]' 'put b, h' 'answer "{value}" "0"' end
    python3 -B - <<'END'
import functools, operator, random
random.seed(2)
with open("in.txt", "w") as text, open("wanted.txt", "w") as wanted:
    for _ in range(40000):
        rows = [[random.randrange(most) for most in (3, 99, 9)] for _ in range(random.randrange(4))]
        heaps = [random.randrange(99) for row in rows for _ in range(row[0])]
        for line in [[len(rows)], *rows, heaps]:
            print(*line, file=text)
        print(functools.reduce(operator.xor, heaps + [row[1] for row in rows], 0), file=wanted)
END
    grundy eval $P in.txt -j 1 | same_bytes - wanted.txt
    grundy eval $P in.txt -j 3 | same_bytes - wanted.txt
    succeeds validate $P in.txt -j 3
}

@test "validate names a word's faults" {
    problem 'repeat until eof' 'read n, w[n] of "a-c", v[2..4] of "x-z" total 6' end
    is_valid '2 ab xyz\n0 zzz\n'
    is_invalid '2 ad xy\n' "1:4: w: 'd' is not one of \"a-c\""
    is_invalid '2 abc xy\n' '1:3: w: this word has 3 characters, but must have 2'
    is_invalid '1 a xy\n1 a xyzzy\n' '2:5: v: the length 5 is not in 2..4'
    is_invalid '1 a xyzz\n1 a xyz\n' '2:5: v: with this word, the total of its lengths is above 6'
    is_invalid '1 a\n' '1:4: v: expected a blank and a word, not the end of the line'
    is_invalid '1  a xy\n' '1:3: w: expected a word, not a blank'
    is_invalid '1 a xy\r\n' '1:7: v: expected the end of the line, not a carriage return'
    problem 'read w[0..9] of "a-z" distinct, v[1..9] of "a-z" sorted, u[1..9] of "a-z" increasing'
    is_valid 'ba aab abc\n'
    is_invalid 'aba a a\n' "1:3: w: 'a' comes twice"
    is_invalid 'a aba a\n' "1:5: v: 'a' follows 'b', but the word must be sorted"
    is_invalid 'a a abb\n' "1:7: u: 'b' follows 'b', but the word must be increasing"
    problem 'read w[0..9] of "a-z"'
    is_invalid '\n' '1:1: w: expected a word, not an empty line'
}

@test "validate names a repeated row" {
    problem 'repeat until eof' 'read n' 'read n rows distinct: a[1..9] of "a-c", b[1..9] of "a-c", k' end
    is_valid '3\nab c 1\na bc 1\nab c 2\n1\nab c 1\n'
    is_invalid '1\na a 1\n3\nb b 1\na a 1\na a 1\n' '6:1: this row repeats line 5'
}

@test "validate names the edge that closes a cycle" {
    problem 'repeat until eof' 'read n, m' 'read m rows tree: u in 1..n, v in 1..n, c in 0..9' end
    is_valid '4 3\n3 4 0\n2 1 0\n4 1 9\n1 0\n2 1\n1 2 0\n'
    is_invalid '5 4\n1 2 0\n3 2 0\n1 3 0\n4 5 0\n' '4:1: the edge 1 3 closes a cycle'
    is_invalid '2 1\n2 2 0\n' '2:1: the edge 2 2 closes a cycle'
    is_invalid '4 2\n1 2 0\n2 3 0\n' '2:1: 2 edges cannot be a tree on the vertices 1..4'
    is_invalid '1000000000000001 1000000000000000\n1 1000000000000000 0\n' '3:1: u: expected a number'
    problem 'read n' 'read n - 1 rows tree: u in 1..n - 1, v in u + 1..n'
    is_valid '3\n2 3\n1 3\n'
}

@test "subtasks and reports cover lengths and cells" {
    problem 'read n in 1..2' 'read n rows: a in 1..9, w[2..5] of "ab" total 9' 'subtask small: a in 1..3, w in 2..3'
    is_valid '2\n1 ab\n4 abab\n'
    same "$(tail -n +2 out.txt | paste -sd '|')" \
        'not reached: the least n, 1 (line 1)|not reached: the greatest a, 9 (line 2)|not reached: the greatest length of w, 5 (line 2)|not reached: the total of w, 9 (line 2)'
    is_invalid '1\n4 ab\n' '2:1: a: 4 is not in 1..3' --subtask small
    is_invalid '1\n3 abab\n' '2:3: w: the length 4 is not in 2..3' --subtask small
    printf '2\n2 ab\n9 aaaaa\n' >in.txt
    grundy validate $P in.txt --testOverviewLogFileName log.txt
    same "$(paste -sd '|' log.txt)" '"a": max-value-hit|"n": max-value-hit|"w": min-value-hit max-value-hit'
}

@test "threads find the same first fault in words and trees" {
    problem 'repeat until eof' 'read n in 1..9' 'read n - 1 rows tree: u in 1..n, v in 1..n' 'read w[n] of "ab" total 300000' end
    yes $'3\n1 2\n3 2\naba' | head -n 400000 >good.txt
    for threads in 1 3; do
        succeeds validate $P good.txt -j $threads
        same "$(grep -c total out.txt)" 0
        while IFS=/ read -r line text fault; do
            sed "${line}s/.*/$text/; 399999s/.*/x/" good.txt >in.txt
            run -1 grundy validate $P in.txt -j $threads
            contains "$output" "in.txt:$line:$fault"
        done <<<$'300003/2 1/1: the edge 2 1\n200000/abc/3: w: \'c\''
        cat good.txt good.txt >in.txt
        run -1 grundy validate $P in.txt -j $threads
        contains "$output" 'in.txt:400004:1: w: with this word'
    done
}

@test "the shared problems on words, rows and arrays give their answers" {
    [ -d "${GRUNDY_SHARED:-}/arrays" ] || skip "GRUNDY_SHARED has no arrays"
    for game in "$GRUNDY_SHARED"/arrays/*.game; do
        grundy eval "problem:$game" "${game%game}in" | same_bytes - "${game%game}out"
    done
}

@test "the examples with a word and a tree" {
    answers '3\n*.*\n...*\n***\n' 'First|Second|Second' "problem:$DATA/problems/lamps.game"
    answers '2\n3 1\n1 2\n3 2\n2\n3 2\n2 1\n2 3\n1 3\n' 'First|Second' "problem:$DATA/problems/downhill.game"
}
