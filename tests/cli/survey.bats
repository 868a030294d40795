# period --games, --details and --certificate.
load ../support/helpers

CHECKER=$ROOT/docs/examples/check_certificate.py

@test "--games gives the rows of one run after another, on any number of threads" {
    for a in {1..12}; do for b in {13..30}; do echo "sub:$a,$b,31"; done; done >games.txt
    mapfile -t games <games.txt
    for format in text csv; do
        grundy period "${games[@]}" --format $format >wanted.txt
        same "$(grep -c 'sub:' wanted.txt)" ${#games[@]}
        grundy period --games games.txt -j 1 --format $format | cmp - wanted.txt
        grundy period --games - -j 3 --format $format <games.txt | cmp - wanted.txt
    done
}

@test "a list may be saved by any program, and a bad game does not stop the rest" {
    printf '\xef\xbb\xbf# mine\r\n"sub:2,5"\r\n\r\n  sub:0 \r\nkayles # known\r\nsub:squares' >games.txt
    refuses 'games.txt:4: sub:0: ' period --games games.txt --format csv
    same "$(tail -n +2 out.txt | paste -sd '|')" '"sub:2,5",grundy,0,7,|kayles,grundy,71,12,|sub:squares,grundy,,,0'
    run -1 grundy period --games - <<<sub:squares
    refuses 'names no game' period --games /dev/null
    refuses 'too many' period --games games.txt kayles
    refuses 'too few' period
    refuses 'input' period --games games.txt -o games.txt
}

@test "--details agrees with the table" {
    for game in kayles octal:0.127 officers grundys-game sub:2,5..7 sub:3..9 sub:squares; do
        IFS=, read -r _ start period _ largest heap _ < <(grundy period $game --details --max-heap 100000 --format csv | sed -n '2s/.*,grundy/x/p')
        grundy table $game --to $((period ? start + period - 1 : 100000)) >table.txt
        same "$largest $heap" "$(awk '$2 > most { most = $2; at = $1 } END { print most, at }' table.txt)"
    done
    run -1 grundy period grundys-game --details --max-heap 20000
    mask=$(sed -n 's/^rare mask: //p' <<<"$output")
    contains "$output" "$(grundy table grundys-game --from 1 --to 20000 | python3 -c "import sys
rare = [h for h, v in map(str.split, sys.stdin) if bin(int(v) & $mask).count('1') % 2 == 0]
print(f'rare heaps: {len(rare)}\nlast rare heap: {rare[-1]}')")"
}

@test "the independent checker proves each kind, and refuses it when one entry is changed" {
    for arguments in sub:2,5..7 sub:3..9 'sub:1,6,14 --print outcome' kayles 'octal:4.72 --print outcome' \
        'octal:0.123 --misere' 'octal:0.75 --misere'; do
        # shellcheck disable=SC2086
        grundy period $arguments --certificate c.json >/dev/null
        python3 -B "$ROOT/tests/support/changed_certificates.py" "$CHECKER" c.json
    done
    for arguments in octal:0.127 sub:3,77,301 'kayles --misere'; do
        # shellcheck disable=SC2086
        grundy period $arguments --certificate c.json >/dev/null
        contains "$(python3 "$CHECKER" c.json)" 'valid: '
    done
}

@test "progress on a terminal has the rate and the time left" {
    needs_plain_build
    python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' timeout 1.8 "$GRUNDY" period octal:0.007 </dev/null >screen.txt
    grep -Eq 'table: [0-9]+ of 1048577 \([0-9]+%\), [0-9]+/s, about [0-9]+ (s|min) left' screen.txt
}
