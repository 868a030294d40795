load ../support/helpers

@test "a graph's values, moves and table" {
    game=graph:$DATA/graph.txt
    gives '1 2|2 1|3 0|4 0|5 2|6 1|7 0' table "$game"
    answers '5 1\n1 2\n7 6\n' '-|1 2|2 7' "$game" --print move
    contains "$(grundy solve "$game" 1)" 'move token 1 to vertex 4'
    contains "$(grundy table "$game" --format dot)" '6 -> 7 [color'
    refuses 'no period' period "$game"
}

@test "sparse vertex numbers, repeated edges and lone vertices" {
    printf 'from,to\n18446744073709551615,5000000000\n18446744073709551615,5000000000\n5000000000,0\n77\n' >g.txt
    gives '0 0|77 0|5000000000 1|18446744073709551615 0' table graph:g.txt
    grundy gen graph:g.txt --layout t-counted --size 1M --losing 1 -o in.txt
    grundy eval graph:g.txt in.txt --layout t-counted --print count --stats >out.txt 2>err.txt
    contains "$(cat out.txt)" 'wins: 0'
    [ "$(stat_of kernel_bytes)" -gt 1000000 ]
}

@test "a long path needs no deep recursion" {
    paste -d ' ' <(seq 0 499999) <(seq 500000) >g.txt
    answers '0 0\n1\n' '0|1' graph:g.txt
}

@test "a cycle is refused, with vertices on it" {
    printf '1 2\n2 30\n30 4\n4 2\n' >g.txt
    refuses 'cycle, 2 -> 30 -> 4 -> 2,' table graph:g.txt
    printf '5 5\n' >g.txt
    refuses 'cycle, 5 -> 5,' table graph:g.txt
}

@test "a token on an unknown vertex is refused" {
    rejects '2 1\n3 9\n' 2:3 'no vertex 9' "graph:$DATA/graph.txt"
    rejects '9 1\n' 1:1 'no vertex 9' "graph:$DATA/graph.txt" --layout lines
    rejects '9\n1 2\n' 1:1 'could be a position or a count' "graph:$DATA/graph.txt"
    rejects '2 99999999999999999999999\n' 1:3 'no vertex' "graph:$DATA/graph.txt"
}

@test "a header is not mistaken for an edge in silence" {
    printf '3 2\n1 2\n1 3\n' >g.txt
    refuses 'judge:dag' table graph:g.txt
    printf '3 2 1\n1 2\n1 3\n' >g.txt
    refuses 'g.txt:1:5: ' table graph:g.txt
    grundy table "graph:$DATA/graph.txt" >out.txt 2>err.txt
    is_empty "$(cat err.txt)"
}

@test "a vertex with very many successors gives its least winning move, and check takes any" {
    seq 200000 -1 1 | awk '{ print 0, $1 } $1 < 150000 { print $1, 200000 }' >g.txt
    yes 0 | head -n 200000 >in.txt
    grundy eval graph:g.txt in.txt --layout lines --print move -o moves.txt
    same "$(uniq moves.txt)" '1 150000'
    seq -f '1 %g' 1 200000 >answers.txt
    run -1 grundy check graph:g.txt in.txt answers.txt --layout lines --print move
    contains "$output" 'wrong: 149999 of 200000 answers'
}
