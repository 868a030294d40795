load ../support/helpers

@test "standard input is used up, whether it is mapped or not" {
    printf '5 6\n7 7\n' >in.txt
    for reader in auto mmap fread; do
        same "$({ grundy eval nim --reader $reader && cat; } <in.txt | paste -sd '|')" '1|0'
        same "$({ read -r && grundy eval nim --reader $reader && cat; } <in.txt)" 0
    done
    gives '1|0' eval nim - - <in.txt
}

@test "a pipe that does not block is read whole" {
    grundy gen nim --queries 200000 --heaps 2..9 -o in.txt
    grundy eval nim in.txt >expected.txt
    { head -c 100001 in.txt && sleep 0.2 && tail -c +100002 in.txt; } | {
        python3 -c 'import os; os.set_blocking(0, False)'
        grundy eval nim
    } >out.txt
    same "$(wc -l <out.txt)" 200000
    cmp out.txt expected.txt
}

@test "a file that claims more bytes than it has is read whole" {
    file=/sys/devices/system/cpu/kernel_max
    [ -r $file ] || skip "there is no $file"
    number=$(cat $file)
    [ "$(stat -c %s $file)" -gt $((${#number} + 1)) ] || skip "$file has its true size"
    for reader in auto fread; do
        gives "$number" eval nim $file --layout lines --print grundy --reader $reader
    done
    contains "$(grundy solve sub:@$file 1)" "{$number}"
}

@test "a doubtful layout is refused without the work of a table" {
    needs_plain_build
    run -2 prlimit --cpu=5 "$GRUNDY" eval octal:0.007 <<<'2 999999 5'
    contains "$output" 'a heap or the count of the rest'
}

@test "commas that may mark thousands are refused, also with blanks between the numbers" {
    for line in '1,000, 2,000' '5, 1,000' '12,345,678, 5' '1,000,\t2,000'; do
        rejects "$line\n" 1:1 'thousands' nim
    done
    answers '1,000, 2,000\n' 3 nim --print grundy --layout lines
    answers '1,00, 2,000\n' 3 nim --print grundy
}

# s_nim_case NPOSITIONS NWRITTEN: every position is one heap of 2, which wins.
s_nim_case() {
    echo "2 2 5 $1"
    yes '1 2' | head -n "$2"
}

@test "judge:s-nim's memory does not grow with the positions of a case" {
    needs_plain_build
    # Not a pipe: its chunks end wherever the writer pauses, so the peak would vary by megabytes.
    s_nim_case 2000000 2000000 >in.txt
    grundy eval judge:s-nim in.txt --reader fread --stats >out.txt 2>err.txt
    before=$(stat_of peak_memory_bytes)
    s_nim_case 12000000 12000000 >in.txt
    grundy eval judge:s-nim in.txt --reader fread --stats >out.txt 2>err.txt
    same "$(wc -c <out.txt) $(tr -d W <out.txt | wc -c)" '12000001 1'
    [ "$(stat_of peak_memory_bytes)" -lt $((before + 4000000)) ]
}

@test "an error leaves no part of a line of letters up to 1 MiB" {
    { s_nim_case 3 3 && s_nim_case 2000000 1048576; } >in.txt
    refuses 'the input ends' eval judge:s-nim in.txt
    echo WWW | cmp - out.txt
}
