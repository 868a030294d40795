# The harness, at a small scale. Nothing here looks at a speed.
load ../support/helpers

bench() {
    plain_make -C "$ROOT" "$@" BUILD="$BUILT" DIR="$PWD/scratch" OUT="$PWD/report"
}

@test "the statistics, the rounds and the store of inputs pass their unit tests" {
    PYTHONPATH=$ROOT/bench python3 -B "$ROOT/tests/project/bench_test.py"
}

@test "a small run writes a whole report, and nothing else" {
    slow
    touch start
    bench bench SIZE=4M RUNS=2 THREADS=2 ARM_CC=no-compiler
    for text in 'Speed-up over a naive solver' 'Untidy files' 'cold cache' 'threads: 2' 'SHA-256' \
        '| 1,000,000 |' 'Instructions per byte' '| to a file | ' '*Projected* GB/s, 64 cores' \
        'is missing |  | at least 3 | not measured |'; do
        contains "$(cat report/README.md)" "$text"
    done
    same "$(grep -m 1 '^## ' report/README.md)" '## Missed targets'
    same "$(grep -c '| \*\*[0-9.]*\*\* | \*\*[0-9.]*\*\* |' report/README.md)" 6
    same "$(grep -c '| grundy, to a file / .* | at most 1.15 |' report/README.md)" 2
    same "$(grep -c 'BASE\|aim:' report/README.md)" 0
    same "$(cd report && echo *)" 'README.md digits.svg results.json sizes.svg speed.svg'
    is_empty "$(ls -A scratch)$(find "$ROOT"/{src,bench,data,docs} -newer start)"
}

@test "callgrind's count per byte repeats" {
    [ "$(uname -m)" = x86_64 ] && command -v valgrind || skip 'this needs valgrind on x86'
    for _ in 1 2; do
        bench bench ONLY=count-x86-wand-18 SIZE=1M | grep 'scalar: [1-9].* instructions per byte'
    done >counts.txt
    same "$(uniq -c counts.txt | awk '{ print $1 }')" 2
}

@test "the read floor reads every byte, whichever way it takes" {
    python3 -c 'import functools, operator, random
data = random.Random(1).randbytes(9_000_003)
open("file", "wb").write(data)
print("%016x" % functools.reduce(operator.xor, memoryview(data + bytes(5)).cast("Q")))' >sum.txt
    for way in map copy; do
        same "$(baseline floor "$way" file)" "$(cat sum.txt)"
    done
}

@test "each untidy form is spelled as its tool spells it" {
    spelled() {
        printf '0 120\n7 35\n' | baseline respell "$@" | paste -sd '|'
    }
    same "$(spelled quoted)" '"0","120"|"7","35"'
    same "$(spelled plus)" '+0 +120|+7 +35'
    same "$(spelled commas)" '0, 120|7, 35'
    same "$(spelled crlf)" $'0 120\r|7 35\r'
    same "$(spelled labels ,a,b)" ',a,b|0,0,120|1,7,35'
    same "$(spelled floats a,b)" 'a,b|0.0,120.0|7.0,35.0'
    same "$(spelled numpy)" "$(printf '%.18e %.18e|%.18e %.18e' 0 120 7 35)"
    same "$(spelled text)" 'game 0,0,120,"open, round 2"|game 1,7,35,"open, round 2"'
    same "$(seq 101 | baseline respell comments | grep -n '#' | cut -d : -f 1 | xargs)" '1 52 103'
}

@test "a user's own file is measured, whatever it is called" {
    # shellcheck disable=SC2016
    name='it'\''s $(touch 1) `touch 2`'
    echo 2 5 >"$name.set"
    grundy gen sub:2,5 --layout counted -o "$name"
    bench bench GAME="sub:@$PWD/$name.set" INPUT="$PWD/$name" OPTIONS='--layout counted' RUNS=1
    contains "$(cat report/README.md)" '| grundy, scalar |'
    [ -s "$name" ]
    [ ! -e "$ROOT/1" ]
}

@test "a contestant with a wrong answer fails the run, whose other workloads are kept" {
    mkdir -p fake/bench
    ln -s "$GRUNDY" "$BUILT"/bench/{floor,respell} fake/
    printf '#!/bin/sh\necho 1\n' >fake/bench/wand_contest
    chmod +x fake/bench/wand_contest
    fake=$PWD/fake
    cd "$ROOT"
    BENCH_FLAGS='' BENCH_SIZE=1M BENCH_ONLY=form-wand-floats,busy BENCH_RUNS=1 \
        run -1 python3 -B bench/run.py "$fake"
    contains "$output" "'contest solver' and 'grundy' disagree"
    contains "$(cat "$fake/report/README.md")" 'These workloads failed: form-wand-floats.'
    contains "$(cat "$fake/report/README.md")" 'A partial run: ONLY=form-wand-floats,busy.'
    contains "$(cat "$fake/report/README.md")" '| at most 1.3 | undecided |'
}

@test "BASE is a contestant with a target, whose answers are checked" {
    # A checkout whose commits build at once, since their program is a script around today's.
    mkdir checkout
    cp -r "$ROOT"/{Makefile,.ci,bench,data} checkout
    ln -s "$ROOT"/{src,tests} checkout
    cd checkout
    git init -q
    mv Makefile today.mk
    # shellcheck disable=SC2016
    printf 'all:\n\tinstall -D program build/grundy\n\techo $(CFLAGS) >build/flags\n' >Makefile
    for version in 'right "$@"' 'wrong "$@" --words 0,1' 'refusing --no-such-option'; do
        printf '#!/bin/sh\nexec "%s" %s\n' "$GRUNDY" "${version#* }" >program
        git add Makefile program
        git -c user.name=test -c user.email=test@example.org commit -q -m "$version"
        git tag "${version%% *}"
    done
    mv today.mk Makefile
    mkdir build
    ln -s "$GRUNDY" "$BUILT/bench" build
    against() {
        plain_make bench MAKE=true SIZE=1M RUNS=1 CFLAGS=-DMARK BASE="$1" ONLY="$2"
    }

    run -0 against right wand-modes,proof,gen-18,digits-12,s-nim
    same "$(grep -c '| grundy / BASE | [0-9].* | at most 1.05 |' build/report/README.md)" 5
    contains "$output" 'grundy, --print move / BASE, --print move, at most 1.05'
    contains "$(cat build/report/README.md)" "BASE: $(git rev-parse right)"
    same "$(cat build/commits/*/build/flags)" -DMARK

    run -2 against wrong busy
    contains "$output" "'BASE' and 'grundy' disagree"

    run -0 against refusing busy
    contains "$output" 'not measured: grundy / BASE, at most 1.05: BASE refuses it'
    run -0 plain_make bench-compare OLD=build/report NEW=build/report
}

@test "BASE stays text" {
    # shellcheck disable=SC2016
    for name in '$(shell touch 1) $(touch 1) `touch 1` it'\''s' --output=1; do
        run -2 bench bench SIZE=1M ONLY=busy BASE="$name"
        contains "$output" "has no commit '$name'"
    done
    [ ! -e "$ROOT/1" ]
}

@test "compare reads version 1, and names only what moved" {
    old=$ROOT/tests/stored/benchmark-1.json
    contains "$(bench bench-compare OLD="$old" NEW="$old")" '0 of 6 figures moved'
    python3 -c 'import json, sys
run = json.load(sys.stdin)
result = run["measurements"][0]["results"][0]
result["seconds"] = [100 * seconds for seconds in result["seconds"]]
json.dump(run, sys.stdout)' <"$old" >new.json
    run -0 bench bench-compare OLD="$old" NEW="$PWD/new.json"
    contains "$output" 'cold: grundy, ms'
    contains "$output" '1 of 6 figures moved'
    sed 's/"version": 1,/"version": 3,/' "$old" >new.json
    run -2 bench bench-compare OLD="$old" NEW="$PWD/new.json"
    contains "$output" 'not grundy-benchmark version 1 or 2'
}

@test "a stored run becomes a report, with all its contestants and targets, but no aims" {
    for old in "$ROOT"/tests/stored/benchmark-*.json "$ROOT/bench/report/results.json"; do
        bench bench-report OLD="$old"
        ntargets=$(awk '{ n += gsub(/"bound": [0-9.]+(}|, "is_aim": false|, "of_memory")/, "") } END { print n }' "$old")
        same "$(grep -c '| at \(least\|most\) ' report/README.md)" $((ntargets + 1))
        contains "$(cat report/README.md)" '| read floor | '
        run -0 bench bench-compare OLD="$old" NEW="$PWD/report"
        [[ $output == '0 of '[1-9]* ]]
    done
}
