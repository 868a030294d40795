load ../support/helpers

only_files() {
    same "$(find . -mindepth 1 -printf '%f\n' | sort | xargs)" "$*"
}

# as_user ID COMMAND...: as that user, if this is root.
as_user() {
    if [ "$(id -u)" -eq 0 ]; then setpriv --reuid "$1" --regid "$1" --clear-groups "${@:2}"; else "${@:2}"; fi
}

# Fails at once if the program in the background has ended.
wait_for_temporary() {
    for _ in $(seq 600); do
        compgen -G '.grundy-*' >/dev/null && return
        kill -0 $! || break
        sleep 0.05
    done
    return 1
}

@test "a full disk is an error in every command" {
    for command in "eval wand $DATA/wand.txt" 'solve nim 1' 'table nim --to 99999' 'period kayles' \
        'gen wand --size 9M' "check wand $DATA/wand.txt $DATA/wand.answers" --help; do
        # shellcheck disable=SC2016
        run -2 bash -c '"$1" $2 >/dev/full' - "$GRUNDY" "$command"
        contains "$output" 'No space left on device'
    done
    refuses 'No space left on device' period wand --certificate /dev/full
}

@test "a disk that fills up under -o leaves the old file" {
    echo old >old.txt
    run -2 prlimit --fsize=100000 "$GRUNDY" gen wand --size 1M -o old.txt
    contains "$output" 'cannot write old.txt'
    same "$(cat old.txt)" old
    only_files old.txt
}

@test "a closed pipe is quiet, whether SIGPIPE is ignored or not" {
    grundy gen wand --size 5M -o in.txt
    for action in - ''; do
        # shellcheck disable=SC2064
        (set +o pipefail && trap "$action" PIPE && grundy eval wand in.txt 2>err.txt | head -n 1 >out.txt)
        same "$(wc -l <out.txt) $(cat err.txt)" '1 '
    done
}

@test "a missing file, a folder and an unreadable file are named" {
    refuses 'cannot read none.txt: No such file' eval wand none.txt
    refuses 'cannot read .: Is a directory' eval wand .
    refuses 'cannot read .: Is a directory' period vector:.
    refuses 'cannot read .: Is a directory' check wand "$DATA/wand.txt" .
    echo 1 2 3 4 >in.txt
    chmod 0 in.txt
    plainly=()
    [ "$(id -u)" -ne 0 ] || plainly=(setpriv '--bounding-set=-dac_override,-dac_read_search')
    run -2 "${plainly[@]}" "$GRUNDY" eval wand in.txt
    contains "$output" 'cannot read in.txt: Permission denied'
}

@test "a file that is cut short during the run is an error" {
    mkfifo answers
    for reader in mmap fread; do
        for size in 20M -10; do
            grundy gen wand --size 40M --layout lines -o in.txt
            grundy eval wand in.txt --reader $reader -j 2 >answers 2>err.txt &
            # The program stalls on the full pipe until the file has been cut.
            { head -c 1 && truncate -s $size in.txt && cat; } <answers >/dev/null
            status=0
            wait $! || status=$?
            same $status 2
            contains "$(cat err.txt)" 'cut short'
        done
    done
}

@test "a pipe may deliver one byte at a time" {
    grundy gen wand --queries 30 --digits 1..30 --crlf -o in.txt
    python3 -c 'import os, sys, time
for byte in sys.stdin.buffer.read():
    os.write(1, bytes([byte]))
    time.sleep(0.0002)' <in.txt | grundy eval wand --print move >out.txt
    same "$(wc -l <out.txt)" 30
    grundy eval wand in.txt --print move | cmp - out.txt
}

@test "a file larger than the address space is answered" {
    needs_plain_build
    grundy gen wand --size 250M --digits 1..18 -o in.txt
    expected=$(grundy eval wand in.txt | cksum)
    ((${expected#* } > 1000000))
    for megabytes in 40 220; do
        for reader in mmap fread; do
            same "$(prlimit --as=$((megabytes << 20)) "$GRUNDY" eval wand in.txt -j 64 --reader $reader | cksum)" "$expected"
        done
    done
}

@test "fewer threads than asked for are enough" {
    needs_openmp
    grundy gen wand --size 9M -o in.txt
    OMP_THREAD_LIMIT=2 grundy eval wand in.txt -j 8 --stats >out.txt 2>err.txt
    same "$(stat_of threads)" 2
    grundy eval wand in.txt -j 1 | cmp - out.txt
    cmp <(OMP_THREAD_LIMIT=1 grundy table officers --to 20000 -j 8) <(grundy table officers --to 20000)
}

@test "a failure of the OpenMP runtime is an error, not a negative result" {
    needs_openmp
    needs_plain_build
    grundy gen wand --size 9M -o in.txt
    # No address space holds this stack.
    OMP_STACKSIZE=1000000000G run -2 grundy eval wand in.txt -j 2 -o out.txt
    only_files in.txt
}

@test "large stacks under a limit on memory mean fewer threads" {
    needs_openmp
    needs_plain_build
    grundy gen wand --size 9M -o in.txt
    grundy eval wand in.txt -o expected.txt
    for limit in as data; do
        for stack in OMP_STACKSIZE=1G 'OMP_STACKSIZE= 1024 m ' GOMP_STACKSIZE=1048576; do
            for room in 2:1 5:2; do
                env "$stack" prlimit --$limit=${room%:*}000000000 \
                    "$GRUNDY" eval wand in.txt -j 8 --stats 2>err.txt | cmp - expected.txt
                same "$(stat_of threads)" ${room#*:}
            done
        done
    done
}

@test "the threads that extend a table fit beside those that read" {
    needs_plain_build
    { yes '3 2' | head -n 2000000 && echo 100000 1; } >in.txt
    OMP_STACKSIZE=1G prlimit --as=5000000000 "$GRUNDY" eval officers in.txt -j 4 >out.txt
    same "$(wc -l <out.txt)" 2000001
    grundy eval officers in.txt | cmp - out.txt
}

@test "with -o, an error leaves the old file whole" {
    echo old >old.txt
    run -2 grundy eval wand -o old.txt <<<$'1 2 3 4\n1 2 x 4'
    same "$(cat old.txt)" old
    only_files old.txt
}

@test "with -o, a signal leaves the old file whole" {
    echo old >old.txt
    mkfifo queries
    ulimit -c 0
    signals=(HUP INT QUIT ABRT USR1 USR2 PIPE ALRM TERM XCPU VTALRM PROF IO PWR SYS)
    # Sanitizers and emulators keep these for themselves, as musl does RTMIN.
    [ -n "${SANITIZED:-}${EMULATOR:-}" ] || signals+=(ILL TRAP FPE SEGV RTMIN+1 RTMAX)
    for signal in "${signals[@]}"; do
        env --default-signal "$GRUNDY" eval wand queries -o old.txt 3>&- &
        wait_for_temporary
        kill -"$signal" $!
        status=0
        wait $! || status=$?
        same "$(kill -l $status) $(cat old.txt)" "$signal old"
        only_files old.txt queries
    done
}

@test "with -o, a signal that is harmless or ignored changes nothing" {
    mkfifo queries
    env --ignore-signal=HUP,USR1 "$GRUNDY" eval nim queries -o out.txt 3>&- &
    wait_for_temporary
    for signal in HUP USR1 CHLD CONT URG WINCH; do
        kill -$signal $!
    done
    echo 3 2 >queries
    wait $!
    same "$(cat out.txt)" 1
}

@test "options may follow operands under POSIXLY_CORRECT" {
    export POSIXLY_CORRECT=1
    echo 3 2 >-in.txt
    gives Y eval nim --layout lines --words Y,N -- -in.txt
}

@test "where no thread can be started, every command runs on one" {
    needs_plain_build
    cp "$GRUNDY" grundy && cp "$DATA/problems/nim.game" . && chmod -R a+rX .
    grundy gen wand --size 9M -o wand.txt && grundy eval wand wand.txt -o wand.answers
    grundy gen problem:nim.game --fill max -o nim.txt && grundy eval problem:nim.game nim.txt -o nim.answers
    printf '%s\n' kayles sub:2,5 >games.txt
    for command in 'eval wand wand.txt' 'check wand wand.txt wand.answers' 'gen wand --size 9M' \
        'table officers --to 20000' 'solve sub:squares 3000000' 'period --games games.txt' \
        'validate problem:nim.game nim.txt' \
        'check --protocol testlib problem:nim.game nim.txt nim.answers nim.answers'; do
        read -ra words <<<"$command -j 4"
        grundy "${words[@]}" >wanted.txt 2>&1
        # The limit does not hold for root.
        as_user 54321 prlimit --nproc=1 ./grundy "${words[@]}" >out.txt 2>&1
        [ -s out.txt ]
        cmp out.txt wanted.txt
    done
}

@test "-o writes to /dev/null and to a FIFO" {
    gives_nothing eval wand "$DATA/wand.txt" -o /dev/null --stats
    same "$(stat_of queries)" "$(wc -l <"$DATA/wand.answers")"
    [ -c /dev/null ]
    mkfifo answers
    grundy eval wand "$DATA/wand.txt" -o answers &
    cmp answers "$DATA/wand.answers"
    wait $!
    [ -p answers ]
}

@test "-o never gets the notes of a closed standard error, and never replaces a link" {
    printf 'Heaps\n5 5\n' >in.txt
    grundy eval nim in.txt -o out.txt 2>&-
    same "$(cat out.txt)" 0
    ln -s none.txt link.txt
    refuses 'a link that leads nowhere' eval nim in.txt -o link.txt
    [ -L link.txt ]
}

@test "two users can share a cache" {
    needs_plain_build
    [ "$(id -u)" -eq 0 ] || skip "only root can be two users"
    cp "$GRUNDY" grundy && chmod a+rx . grundy && mkdir -m 777 cache
    heap=500
    for user in 54321:666 54322:644 54323:644; do
        as_user ${user%:*} ./grundy table officers --to $((heap *= 4)) --cache cache >out.txt 2>err.txt
        is_empty "$(cat err.txt)"
        same "$(stat -c %u cache/*.table):$(stat -c %a cache/lock)" $user
        chmod 644 cache/lock
    done
}
