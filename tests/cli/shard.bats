load ../support/helpers

# shards_agree N ARGUMENT...: the N shards of in.txt, joined, are the whole run.
shards_agree() {
    grundy eval "${@:2}" in.txt >whole.txt
    for shard in $(seq "$1"); do
        grundy eval "${@:2}" in.txt --shard "$shard/$1"
    done >shards.txt
    [ -s whole.txt ]
    cmp shards.txt whole.txt
}

@test "shards of large files join up, with either reader" {
    grundy gen wand --size 20M --digits 1..30 --crlf -o in.txt
    shards_agree 1 wand
    shards_agree 7 wand --print grundy
    shards_agree 3 wand --reader fread
    grundy gen sub:2,5 --queries 5 --heaps 20000..90000 -o in.txt
    shards_agree 9 sub:2,5 --print move
}

@test "a boundary may fall on any byte" {
    printf '\xef\xbb\xbfa;b;c;d\r\n# note\r\n4\r\n\r\n1;2;3;4\r\n0;0;0;0;\r# 1\n"5";0;0;1\n0;2;0;0\x1a' >in.txt
    shards_agree 47 wand --print grundy 2>/dev/null
    printf '\xef\xbb\xbf7 2\n5\n3 1 2 3\n1' >in.txt
    shards_agree 17 sub:2,5 --print grundy
    printf '2\n7\n5\n' >in.txt
    shards_agree 5 sub:2,5 --print grundy --layout t-lines
    for text in '' '0\n' '# nothing\n'; do
        printf '%b' "$text" >in.txt
        gives_nothing eval wand in.txt --shard 1/2
        gives_nothing eval wand in.txt --shard 2/2
    done
}

# shards_refuse_alike ARGUMENT...: every shard of in.txt ends as the whole run does, in an error.
shards_refuse_alike() {
    refuses 'in.txt:1:1: ' eval "$@" in.txt
    local message
    message=$(cat err.txt)
    for shard in 1/1 1/3 2/3 3/3; do
        refuses "$message" eval "$@" in.txt --shard $shard
        is_empty "$(cat out.txt)"
    done
}

# line_of FIRST COUNT: a line of FIRST and then COUNT ones.
line_of() {
    echo "$1 $(yes 1 | head -n "$2" | paste -sd ' ')"
}

# The layout is decided from up to 16384 numbers, and a longer line is judged at its end.
@test "a first number that counts the rest is refused by every shard, however long the line" {
    for count in 2 100 16382 16383 16384 50000; do
        for _ in 1 2 3 4; do line_of $count $count; done >in.txt
        shards_refuse_alike nim
        shards_agree 3 nim --layout lines
    done
    line_of 50000 50000 | tr -d '\n' >in.txt
    shards_refuse_alike nim
}

@test "a long first line that its first number does not count is read by every shard" {
    for count in 16383 49999 50001; do
        { line_of 50000 $count && line_of 2 2 && line_of 50000 50000; } >in.txt
        shards_agree 3 nim --print grundy
        same "$(paste -sd ' ' whole.txt)" '50001 2 50000'
    done
}

@test "the other doubtful first lines are refused by every shard" {
    for line in 5 '1,000' '1,000, 2,000'; do
        printf '%s\n' "$line" "$line" "$line" >in.txt
        shards_refuse_alike nim
    done
}

@test "counts add up to T" {
    grundy gen wand --queries 1000 -o in.txt
    for shard in 1 2 3; do
        grundy eval wand in.txt --shard $shard/3 --print count
    done >counts.txt
    same "$(awk '/^queries/ { sum += $2 } END { print sum }' counts.txt)" 1000
}

@test "the only shard checks T as the whole run does" {
    rejects '3\n1 2 3 4\n0 0 0 0\n' 4:1 'after 2 of 3 queries' wand --shard 1/1
    rejects '1\n1 2 3 4\n0 0 0 0\n' 3:1 'more queries than the 1' wand --shard 1/1
}

@test "the manual's recipes fail unless there are T answers" {
    recipes=$(grep -o 'test .*answers.txt)"' "$ROOT/docs/clusters.md" | sort -u)
    same "$(wc -l <<<"$recipes")" 1
    for total in 2:0 3:1; do
        printf '%s\r\n1 2 3 4\r\n0 0 0 0\r\n' "${total%:*}" >queries.txt
        for shard in 1 2; do grundy eval wand queries.txt --shard $shard/2; done >answers.txt
        run "-${total#*:}" sh -c "$recipes"
    done
}

@test "an error in a shard has its line in the file" {
    rejects 'title\r\n1 2\r\n3 4\r5 6\n7 8\n9 x\n' 6:3 "'x'" nim --layout lines --shard 2/2
    rejects '1,2\n3,4\n5 6\n7 8\n' 3:3 'mixed separators' nim --layout lines --shard 2/2
    rejects '1 2\n3 4\nab c\n' 3:1 "'a'" nim --layout lines --shard 2/2
}

@test "what cannot be cut into shards is refused" {
    printf '1\n1\n2\n3\n4\n' >in.txt
    refuses 'a query per line' eval wand in.txt --shard 1/2
    refuses 'a query per line' eval nim in.txt --shard 1/2 --layout counted
    refuses 'leave out --shard' eval judge:s-nim in.txt --shard 1/2
    refuses 'not a regular file' eval wand <(echo 1 2 3 4) --shard 1/2
    refuses 'one FILE' eval wand in.txt in.txt --shard 1/2
    for shard in 0/2 3/2 1 1/ /2 1/2x; do
        refuses 'give K/N' eval wand in.txt --shard $shard
    done
}
