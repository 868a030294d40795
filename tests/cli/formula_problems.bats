# Problem files and `gen` on move lines whose positions are too large to search.
load ../support/helpers

HUGE=1000000000000000000

rules() {
    case $1 in
    nim) echo 'move x -> i for i in 0..x - 1' ;;
    lasker) printf 'move x -> i for i in 0..x - 1\nmove x -> i, x - i for i in 1..x / 2\n' ;;
    at-least-half) echo 'move x -> i for i in 0..x / 2 if i < x' ;;
    at-most-half) echo 'move x -> x - i for i in 1..x / 2' ;;
    kayles) echo 'move x -> a, x - k - a for k in 1..2 for a in 0..x' ;;
    rook) printf 'move (x, y) -> (i, y) for i in 0..x - 1\nmove (x, y) -> (x, i) for i in 0..y - 1\n' ;;
    wythoff) rules rook && echo 'move (x, y) -> (x - i, y - i) for i in 1..min(x, y)' ;;
    esac
}

# problem CASES FIELDS NAMES ANSWER: each case starts the game whose lines are the input.
problem() {
    printf 'read t in %s..%s\nrepeat t\nread %s\ngame rules\n' "$1" "$1" "$2"
    cat
    printf 'put %s\nanswer %s\nend\n' "$3" "$4"
}

# losses FILE ARGUMENT...: how many of its positions lose.
losses() {
    grundy eval "${@:2}" "$1" | awk '$1 == 0 { n++ } END { print n + 0 }'
}

# Without sharing, each of these would take hours.
@test "cases that alternate among a few games prove each once" {
    echo 'move x -> x - i for i in k..x' | problem 100000 'k in 1..4, x in 9e17..1e18' x '"{value}" "0"' >p.game
    grundy gen problem:p.game -o in.txt
    tail -n +2 in.txt | python3 -c 'import sys
for k, x in map(str.split, sys.stdin): print(int(x) // int(k))' >wanted.txt
    for threads in 1 2 5; do
        grundy eval problem:p.game in.txt --threads $threads | same_bytes - wanted.txt
    done
}

@test "a rule file that each case names is proved once" {
    rules lasker >lasker.rules
    rules nim >nim.rules
    printf 'read t in 50000..50000\nrepeat t\nread x in 1..1e18\n' >p.game
    printf 'game rules:%s.rules\nput x\nanswer "{value}" "0"\n' lasker nim >>p.game
    echo end >>p.game
    sed 's/rules:\(.*\)\.rules/\1/' p.game >built-in.game
    grundy gen problem:p.game -o in.txt
    for threads in 1 3; do
        same_bytes <(grundy eval problem:p.game in.txt --threads $threads) <(grundy eval problem:built-in.game in.txt)
    done
}

@test "without a formula the cases share a table, and a refusal comes at the same case" {
    echo 'move x -> x - i * i for i in k..isqrt(x)' >lines.txt
    problem 30000 'k in 1..2, x in 0..1e18' x '"{value}" "0"' <lines.txt >p.game
    awk 'BEGIN { print 30000; for (i = 1; i < 30000; i++) print 1, 20000 + i * 7919 % 20000; print 2, 50001 }' >in.txt
    sed '1d; $d; s/^1 //' in.txt | grundy eval sub:squares --layout lines --print grundy >wanted.txt
    for threads in 1 2 5; do
        refuses 'in.txt:30001:' eval problem:p.game in.txt --threads $threads --max-heap 50000
        same_bytes out.txt wanted.txt
    done
}

@test "games are told apart by their lines and arrays, also where few fit in memory" {
    slow_when_sanitized
    cat >p.game <<'END'
read t in 600..600
repeat t
  read n in 1..2
  read s[n] in 1..3
  read more in 0..1, x in 3000..4000
  game rules
  move x -> x - i * i for i in s
  if more
    move x -> x - 5 * popcount(x) / popcount(x + (x == 0)) if x > 0
  end
  put x
  answer "{value}" "0"
end
END
    grundy gen problem:p.game -o in.txt
    python3 -c 'words = iter(map(int, open("in.txt").read().split()))
for _ in range(next(words)):
    amounts = [next(words) ** 2 for _ in range(next(words))] + [5] * next(words)
    values = []
    for x in range(next(words) + 1):
        values.append(min({0, 1, 2, 3} - {values[x - a] for a in amounts if a <= x}))
    print(values[-1])' >wanted.txt
    for options in '--threads 1' '--threads 3' '--max-memory 1M'; do
        # shellcheck disable=SC2086
        grundy eval problem:p.game in.txt $options | same_bytes - wanted.txt
    done
}

@test "gen meets --losing where losses are rare, or a winning move splits" {
    for case in 'nim 1' 'nim 2..5' 'lasker 3' 'at-least-half 2' 'at-most-half 1' 'kayles 1' 'rook 1..3' 'wythoff 1' \
        'nim 1 --misere' 'wythoff 1 --misere'; do
        read -r game heaps misere <<<"$case"
        rules "$game" >g.rules
        for range in --values=0..$HUGE --digits=1..18; do
            grundy gen rules:g.rules --queries 400 --heaps "$heaps" "$range" --losing 0.25 --layout lines ${misere:+"$misere"} -o in.txt
            count=$(losses in.txt rules:g.rules --layout lines ${misere:+"$misere"})
            ((count > 70 && count < 130))
        done
    done
}

@test "picked losses are varied, in range, and the same on any number of threads" {
    rules wythoff >g.rules
    options=(--queries 3000 --heaps 1 --digits 18 --losing 1 --layout lines)
    grundy gen rules:g.rules "${options[@]}" --threads 1 -o in.txt
    grundy gen rules:g.rules "${options[@]}" --threads 3 | same_bytes - in.txt
    same "$(losses in.txt wythoff --layout lines)" 3000
    (($(sort -u in.txt | grep -cE '^[0-9]{18} [0-9]{18}$') > 2000))
    is_empty "$(grep -vE '^[0-9]{18} [0-9]{18}$' in.txt)"
}

@test "a range with one loss gives it, and one with none is refused" {
    rules nim >g.rules
    gives '0|0|0' gen rules:g.rules --queries 3 --heaps 1 --values 0..100000000 --losing 1 --layout lines
    refuses 'hold no lost position' gen rules:g.rules --queries 3 --heaps 1 --values 1..$HUGE --losing 1 --layout lines
    rules nim | problem 3 'x in 0..1e8' x '"1" "0"' >p.game
    gives '3|0|0|0' gen problem:p.game --losing 1
    rules nim | problem 3 'x in 1..1e18' x '"1" "0"' >p.game
    refuses 'a lost position' gen problem:p.game --losing 1
}

@test "gen judges components that the search for the largest did not meet" {
    slow_when_sanitized
    echo 'move x -> x / 2 if x > 0; move x -> x / 3 if x > 0' | tr ';' '\n' >g.rules
    for fraction in 0 1; do
        grundy gen rules:g.rules --queries 50 --heaps 1..3 --values 0..$HUGE --losing $fraction --layout lines -o in.txt
        same "$(losses in.txt rules:g.rules --layout lines)" $((50 * fraction))
    done
}

@test "a problem's losses keep to its fields' limits" {
    for game in lasker wythoff; do
        rules $game | problem 400 'a in 5e17..1e18, b in 4e17..9e17' 'a, b' '"1" "0"' >p.game
        grundy gen problem:p.game --losing 0.75 -o in.txt
        succeeds validate problem:p.game in.txt
        sed '/^move/d; s/game rules/game '$game/ p.game >built-in.game
        count=$(losses in.txt problem:built-in.game)
        ((count > 270 && count < 330))
    done
}

@test "check and stress take any winning move at full size" {
    rules nim | problem 1 'a in 1..1e18, b in 1..1e18, c in 1..1e18' 'a, b, c' '"{after}" "no"' >p.game
    top=$((1 << 59))
    printf '1\n%s %s %s\n' $((top + 1)) $((top + 2)) $((top + 4)) >in.txt
    gives "6 $((top + 2)) $((top + 4))" eval problem:p.game in.txt
    echo $((top + 1)) $((top + 2)) 3 >right.txt
    echo $((top + 1)) $((top + 2)) 4 >wrong.txt
    succeeds check problem:p.game in.txt right.txt
    run -1 grundy check problem:p.game in.txt wrong.txt
    sed 's/answer .*/answer "{value} {count}" "no" each "{move}"/' p.game >each.game
    gives "$((top + 7)) 3|1 6|2 5|3 3" eval problem:each.game in.txt
    succeeds stress problem:p.game --runs 5 -- "$GRUNDY" eval problem:p.game
    run -1 grundy stress problem:p.game --runs 5 -- echo no
}
