# Today's program and library against the first release. corrections.txt lists what may differ.
load ../support/helpers

RELEASE_COMMIT=e007b52

setup_file() {
    local status=0
    RELEASE=$(cd "$ROOT" && .ci/build-commit $RELEASE_COMMIT "$(dirname "$GRUNDY")") || status=$?
    export RELEASE
    [ $status -eq 0 ] || [ $status -eq 3 ]
}

needs_release() {
    [ -n "$RELEASE" ] || skip "the git history lacks commit $RELEASE_COMMIT"
}

# compare OLD_PROGRAM NEW_PROGRAM CORRECTIONS GROUP
compare() {
    python3 -B "$BATS_TEST_DIRNAME/compare.py" "$@"
}

agrees_on() {
    needs_release
    DATA=$RELEASE/data compare "$RELEASE/build/grundy" "$GRUNDY" \
        "$BATS_TEST_DIRNAME/corrections.txt" "$1"
}

@test "each listed correction gave what the table says, and gives what is right now" {
    grep -q '^why:' "$BATS_TEST_DIRNAME/corrections.txt" || skip "no correction is listed"
    agrees_on corrections
}

@test "eval: every game, layout, print mode, reader and kernel" {
    agrees_on eval
}

@test "shards" {
    agrees_on shard
}

@test "judges' files" {
    agrees_on judge
}

@test "untidy and damaged query files" {
    agrees_on input
}

@test "game texts and rule files" {
    agrees_on rules
}

@test "gen" {
    agrees_on gen
}

@test "check" {
    agrees_on check
}

@test "solve, table, period, certificates and plot" {
    agrees_on explore
}

@test "options, and every abbreviation of them" {
    agrees_on options
}

@test "the release's C and Python examples run on today's shared library" {
    needs_release
    examples=$RELEASE/docs/examples today=$(dirname "$GRUNDY")
    cc -I"$RELEASE/src" "$examples/solve.c" -L"$RELEASE/build" -lgrundy -o solve
    contains "$(LD_LIBRARY_PATH=$today ldd solve)" "$today/libgrundy.so.1"
    run_examples() {
        ./solve && python3 "$examples/solve.py"
    }
    LD_LIBRARY_PATH=$RELEASE/build run_examples >before.txt
    LD_LIBRARY_PATH=$today run_examples >now.txt
    contains "$(cat before.txt)" 'value 1, move 1 5, period 7'
    diff before.txt now.txt
}

@test "the comparison fails on an unlisted difference and on a stale correction" {
    # stand_in NAME SCRIPT: today's program, with a fault in one command.
    stand_in() {
        mkdir "$1"
        printf '#!/bin/sh\ncase "$*" in *"--shard 2/3"*) %s; exit;; esac\nexec "%s" "$@"\n' \
            "$2" "$GRUNDY" >"$1/grundy"
        chmod +x "$1/grundy"
    }
    stand_in output "\"$GRUNDY\" \"\$@\" && echo 0"
    stand_in status "\"$GRUNDY\" \"\$@\"; (exit 1)"
    : >none.txt
    for fault in output status; do
        run -1 compare "$GRUNDY" $fault/grundy none.txt shard
        contains "$output" '--shard 2/3'
    done

    printf '%s\n' 'why: a test' 'input: grundy eval nim /dev/null --shard 2/3' \
        'release: 2' 'now: 1' 'covers: shard/* anything' >listed.txt
    compare "$GRUNDY" status/grundy listed.txt corrections
    compare "$GRUNDY" status/grundy listed.txt shard
    run -1 compare "$GRUNDY" "$GRUNDY" listed.txt corrections
    contains "$output" "the table has '1'"
    run -1 compare "$GRUNDY" "$GRUNDY" listed.txt shard
    contains "$output" 'excuses no difference'
}
