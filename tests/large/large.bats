load ../support/helpers

# within_memory ARGUMENT...: runs `eval`, and requires a peak of at most 64 MB.
within_memory() {
    grundy eval "$@" --stats >out.txt 2>err.txt
    [ "$(stat_of peak_memory_bytes)" -le 64000000 ]
}

@test "a file over 4 GiB, through both readers" {
    grundy gen wand --size 4200M --digits 1..18 -o in.txt
    expected=$("$(dirname "$GRUNDY")/bench/wand_contest" <in.txt | cksum)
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
