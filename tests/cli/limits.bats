# Input past each stated limit, in 64 MB of address space and a few seconds of processor time.
load ../support/helpers

setup() {
    needs_plain_build
    cd "$BATS_TEST_TMPDIR" || return
}

grundy() {
    prlimit --as=64000000 --cpu=5 "$GRUNDY" "$@"
}

@test "counts that the file does not back up" {
    huge=1000000000000000000
    rejects "$huge\n1 2 3 4\n" 3:1 'the input ends after 1 of' wand
    rejects "$huge 1 2\n" 2:1 'the input ends' nim --layout counted --print move
    rejects "$huge 1 2\n" 2:1 'the input ends' judge:set-nim
    rejects "$huge $huge $huge\n" 2:1 'the input ends' judge:dag
    rejects "$huge\n0\n" 3:1 'the input ends' judge:chess-game
    rejects "${huge}0\n" 1:1 'below 2^63' wand
}

@test "endless input that is wrong from the start" {
    refuses 'not text' eval wand /dev/zero
    refuses 'not text' period vector:/dev/zero
    refuses 'over 1 MiB' eval wand <(yes a | tr -d '\n')
    refuses '2^64 or more' eval nim --layout lines <(yes 1 | tr -d '\n')
    refuses 'too many numbers' eval wand <(yes '1 ' | tr -d '\n')
    refuses 'more than 1000 moves' period vector:<(yes -- -1)
    refuses 'more than 8 counters' period vector:<(yes -- '-1 ' | tr -d '\n')
    refuses 'below 2^64' period graph:<(yes 1 | tr -d '\n')
}

@test "tables past the budget" {
    refuses 'raise --max-heap' solve sub:squares 2000001 5
    refuses 'ends at 100000000' solve sub:squares 100000001
    refuses 'raise --max-heap' solve sub:primes 1000001
    refuses 'raise --max-heap' solve sub:fibonacci 100000001
    refuses 'raise --max-heap' solve grundys-game 1048577
    refuses 'raise --max-heap' solve wand 99 99 99 99 --solver table
    refuses 'raise --max-memory' solve sub:squares 1999999999 --max-heap 2000000000
    refuses 'out of memory' solve sub:fibonacci 900000000 --max-heap 1000000000
}

@test "options past their limits" {
    refuses 'from 0 to 2000000000' period kayles --max-heap 2000000001
    refuses 'from 1 to 1024' eval wand -j 1025 /dev/null
    refuses '1 to 63 bytes' eval wand --words "$(printf '%064d' 1),0" /dev/null
    refuses 'up to 10^12' gen wand --digits 1000000000001
    refuses 'end at 10^12' plot kayles --from 1000000000000 --to 1000000000001 -o k.png
}

@test "vector games that need too deep a stack, or too many ranks" {
    printf -- '-1 0\n1000000 -1\n' >rules.txt
    refuses 'too long to follow' solve vector:rules.txt 0 1 --solver table --max-memory 12M
    printf -- '-1 0 0\n1000 -1 0\n0 5000 -1\n' >rules.txt
    refuses 'raise --max-memory' solve vector:rules.txt 0 0 1 --solver table --max-memory 12M
    refuses 'no option makes this table larger' solve vector:rules.txt 0 0 9223372036854775808 --solver table
}

@test "memory stays flat on text that the kernels turn down" {
    yes '"1","2","3","4"' | head -c 16000000 >in.txt
    "$GRUNDY" eval wand in.txt -j 2 --stats >out.txt 2>err.txt
    [ "$(stat_of peak_memory_bytes)" -le 64000000 ]
}

@test "the peak memory is the program's own, not its parent's" {
    python3 -c 'import os, sys
held = b"x" * 200_000_000
os.execv(sys.argv[1], sys.argv[1:])' "$GRUNDY" eval wand "$DATA/wand.txt" --stats >out.txt 2>err.txt
    [ "$(stat_of peak_memory_bytes)" -ge 100000 ]
    [ "$(stat_of peak_memory_bytes)" -le 64000000 ]
}
