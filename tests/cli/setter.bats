# shellcheck disable=SC2030,SC2031
# validate, gen and stress, on problems.
load ../support/helpers

problem() {
    printf '%s\n' "$@" >p.game
}

# faults INPUT LINE:COLUMN TEXT ARGUMENT...
faults() {
    printf '%b' "$1" >in.txt
    run -1 grundy validate problem:p.game in.txt "${@:4}"
    contains "$output" "in.txt:$2: " && contains "$output" "$3"
}

@test "validate accepts what gen writes, for each shipped problem and way to fill it" {
    for game in "$DATA"/problems/*.game judge:{set-nim,s-nim,dag,chess-game}; do
        [ ! -f "$game" ] || game=problem:$game
        for options in '--scale 300' '--fill min' '--fill max --scale 40' '--fill edges --scale 1000' '--scale 6 --seed 2'; do
            # shellcheck disable=SC2086
            grundy gen "$game" $options -o in.txt
            contains "$(grundy validate "$game" in.txt)" 'in.txt: ok'
        done
        grundy eval "$game" in.txt -o answers.txt
        grundy check "$game" in.txt answers.txt
    done
    for judge in set-nim s-nim dag chess-game; do
        contains "$(grundy gen judge:$judge | grundy validate judge:$judge)" ': ok'
    done
}

@test "one changed byte makes validate refuse, unless the file is still valid" {
    python3 -B "$ROOT/tests/support/changed_bytes.py" >wanted.txt
    run -1 grundy validate problem:p.game changed-*.txt
    diff <(sed -n 's/: ok$//p' <<<"$output" | sort) <(sort wanted.txt)
    (($(grep -c : <<<"$output") > 3 * $(wc -l <wanted.txt)))
}

@test "validate sees each bound at any place in a long array" {
    for kernel in scalar auto; do
        python3 -B "$ROOT/tests/support/long_arrays.py" "$GRUNDY" $kernel
    done
}

@test "validate names the first fault's line, column and field" {
    problem 'repeat until 0 0 at most 2' 'read n in 0..3 total 4, k in -1..n' 'read a[n] in 1..9 distinct' 'read b[n] in 1..9 increasing lines' \
        'require k != 2' end 'subtask tiny: n in 0..1'
    printf '2 -1\n2 1\n1\n2\n0 -1\n\n0 0\n' >in.txt
    gives 'in.txt: ok|not reached: the greatest n, 3 (line 2)|not reached: the total of n, 4 (line 2)|not reached: the greatest k (line 2)|not reached: the greatest a, 9 (line 3)|not reached: the greatest b, 9 (line 4)' \
        validate problem:p.game in.txt
    faults '2 -1\n2 1\n1\n2\n0 0\n' 1:1 'n: 2 is not in 0..1' --subtask tiny
    faults '4 0\n' 1:1 'n: 4 is not in 0..3'
    faults '1 2\n' 1:3 'k: 2 is not in -1..1'
    faults '2 1\n5 5\n' 2:3 'a[2]: 5 is number 1 too'
    faults '2 1\n5 6\n3\n3\n' 4:1 'b[2]: 3 follows 3'
    faults '2 2\n5 6\n3\n4\n' 3:1 'the require on line 5'
    faults '3 1\n1 2 3\n1\n2\n3\n2 1\n' 6:1 'total is above 4'
    faults '0 -1\n\n0 -1\n\n0 -1\n' 5:1 'at most 2 rounds'
    faults '01 1\n' 1:1 'leading zero'
    faults '+1 1\n' 1:1 "not '+1'"
    faults '1 -0\n' 1:3 'minus sign'
    faults '1  1\n' 1:3 'not a blank'
    faults '1 1\r\n' 1:4 'carriage return'
    faults '\xef\xbb\xbf0 0\n' 1:1 'byte-order mark'
    faults '0\n0\n' 1:2 'closing numbers'
    faults '0 0' 1:4 'the end of the file'
    faults '0 0\n\n' 2:1 'an empty line'
    faults '' 1:1 'closing numbers'
    refuses 'choose from tiny' validate problem:p.game in.txt --subtask big
    refuses 'needs limits' validate nim in.txt
}

@test "validate sees a cycle, and numbers of any length" {
    cp "$DATA/problems/graph-tokens.game" p.game
    faults '3 2\n1 2\n2 1\n1\n1\n' 5:1 cycle
    problem 'read n in 1e30..1e400'
    printf '1%0400d\n' 0 | grundy validate problem:p.game
    faults "$(printf '1%0399d1' 0)\n" 1:1 'is not in 1e30..1e400'
    faults "$(printf '9%.0s' {1..30})\n" 1:1 'is not in'
    same "$(grundy gen problem:p.game --fill max)" "$(printf '1%0400d' 0)"
    same "$(for seed in $(seq 30); do grundy gen problem:p.game --fill edges --seed "$seed"; done | sort -u | wc -l)" 4
}

@test "fills, scales and subtasks" {
    problem 'read n in 3..5, a[n] in -7..90' 'subtask low: a in 0..1' 'subtask low: n in 4..4'
    gives '3 -7 -7 -7' gen problem:p.game --fill min
    gives '5 90 90 90 90 90' gen problem:p.game --fill max
    gives '4 1 1 1 1' gen problem:p.game --fill max --subtask low
    gives '4 -6 -6 -6 -6' gen problem:p.game --fill max --scale 1
    same "$(for seed in $(seq 20); do grundy gen problem:p.game --fill edges --seed "$seed"; done | cut -d ' ' -f 2- | xargs -n 1 | sort -nu | xargs)" '-7 -6 89 90'
    problem 'read a[5] in 1..100 distinct'
    same "$(grundy gen problem:p.game --scale 1 | xargs -n 1 | sort | xargs)" '1 2 3 4 5'
    refuses 'own limits' gen problem:p.game --queries 5
    problem 'read n'
    refuses 'needs a range for n' gen problem:p.game
}

@test "a distinct array comes in uniformly random order" {
    problem 'repeat 6000' 'read a[3] in 1..3 distinct' end
    same "$(grundy gen problem:p.game | sort | uniq -c | awk '$1 > 880 && $1 < 1120' | wc -l)" 6
}

@test "a seed's bytes never change" {
    while read -r name sum; do
        same "$name $(grundy gen "problem:$DATA/problems/$name.game" --scale 50 --seed 7 | cksum | cut -d ' ' -f 1)" "$name $sum"
    done <"$BATS_TEST_DIRNAME/problems.checksums"
}

@test "gen meets totals, requirements and closing numbers, or names the line" {
    problem 'read t in 1..1e5' 'repeat t' 'read n in 5..100 total 1000' end \
        'repeat until 1' 'read a in 1..9, b in 1..9' 'let g = gcd(a, b)' 'require g == 1 and a != b' end
    for fill in random min max edges; do
        grundy gen problem:p.game --fill $fill | grundy validate problem:p.game
    done
    problem 'read n in 1..1e18' 'require n == 12345678901'
    refuses 'p.game:2:1: many draws' gen problem:p.game
}

@test "edges are new and make no cycle, even in a complete graph" {
    problem 'read n in 40..40' 'game graph' 'repeat 780' 'read a in 1..n, b in 1..n' 'edge a, b' end
    grundy gen problem:p.game | tail -n +2 >edges.txt
    same "$(sort -u edges.txt | wc -l)" 780
    tsort edges.txt >order.txt
    run ! sort -nc order.txt
    problem 'game graph' 'for i in 2..30' 'read parent in 1..i - 1' 'edge parent, i' end
    grundy gen problem:p.game | grundy validate problem:p.game
}

@test "--losing solves for a loss where chance would never give one" {
    for name in nim wythoff silver-dollar wand graph-tokens bachet; do
        game=problem:$DATA/problems/$name.game
        scale=()
        [[ $name == @(nim|wythoff|silver-dollar) ]] || scale=(--scale 30)
        for expected in '1 wins' '0 losses'; do
            grundy gen "$game" --losing "${expected% *}" "${scale[@]}" -o in.txt
            grundy validate "$game" in.txt
            contains "$(grundy eval "$game" in.txt --print count)" "${expected#* }: 0"
        done
    done
}

# finds INPUT TEXT AWK_PROGRAM: stress shrinks that solution's fault, in misère Nim, to INPUT.
finds() {
    local status=0
    grundy stress "problem:$DATA/problems/misere-nim.game" --timeout 1 -- awk "
        function xor2(a, b,  bit, sum) { for (bit = 1; a + b; bit *= 2) { sum += (a + b) % 2 * bit; a = int(a / 2); b = int(b / 2) }; return sum }
        NR % 2 == 0 { sum = most = 0; for (i = 1; i <= NF; i++) { sum = xor2(sum, \$i); if (\$i > most) most = \$i }
            wins = (most > 1) == (sum > 0); $3; print wins ? \"first\" : \"second\" }" >out.txt 2>err.txt || status=$?
    same "[$(xargs <out.txt)]" "[$1]" && contains "$(cat err.txt)" "$2" && same "$status" "$((${#1} > 0))"
}

@test "stress passes a right solution, and finds and shrinks planted faults" {
    finds '' 'ok: 200 runs right' 'wins = wins'
    finds '1 1 0' "expected 'second'" 'wins = sum > 0'
    finds '1 256 0' 'is wrong' 'if (most > 255) wins = 0'
    finds '7 1 1 1 1 1 1 1 0' 'exited with status 3' 'if (NF > 6) exit 3'
    finds '2 2 2 0' 'is wrong' 'if (most > 1) wins = 1'
    finds '1 1 1 1 1 1 0' 'no answer' 'if (NR > 4) next'
}

@test "stress reports a crash, a time-out and a flood, and ends only what it started" {
    problem 'read n in 1..1'
    sleep 60 3>&- &
    bystander=$!
    # shellcheck disable=SC2016
    run -1 grundy stress problem:p.game -o found.txt -- sh -c 'echo oops >&2; kill -SEGV $$'
    contains "$output" 'signal 11, and its last words were: oops'
    same "$(cat found.txt)" 1
    # shellcheck disable=SC2016
    run -1 grundy stress problem:p.game --timeout 0.3 -- sh -c 'sleep 60 & echo $! >child.txt; wait'
    contains "$output" 'timed out'
    [[ $(cut -d ' ' -f 3 "/proc/$(cat child.txt)/stat" 2>/dev/null) != [RS] ]]
    kill $bystander
    run -1 grundy stress problem:p.game -- yes
    contains "$output" 'far more'
    grundy stress problem:p.game --runs 3 -o none.txt -- true
    [ ! -e none.txt ]
    refuses 'cannot run true; touch made' stress problem:p.game -- 'true; touch made'
}

@test "--fill max comes close to the largest that the other limits allow" {
    problem 'read n in 1..200000' 'read h[n] in 1..100000 distinct'
    (($(grundy gen problem:p.game --fill max | sed -n 1p) > 80000))
    problem 'read n in 1..40, m in 0..2000' 'game graph' 'repeat m' 'read u in 1..n, v in 1..n' 'edge u, v' end
    grundy gen problem:p.game --fill max | grundy validate problem:p.game
}

@test "totals hold together with an order or with --losing, and are of the whole sum" {
    for seed in 1 2 3 4; do
        problem 'game nim' 'read t in 1..20' 'repeat t' 'read n in 2..10' 'read h[n] in 1..100 total 150 increasing' 'put h' 'answer "W" "L"' end
        grundy gen problem:p.game --fill max --seed $seed | grundy validate problem:p.game
        problem 'game nim' 'read t in 1..20' 'repeat t' 'read n in 1..50 total 60' 'read h[n] in 1..100 distinct' 'put h' 'answer "W" "L"' end
        contains "$(grundy gen problem:p.game --losing 1 --seed $seed | grundy eval problem:p.game --print count)" 'wins: 0'
    done
    problem 'read h[2] in -9..9 total 5'
    grundy validate problem:p.game <<<'9 -9'
    faults '9 -3\n' 2:1 'h: its total is above 5'
}

@test "subtasks limit one name at most 512 times" {
    problem 'read n in 1..100' 'subtask most: n in 7..7'
    seq -f 'subtask many: n in 1..%g' 10 521 >>p.game
    gives 10 gen problem:p.game --subtask many --fill max
    echo 7 >in.txt
    refuses 'more than 512 times' gen problem:p.game --subtask many,most
    refuses 'more than 512 times' validate problem:p.game in.txt --subtask many,most
}

@test "all the subtasks that are named hold, also on what let and for set" {
    problem 'read n in 1..100' 'let m = 2 * n' 'for i in 1..n' end 'subtask 0:' 'subtask small: n in 1..10' \
        'subtask mid: n in 5..50' 'subtask doubled: m in 14..14' 'subtask short: i in 1..1'
    faults '3\n' 1:1 'n: 3 is not in 5..10' --subtask small,mid
    faults '11\n' 1:1 'n: 11 is not in 5..10' --subtask small,mid
    faults '8\n' 1:1 'm, as line 2' --subtask doubled
    faults '8\n' 1:1 'i, as line 3' --subtask short
    contains "$(grundy validate problem:p.game in.txt --subtask 0)" 'in.txt: ok'
    gives 7 gen problem:p.game --subtask doubled
    gives 1 gen problem:p.game --subtask short
    gives 10 gen problem:p.game --subtask mid,small --fill max
    refuses "no subtask 'big'" validate problem:p.game in.txt --subtask small,big
}

# agrees BAD_INPUT LINE...: eval and validate both refuse the input, and both take what gen makes.
agrees() {
    problem "${@:2}"
    printf '%b' "$1" >in.txt
    refuses 'in.txt:' eval problem:p.game in.txt
    run -1 grundy validate problem:p.game in.txt
    contains "$output" in.txt:
    for seed in $(seq 12); do
        grundy gen problem:p.game --seed "$seed" -o in.txt
        contains "$(grundy validate problem:p.game in.txt)" 'in.txt: ok'
        contains "$(grundy eval problem:p.game in.txt)" '!'
    done
}

@test "gen and validate pass no file that eval refuses" {
    slow_when_sanitized
    answer='answer "W!" "L!"'
    agrees '-1\n' 'game nim' 'read n in -5..5' 'put n' "$answer"
    agrees '2\n' 'game nim' 'read n in 0..5' 'put n - 3' "$answer"
    agrees '1 -1\n' 'game nim' 'read h[2] in -2..5' 'put sort(h)' "$answer"
    agrees '0\n' 'read m in 0..1' 'game sub:{m}' 'put 5' "$answer"
    agrees '3 1 1 1\n' 'game wythoff' 'read n in 2..3, h[n] in 1..9' 'put h' "$answer"
    agrees '2 2\n' 'read h[2] in 1..3' 'game silver-dollar' 'put h' "$answer"
    agrees '1 3\n' 'game graph 1..2' 'read h[2] in 1..3' 'put h' "$answer"
    agrees '3\n' 'game graph 1..2' 'read v in 2..3' 'edge 1, v' 'put 1' "$answer"
    agrees '1\n' 'game graph draws' 'edge 1, 1' 'read v in 1..2' 'put v' "$answer"
    agrees '0\n' 'read n in 0..1' 'print "{1 / n}!"'
}

@test "a group is a subtask where there are any, and the overview lists the bounds reached" {
    problem 'read n in 1..2, free' 'read a[n] in 0..5' 'read b in 1..9'
    printf '2 7\n0 5\n1\n' >in.txt
    grundy validate problem:p.game in.txt --group 3 --testOverviewLogFileName log.txt
    same "$(paste -sd '|' log.txt)" '"a": min-value-hit max-value-hit|"b": min-value-hit|"n": max-value-hit'
    echo 'subtask small: n in 1..1' >>p.game
    faults '2 7\n0 5\n1\n' 1:1 'n: 2 is not in 1..1' --group small
    refuses "no subtask '3'" validate problem:p.game in.txt --group 3
}
