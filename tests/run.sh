#!/usr/bin/env bash
# Runs unit test programs and .bats files, one on each core, and ends with one line of totals.
# GRUNDY names the program under test; EMULATOR, if set, runs the unit tests.
set -u

run_suite() {
    case $1 in
    *.bats) bats --tap --print-output-on-failure "$1" ;;
    *) CMOCKA_MESSAGE_OUTPUT=TAP ${EMULATOR:-} "$1" ;;
    esac
}

# Prints a suite's output in one piece, so that suites do not mix.
report_suite() {
    local output status=0 TIMEFORMAT="# $1 took %1U+%1S s of processor time"
    output=$({ time run_suite "$1"; } 2>&1 </dev/null) || status=$?
    # A crash or a sanitizer's report can end a suite without any failed test.
    if [ $status -ne 0 ] && ! grep -iv '# skip' <<<"$output" | grep -q '^not ok'; then
        output+=$'\n'"not ok - $1 ended with status $status"
    fi
    flock "$LOG" tee -a "$LOG" <<<"# $1"$'\n'"$output"
}

LOG=$(mktemp)
trap 'rm -f "$LOG"' EXIT
export LOG
export -f run_suite report_suite
# A thread that spins while it waits would take its core from another suite.
export OMP_WAIT_POLICY=passive

# shellcheck disable=SC2016
printf '%s\0' "$@" | xargs -0 -n 1 -P "$(nproc)" bash -c 'report_suite "$1"' run.sh ||
    echo 'not ok - some suites did not run' | tee -a "$LOG"

skipped=$(grep -aciE '^(not )?ok .*# skip' "$LOG")
passed=$(grep -aiv '# skip' "$LOG" | grep -ac '^ok ')
failed=$(grep -aiv '# skip' "$LOG" | grep -ac '^not ok ')
summary="$passed passed, $failed failed"
[ "$skipped" -eq 0 ] || summary="$summary, $skipped skipped"
echo "$summary"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
