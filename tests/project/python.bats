# The Python package, as pip installs it.
load ../support/helpers

PYTHON=/usr/bin/python3

# install_from SOURCE FOLDER
install_from() {
    $PYTHON -m venv --system-site-packages "$2"
    env -u MAKEFLAGS -u MAKELEVEL CFLAGS=-O0 "$2/bin/pip" install -q --no-index --no-build-isolation "$1"
}

works_in() {
    same "$("$1/bin/python" -c 'import grundy; print("grundy", grundy.__version__, grundy.Game("nim").solve(1, 2).value)')" \
        "$("$1/bin/grundy" --version | head -n 1) 3"
}

setup_file() {
    export SOURCE=$BATS_FILE_TMPDIR/source
    mkdir "$SOURCE"
    (cd "$ROOT" && cp -r --parents Makefile README.md MANIFEST.in pyproject.toml setup.py src tests/tests.mk bench/bench.mk "$SOURCE")
    # With no flag, this builds the wheel from the source archive.
    env -u MAKEFLAGS -u MAKELEVEL CFLAGS=-O0 $PYTHON -m build --no-isolation "$SOURCE" -o "$BATS_FILE_TMPDIR" >"$BATS_FILE_TMPDIR/build.log" 2>&1
    install_from "$BATS_FILE_TMPDIR"/*.whl "$BATS_FILE_TMPDIR/venv"
}

@test "a wheel gives the module and the command, in any folder" {
    works_in "$BATS_FILE_TMPDIR/venv"
    ls "$BATS_FILE_TMPDIR"/venv/lib/*/site-packages/grundy/py.typed
}

@test "so does the source archive" {
    slow
    install_from "$BATS_FILE_TMPDIR"/*.tar.gz venv
    works_in venv
}

@test "so does a git URL" {
    slow
    git -C "$SOURCE" init -q && git -C "$SOURCE" add -A
    git -C "$SOURCE" -c user.name=test -c user.email=test@localhost commit -qm test
    install_from "git+file://$SOURCE" venv
    works_in venv
}

@test "so does an editable install" {
    slow
    cp -r "$SOURCE" source
    install_from --editable=source venv
    works_in venv
    contains "$(venv/bin/python -c 'import grundy; print(grundy.__file__)')" "$PWD/source/"
}

@test "the module passes its unit tests" {
    timeout 300 "$BATS_FILE_TMPDIR/venv/bin/python" -B "$ROOT/tests/project/python_test.py"
}

@test "the examples in its manual page and its own print what they show" {
    "$BATS_FILE_TMPDIR/venv/bin/python" -m doctest <(sed 's/^```.*//' "$ROOT/docs/python.md")
    "$BATS_FILE_TMPDIR/venv/bin/python" -c 'import doctest, grundy; r = doctest.testmod(grundy); exit(r.failed or not r.attempted)'
}
