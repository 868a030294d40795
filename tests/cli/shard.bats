load ../support/helpers

# shares_agree N ARGUMENT...: the N shares of in.txt, joined, are the whole run.
shares_agree() {
    grundy eval "${@:2}" in.txt >whole.txt
    for share in $(seq "$1"); do
        grundy eval "${@:2}" in.txt --shard "$share/$1"
    done | cmp - whole.txt
}

@test "shares of large files join up, with either reader" {
    grundy gen wand --size 20M --digits 1..30 --crlf -o in.txt
    shares_agree 1 wand
    shares_agree 7 wand --print grundy
    shares_agree 3 wand --reader fread
    grundy gen sub:2,5 --queries 5 --heaps 20000..90000 -o in.txt
    shares_agree 9 sub:2,5 --print move
}

@test "a boundary may fall on any byte" {
    printf '\xef\xbb\xbfa;b;c;d\r\n# note\r\n4\r\n\r\n1;2;3;4\r\n0;0;0;0;\r# 1\n"5";0;0;1\n0;2;0;0\x1a' >in.txt
    shares_agree 47 wand --print grundy 2>/dev/null
    printf '\xef\xbb\xbf7 2\n5\n3 1 2 3\n1' >in.txt
    shares_agree 17 sub:2,5 --print grundy
    printf '2\n7\n5\n' >in.txt
    shares_agree 5 sub:2,5 --print grundy --layout t-lines
    for text in '' '0\n' '# nothing\n'; do
        printf '%b' "$text" >in.txt
        shares_agree 2 wand
    done
}

@test "counts add up to T" {
    grundy gen wand --queries 1000 -o in.txt
    for share in 1 2 3; do
        grundy eval wand in.txt --shard $share/3 --print count
    done >counts.txt
    same "$(awk '/^queries/ { sum += $2 } END { print sum }' counts.txt)" 1000
}

@test "an error in a share has its line in the file" {
    rejects 'title\r\n1 2\r\n3 4\r5 6\n7 8\n9 x\n' 6:3 "'x'" nim --layout lines --shard 2/2
    rejects '1,2\n3,4\n5 6\n7 8\n' 3:3 'mixed separators' nim --layout lines --shard 2/2
    rejects '1 2\n3 4\nab c\n' 3:1 "'a'" nim --layout lines --shard 2/2
}

@test "what cannot be shared out is refused" {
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
