# Help, the manual page and the completion offer just what the commands take.
load ../support/helpers

# offers LINE [PIECE]: the completions, where bash would replace PIECE, or else the last word.
offers() {
    # shellcheck disable=SC1090
    source <(grundy --generate bash)
    COMP_LINE="grundy $1" COMP_POINT=$((${#1} + 7)) _grundy grundy "${2-${1##* }}" || true
    echo "${COMPREPLY[*]}"
}

# typed KEYS: the arguments that result in an interactive bash, joined by |.
typed() {
    grundy --generate bash >"$BATS_TEST_TMPDIR/.rc"
    echo 'grundy() { local IFS="|"; echo "$*"; }' >>"$BATS_TEST_TMPDIR/.rc"
    printf 'grundy %b\n' "$1" | HOME=$PWD HISTFILE='' INPUTRC=/dev/null timeout 60 \
        setsid -w bash --rcfile "$BATS_TEST_TMPDIR/.rc" -i 2>/dev/null
}

choices_in_help() {
    grundy "$1" --help | sed -n "s/^  --$2 \([a-z|-]*\).*/\1/p" | tr '|' ' '
}

@test "help and completion offer a choice exactly if the command takes it" {
    echo 1 2 >g.txt
    for case in 'print eval table graph:g.txt' 'print eval period kayles' \
        'print eval plot kayles -o k.svg' 'format table period kayles' \
        'format table table graph:g.txt'; do
        read -r option widest command arguments <<<"$case"
        taken=
        for choice in $(choices_in_help "$widest" "$option"); do
            # shellcheck disable=SC2086
            ! grundy "$command" $arguments "--$option" "$choice" >out.txt || taken+=" $choice"
        done
        same " $(choices_in_help "$command" "$option")" "$taken"
        same " $(offers "$command kayles --$option ")" "$taken"
    done
    run -0 grundy period --help
    [[ $output != *dot* ]]
}

@test "a refused choice is answered with those of the command, and the last one counts" {
    refuses "period takes --print outcome|grundy, not 'move'" period kayles --print move
    refuses "period takes --format text|csv, not 'cs'" period kayles --format cs
    gives '0 0' table nim --to 0 --print count --print grundy
}

@test "the manual page says which commands take fewer choices" {
    contains "$(grundy --generate man)" 'For table, period (only text|csv), prove (only text|dot).'
}

@test "bash completes commands, games, options and their values" {
    same "$(offers p)" 'period prove plot package'
    same "$(offers 'eval dawsons')" 'dawsons-chess dawsons-kayles'
    same "$(offers 'eval judge:s' s)" 'set-nim s-nim'
    same "$(offers 'eval sub:' '')" 'squares primes fibonacci @'
    same "$(offers 'eval sub:2,5 --sh')" --shard
    same "$(offers 'eval wand --reader ')" 'auto mmap fread'
    same "$(offers 'eval wand --reader=' '')" 'auto mmap fread'
    same "$(offers 'eval wand --stats=' '')" json
}

@test "bash completes a game wherever one can stand, and only there" {
    same "$(offers 'eval -j 2 --print move --stats kay')" kayles
    same "$(offers 'period nim kay')" kayles
    is_empty "$(offers 'eval nim kay')"
    is_empty "$(offers 'eval -o kay')"
}

@test "a tab completes files after a game's prefix, and values after an equals sign" {
    mkdir folder
    touch folder/moves.txt
    for prefix in vector: graph: sub:@; do
        same "$(typed "eval $prefix\t\tx")" "eval|${prefix}folder/moves.txt|x"
        same "$(typed "eval ${prefix}fo\tm\tx")" "eval|${prefix}folder/moves.txt|x"
    done
    same "$(typed 'eval vec\t~/f\t\t')" "eval|vector:$PWD/folder/moves.txt"
    same "$(typed 'eval nim --print=g\t--output=f\t\t')" 'eval|nim|--print=grundy|--output=folder/moves.txt'
}

@test "a completed file name stays text" {
    # shellcheck disable=SC2016
    name='a b'\''$(touch ran);*:c.txt'
    touch "$name"
    same "$(typed 'eval sub:@a\t')" "eval|sub:@$name"
    same "$(typed 'eval vector:a\\ b\t')" "eval|vector:$name"
    [ ! -e ran ]
}

@test "the completion passes shellcheck" {
    command -v shellcheck || skip "shellcheck is not installed"
    grundy --generate bash | shellcheck -
}
