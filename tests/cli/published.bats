# Other people's judge files and tables. They are not part of the project: GRUNDY_SHARED names a
# folder that has them in cases/ and tables/.
load ../support/helpers

setup() {
    [ -n "${GRUNDY_SHARED:-}" ] || skip "GRUNDY_SHARED is not set"
    cd "$BATS_TEST_TMPDIR" || return
}

words() {
    tr -s ' \r\n' '\n' | sed '/^$/d' | xargs
}

# agrees FOLDER ARGUMENT...
agrees() {
    for input in "$GRUNDY_SHARED/cases/$1"/*.in; do
        if [[ $input == */nim-counted/data9.in ]]; then
            run -1 grundy check "${@:2}" "$input" "${input%.in}.out"
            contains "$output" "expected 'win'"
            continue
        fi
        same "$(grundy eval "${@:2}" "$input" | words)" "$(words <"${input%.in}.out")"
        grundy check "${@:2}" "$input" "${input%.in}.out"
    done
}

@test "S-Nim files" {
    agrees s-nim judge:s-nim
}

@test "graph files" {
    agrees dag judge:dag
}

@test "Nim files, of which one published answer is wrong" {
    agrees nim-counted nim --layout counted --words win,lose
    agrees cses-1730-nim nim --layout t-counted --words first,second
}

@test "stick game files" {
    for input in "$GRUNDY_SHARED"/cases/cses-1729-stick-game/*.in; do
        read -r last _ <"$input"
        grundy table sub:@<(tail -n +2 "$input") --from 1 --to "$last" --print outcome --words W,L |
            cut -d ' ' -f 2 | tr -d '\n' | same_bytes - <(tr -d '\r\n' <"${input%.in}.out")
    done
}

@test "periods of subtraction games" {
    published_rows subtraction-periods.tsv >rows.txt
    while read -r set preperiod period; do
        contains "$(grundy period "sub:$set" --format csv)" "\"sub:$set\",grundy,$preperiod,$period,"
    done <rows.txt
}

@test "outcome periods of subtraction games" {
    published_rows subtraction-outcome-periods.tsv >rows.txt
    while read -r set period; do
        same "$set $(grundy period "sub:$set" --print outcome | grep ^period)" "$set period: $period"
    done <rows.txt
}

@test "sequences of infinite sets" {
    has_published_terms A014586 sub:squares
    has_published_terms A014588 sub:fibonacci
    has_published_terms A014589 sub:primes
}

@test "periods of octal games" {
    published_rows octal-periods.tsv | awk '$2 < 1000000' >rows.txt
    while read -r -a row; do
        has_published_period "${row[@]}"
    done <rows.txt
}

@test "the sequence of Grundy's game" {
    has_published_terms A002188 grundys-game
}
