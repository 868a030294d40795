load ../support/helpers

@test "line ends, blanks and marks do not change the answers" {
    for text in '1 0 0 0\n0 0 0 0\n' '1 0 0 0\r\n0 0 0 0\r\n' '1 0 0 0\r0 0 0 0' \
        '\n \t1  0\t0 0 \n\n\r0 0 0 0\n\n' '\xef\xbb\xbf1 0 0 0\n0 0 0 0\x1a' \
        '+1 000 +00 0\n# 1 2 3 4\n  # note\n0 0 0 0\n,,,\n'; do
        answers "$text" '1|0' wand
    done
}

@test "spreadsheet exports are read" {
    for text in '1,0,0,0\n0,0,0,0' '1;0;0;0;\n;;;\n0;0;0;0;' '"1", "0" ,0 , 0\n"",""\n0,0,0,0' \
        '2\n1,0,0,0\n0,0,0,0' '"1"\t"0"\t"0"\t"0"\n0 0 0 0'; do
        answers "$text" '1|0' wand
    done
}

@test "up to five titles are skipped, with a note" {
    answers 'Round 2\n老魔杖\n\nÜbung\n"a","b","c","d"\nA B C D\n1 0 0 0\n' 1 wand
    contains "$(cat err.txt)" 'skipped 5 title'
    rejects 'a\nb\nc\nd\ne\nf\n1 0 0 0\n' 6:1 'more than five' wand
    rejects '1 0 0 0\nTotal\n' 2:1 "'T' among the numbers" wand
}

@test "a title that could hide data is refused" {
    rejects 'NA,1,2,3\n' 1:1 'missing value' wand
    rejects 'x,1,2,3\n' 1:1 'ends in numbers' wand
    rejects 'id,x,y,z\n1,2,3,4\n' 1:1 'id or index' nim
    rejects '"x";"Index"\n5;2\n' 1:1 'id or index' nim
    rejects 'a,c,b,d\n1,2,3,4\n' 1:1 'another order' wand
    rejects ',a,b,c\n0,2,3,4\n' 2:8 'too few numbers' wand
    rejects ',a,b\n0,2,3,4\n' 1:1 'empty cell' wand
    rejects '１ ２ ３ ４\n' 1:1 'U+FF11' wand
}

@test "a spreadsheet's error value is not taken for a comment" {
    rejects '1,0,0,0\n#DIV/0!,0,0,0\n' 2:1 'error value' wand
    rejects '5 6\n#N/A\n' 2:1 'error value' nim
    answers '#NAME\n# N/A\n#1,2,3,4\n1,0,0,0\n' 1 wand
}

@test "an empty file has no queries" {
    for layout in lines t-lines t-flow counted t-counted; do
        printf '' >in.txt
        gives_nothing eval nim --layout $layout in.txt
    done
    answers '# nothing\n\n' 'queries: 0|wins: 0|losses: 0' wand --print count
    printf '0\n' >in.txt
    gives_nothing eval wand in.txt
}

@test "text among the numbers is an error with its place" {
    rejects '1 2 -3 4' 1:5 'minus sign' wand
    rejects '1 2 3 4.5' 1:8 'decimal point' wand
    rejects '1 2 3 12e9' 1:9 'exponent' wand
    rejects '1 2 3 4 #x' 1:9 'comment after numbers' wand
    rejects '1 2 + 4' 1:5 'sign without digits' wand
    rejects '1 2 3 4\xc2\xa0000' 1:8 'no-break space' wand
    rejects '1 2 3 4\n\xef\xbb\xbf1 2 3 4' 2:1 'byte-order mark' wand
    rejects '"1,500",2,3,4' 1:3 'quotes must close' wand
    rejects '1,2,3,"4\n' 1:9 'quotes must close' wand
}

@test "cells and separators must be consistent" {
    rejects '1,,3,4' 1:3 'empty cell' wand
    rejects '1,2,3,4,,5' 1:9 'empty cell' wand
    rejects ',2,3,4' 1:1 'empty cell' wand
    rejects '1,500 7' 1:7 'mixed separators' nim
    rejects '7 1,500' 1:4 'mixed separators' nim
    rejects '5;2\n1,5;2' 2:2 'mixed separators' nim
    rejects '5\n1,500\n' 2:2 'mixed separators' nim --layout lines
}

@test "bytes that are not text are named as such" {
    for text in '1\x00 \x002' '1 2\x00' '# a\x00\n' 'a\x01\n' '1 2\x1a\n3' '1 2\n\xe8\x80'; do
        printf '%b' "$text" >in.txt
        refuses 'uncompressed ASCII or UTF-8' eval nim --layout lines in.txt
    done
}

@test "widths and totals are checked, and earlier answers are kept" {
    rejects '1 0 0 0\n1 2 3\n' 2:6 'too few numbers' wand
    same "$(cat out.txt)" 1
    rejects '1 0 0 0\r\n1 2 3 4 5\r\n' 2:9 'too many numbers' wand
    same "$(cat out.txt)" 1
    rejects '2\n1 0 0 0\n' 3:1 'after 1 of 2 queries' wand --print count
    is_empty "$(cat out.txt)"
    rejects '1\n1 0 0 0\n0 0 0 0\n' 3:1 'more queries than the 1' wand
    rejects '1 5\n1 2\n' 1:3 'line of the query count' nim --layout t-lines
    rejects '3 1 2' 1:6 'after 2 of the last' nim --layout counted
}

@test "the wand's layout follows from its first lines" {
    answers '2\n1 0 0 0\n0 0 0 0\n' '1|0' wand
    answers '2\n1\n0\n0 0 0\n0 0 0' '1|0' wand
    answers '2 1 0 0\n0 0 0 0\f0' '1|0' wand --layout t-flow
    refuses 'no count' eval wand --layout counted in.txt
}

@test "a first line of heaps with two readings is refused" {
    rejects '3\n1 2 3\n' 1:1 't-counted' nim
    rejects '3 1 2 3\n' 1:1 '--layout counted' nim
    rejects '1,001\n' 1:1 'thousands commas' nim
    rejects '12,345,678\n' 1:1 'thousands commas' nim
    answers '1,001\n' 0 nim --layout lines
    answers '1, 001, 5\n' 1 nim
    answers '1000,001\n7\n' '1|1' nim
}

@test "nim reads every layout" {
    answers '1 2 3\n4 1\n' '0|5' nim --print grundy
    answers '2\n1 2 3\n4 1\n' '0|5' nim --print grundy --layout t-lines
    answers '3 7\n0 2' '7|0|2' nim --print grundy --layout t-flow
    answers '3\n1 2 3 0 2\n4\n1' '0|0|5' nim --print grundy --layout counted
    answers '2 3\n1 2 3 2\n4\n1' '0|5' nim --print grundy --layout t-counted
}

@test "nim's heaps and all counts have limits" {
    answers '18446744073709551615 0000000000000000000000001\n' 18446744073709551614 nim --print grundy
    rejects '5 18446744073709551616\n' 1:3 '2^64' nim
    rejects '100000000000000000000000\n1 2 3 4\n' 1:1 'count is too large' wand
    rejects '1000000000000000000 1 2' 1:24 'ends after 2' nim --layout counted --print move
}

@test "error values of any language, and row numbers under any usual heading, are refused" {
    for cell in '#####,2' '#NV,2' '#WERT!,3' '#ЗНАЧ!,3'; do
        rejects "5,3\n$cell\n" 2:1 "spreadsheet's error value" nim
    done
    for header in '#,a,b' '# id;a;b' 'query_id,a,b' 'No.,a,b' 'Unnamed: 0,a,b'; do
        rejects "$header\n1,3,3\n" 1:1 'id or index column' nim
    done
    answers '# index of tests\n#a,b\n#####\n#12,3\n#seed,1\nTest No. 5\n3,3\n' 0 nim
}

@test "a rule is not lost to a title, nor read in a header's other order" {
    printf 'A -1 0 # first\n-2 0\n' >rules.txt
    refuses 'ends in numbers' period vector:rules.txt
    rejects 'b,a\n1,2\n' 1:1 "in another order" "vector:$DATA/rules/two-piles.txt"
    printf 'to,from,weight\n1,2\n' >rules.txt
    refuses 'put FROM before TO' table graph:rules.txt
    printf 'A B\nB C\n' >rules.txt
    refuses 'they must be numbers' table graph:rules.txt
    printf '3 2 5 7\n' >rules.txt
    refuses 'remove it if it is a count' period sub:@rules.txt
    printf '1,500\n2,500\n' >rules.txt
    refuses 'mark thousands' period sub:@rules.txt
}
