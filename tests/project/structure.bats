load ../support/helpers

# structure RULE [ROOT BUILD]
structure() {
    python3 "$ROOT/tests/project/structure.py" "$1" "${2:-$ROOT}" "${3:-$BUILT}"
}

copy_project() {
    mkdir build
    cp -r "$ROOT/src" "$ROOT/docs" .
    cp -r "$BUILT/src" build
}

# plant FILE CODE: adds to a file of the copy. A C file must be a new one, and is compiled.
plant() {
    mkdir -p "$(dirname "src/$1")" "$(dirname "build/src/$1")"
    echo "$2" >>"src/$1"
    [[ $1 == *.h ]] || cc -c "src/$1" -o "build/src/${1%.c}.o"
}

@test "each layer uses only those below it" {
    structure layers
}

@test "no files depend on each other in a circle" {
    structure circles
}

@test "no game is named outside its folder, its rule parser, the catalog and its kernel" {
    structure names
}

@test "a use of a higher layer, or of one beside it, is found" {
    copy_project
    plant base/up.h '#include "games/game.h"'
    plant check/beside.h '#include "gen/gen.h"'
    plant games/up.c 'const char *grundy_version(void); const char *up(void) { return grundy_version(); }'
    plant stray/stray.h ''
    run -1 structure layers . build
    contains "$output" 'base/up.h uses games/game.h'
    contains "$output" 'check/beside.h uses gen/gen.h'
    contains "$output" 'games/up.c uses api/grundy.c'
    contains "$output" 'stray/stray.h is in no layer'
}

@test "a circle of includes or of symbols is found" {
    copy_project
    plant base/hen.h '#include "base/egg.h"'
    plant base/egg.h '#include "base/hen.h"'
    run -1 structure circles . build
    contains "$output" 'base/hen.h <- base/egg.h'
    rm src/base/{hen,egg}.h
    plant base/hen.c 'void egg(void); void hen(void) { egg(); }'
    plant base/egg.c 'void hen(void); void egg(void) { hen(); }'
    run -1 structure circles . build
    contains "$output" 'base/hen.c <- base/egg.c'
}

@test "a game's name in an identifier, an include or a string is found, but not in a comment" {
    copy_project
    plant batch/leak.h 'enum { IS_WAND }; /* not kayles */'
    plant games/nim/leak.h '#include "games/octal/rules.h"'
    plant cli/leak.h '#define GAME "sub:primes"'
    run -1 structure names . build
    same "$(grep leak.h <<<"$output" | paste -sd '|')" \
        'batch/leak.h names wand|cli/leak.h names sub|games/nim/leak.h names octal'
}

@test "the commands use only public functions" {
    structure commands
}
