load ../support/helpers

# top GAME HEAP ARGUMENT...: that heap's row, through the cache.
top() {
    grundy table "$1" --from "$2" --to "$2" --cache cache "${@:3}"
}

# Growing a table takes the lock, and so makes its file.
only_reads() {
    rm cache/lock
    "$@"
    [ ! -e cache/lock ]
}

@test "a later run goes on from the saved table, and a shorter one never replaces it" {
    for game in officers sub:squares sub:3,77,301,1234,5000; do
        rm -rf cache
        top $game 3000
        grundy table $game --to 30000 --cache cache | cmp - <(grundy table $game --to 30000)
        cp cache/*.table saved
        for print in grundy move; do
            grundy table $game --from 2900 --to 3000 --print $print --cache cache | cmp - <(grundy table $game --from 2900 --to 3000 --print $print)
        done
        top $game 100 --max-heap 100
        refuses 'ends at 100' table $game --to 101 --max-heap 100 --cache cache
        cmp cache/*.table saved
        only_reads top $game 29000
    done
}

@test "a proof is saved too" {
    grundy period octal:0.127 --cache cache >first.txt
    only_reads gives "$(paste -sd '|' first.txt)" period octal:0.127 --cache cache
    echo 100000000000000000000000 5 >in.txt
    gives "$(grundy eval octal:0.127 in.txt --print move)" eval octal:0.127 in.txt --print move --cache cache
}

@test "without the option nothing is stored" {
    contains "$(HOME=$PWD grundy period kayles)" 'period: 12'
    is_empty "$(ls -A)"
}

@test "a damaged file is named, not used, and made anew" {
    wanted=$(top kayles 60)
    file=$(echo cache/*.table) && cp "$file" good
    for damage in 0 17 25 33 41 75 100 200 cut empty long; do
        python3 -c 'import sys; b = bytearray(open("good", "rb").read()); d = sys.argv[2]
if d.isdigit(): b[int(d)] ^= 1
open(sys.argv[1], "wb").write({"cut": b[:-1], "empty": b"", "long": b + b"x"}.get(d, b))' "$file" $damage
        gives "$wanted" table kayles --from 60 --to 60 --cache cache
        contains "$(cat err.txt)" "$file is damaged"
        cmp "$file" good
    done
}

@test "another game's file, and a later version's, are left alone" {
    wanted=$(top kayles 60)
    file=$(echo cache/*.table)
    cp "$file" later && printf '\2' | dd of=later bs=1 seek=8 conv=notrunc status=none
    grundy table officers --to 500 --cache other >/dev/null && cp other/*.table another
    for kind in later another; do
        cp $kind "$file"
        gives "$wanted" table kayles --from 60 --to 60 --cache cache
        contains "$(cat err.txt)" "$kind"
        cmp $kind "$file"
    done
}

@test "a full disk costs neither the answer nor the last good table" {
    top officers 300
    cp cache/*.table saved
    wanted=$(grundy table officers --from 9000 --to 9000)
    (ulimit -f 8 && gives "$wanted" table officers --from 9000 --to 9000 --cache cache)
    contains "$(cat err.txt)" 'the table is not saved'
    cmp cache/*.table saved
    run ! ls cache/*.new
    refuses 'Not a directory' table officers --to 5 --cache saved
}

@test "runs that share a folder, or are killed at any moment, leave a good table" {
    wanted=$(grundy table officers --from 40000 --to 40000)
    contains "$wanted" '40000 '
    for delay in 0.002 0.005 0.01 0.02 0.04; do
        top officers 20000 >/dev/null &
        timeout -s KILL $delay "$GRUNDY" table officers --to 40000 --cache cache >/dev/null || true
        wait $!
    done
    gives "$wanted" table officers --from 40000 --to 40000 --cache cache
    is_empty "$(cat err.txt)"
}

@test "SIGINT and SIGTERM save the table, and then end the program" {
    for signal in INT TERM; do
        rm -rf cache
        run timeout --preserve-status -s $signal 0.7 "$GRUNDY" period octal:0.007 --max-heap 100000000 --cache cache
        same "$status" $((128 + $(kill -l $signal)))
        heap=$(($(wc -c <cache/"$(basename cache/*.table)") / 2 - 100))
        ((heap > 1000))
        heap=$((heap < 15000 ? heap : 15000))
        only_reads gives "$(grundy table octal:0.007 --from $heap --to $heap)" table octal:0.007 --from $heap --to $heap --cache cache
    done
    run -130 timeout --preserve-status -s INT 0.2 "$GRUNDY" eval kayles --cache cache < <(echo 5 5 && sleep 3 3>&-)
}

@test "two signals that come together still let the table be saved" {
    env --default-signal "$GRUNDY" period octal:0.007 --max-heap 100000000 --cache cache 3>&- &
    sleep 0.7
    for signal in STOP INT TERM CONT; do kill -$signal $!; done
    status=0
    wait $! || status=$?
    [[ $(kill -l $status) =~ ^(INT|TERM)$ ]]
    (($(cat cache/*.table | wc -c) > 2000))
}

HALVES='move x -> i for i in 0..x / 2 if i < x'

# halves: the value of 10^18, which is its length in bits, through the cache.
halves() {
    echo 1000000000000000000 >in.txt
    gives 60 eval "$HALVES" in.txt --layout lines --print grundy --cache cache
}

@test "a formula is saved, for its own lines, values and kind of play" {
    halves
    only_reads halves
    is_empty "$(cat err.txt)"
    printf 'read k in 1..9, x in 0..1e18\ngame rules\nmove x -> x - i for i in k..x\nput x\nanswer "{value}" "0"\n' >p.game
    answers '2 1000000000000000000' 500000000000000000 problem:p.game --cache cache
    answers '4 1000000000000000000' 250000000000000000 problem:p.game --cache cache
    only_reads answers '2 1000000000000000000' 500000000000000000 problem:p.game --cache cache
    answers 1000000000000000000 1 "$HALVES" --layout lines --misere --cache cache
    only_reads answers 1000000000000000000 1 "$HALVES" --layout lines --misere --cache cache
    is_empty "$(cat err.txt)"
}

@test "an altered formula is not believed, even with a right checksum, and is made anew" {
    halves
    file=$(grep -l values cache/*.formula) && cp "$file" good
    head -c -1 good >"$file"
    halves
    contains "$(cat err.txt)" "$file is damaged"
    python3 - <<'END'
import struct

def add(checksum, data):
    def stir(state, word):
        state = (state ^ word) * 0x9E3779B97F4A7C15 % 2**64
        return (state << 29 | state >> 35) % 2**64
    *rows, last = struct.iter_unpack("<8Q", data + bytes(64 - len(data) % 64))
    for i in range(8):
        lane = 0
        for row in rows:
            lane = stir((lane + 1) % 2**64, row[i])
        checksum = stir(stir(checksum, lane), last[i])
    return checksum

good = open("good", "rb").read()
nkey, _, *figures = struct.unpack_from("<6Q", good, 24)
key, body, nstates = good[72 : 72 + nkey], good[72 + nkey :], figures[3]

def write(name, figures, body):
    head = struct.pack("<6Q", nkey, len(body), *figures)
    checksum = struct.pack("<Q", add(add(add(1, head), key), body))
    open(name, "wb").write(good[:16] + checksum + head + key + body)

write("same", figures, body)
for i, figure in enumerate(figures):
    for other in {0, figure ^ 1, figure + 1, 2**64 - 1} - {figure}:
        write(f"altered-figure-{i}-{other}", figures[:i] + [other] + figures[i + 1 :], body)
for at in range(len(body) - nstates, len(body)):
    write(f"altered-accept-{at}", figures, body[:at] + bytes([body[at] ^ 1]) + body[at + 1 :])
for state in 1, nstates, 2**32 - 1:
    write(f"altered-step-{state}", figures, struct.pack("<I", state) + body[4:])
write("altered-long", figures, body + bytes(17))
write("altered-short", figures, body[:1])
END
    cmp same good
    for altered in altered-*; do
        cp "$altered" "$file"
        halves
        contains "$(cat err.txt)" 'a formula in cache is not used'
        cmp "$file" good
    done
}
