load ../support/helpers

@test "the sample gives its stored answers" {
    grundy eval wand "$DATA/wand.txt" | cmp - "$DATA/wand.answers"
}

@test "each print mode" {
    answers '0 0 0 4\n0 0 0 0\n0 2 3 0\n' '1|0|3' wand --print grundy
    answers '0 0 0 4\n0 0 0 0\n' '0 0 0 -4|-' wand --print move
    answers '0 0 0 4\n0 0 0 0\n' 'Yes|No' wand --words Yes,No
    answers '0 0 0 4\n0 0 0 0\n1 0 0 0' 'queries: 3|wins: 2|losses: 1' wand --print count
    answers '3 4 5\n1 1\n' '1 2|-' nim --print move
}

@test "long words are written whole on the fast path" {
    grundy gen wand --queries 50000 -o in.txt
    grundy eval wand in.txt | sed 's/1/the first player/; s/0/no/' >expected.txt
    same "$(wc -l <expected.txt)" 50000
    grundy eval wand in.txt --words 'the first player,no' | cmp - expected.txt
}

@test "files and standard input are answered in order, and counted together" {
    echo '1 0 0 0' >a.txt
    printf '1\n0,0,0,0\n' >b.txt
    gives '1|0|1' eval wand a.txt b.txt - <<<'0 1 0 0'
    gives 'queries: 2|wins: 1|losses: 1' eval wand a.txt b.txt --print count
    refuses '<stdin>:1:2:' eval wand <<<'1'$'\x01'
}

@test "standard input is read from where it stands" {
    printf '!!!\n1 0 0 0\n' >in.txt
    { read -r _ && gives 1 eval wand; } <in.txt
}

@test "readers, kernels, solvers and threads agree on a file of many chunks" {
    grundy gen wand --size 20M -o in.txt
    grundy eval wand in.txt --solver table >expected.txt
    [ -s expected.txt ]
    for options in '-j 1' '-j 5' '--reader fread' '--reader mmap --kernel scalar'; do
        # shellcheck disable=SC2086
        grundy eval wand in.txt $options | cmp - expected.txt
    done
    grundy gen wand --size 20M | grundy eval wand | cmp - expected.txt
}

@test "an error deep in a file has its line, and the answers before it" {
    grundy gen wand --queries 2000000 --crlf | sed '1500001s/ /x/' >in.txt
    for reader in mmap fread; do
        refuses 'in.txt:1500001:' eval wand in.txt --reader $reader
        same "$(wc -l <out.txt)" 1499999
    done
}

@test "the forced kernel, reader and threads are the ones that run" {
    grundy gen wand --size 4M -o in.txt
    grundy eval wand in.txt --kernel scalar --reader fread -j 3 --stats >out.txt 2>err.txt
    same "$(stat_of kernel) $(stat_of reader) $(stat_of threads)" "scalar fread ${ONE_THREAD:-3}"
    same "$(stat_of bytes) $(stat_of queries)" "$(wc -c <in.txt) $(wc -l <out.txt)"
    [ "$(stat_of kernel_bytes)" -gt 4000000 ]
    grundy eval wand in.txt --stats=json 2>&1 >/dev/null | python3 -m json.tool | grep '"reader": "mmap"'
}

@test "the serial time is a part of the run's" {
    grundy gen wand --size 4M -o in.txt
    grundy eval wand in.txt -j 1 --stats=json -o out.txt 2>stats.json
    python3 -c 'import json; s = json.load(open("stats.json"))
assert 0 < s["serial_seconds"] < s["table_seconds"] + s["query_seconds"] - 1e-5'
}

@test "the plain table refuses what it does not hold" {
    answers '14 14 14 14\n140 0 0 0\n' '1|0' wand --solver table
    rejects '0 0 0 0\n15 14 14 14\n' 2:10 'raise --max-heap' wand --solver table
    answers '15 14 14 14\n' 0 wand --solver table --max-heap 15
    rejects '14 14 14 14\n' 1:10 'raise --max-memory' wand --solver table --max-memory 100K
    rejects '1 100000000000000000000000 0 0\n' 1:3 'beyond the table' wand --solver table
}

@test "solve shows the winner, the value and every winning move" {
    grundy solve wand 0 0 0 4 >out.txt
    same "$(tail -n +2 out.txt | paste -sd '|')" \
        'winner: first player (the player to move)|value: 1|winning moves:|  0 0 0 -4  (rule 4)|  1 0 1 -1  (rule 7)'
    contains "$(grundy solve wand 0 300000000000000000000000000000 0 0)" 'winner: second player'
    contains "$(grundy solve nim 3 4 5)" 'take 2 from heap 1'
    same "$(yes 1 | head -n 201 | xargs "$GRUNDY" solve nim | grep -c take)" 100
    refuses 'has 4 numbers, not 3' solve wand 1 2 3
    refuses 'not a whole number' solve wand 1 2 3 4.5
    refuses 'minus sign' solve wand 1 2 3 -4
}

@test "bad arguments get a message that names them" {
    refuses 'no command'
    refuses "no command 'evil'" evil
    refuses "no game 'chess'" eval chess
    refuses "no option '--fast'" eval wand --fast
    refuses 'eval takes no --seed' eval wand --seed 3
    refuses '--print needs a value' eval wand --print
    refuses 'choose from outcome, grundy' eval wand --print all
    refuses '--threads cannot be' eval wand -j 0
    refuses '--words takes' eval wand --words Yes
    refuses '--max-memory cannot be' eval wand --max-memory lots
    refuses 'cannot read missing.txt: No such file' eval wand missing.txt
    echo 1 0 0 0 | refuses 'cannot be mapped' eval wand --reader mmap
}

@test "every command has help with an example" {
    for command in $(grundy --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
        grundy "$command" --help | grep -A1 '^Example:' | grep "grundy $command"
    done
    contains "$(grundy --version)" 'kernels: scalar'
}
