#!/usr/bin/env bash
# Usage: silent.sh BUILD SUITE... Names each test that passes against a program that prints nothing.
set -euo pipefail

build=$(realpath "$1")
# A test that waits for the program's output has failed.
export BATS_TEST_TIMEOUT=5 SLOW=1

nfailed=0
for status in 0 1; do
    folder=$build/silent/$status
    mkdir -p "$folder"
    ln -sfn "$build/bench" "$folder/bench"
    printf '#!/bin/sh\nexit %d\n' $status >"$folder/grundy"
    chmod +x "$folder/grundy"
    GRUNDY=$folder/grundy NATIVE=$folder/grundy tests/run.sh "${@:2}" >"$folder/log" || true
    awk -v status=$status '
        /^# [^ ]*\.bats$/ { suite = $2 }
        /^not ok [0-9]/ { ncaught++ }
        /^not ok - / { print; nmissed++ }
        /^ok / && !/# skip/ { print "not ok - passes on silence with status " status ": " suite ":" substr($0, 3); nmissed++ }
        END { exit nmissed || !ncaught }' "$folder/log" || nfailed=$((nfailed + 1))
done
echo "$((2 - nfailed)) passed, $nfailed failed"
[ $nfailed -eq 0 ]
