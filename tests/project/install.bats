# Installs from the source archive, and uses the result from another folder.
load ../support/helpers

setup_file() {
    export PREFIX=$BATS_FILE_TMPDIR/prefix SOURCE=$BATS_FILE_TMPDIR/source
    mkdir "$SOURCE"
    plain_make -C "$ROOT" dist BUILD="$BATS_FILE_TMPDIR"
    tar -xzf "$BATS_FILE_TMPDIR"/grundy-*.tar.gz -C "$SOURCE" --strip-components 1
    plain_make -C "$SOURCE" -j "$(nproc)" install CFLAGS=-O0 PREFIX="$PREFIX"
    export PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig LD_LIBRARY_PATH=$PREFIX/lib
}

# exports NM_OPTION LIBRARY: without clang's .gomp locks, which all OpenMP code shares.
exports() {
    nm "$1" --defined-only -j "$2" | grep -vE '^[.]gomp_|:$' | sort | xargs
}

# folders_in FOLDER: what the grundy.pc in it says.
folders_in() {
    grep -E '^[a-z]+=' "$1/grundy.pc" | paste -sd ' '
}

# is_usable_with_lto COMPILER: its static library hides its names, and links with GCC.
is_usable_with_lto() {
    plain_make -C "$SOURCE" -j "$(nproc)" BUILD="$PWD/build" CC="$1" CFLAGS='-O0 -flto'
    plain_make -C "$SOURCE" install BUILD="$PWD/build" prefix="$PWD"
    same "$(exports -g lib/libgrundy.a)" "$(exports -g "$PREFIX/lib/libgrundy.a")"
    rm lib/libgrundy.so*
    read -r -a flags < <(PKG_CONFIG_PATH=lib/pkgconfig pkg-config --static --cflags --libs grundy)
    gcc "$ROOT/docs/examples/solve.c" "${flags[@]}" -o solve
    same "$(./solve | head -n 1)" 'value 1, move 1 5, period 7'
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
    same "$(exports -D "$PREFIX/lib/libgrundy.so")" "$declared"
    same "$(exports -g "$PREFIX/lib/libgrundy.a")" "$declared"
}

@test "the library never prints, exits or takes a signal" {
    nm -D --undefined-only -j "$PREFIX/lib/libgrundy.so" >used.txt
    grep -q '^malloc' used.txt
    run -1 grep -E '^(_?exit|abort|signal|sigaction|stdout|stderr|printf|puts|perror)@' used.txt
}

@test "the manual page has every option" {
    LC_ALL=C MANWIDTH=200 man --warnings -l "$PREFIX/share/man/man1/grundy.1" >page.txt 2>err.txt
    is_empty "$(cat err.txt)"
    options=$(for command in eval table period prove plot gen; do grundy $command --help; done | grep -o -- '--[a-z-]*')
    for option in $options; do
        grep -q -- "$option" page.txt
    done
}

@test "the completion is installed" {
    grundy --generate bash | same_bytes - "$PREFIX/share/bash-completion/completions/grundy"
}

@test "DESTDIR stages the files, and uninstall removes them all" {
    stage="$PWD/it's a stage"
    plain_make -C "$SOURCE" install DESTDIR="$stage" PREFIX=/opt/g
    grep -qx prefix=/opt/g "$stage/opt/g/lib/pkgconfig/grundy.pc"
    plain_make -C "$SOURCE" uninstall DESTDIR="$stage" PREFIX=/opt/g
    is_empty "$(find "$stage" ! -type d)"
}

@test "GNU's folder names move the files and grundy.pc together" {
    folders=(DESTDIR="$PWD" prefix=/g exec_prefix=/e libdir=/l includedir=/i mandir=/m docdir=/d)
    mkdir d
    touch d/other
    plain_make -C "$SOURCE" install "${folders[@]}"
    ls e/bin/grundy l/libgrundy.{a,so} i/grundy.h m/man1/grundy.1 d/README.md g/share/bash-completion
    same "$(folders_in l/pkgconfig)" 'prefix=/g libdir=/l includedir=/i'
    plain_make -C "$SOURCE" uninstall "${folders[@]}"
    same "$(find . ! -type d) $(ls d)" './d/other other'
    plain_make -C "$SOURCE" install DESTDIR="$PWD" PREFIX=/p LIBDIR=/q
    same "$(folders_in q/pkgconfig)" 'prefix=/p libdir=/q includedir=/p/include'
}

# shellcheck disable=SC2088
@test "a tilde is the home folder, and a relative folder is recorded in full" {
    HOME=$PWD plain_make -C "$SOURCE" install 'PREFIX=~/a  ~b'
    same "$(folders_in 'a  ~b/lib/pkgconfig')" "prefix=$PWD/a  ~b libdir=$PWD/a  ~b/lib includedir=$PWD/a  ~b/include"
    run -2 plain_make -C "$SOURCE" install 'PREFIX=~no-such-user/a'
    contains "$output" '~no-such-user is no home folder'
    is_empty "$(find "$SOURCE" -name '~*')"
    plain_make -C "$SOURCE" install prefix=here
    contains "$(folders_in "$SOURCE/here/lib/pkgconfig")" "libdir=$(realpath "$SOURCE")/here/lib "
}

@test "a build by GCC with -flto serves a caller" {
    slow
    is_usable_with_lto gcc
}

@test "a build by clang with -flto serves a caller who uses GCC" {
    slow
    clang -fopenmp -flto -xc - <<<'int main(void) {}' || skip "clang with OpenMP is not installed"
    is_usable_with_lto clang
}

@test "STATIC=1 links a program that needs no library" {
    cp -a "$BUILT"/{src,compiled.threads} .
    plain_make -C "$ROOT" BUILD="$PWD" STATIC=1 "$PWD/grundy"
    run ! ldd ./grundy
    ./grundy eval wand "$DATA/wand.txt" -j 2 | cmp - "$DATA/wand.answers"
}
