# Installs from the source archive, and uses the result from another folder.
load ../support/helpers

setup_file() {
    export PREFIX=$BATS_FILE_TMPDIR/prefix SOURCE=$BATS_FILE_TMPDIR/source
    mkdir "$SOURCE"
    plain_make -C "$ROOT" dist BUILD="$BATS_FILE_TMPDIR"
    tar -xzf "$BATS_FILE_TMPDIR"/grundy-*.tar.gz -C "$SOURCE" --strip-components 1
    plain_make -C "$SOURCE" -j "$(nproc)" install CFLAGS=-O1 PREFIX="$PREFIX"
    export PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig LD_LIBRARY_PATH=$PREFIX/lib
}

@test "the installed program does its main job" {
    "$PREFIX/bin/grundy" eval wand "$PREFIX/share/doc/grundy/data/wand.txt" | cmp - "$DATA/wand.answers"
}

@test "the C example runs, with the shared and the static library" {
    read -r -a flags < <(pkg-config --cflags --libs grundy)
    cc "$ROOT/docs/examples/solve.c" "${flags[@]}" -o shared
    read -r -a flags < <(pkg-config --static --cflags --libs grundy)
    cc -static "$ROOT/docs/examples/solve.c" "${flags[@]}" -o static 2>/dev/null
    for program in ./shared ./static; do
        same "$($program | paste -sd '|')" 'value 1, move 1 5, period 7|1|0|2'
    done
}

@test "the Python example runs" {
    move=$(printf '1%01000d 3\n' 0 | grundy eval kayles --print move)
    same "$(python3 "$ROOT/docs/examples/solve.py")" "wins: True, value: 2, move: $move"
}

@test "the libraries export the header's functions and nothing else" {
    declared=$(grep -A 1 '^GRUNDY_API' "$PREFIX/include/grundy.h" | grep -o 'grundy_[a-z_]*(' | tr -d '(' | sort | xargs)
    contains "$declared" grundy_open
    same "$(nm -D --defined-only -j "$PREFIX/lib/libgrundy.so" | sort | xargs)" "$declared"
    same "$(nm -g --defined-only -j "$PREFIX/lib/libgrundy.a" | grep -v ':$' | sort | xargs)" "$declared"
}

@test "the library never prints, exits or takes a signal" {
    nm -D --undefined-only -j "$PREFIX/lib/libgrundy.so" >used.txt
    grep -q '^malloc' used.txt
    run -1 grep -E '^(_?exit|abort|signal|sigaction|stdout|stderr|printf|puts|perror)@' used.txt
}

@test "the manual page has every option" {
    LC_ALL=C MANWIDTH=200 man --warnings -l "$PREFIX/share/man/man1/grundy.1" >page.txt 2>err.txt
    same "$(cat err.txt)" ''
    for option in $(for command in eval table period plot gen; do grundy $command --help; done | grep -o -- '--[a-z-]*'); do
        grep -q -- "$option" page.txt
    done
}

@test "the completion is installed" {
    grundy --generate bash | cmp - "$PREFIX/share/bash-completion/completions/grundy"
}

@test "DESTDIR stages the files, and uninstall removes them all" {
    stage="$PWD/it's a stage"
    plain_make -C "$SOURCE" install DESTDIR="$stage" PREFIX=/opt/g
    grep -qx prefix=/opt/g "$stage/opt/g/lib/pkgconfig/grundy.pc"
    plain_make -C "$SOURCE" uninstall DESTDIR="$stage" PREFIX=/opt/g
    same "$(find "$stage" ! -type d)" ''
}
