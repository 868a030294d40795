# Shared by the .bats files. Each test runs in an empty folder of its own.
bats_require_minimum_version 1.5.0
set -o pipefail

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
GRUNDY=${GRUNDY:-$ROOT/build/grundy}
BUILT=$(dirname "$GRUNDY")
export DATA=$ROOT/data

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

grundy() {
    ${EMULATOR:-} "$GRUNDY" "$@"
}

# It ends only when its reader leaves, which is no failure of the pipeline.
yes() {
    command yes "$@" || true
}

# same GOT EXPECTED. An empty EXPECTED fails, since two commands that print nothing would agree.
same() {
    [[ -n $2 && $1 == "$2" ]] || {
        printf 'got:      %s\nexpected: %s\n' "$1" "$2"
        return 1
    }
}

is_empty() {
    [ -z "$1" ] || {
        printf 'got:      %s\nexpected nothing\n' "$1"
        return 1
    }
}

# same_bytes FILE FILE: they are equal, and not empty. Either may be a pipe, or - for the input.
same_bytes() {
    local copy
    copy=$(mktemp -p "$BATS_TEST_TMPDIR")
    cat "$2" >"$copy" && [ -s "$copy" ] && cmp "$1" "$copy" && rm "$copy"
}

contains() {
    [[ -n $2 && $1 == *"$2"* ]] || {
        printf 'got:      %s\nwithout:  %s\n' "$1" "$2"
        return 1
    }
}

succeeds() {
    grundy "$@" >out.txt 2>err.txt || {
        cat err.txt
        return 1
    }
}

# gives LINES ARGUMENT...: the command succeeds, and its lines joined by | are LINES.
gives() {
    succeeds "${@:2}" && same "$(paste -sd '|' out.txt)" "$1"
}

# gives_nothing ARGUMENT...
gives_nothing() {
    succeeds "$@" && is_empty "$(cat out.txt)"
}

# refuses TEXT ARGUMENT...: the command exits with 2, and its message has TEXT.
refuses() {
    local status=0
    grundy "${@:2}" >out.txt 2>err.txt || status=$?
    contains "$(cat err.txt)" "$1" && same "$status" 2
}

# answers INPUT LINES ARGUMENT...: `eval` gives LINES for INPUT, which may have escapes.
answers() {
    printf '%b' "$1" >in.txt
    gives "$2" eval "${@:3}" in.txt
}

# rejects INPUT LINE:COLUMN TEXT ARGUMENT...
rejects() {
    printf '%b' "$1" >in.txt
    refuses "$3" eval "${@:4}" in.txt && contains "$(cat err.txt)" "grundy: in.txt:$2: "
}

# stat_of KEY: a figure from `--stats`, whose record is in err.txt.
stat_of() {
    sed -n "s/^$1: //p" err.txt
}

has_avx2() {
    grundy --version | grep -q '^kernels:.*avx2'
}

# Sanitizers and emulators need far more memory than the program does.
needs_plain_build() {
    [ -z "${SANITIZED:-}${EMULATOR:-}" ] || skip "memory is not measured in this build"
}

# For a test that takes long and seldom fails.
slow() {
    [ -n "${SLOW:-}" ] || skip "make test-slow runs it"
}

slow_when_sanitized() {
    [ -z "${SANITIZED:-}" ] || slow
}

needs_openmp() {
    [ -z "${ONE_THREAD:-}" ] || skip "this build has one thread"
}

baseline() {
    ${EMULATOR:-} "$BUILT/bench/$1" "${@:2}"
}

# Fails if the table has no rows.
published_rows() {
    grep -v '^#' "$GRUNDY_SHARED/tables/$1" | tail -n +2 | grep .
}

# has_published_terms OEIS_NUMBER GAME
has_published_terms() {
    local terms
    terms=$(published_rows sequences.tsv | grep "^$1" | cut -f 3)
    same "$(grundy table "$2" --to "$(tr -cd , <<<"$terms" | wc -c)" | cut -d ' ' -f 2 | paste -sd ,)" "$terms"
}

# has_published_period CODE PREFIX PERIOD MAX_VALUE ARGUMENT...: that source's prefix is at least 1.
has_published_period() {
    local preperiod period
    IFS=, read -r _ _ preperiod period _ < <(grundy period "octal:$1" --format csv "${@:5}" | tail -n 1)
    same "$1 $((preperiod > 0 ? preperiod : 1)) $period" "$1 $2 $3"
    same "$(grundy table "octal:$1" --to $(($2 + $3)) "${@:5}" | awk '$2 > most { most = $2 } END { print most }')" "$4"
}

# run_examples [--any-wording] PAGE...
run_examples() {
    PATH=$BUILT:$PATH python3 "$ROOT/tests/project/run_examples.py" "$@"
}

# Without the variables of the make that runs the tests.
plain_make() {
    env -u MAKEFLAGS -u MAKELEVEL make -s --no-print-directory "$@"
}
