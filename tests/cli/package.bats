# Packages for judges. Their validators run here as they would there, with nothing installed.
load ../support/helpers
load ../support/problems

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    [ -z "${EMULATOR:-}" ] || skip "an emulated program cannot start its loader"
    problem 'game nim' 'read n in 1..9' 'read h[n] in 0..99' 'put h' 'answer "Yes" "No"'
    # shellcheck disable=SC2016
    printf '%s\n' 'read -r n; read -r h' 'if [ $((${h// /^})) = 0 ]; then echo No; else echo Yes; fi' >nim.sh
}

packs() {
    succeeds package problem:p.game -o pack "$@"
}

# is_refused TEXT ARGUMENT...: and nothing is left behind.
is_refused() {
    refuses "$1" package problem:p.game -o pack "${@:2}" && is_empty "$(find . -name pack -o -name '.grundy-*')"
}

# install FOLDER: as a judge does, in another place, and without the right to run anything.
install() {
    mkdir "on judge" && cp "$1"/* "on judge" && chmod a-x "on judge"/*
    (cd "on judge" && PATH=/nowhere /bin/sh build)
}

judge() {
    env -i PATH=/nowhere "$PWD/on judge/run" "$@"
}

# Each description's command makes its input again.
are_described() {
    for description in "$@"; do
        eval "$(sed -n '/^grundy gen/,/--seed/p' "$description" | grep -v '^The answers')" | same_bytes - "${description%desc}in"
    done
}

@test "a package has tests with their answers, and commands that make them again" {
    packs
    same "$(find pack/data/secret -name '*.in' | wc -l)" 30
    for input in pack/data/*/*.in; do
        bash nim.sh <"$input" | same_bytes - "${input%in}ans"
    done
    are_described pack/data/*/*.desc
    contains "$(cat out.txt)" $'data/secret: 30 tests\n  grundy answered 30: 30 queries, '"$(((200 * $(cat pack/data/secret/*.ans | grep -c Yes) + 30) / 60))% wins"
    contains "$(cat out.txt)" 'every bound is reached'
    contains "$(cat pack/problem.yaml)" 'validation: default'
    [ ! -e pack/output_validators ]
    succeeds package problem:p.game -o again/ -j 1
    diff -r pack again
    succeeds package problem:p.game -o other --seed 2
    run -1 diff -rq pack/data/secret other/data/secret
}

@test "the input validator needs nothing installed, and minds each folder's subtask" {
    printf '%s\n' 'subtask small: n in 1..2' 'subtask 1: h in 0..1' >>p.game
    packs --tests 4
    same "$(cd pack/data/secret && echo *)" 'full small subtask-1'
    are_described pack/data/secret/*/*.desc
    install pack/input_validators/validate
    for folder in pack/data/secret/*; do
        read -ra flags < <(cut -d '"' -f 2 "$folder/testdata.yaml")
        for input in "$folder"/*.in; do
            run -42 judge "${flags[@]}" <"$input"
        done
        run judge "${flags[@]}" <<<$'3\n5 5 5'
        same "$status" $((${#flags[@]} ? 43 : 42))
    done
    run -43 judge <<<$'1\n100'
}

@test "a validator loads no library of the judge's" {
    packs --tests 1
    install pack/input_validators/validate
    loaded=$(LD_DEBUG=libs "on judge/run" <pack/data/sample/01.in 2>&1 | sed -n '/calling init: on judge/,$ s/.*calling init: //p' || true)
    [ -n "$loaded" ] || [ ! -e "on judge/libc.so.6" ]
    is_empty "$(grep -v '^on judge/' <<<"$loaded")"
}

@test "a subtask with the whole limits needs no further folder" {
    printf '%s\n' 'subtask small: n in 1..2' 'subtask large: n in 1..9' >>p.game
    packs --tests 1
    same "$(cd pack/data/secret && echo *)" 'large small'
}

@test "the output validator takes any winning move, and has the game's file" {
    mkdir problems && echo '1 2 3' >'my set.txt'
    problem 'game sub:@../my set.txt' 'read h[2] in 1..9' 'put h' 'answer "{move}" "none"'
    mv p.game problems
    succeeds package problem:problems/p.game -o pack --tests 2
    rm -r problems 'my set.txt'
    contains "$(cat pack/problem.yaml)" 'validation: custom'
    install pack/output_validators/check
    echo 1 2 >in.txt && echo 2 1 >answer.txt && mkdir feedback
    run -42 judge in.txt answer.txt feedback/ <<<'2 1'
    echo 5 2 >in.txt
    run -42 judge in.txt answer.txt feedback/ <<<'1 3'
    run -43 judge in.txt answer.txt feedback/ <<<'1 1'
    contains "$(cat feedback/judgemessage.txt)" wrong
    problem 'read k in 1..2' 'game sub:@set{k}.txt' 'put k' 'answer "W" "L"'
    rm -r pack
    is_refused 'p.game:2:1: a package must hold this file'
}

@test "texts that differ only in case or spacing get the validator's flags" {
    sed -i 's/"No"/"YES"/' p.game
    packs --tests 1
    contains "$(cat pack/problem.yaml)" 'validator_flags: case_sensitive'
    sed -i 's/"Yes" "YES"/"a b" "a  b"/' p.game && rm -r pack
    packs --tests 1
    contains "$(cat pack/problem.yaml)" 'validator_flags: space_change_sensitive'
}

@test "the statement has the input's lines and limits" {
    problem 'read t in 1..5' 'repeat t' 'read n in 2..2e5 total 3e5' 'let half = n / 2' \
        'read n - 1 rows tree: u in 1..n, v in 1..n' 'read a_b[half] in 0..1e30' 'read w[1..3] of "%#"' \
        'require len([c for c in w if c == 35]) <= (t + 1) * 2' 'game sub:1..3' 'put a_b' 'answer "Y{t}" "N"' 'end' \
        'subtask few: n in 2..9'
    packs --tests 1
    text=$(cat pack/problem_statement/problem.en.tex)
    # shellcheck disable=SC2016
    for part in 'The following, $t$ times' '($2 \le n \le 2 \cdot 10^{5}$)' 'add up to at most $3 \cdot 10^{5}$' \
        'Let $\mathit{half}$ be $\lfloor n / 2 \rfloor$' '$n - 1$ lines, each with' '$u$ and $v$ form a tree' \
        '$0 \le \mathit{a\_b}_i \le 10^{30}$' 'from \texttt{\%\#} ($1 \le |w| \le 3$)' \
        '[c for c in w if c == 35]' '\le (t + 1) \cdot 2$' '\texttt{Y}$t$' '\texttt{few}: $2 \le n \le 9$'; do
        contains "$text" "$part"
    done
}

@test "names stay text in the scripts, the YAML and the LaTeX" {
    # shellcheck disable=SC2016
    name='a: "b" $(touch hit) \x%'\''.game' subtask='$(>hit)/"'\''"'
    echo "subtask $subtask: n in 1..2" | cat p.game - >"$name"
    succeeds package "problem:$name" -o pack --tests 2
    are_described pack/data/secret/subtask-1/*.desc
    # shellcheck disable=SC2016
    same "$(head -n 1 pack/problem.yaml)" 'name: "a: \"b\" $(touch hit) \\x%'\''"'
    # shellcheck disable=SC2016
    contains "$(cat pack/problem_statement/*)" '\$(touch hit) \textbackslash{}x\%'
    install pack/input_validators/validate
    run -42 judge subtask-1 <<<$'2\n5 5'
    run -43 judge subtask-1 <<<$'3\n5 5 5'
    is_empty "$(find . -name hit)"
}

@test "samples are taken as they are, and must be valid" {
    printf '2\n3 3\n' >one.in && printf '1\n7\n' >two.in && printf '1\n100\n' >bad.in
    is_refused 'bad.in:2:1: h' --sample one.in --sample bad.in
    is_refused 'cannot read none.in' --sample none.in
    packs --tests 1 --sample one.in --sample two.in
    same "$(cat pack/data/sample/*.in pack/data/sample/*.ans | paste -sd '|')" '2|3 3|1|7|No|Yes'
}

@test "the setter's solution must be right" {
    is_refused 'the solution fails' -- echo Yes
    is_refused 'exited with status 1' -- false
    is_refused 'cannot run ./none' -- ./none
    is_refused 'timed out' --timeout 0.05 -- sleep 5
    # shellcheck disable=SC2016
    is_refused 'the solution fails' --runs 1 -- bash -c 'read -r n; [ $n = 9 ] || (echo $n; cat) | bash nim.sh'
    packs --tests 3 --runs 5 -- bash nim.sh
    contains "$(cat out.txt)" 'grundy answered 3, and the solution agrees'
}

@test "the solution answers what is out of reach, unless any move is right" {
    problem 'game rules' 'move x -> x - 1 if prime(x) or not prime(x)' 'read n in 1..1e12' 'put n' 'answer "1" "0"'
    small=(--tests 6 --runs 4 --max-heap 1000)
    # shellcheck disable=SC2016
    parity=(awk '{ printf "%d\r\n", $1 % 2 }')
    is_refused "out of grundy's reach" "${small[@]}"
    contains "$(cat err.txt)" 'data/secret/0'
    packs "${small[@]}" -- "${parity[@]}"
    supplied=$(sed -n "s/.*out of grundy's reach: //p" out.txt)
    same "$(cd pack/data/secret && grep -l "setter's solution" ./*.desc | tr -dc '0-9\n' | xargs)" "$supplied"
    for input in pack/data/secret/*.in; do
        same "$(cat "${input%in}ans")" $(($(cat "$input") % 2))
    done
    are_described pack/data/secret/*.desc
    rm -r pack && sed -i 's/"1"/"{after}"/' p.game
    # shellcheck disable=SC2016
    is_refused 'no validator could judge' "${small[@]}" -- awk '{ printf "%.0f\n", $1 % 2 ? $1 - 1 : 0 }'
}

@test "a problem whose other moves cannot be judged is refused" {
    problem 'game nim' 'read n in 1..9' 'read h[n] in 1..9' 'put h' 'answer "{sum(after)}" "no"'
    packs --tests 2
    rm -r pack
    problem 'game move x -> i for i in 0..x - 1 if i % 2 == 0 and x % 2 == 1' 'read n in 4000001..4000001' 'put n' 'answer "{move[2] * move[2]}" "no"'
    is_refused 'no validator could judge' --tests 1
}

@test "bad requests, impossible limits and a full disk leave nothing" {
    refuses 'name a new folder with -o DIR' package problem:p.game
    refuses 'name a problem:FILE' package nim -o pack
    refuses 'name a problem:FILE' package judge:set-nim -o pack
    refuses 'cannot make none/pack' package problem:p.game -o none/pack
    is_refused '--tests must be from 1' --tests 0
    is_refused 'nim.sh is not grundy' --program nim.sh
    (ulimit -f 64 && is_refused 'cannot write pack')
    echo 'subtask none: n in 20..30' >>p.game
    is_refused 'p.game:2' --tests 1
    mkdir pack
    refuses 'pack exists already' package problem:p.game -o pack
    rmdir pack
}

@test "a signal leaves nothing, and ends the solution" {
    for signal in INT TERM HUP; do
        rm -f started
        env --default-signal "$GRUNDY" package problem:p.game -o pack --timeout 60 -- sh -c 'echo $$ >started; exec sleep 60' 3>&- &
        while [ ! -s started ] && kill -0 $!; do sleep 0.02; done
        kill -"$signal" $!
        status=0
        wait $! || status=$?
        same "$(kill -l $status)" "$signal"
        is_empty "$(find . -name pack -o -name '.grundy-*')"
        run ! kill -0 "$(cat started)"
    done
}
