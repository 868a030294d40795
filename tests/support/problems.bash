# Shared by the .bats files that write problem files.

# problem LINE...: writes p.game.
problem() {
    printf '%s\n' "$@" >p.game
}

# says TEXT LINE...: a problem that reads nothing prints TEXT.
says() {
    problem "${@:2}"
    gives "$1" eval problem:p.game /dev/null
}

# is_mistake LINE:COLUMN TEXT LINE...
is_mistake() {
    problem "${@:3}"
    refuses "$2" eval problem:p.game /dev/null && contains "$(cat err.txt)" "p.game:$1: "
}
