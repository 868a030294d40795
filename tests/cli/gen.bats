load ../support/helpers

@test "a seed's bytes are pinned, on any number of threads" {
    while read -r checksum arguments; do
        for threads in 1 3; do
            # shellcheck disable=SC2086
            same "$(cd "$DATA" && grundy gen $arguments -j $threads 2>/dev/null | cksum | cut -d ' ' -f 1) $arguments" \
                "$checksum $arguments"
        done
    done <"$ROOT/tests/cli/gen.checksums"
}

@test "--size gives the most queries that fit" {
    for arguments in 'wand' 'wand --crlf --digits 1..50' 'nim --layout t-counted --crlf --heaps 0..3'; do
        # shellcheck disable=SC2086
        {
            grundy gen $arguments --size 2M -o in.txt
            count=$(head -n 1 in.txt | tr -d '\r')
            grundy gen $arguments --queries "$count" | cmp - in.txt
            [ "$(wc -c <in.txt)" -le 2097152 ]
            [ "$(grundy gen $arguments --queries $((count + 1)) | wc -c)" -gt 2097152 ]
        }
    done
}

@test "ranges are inclusive" {
    same "$(grundy gen wand --values 7..9 --layout lines --queries 50 | tr ' ' '\n' | sort -u | xargs)" '7 8 9'
    same "$(grundy gen wand --digits 20..22 --layout lines --queries 50 | tr ' ' '\n' |
        awk '/^[1-9]/ { print length } /^0/' | sort -u | xargs)" '20 21 22'
    same "$(grundy gen nim --heaps 2..4 --queries 99 | awk '{ print NF }' | sort -u | xargs)" '2 3 4'
}

@test "--losing steers the outcomes" {
    for game in 'wand --digits 1..5000' 'nim --values 1..1000000000' 'nim --digits 19'; do
        for expected in '0 0' '1 400'; do
            # shellcheck disable=SC2086
            grundy gen $game --queries 400 --losing ${expected% *} -o in.txt
            contains "$(grundy eval "${game%% *}" in.txt --print count)" "losses: ${expected#* }"
        done
    done
    losses=$(grundy gen nim --queries 10000 --losing 0.25 | grundy eval nim | grep -c 0)
    [ "$losses" -gt 2300 ]
    [ "$losses" -lt 2700 ]
    refuses 'no position with the outcome' gen nim --heaps 1 --values 5 --losing 1
}

@test "eval reads every layout that gen writes" {
    for layout in lines t-lines t-flow counted t-counted; do
        same "$(grundy gen nim --layout $layout --crlf --queries 77 | grundy eval nim --layout $layout | wc -l)" 77
    done
    for seed in $(seq 30); do
        same "$(grundy gen nim --values 0..3 --heaps 1..3 --seed "$seed" | grundy eval nim | wc -l)" 10
    done
}

@test "a query too large to hold is streamed" {
    grundy gen nim --layout counted --heaps 2000000 --queries 2 --losing 1 -o in.txt
    gives '0|0' eval nim --layout counted in.txt
    grundy gen wand --digits 3000000 --queries 1 --losing 1 --crlf -o in.txt
    gives 0 eval wand in.txt
    same "$(wc -c <in.txt)" 12000008
}

@test "contradictory requests are refused" {
    refuses 'give one of them' gen wand --queries 1 --size 1K
    refuses 'give one of them' gen wand --values 1 --digits 1
    refuses 'rising range' gen wand --values 5..1
    refuses 'fraction from 0 to 1' gen wand --losing 50
    refuses 'leave out --heaps' gen wand --heaps 3
    refuses '2^64' gen nim --digits 1..20
    refuses 'not even one query' gen wand --size 3
}

@test "--losing follows the misère rule" {
    for game in 'nim --values 0..1' 'nim --values 0..3' 'nim --digits 1..18' 'nim --heaps 1 --values 0..3' \
        'nim --heaps 0..2 --values 0..2' 'sub:2,5 --heaps 1' 'sub:1,6,14 --digits 1..40' 'sub:1'; do
        for expected in '0 0' '1 300'; do
            # shellcheck disable=SC2086
            grundy gen $game --misere --layout counted --queries 300 --losing ${expected% *} -o in.txt
            contains "$(grundy eval "${game%% *}" in.txt --misere --layout counted --print count)" "losses: ${expected#* }"
        done
    done
    gives '1|1' gen nim --misere --heaps 1 --values 0..99 --losing 1 --queries 2
    gives 0 gen nim --misere --layout counted --heaps 0 --losing 0 --queries 1
    refuses 'no position with the outcome' gen nim --misere --layout counted --heaps 0 --losing 1
}

@test "an outcome that the ranges do not hold is refused, and nothing is written" {
    for request in 'judge:dag --heaps 0 --losing 0' 'judge:dag --size 10 --losing 0' \
        'judge:dag --vertices 1 --losing 0' 'judge:chess-game --edges 0 --losing 0' \
        'judge:set-nim --heaps 0 --losing 0' 'judge:set-nim --heaps 0 --losing 1 --misere' \
        'judge:s-nim --values 0 --losing 0.5' 'nim --layout counted --heaps 0 --losing 0' \
        'kayles --heaps 1 --values 1..99 --losing 1' 'wand --values 0 --losing 0.5'; do
        # shellcheck disable=SC2086
        refuses 'position with the outcome' gen $request
        [ ! -s out.txt ]
    done
    same "$(grundy gen judge:dag --heaps 0 --losing 1 | grundy eval judge:dag)" lose
}

@test "a first line drawn by length is told from a count without any table" {
    for seed in $(seq 10); do
        same "$(grundy gen kayles --digits 1..2 --heaps 2..9 --seed "$seed" | grundy eval kayles | wc -l)" 10
    done
}
