load ../support/helpers

@test "the published orders and periods" {
    gives 'game,sequence,preperiod,period,searched_to,order|octal:0.123,misere,5,5,,20|octal:0.75,misere,8,2,,8|kayles,misere,71,12,,40' \
        period --misere --format csv octal:0.123 octal:0.75 kayles
    run -1 grundy period --misere dawsons-kayles --max-heap 24
    contains "$output" $'searched to: 24\norder: 24'
}

@test "outcomes, moves and their counts agree with a plain search on all small sums" {
    slow_when_sanitized
    for code in 0.77 0.123 0.75 0.07 0.137 0.15 0.6 0.26 4.7 0.3122 0.004 0.71 0.54; do
        python3 -B "$ROOT/tests/support/plain_misere.py" $code in.txt >wanted.txt
        paste -d '|' <(grundy eval octal:$code --misere in.txt --layout counted) <(grundy eval octal:$code --misere in.txt --layout counted --print move) \
            <(grundy eval octal:$code --misere in.txt --layout counted --print move-count) | cmp - wanted.txt
    done
}

@test "a proved quotient answers heaps of any length, on the parallel path" {
    grundy gen kayles --digits 1..40 --queries 20000 --heaps 2..6 >in.txt
    python3 -c 'for line in open("in.txt"): print(*(min(n, 72 + n % 12) for n in map(int, line.split())))' >small.txt
    grundy eval kayles --misere in.txt -j 2 --stats 2>err.txt | same_bytes - <(grundy eval kayles --misere small.txt)
    (($(stat_of kernel_bytes) > $(stat_of bytes) / 2))
    grundy eval kayles --misere in.txt --print move >moves.txt
    grundy check kayles --misere in.txt moves.txt --print move
}

@test "check judges a far split of a huge heap at once" {
    echo 1000000000001 0 >in.txt
    read -r _ amount part < <(grundy eval kayles --misere in.txt --print move)
    for shift in 0 1 2; do
        part=$((499999999980 + shift))
        echo 1 "$amount" $part >answers.txt
        after=$(echo $part $((1000000000001 - amount - part)) | grundy eval kayles --misere)
        run "-$after" grundy check kayles --misere in.txt answers.txt --print move
    done
}

@test "beyond a partial quotient there is only search" {
    yes '24 23 22 21 20 19' | head -n 3 | xargs >in.txt
    [[ $(grundy eval dawsons-kayles --misere in.txt --max-heap 24) == [01] ]]
    gives "$(grundy table officers --misere --to 25 --solver table | paste -sd '|')" table officers --misere --to 25
    refuses 'no period is proved' solve dawsons-kayles --misere 100000000000000000000000 --max-heap 24
}
