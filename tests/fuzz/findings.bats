# Inputs that once made a fuzzer fail, in a folder for each target.
load ../support/helpers

@test "every finding passes its fuzzer" {
    cd "$ROOT"
    for finding in tests/fuzz/findings/*/*; do
        "$BUILT/tests/fuzz/$(basename "$(dirname "$finding")").replay" "$finding"
    done
}
