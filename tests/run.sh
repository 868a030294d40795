#!/usr/bin/env bash
# Runs unit test programs and .bats files, and ends with one line of totals.
# GRUNDY names the program under test; EMULATOR, if set, runs the unit tests.
set -u

log=$(mktemp)
trap 'rm -f "$log"' EXIT

run_one() {
    case $1 in
    *.bats) bats --tap --print-output-on-failure "$1" ;;
    *) CMOCKA_MESSAGE_OUTPUT=TAP ${EMULATOR:-} "$1" ;;
    esac
}

for suite in "$@"; do
    echo "# $suite"
    run_one "$suite" 2>&1 | tee "$log.one"
    status=${PIPESTATUS[0]}
    cat "$log.one" >>"$log"
    # A crash or a sanitizer's report can end a suite without any failed test.
    if [ "$status" -ne 0 ] && ! grep -iv '# skip' "$log.one" | grep -q '^not ok'; then
        echo "not ok - $suite ended with status $status" | tee -a "$log"
    fi
    rm -f "$log.one"
done

skipped=$(grep -ciE '^(not )?ok .*# skip' "$log")
passed=$(grep -iv '# skip' "$log" | grep -c '^ok ')
failed=$(grep -iv '# skip' "$log" | grep -c '^not ok ')
summary="$passed passed, $failed failed"
[ "$skipped" -eq 0 ] || summary="$summary, $skipped skipped"
echo "$summary"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
