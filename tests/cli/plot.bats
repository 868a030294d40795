load ../support/helpers

@test "heaps are drawn with their period, as PNG or SVG" {
    grundy plot kayles -o k.PNG
    same "$(head -c 4 k.PNG | tail -c 3)" PNG
    grundy plot sub:2,5 --to 13 -o s.svg
    contains "$(cat s.svg)" 'preperiod 0, period 7'
    same "$(grep -c "href='#gpPt6'" s.svg)" 14
    grundy plot octal:0.06 --to 50 --max-heap 2000 -o o.svg
    contains "$(cat o.svg)" 'no period is proved up to 2000'
}

@test "a heat map shows the chosen counters" {
    grundy plot wand --slice y,0,x,2 --to 5 -o w.svg
    contains "$(cat w.svg)" 'b = 0; d = 2; orange'
    same "$(grep -c '<text>[23]</text>' w.svg)" $((36 + 6))
    refuses '--slice needs 4 counters' plot wand --slice x,y -o w.svg
}

@test "axes are named after the counters, and a few values have a colour each" {
    echo 'move (stones, sticks) -> (stones - 1, sticks - 1)' >r.rules
    grundy plot rules:r.rules --to 3 -o r.svg
    same "$(grep -o '<text>st[a-z]*' r.svg | sort | xargs)" '<text>sticks <text>stones'
    grundy plot sub:1..4 --to 9 -o s.svg
    same "$(grep "href='#gpPt6'" s.svg | grep -o "color='[^']*'" | sort -u | wc -l)" 5
}

@test "many heaps are drawn as shares, with the last ones beneath" {
    succeeds plot sub:2,5 --to 100000 -o s.svg
    is_empty "$(cat err.txt)"
    contains "$(svg_text s.svg)" '% of a column'
    contains "$(svg_text s.svg)" 'the last rows of 126 heaps'
    grundy plot lasker --to 100000 -o s.svg
    same "$(grep -c "href='#gpPt6'" s.svg)" 120
}

@test "a thin line of losses is marked" {
    grundy plot wythoff --print outcome --to 300 -o w.svg
    same "losses: $(grep -c "href='#gpPt6'" w.svg)" "$(grundy table wythoff --to 300 --print count | tail -n 1)"
}

@test "a graph is drawn with its values and winning edges" {
    printf '1 2\n2 3\n' >g.txt
    grundy plot graph:g.txt -o g.svg
    same "$(grep -o 'G = [0-9]' g.svg | xargs)" 'G = 0 G = 1 G = 0'
    same "$(grep -c '<path.*#d55e00' g.svg)" 1
}

@test "file names stay text" {
    # shellcheck disable=SC2016
    name='|a";system "touch 1"#`touch 2`$(touch 3)'"'@x_1\\"
    printf -- '-1 0\n0 -2\n' >"$name"
    grundy plot "vector:$name" -o "$name.svg"
    grep -qF "vector:$name" "$name.svg"
    same "$(find . -type f | wc -l)" 2
}

svg_text() {
    python3 -c 'import sys, xml.etree.ElementTree as tree
print(*tree.parse(sys.argv[1]).getroot().itertext())' "$1"
}

@test "a name that looks like markup is text in well-formed SVG" {
    for name in 'a&#xyz' 'a&#x41;&#65;' '<b>&amp;]]>'; do
        echo 2 5 >"$name"
        grundy plot "sub:@$name" -o p.svg
        contains "$(svg_text p.svg)" "sub:@$name"
    done
    name=$'a\xef\xbf\xbe\xef\xbf\xbf\x01\xffz'
    echo 2 5 >"$name"
    grundy plot "sub:@$name" -o p.svg
    contains "$(svg_text p.svg)" 'sub:@a????z'
}

@test "a picture is drawn when SIGCHLD is inherited as ignored" {
    env --ignore-signal=CHLD "$GRUNDY" plot sub:2,5 -o p.svg
    contains "$(cat p.svg)" 'period 7'
}

@test "a missing drawing program is named, and leaves no file" {
    [ -z "${EMULATOR:-}" ] || skip "the emulator needs PATH"
    run -2 env PATH=/nonexistent "$GRUNDY" plot kayles -o k.png
    contains "$output" 'install gnuplot-nox'
    run -2 env PATH=/nonexistent "$GRUNDY" plot "graph:$DATA/graph.txt" -o k.png
    contains "$output" 'install graphviz'
    is_empty "$(ls -A)"
}

@test "pictures past the limits are refused" {
    refuses '-o FILE.png' plot kayles
    refuses '-o FILE.png' plot kayles -o k.pdf
    refuses 'at most 100000000' plot kayles --to 100000001 -o k.png
    refuses 'at most 1000,' plot wand --to 1001 -o k.png
    seq 301 >g.txt
    refuses '1 to 300 vertices' plot graph:g.txt -o k.png
}
