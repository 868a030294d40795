# What users of a release have written or stored keeps working.
load ../support/helpers

LAST_RELEASE=45727be

unpack_release() {
    # Without --git-dir, git would search the repository that an archive was unpacked in.
    git --git-dir "$ROOT/.git" cat-file -e $LAST_RELEASE || skip "the git history lacks commit $LAST_RELEASE"
    git -C "$ROOT" archive $LAST_RELEASE README.md docs data src/grundy.h | tar -x
}

@test "the examples in the released manual print what they show" {
    unpack_release
    run_examples --any-wording README.md docs/*.md
}

@test "its Python examples do too" {
    unpack_release
    cp -r "$ROOT/src/python" package
    cp "$GRUNDY" "$BUILT/libgrundy.so" package/grundy
    sed 's/^```.*//' docs/python.md >page.txt
    PYTHONPATH=package run -0 /usr/bin/python3 -m doctest -v -o IGNORE_EXCEPTION_DETAIL page.txt
    [[ $output =~ [1-9][0-9]*\ passed ]]
}

@test "its example programs, with its header, run on today's library" {
    unpack_release
    export LD_LIBRARY_PATH=$BUILT
    cc -Isrc docs/examples/solve.c -L"$BUILT" -lgrundy -o solve
    same "$(./solve | paste -sd '|')" 'value 1, move 1 5, period 7|1|0|2'
    move=$(printf '1%01000d 3\n' 0 | grundy eval kayles --print move)
    same "$(python3 docs/examples/solve.py)" "wins: True, value: 2, move: $move"
}

@test "a stored file of each format version opens" {
    cp -r "$ROOT"/tests/stored/* .
    ln -s "$ROOT/docs" .
    run_examples README.md
}

@test "only a message's wording may differ from a released page" {
    # page LINE: shows that line for a command that is refused.
    page() {
        # shellcheck disable=SC2016
        printf '```console\n$ grundy solve chess 1\n%s\n```\n' "$1" >page.md
    }
    page 'grundy: other words'
    run_examples --any-wording page.md
    run -1 run_examples page.md
    page 'winner: second player'
    run -1 run_examples --any-wording page.md
}
