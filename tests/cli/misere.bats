load ../support/helpers

@test "misère Nim differs from Nim only when no heap is above 1" {
    positions='1 0\n1 1\n1 1 1\n2 2\n5 1 1\n5 1\n3 4 5\n'
    answers "$positions" '1|0|1|0|1|1|1' nim --layout lines
    answers "$positions" '0|1|0|0|1|1|1' nim --layout lines --misere
    answers "$positions" '-|1 1|-|-|1 4|1 5|1 2' nim --layout lines --misere --print move
    answers "$positions" 'queries: 7|wins: 4|losses: 3' nim --layout lines --misere --print count
}

@test "a position with no move is a win, by no move" {
    answers '0 0\n1 1 1\n' 'Yes|Yes' sub:2,5 --misere --words Yes,No
    answers '0 0\n1 1 1\n' '-|-' sub:2,5 --misere --print move
    answers '0\n1 1\n' '1|0' nim --misere --layout counted
    gives 'rules: Take any amount from one heap. The player who cannot move wins.|winner: first player (the player to move)|winning moves: none (no move is left, which wins)' \
        solve nim 0 --misere
}

@test "solve lists every winning move, and no value" {
    run -0 grundy solve sub:2,5 7 2 3 --misere
    same "$(tail -n +2 <<<"$output" | paste -sd '|')" \
        'winner: first player (the player to move)|winning moves:|  1 5  (take 5 from heap 1)|  2 2  (take 2 from heap 2)|  3 2  (take 2 from heap 3)'
    run -0 grundy solve nim 1 1 1 --misere
    same "$(tail -n +2 <<<"$output" | paste -sd '|')" 'winner: second player|winning moves: none'
}

@test "a table has outcomes by default, or moves" {
    gives 'n,outcome|0,1|1,0|2,1' table nim --misere --to 2 --format csv
    gives '0 -|1 -|2 -|3 -|4 1 2|5 1 2|6 -|7 1 5' table sub:2,5 --misere --to 7 --print move
}

@test "heaps are as long as in normal play" {
    sevens=$(printf '7%.0s' {1..5000})
    answers "${sevens}02 0\n${sevens}07 0\n${sevens}05 ${sevens}05\n" '-|1 5|-' sub:2,5 --misere --print move
    contains "$(grundy solve sub:2,5 "${sevens}02" --misere)" 'winner: second player'
    most=18446744073709551615
    answers "$most 0\n$most 1\n$most $most\n" "1 18446744073709551614|1 $most|-" nim --misere --print move
}

@test "gen, check and shards follow misère play, on the fast path" {
    grundy gen sub:2,5 --misere --losing 1 --queries 100000 --heaps 2..4 --values 10..99 -o in.txt
    gives 'queries: 100000|wins: 0|losses: 100000' eval sub:2,5 in.txt --misere --print count --stats
    [ "$(stat_of kernel_bytes)" -gt "$(($(stat_of bytes) / 2))" ]
    for shard in 1 2 3; do
        grundy eval sub:2,5 in.txt --misere --shard $shard/3
    done >answers.txt
    gives 'ok: 100000 queries, all right' check sub:2,5 in.txt answers.txt --misere
    run -1 grundy check sub:2,5 in.txt answers.txt
}

@test "check takes any misère move, and no move that wins only in normal play" {
    printf '1 1 0\n5 1\n' >in.txt
    printf '2 1\n1 5\n' >answers.txt
    gives 'ok: 2 queries, all right' check nim in.txt answers.txt --misere --print move
    printf '2 1\n1 4\n' >answers.txt
    run -1 grundy check nim in.txt answers.txt --misere --print move
    contains "$output" 'query 2 is wrong'
}

@test "the judges' sets can be played misère" {
    answers '2 2 5\n1 2\n' No judge:set-nim --misere
    answers '2 2 5\n3\n1 2\n1 0\n1 5\n0\n' LWW judge:s-nim --misere
}

@test "values and periods are refused" {
    echo '2 2 5 1 2' >in.txt
    refuses 'no values' eval nim in.txt --misere --print grundy
    refuses 'no values' eval judge:set-nim in.txt --print grundy --misere
    refuses 'no values' check nim in.txt in.txt --misere --print grundy
    refuses 'no values' table sub:2,5 --to 5 --misere --print grundy
    refuses 'for octal games' period sub:2,5 --misere
    refuses 'no values' period kayles --misere --print grundy
    refuses 'no values' plot sub:2,5 --misere --print grundy -o picture.svg
}
