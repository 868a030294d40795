# Where results go: descriptors, pipes, terminals and replaced files.
load ../support/helpers

on() {
    python3 "$ROOT/tests/support/streams.py" "$@"
}

@test "a path that names a descriptor is written through it" {
    echo 3 2 >in.txt
    mkdir links
    ln -s /dev/fd/5 links/first
    ln -s first links/second
    ln -s /dev/fd folder
    for path in /dev/stdout /dev/stderr /dev/fd/5 /proc/self/fd/5 /proc/thread-self/fd/5 \
        links/second folder/5; do
        echo earlier >log
        { grundy eval nim in.txt -o $path && echo later; } >>log 2>&1 5>&1
        same "$path $(xargs <log)" "$path earlier 1 later"
        { echo earlier && grundy eval nim in.txt -o $path && echo later; } >log 2>&1 5>&1
        same "$path $(xargs <log)" "$path earlier 1 later"
    done
    echo earlier >log
    grundy period wand --certificate /dev/stderr >out.txt 2>>log
    same "$(head -n 2 log | xargs)" 'earlier {'
}

@test "a descriptor that is closed or only for reading is an error" {
    echo old >old.txt
    refuses 'cannot write /dev/fd/5' solve nim 1 -o /dev/fd/5 5>&-
    refuses 'cannot write /dev/fd/5' solve nim 1 -o /dev/fd/5 5<old.txt
    same "$(cat old.txt)" old
}

@test "a link whose name is a number is no descriptor" {
    echo old >old.txt
    ln -s old.txt 1
    gives_nothing table nim --to 0 -o 1
    same "$(cat old.txt)" '0 0'
}

@test "a full non-blocking pipe gets every byte" {
    grundy gen wand --size 2M -o in.txt
    for command in 'eval wand in.txt' 'gen wand --size 2M' 'table nim --to 99999 --format csv' \
        'solve nim 1 2' 'period wand --certificate /dev/stderr -o /dev/null' --help \
        "table graph:$DATA/graph.txt --format dot" 'eval wand in.txt -o /dev/stdout'; do
        read -ra words <<<"$command"
        grundy "${words[@]}" >wanted.txt 2>&1
        [ -s wanted.txt ]
        on full-pipe "$GRUNDY" "${words[@]}" >out.txt
        cmp wanted.txt out.txt
    done
}

@test "a full non-blocking pipe gets errors and the record" {
    run -2 on full-pipe "$GRUNDY" eval wand none.txt
    same "$output" 'grundy: cannot read none.txt: No such file or directory'
    run -0 on full-pipe "$GRUNDY" eval wand "$DATA/wand.txt" -j 1 -o /dev/null --stats
    same "${#lines[@]}" 11
}

# Enough for a chunk at a time, until the progress line has been seen.
queries_until_progress() {
    for _ in $(seq 600); do
        printf '1 0 0 0%300000s\n' ''
        ! grep -qs reading screen.txt || break
        sleep 0.05
    done
    echo 0 0 0 3
}

@test "the progress line is cleared before answers reach the terminal" {
    # shellcheck disable=SC2016
    for script in '"$0" eval wand' '"$0" eval wand -o /dev/stderr' '"$0" eval wand >/dev/stdout'; do
        rm -f screen.txt
        queries_until_progress | on terminal sh -c "$script" "$GRUNDY" >screen.txt
        grep -q 'grundy: reading' screen.txt
        # What stays of each line is what follows its last erasure.
        same "$(sed 's/.*\x1b\[K//' screen.txt | tr -d '\r' | uniq | xargs)" '1 0'
    done
}

@test "a replaced file keeps its permissions, and other hard links keep the old contents" {
    echo old >out.txt
    chmod 604 out.txt
    ln out.txt other.txt
    grundy table nim --to 0 -o out.txt
    same "$(stat -c %a out.txt) $(cat out.txt other.txt | xargs)" '604 0 0 old'
}

@test "a replaced file keeps its owner and group, as far as is allowed" {
    echo old >out.txt
    chown 1234:5678 out.txt || skip "only root can give a file away"
    grundy table nim --to 0 -o out.txt
    same "$(stat -c %u:%g out.txt)" 1234:5678
    setpriv --bounding-set=-chown --groups 5678 "$GRUNDY" table nim --to 1 -o out.txt
    same "$(stat -c %u:%g out.txt) $(wc -l <out.txt)" '0:5678 2'
}

@test "a file is synced before it is renamed, and a failed sync leaves the old one" {
    needs_plain_build
    strace -o /dev/null true || skip "processes cannot be traced here"
    strace -o calls.txt -e trace=fsync,/^rename "$GRUNDY" table nim --to 0 -o out.txt
    same "$(grep -oE '^(fsync|rename)' calls.txt | xargs)" 'fsync rename'
    run -2 strace -o calls.txt -e inject=fsync:error=EIO "$GRUNDY" table nim --to 1 -o out.txt
    [[ $output =~ 'cannot write out.txt: '(Input/output|I/O)' error' ]]
    same "$(cat out.txt) $(find . -type f | wc -l)" '0 0 2'
}

@test "a file is written in whole steps, and a full disk at any of them leaves the old one" {
    needs_plain_build
    strace -o /dev/null true || skip "processes cannot be traced here"
    awk 'BEGIN { for (i = 0; i < 2 ^ 20 + 3; i++) print (i + 1) % 3 }' >in.txt
    strace -o calls.txt -e trace=write,/^sync_file_range \
        "$GRUNDY" eval nim in.txt --layout lines -j 1 -o out.txt
    same "$(awk '{ print $NF }' calls.txt | xargs)" '524288 524288 524288 524288 0 6 +++'
    tr 2 1 <in.txt >expected.txt
    same_bytes out.txt expected.txt
    for step in 1 4 5; do
        run -2 strace -o calls.txt -e inject=write:error=ENOSPC:when=$step \
            "$GRUNDY" eval nim in.txt --layout lines -j 1 --print grundy -o out.txt
        contains "$output" 'cannot write out.txt: No space left'
        same_bytes out.txt expected.txt
        same "$(find . -type f | wc -l)" 4
    done
}

@test "a long file is synced on the way too, and a failure there leaves the old one" {
    needs_plain_build
    strace -o /dev/null true || skip "processes cannot be traced here"
    awk 'BEGIN { for (i = 0; i < 2 ^ 20 + 3; i++) print 2 }' >in.txt
    local command=("$GRUNDY" eval nim in.txt --layout lines -j 1 -o out.txt)
    strace -f -o calls.txt -e trace=fsync,/^rename "${command[@]}" --print grundy
    same "$(grep -oE 'fsync\(|rename' calls.txt | tr -d '(' | xargs)" 'fsync fsync rename'
    run -2 strace -f -o calls.txt -e trace=fsync -e inject=fsync:error=EIO "${command[@]}"
    [[ $output =~ 'cannot write out.txt: '(Input/output|I/O)' error' ]]
    same "$(grep -c 'fsync(' calls.txt) $(find . -type f | wc -l)" '1 3'
    same_bytes out.txt in.txt
}

@test "an interrupted write is tried again" {
    needs_plain_build
    strace -o /dev/null true || skip "processes cannot be traced here"
    strace -o calls.txt -e inject=write:error=EINTR:when=1 "$GRUNDY" table nim --to 0 >out.txt
    grep -q EINTR calls.txt
    same "$(cat out.txt)" '0 0'
}

@test "each answer comes while the input is still open" {
    for way in 'env' "python3 $ROOT/tests/support/streams.py terminal"; do
        read -ra words <<<"$way"
        coproc "${words[@]}" "$GRUNDY" eval wand --layout lines 3>&-
        pid=$COPROC_PID to=${COPROC[1]}
        for pair in '1 0 0 0:1' '0 0 0 0:0' '0 0 0 1:1'; do
            echo "${pair%:*}" >&"$to"
            read -r -t 60 -u "${COPROC[0]}" answer
            same "${answer//[!0-9]/}" "${pair#*:}"
        done
        exec {to}>&-
        wait "$pid"
    done
}

# spares FILE ARGUMENT...: the command refuses to write FILE, by its name or through a link.
spares() {
    cp "$1" before && ln -sf "$1" soft && ln -f "$1" hard
    for name in "$1" soft hard; do
        refuses 'both an input and the output' "${@:2}" "$name"
        cmp "$1" before
    done
}

@test "a rule file that a problem names is never the output, even if the run does not open it" {
    mkdir sub && echo 1 2 >s.txt && echo 1 >in.txt && echo 1 >answers.txt
    printf '%s\n' 'read n in 1..5' 'game nim' 'if n > 5' 'game sub:@../s.txt' end 'put n' \
        'answer "1" "0"' >sub/q.game
    spares s.txt gen problem:sub/q.game -o
    spares s.txt validate problem:sub/q.game in.txt -o
    spares s.txt eval problem:sub/q.game in.txt -o
    spares s.txt check problem:sub/q.game in.txt answers.txt -o
}

@test "an input is never the output" {
    echo 1 2 >in.txt && echo 1 >answers.txt && echo 'move x -> x - 1 if x > 0' >r.rules
    spares in.txt eval nim in.txt -o
    # shellcheck disable=SC2094
    spares in.txt eval nim -o <in.txt
    spares answers.txt check nim in.txt answers.txt -o
    spares in.txt table sub:@in.txt --to 1 -o
    spares in.txt period sub:@in.txt --certificate
    spares in.txt period kayles sub:@in.txt -o
    spares r.rules solve rules:r.rules 1 -o
    # shellcheck disable=SC2016
    run -2 bash -c '"$0" eval nim answers.txt in.txt >>in.txt' "$GRUNDY"
    same "$(cat in.txt)" '1 2'
}

@test "nor is a rule file that a problem or a list names" {
    echo 1 2 >s1.txt && echo 1 3 >s2.txt
    printf '%s\n' 'repeat until eof' 'read k in 1..2, n in 1..9' 'game sub:@s{k}.txt' 'put n' 'answer "W" "L"' end >late.game
    { yes '1 5' | head -n 300000 && echo 2 5; } >in.txt
    printf '%s\n' 'game sub:@s2.txt' 'read n in 1..9' 'put n' 'answer "W" "L"' >p.game
    { printf 'sub:2,%d\n' {3..300} && echo sub:@s2.txt && echo kayles; } >games.txt
    for threads in 1 3; do
        spares s2.txt eval problem:late.game in.txt -j $threads -o
        spares s2.txt period --games games.txt -j $threads -o
    done
    spares games.txt period --games games.txt -o
    spares s2.txt gen problem:p.game --losing 0.5 -o
    spares s2.txt stress problem:p.game true -o
    echo 'echo W' >solution.sh
    spares solution.sh stress problem:p.game sh solution.sh -o
}
