load ../support/helpers

# within_memory ARGUMENT...: runs `eval`, and requires a peak of at most 64 MB.
within_memory() {
    grundy eval "$@" --stats >out.txt 2>err.txt
    [ "$(stat_of peak_memory_bytes)" -le 64000000 ]
}

@test "a file over 4 GiB, through both readers" {
    grundy gen wand --size 4200M --digits 1..18 -o in.txt
    [ -s in.txt ]
    expected=$(baseline wand_contest <in.txt | cksum)
    nlines=$(($(head -n 1 in.txt) + 1))
    for reader in mmap fread; do
        within_memory wand in.txt --reader $reader
        same "$(cksum <out.txt)" "$expected"
    done
    echo '1 2 3 4' >>in.txt
    refuses "in.txt:$((nlines + 1)):1: more queries" eval wand in.txt
}

@test "one number of 10^9 digits, through both readers" {
    # Its digit sum is 10^9, which is 1 mod 3.
    {
        printf '0 0 0 0\n0 '
        head -c 1000000000 /dev/zero | tr '\0' 1
        printf ' 1 0\n'
    } >in.txt
    for reader in mmap fread; do
        within_memory wand in.txt --reader $reader
        same "$(xargs <out.txt)" '0 0'
        within_memory wand <(tail -n 1 in.txt | sed 's/ 1 0$/ 0 0/') --print move
        same "$(cat out.txt)" '2 -1 0 0'
    done
}

@test "one Set-Nim position of 10^8 heaps, through both readers" {
    grundy gen judge:set-nim --set-size 100 --amounts 1..10000 --heaps 100000000 --losing 1 -o in.txt
    same "$(baseline set_contest judge <in.txt)" No
    for reader in mmap fread; do
        within_memory judge:set-nim in.txt --reader $reader
        same "$(cat out.txt)" No
    done
}

@test "a path of 10^7 vertices, and a graph of 10^7 edges" {
    paste -d ' ' <(seq 9999999) <(seq 2 10000000) >g.txt
    answers '1 10000000\n2\n' '1|0' graph:g.txt --layout lines
    grundy gen judge:dag --vertices 1000000 --edges 10000000 --heaps 50 --losing 1 -o in.txt
    gives lose eval judge:dag in.txt
}

@test "the longest published periods of octal games" {
    [ -n "${GRUNDY_SHARED:-}" ] || skip "GRUNDY_SHARED is not set"
    published_rows octal-periods.tsv | awk '$2 >= 1000000' | grep . >rows.txt
    while read -r -a row; do
        has_published_period "${row[@]}" --max-heap 6000000
    done <rows.txt
}

@test "Officers and Grundy's game agree with the scalar solver, and with the plain method" {
    for game in officers grundys-game; do
        gives "$(baseline octal_rare $game 1000000)" table $game --from 1000000 --to 1000000
        same_bytes <(grundy table $game --to 250000) <(grundy table $game --to 250000 --solver table)
    done
}
