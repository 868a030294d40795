# Query files as spreadsheets, pandas, numpy and R save them.
load ../support/helpers

noted() {
    contains "$(cat err.txt)" "$1"
}

not_noted() {
    is_empty "$(grep -F -e "$1" err.txt)"
}

# reads INPUT VALUES OPTION...: Nim's values from the file, a pipe and three shards; check agrees.
reads() {
    local options=(--print grundy "${@:3}")
    printf '%b' "$1" >in.txt
    succeeds eval nim "${options[@]}" < <(cat in.txt)
    same "[$(paste -sd '|' out.txt)]" "[$2]"
    for shard in 1 2 3; do
        grundy eval nim "${options[@]}" in.txt --shard $shard/3
    done >shards.txt
    same "[$(paste -sd '|' shards.txt)]" "[$2]"
    grundy check nim "${options[@]}" in.txt shards.txt
    succeeds eval nim "${options[@]}" in.txt
    same "[$(paste -sd '|' out.txt)]" "[$2]"
}

@test "row labels of pandas and R are skipped, with a note" {
    for text in '"a" "b"\n"1" 5 5\n"2" 6 7' '\ta\tb\n0\t5\t5\n1\t6\t7' ',a,b\n0,5,5\n1,6,7' \
        '"","a","b"\n"1",5,5\n"2",6,7' '"";"a";"b"\n"1";5;5\n"2";6;7' ',0,1\n0,5,5\n1,6,7' \
        '\t0\t1\n0\t5\t5\n1\t6\t7' ',甲,乙\nfirst,5,5\n"x, y",6,7' '，甲，乙\n一，5，5\n二，6，7'; do
        reads "$text" '0|1'
        noted 'row labels'
    done
    reads ',a,b\n4,5,5\n' 4 --columns 1..
    reads ',a,b\n' ''
}

@test "an indented title or table has no row labels" {
    for text in '\tMy heaps\n5 6' '\ta\tb\n5\t6' '\ta\tb\n\t5\t6' '"a","b"\n"5","6"'; do
        reads "$text" 3
        not_noted 'row labels'
    done
}

@test "two columns of row labels are refused" {
    rejects ',,a,b\n0,1,5,5\n' 1:1 '--columns' nim
    rejects '\t\ta\tb\n0\t1\t5\t5\n' 1:1 '--columns' nim
}

@test "an id column or another order is refused, with the --columns that reads the file" {
    for comma in ',' ';' '\t' ' ' '，'; do
        rejects "x${comma}id${comma}y\n5${comma}1${comma}6" 1:1 '--columns 1,3..,' nim
        gives 3 eval nim in.txt --columns 1,3.. --print grundy
        rejects "b${comma}a${comma}c${comma}d\n3${comma}0${comma}0${comma}0" 1:1 \
            '--columns a,b,c,d' wand
        gives 0 eval wand in.txt --columns a,b,c,d
        gives 1 eval wand in.txt --columns 1..
    done
}

@test "a first column that counts up is refused, unless its name begins the header's family" {
    for header in Row,x,y game,links,rechts 序号,甲,乙 n,a,b '# Nr,links,rechts' 'Partie\tx\ty'; do
        rows='1,3,3\n2,5,5'
        [[ $header != *'\t'* ]] || rows='1\t3\t3\n2\t5\t5'
        rejects "$header\n$rows" 1:1 '--columns 2..' nim
        contains "$(cat err.txt)" '--columns 1..'
        reads "$header\n$rows" '0|0' --columns 2..
        reads "$header\n$rows" '1|2' --columns 1..
    done
    for header in h1,h2 a,b 甲,乙 第一堆,第二堆 pile_a,pile_b 'Heap 9,Heap 10'; do
        reads "$header\n1,5\n2,2" '4|0'
    done
    reads 'left,right\n1,5\n2,2\n4,4' '4|0|0' --layout lines
    reads 'My three small games\n1 5\n2 2\n3 3' '4|0|0' --layout lines
}

@test "a header is judged alike however slowly its rows come" {
    refuses 'counts up' eval nim < <(printf 'n,a,b\n1,3,3\n' && sleep 0.2 && echo 2,5,5)
}

@test "a column that is named unlike the others is refused" {
    for header in a,b,winner h1,h2,sg 甲,乙,胜者 Haufen1,Haufen2,Sieger \
        'first heap,second heap,winner' pile_left,pile_right,xor '# x,y,xor'; do
        rejects "$header\n5,5,1" 1:1 '--columns 1..2, or keep it with --columns 1..' nim
        reads "$header\n5,5,1" 0 --columns 1..2
        reads "$header\n5,5,1" 1 --columns 1..
    done
    rejects 'a score b\n5 1 5' 1:1 '--columns 1,3..,' nim
    for header in red,green,blue,black x1,y1,x2,y2 x,y,z,w; do
        reads "$header\n5,5,1,2" 3
    done
}

@test "row labels with no name above them are refused" {
    for text in '   a  b\n0  5  5\n1  6  6' 'a b\n1 5 5\n2 6 6' 'a,b\n7,5,5\n3,6,6' \
        'links rechts\n1 5 5\n2 6 6' '    left  right\n12     5      5\n7      6      6'; do
        rejects "$text" 1:1 '--columns 2..' nim
        reads "$text" '0|0' --columns 2..
    done
    rejects '...1,a,b\n1,5,5' 1:1 'id or index column' nim
    reads '...1,a,b\n1,5,5' 0 --columns 2..
}

@test "pandas' two header rows are read, and a line that may name the labels is refused" {
    reads ',p,p\n,x,y\n0,5,5' 0
    rejects 'pile,x,y\ngame,,\n10,5,5' 2:1 '--columns 2..' nim
    reads 'Nim,,\nMarch,,\n10,5,5' 10
}

@test "Excel's numbers in text form are read" {
    reads 'a,b\n="6",="7"' 1
    reads '="a",="b"\n="6",="7"' 7 --columns b
    rejects 'a,b\n=6+1,7' 2:1 'formulas' nim
}

@test "a first line 0,1,2 is refused, and --header skips any first line" {
    for text in '0,1,2\n5,5,4' '0;1;2\n5;5;4' '0\t1\t2\n5\t5\t4'; do
        rejects "$text" 1:1 '--header, or if it is data, use --columns 1..' nim
        reads "$text" '3|4' --columns 1..
    done
    rejects "$(seq -s , 0 2000)\n5,5" 1:1 '--header' nim
    rejects 'id,0,1\n7,5,5' 1:1 '--header' nim --columns 2..
    rejects '\t7\t8\n0\t5\t5' 1:1 '--header' nim
    reads '0 1 2\n5 5 4' '3|4'
    reads 'a,b,c\n0,1,2' 3
    for header in 0,1,2 2024,2025,2026 1st,2nd,3rd '(a),(b),(c)'; do
        reads "$header\n5,5,4" 4 --header
    done
    reads '2024,2025\n5,6' 6 --header --columns '"2025"'
}

@test "a file whose lines would all be skipped is refused, but a header alone is empty" {
    for text in 'Ann 5\nBo 7' 'Ann 5' 'a,b\nx,y' 'version https://example.org/v1\noid sha256:4d7a\nsize 12'; do
        rejects "$text" 1:1 'all would be skipped' nim
    done
    reads 'Ann 5\nBo 7' '5|7' --columns 2..
    reads 'a,b' ''
    reads 'Round 2,\na,b\n' ''
}

@test "a first row with stray marks is not dropped as a title" {
    for row in '\xe2\x80\x8b5 6' 'ï»¿5 6' 'ï»¿5' '“5” “6”' '«5»,«6»' '\x935\x94 \x936\x94'; do
        rejects "$row\n7 7" 1:1 'looks like a row' nim
    done
    rejects 'п»ї5 6\n7 7' 1:1 'ends in numbers' nim
    rejects 'l2,6\n7,7' 1:1 'ends in numbers' nim
    reads '表1\n第2组：\n7 7' 0
}

@test "titles are quoted, and like comments may be in any code page" {
    reads 'Round 2\nx,y\n5,6' 3
    noted "'Round 2', 'x,y'"
    reads '\xc4pfel,Gr\xf6\xdfe\n# caf\xe9\n5,6 # \xb5\n' 3
    noted '\xc4pfel'
    reads '\xc2\xa05 6\n' 3
    reads '\xe3\x80\x805 6\n' 3
    rejects '５ ６\n5 6\n' 1:1 'U+FF15' nim
}

@test "a row with a missing value is not dropped as a title" {
    rejects 'a,b,c,d\nNaN,1,NaN,2\n0,0,0,0' 2:1 'missing value' wand
    for row in NA,NA 'null;;5' 'None\t5' 'nan nan' '"NA",5'; do
        rejects "$row\n5 6" 1:1 'missing value' nim
    done
}

@test "empty cells are padding only at the end of a row" {
    answers 'a,b,c,d\r\n5,5,3,1\r\n6,6,,' '1|0' nim
    reads 'a\tb\tc\n5\t6\t\n7\t\t\n' '3|7'
    answers '2,,,\n1,0,0,0\n0,0,0,0,,' '1|0' wand
    rejects 'a,b,c\n5,,6' 2:3 'empty cell' nim
    rejects 'a\tb\tc\n5\t\t6' 2:3 'empty cell' nim
    rejects 'a\tb\tc\n5\t6\t7\n\t6\t7' 3:1 'empty cell' nim
    reads 'a\tb\n5\t\t6' 3
}

@test "whole numbers may be written as floats" {
    reads 'a,b\n5.0,5\n1e+05,100000' '0|0'
    reads '1e9 1' 1000000001 --layout lines
    reads '5.000000000000000000e+00 1.2E+01\n9007199254740991.0 1\n1234.000 0' \
        '9|9007199254740990|1234'
    is_empty "$(cat err.txt)"
    answers '1.0,0.0,0,0' 1 wand
    reads '5.0,6.0' 3 --columns 1..
}

@test "a float that may be rounded or have thousands marks is refused" {
    rejects '7 1.23457e+06' 1:4 'rounded' nim
    rejects '7 1e+06' 1:4 'rounded' nim
    rejects '7 1e+11' 1:4 'rounded' nim
    rejects '7 9007199254740992.0' 1:19 '2^53' nim
    rejects '7 12.000' 1:5 'ambiguous' nim
    rejects '7 2.5' 1:4 'fraction' nim
    rejects '1,500.00' 1:6 'among commas' nim --layout lines
    rejects 'a,b,c\n5,6,7\n1,500.00' 3:6 'among commas' nim
    rejects '1,000, 2,000' 1:1 'thousands commas' nim
}

# far_in HEADER USUAL_ROW ROW: a file with ROW on line 5002, where faster readers have taken over.
far_in() {
    echo "$1"
    yes "$2" | head -5000
    echo "$3"
    yes "$2" | head -5000
}

@test "a float far into a file follows the same rules" {
    for row in 0,999999999999999.0=999999999999999 0,9007199254740991.0=9007199254740991 \
        '"70.0",+0.00=70' 0,1.230e+02=123 0,1.234567890123000000e+12=1234567890123 7=7; do
        far_in a,b 5.0,6.0 "${row%=*}" >in.txt
        same "$(grundy eval nim in.txt --print grundy | uniq | xargs)" "3 ${row#*=} 3"
    done
    for cell in 9007199254740992.0 18446744073709551616.0 5.01 5.5 5. .0 5.0.0 12.000 5.0e+05 \
        1.25e+01 5.0000000000000000000000001 1,500.0; do
        far_in a,b 5.0,6.0 "7,$cell" >in.txt
        run -2 grundy eval nim in.txt --print count
        contains "$output" in.txt:5002:
    done
}

@test "a row with text far into a file follows the same rules" {
    for row in '"1,2",8,1,"3,4"=9' ',8,1,=9' '1,8,,3=8' 'x,8,1=9'; do
        far_in name,a,b,note 'game 1,5,6,"x, y"' "${row%=*}" >in.txt
        same "$(grundy eval nim in.txt --columns a,b --print grundy | uniq | xargs)" "3 ${row#*=} 3"
    done
    for row in x x,8 x,,,y x,,1,y 'x,8 1,1,y' x,1,500,1,y $'"x\n1,2,3",8,1,y'; do
        far_in name,a,b,note 'game 1,5,6,"x, y"' "$row" >in.txt
        run -2 grundy eval nim in.txt --columns a,b --print count
        contains "$output" in.txt:5002:
    done
}

# refused_far_in HEADER USUAL_ROW ROW TEXT OPTION...: on line 3 and far in, by every reader.
refused_far_in() {
    printf '%s\n' "$1" "$2" "$3" >in.txt
    refuses "$4" eval nim in.txt "${@:5}"
    far_in "$1" "$2" "$3" >in.txt
    for way in '' '--kernel scalar' '--reader fread -j 2' '--shard 1/1'; do
        # shellcheck disable=SC2086
        refuses "$4" eval nim in.txt "${@:5}" $way
        contains "$(cat err.txt)" in.txt:5002:
    done
}

@test "a row with a second reading is refused wherever it stands" {
    refused_far_in a,b 5,5 1,500,501 'wider than its header'
    refused_far_in '# a,b' 5,5 1,500,501 'wider than its header'
    refused_far_in 'a;b;c' '5;5' '1;2;3;4' 'wider than its header'
    refused_far_in '5, 5' '5, 5' '1,500, 501' 'thousands commas'
    refused_far_in ,0,1 0,5,5 ,0,1 'header of another file'
    refused_far_in '"","0","1"' '"1",5,5' '"","0","1"' 'header of another file'
    refused_far_in name,a,b x,6,7 '# 1,5,5' 'comment, or a row' --columns a,b
    refused_far_in ,a,b x,6,7 '# 1,5,5' 'comment, or a row'
    reads '5, 5\n1,500, 501' '0|0' --layout lines
    reads '5, 5\n1,50, 2' '0|49'
    reads '# Nim, easy\n5,5\n1,2,4' '0|7'
    reads 'Round 2\n5 5\n1 2 4' '0|7'
}

@test "--header skips one line of each file, and a row like it is a position" {
    reads '0,1\n5,5\n0,1' '0|1' --header
    printf '0,1\n5,5\n' >first.csv && printf '0,1\n6,6\n' >second.csv
    gives '0|0' eval nim --header first.csv second.csv
}

@test "the ends of an edge may not be named head and tail, which are meant either way" {
    printf 'head,tail\n20,10\n' >g.csv
    refuses 'which way a token moves' solve graph:g.csv 10
}

@test "a # and a blank start a comment after numbers" {
    reads '5 6 # 7\n1 2 #\n' '3|3'
    reads '5,6,# 7\n' 3
    rejects '5 6 #N/A' 1:5 'error value' nim
    rejects '5,6,###' 1:5 'error value' nim
}

@test "wide spaces and commas separate, except before exactly three digits" {
    for gap in '\xc2\xa0' '\xe2\x80\xaf' '\xe3\x80\x80' '，'; do
        reads "5${gap}6${gap}1024${gap}16" 1043
        rejects "5${gap}600" 1:2 'could mark thousands' nim
    done
}

@test "UTF-16 and compressed files are named, with the pipe that converts them" {
    printf '5 6\n' | iconv -t UTF-16 >utf16.txt
    refuses 'UTF-16 text; convert it with a pipe: iconv -f UTF-16 -t UTF-8 FILE |' eval nim utf16.txt
    gives 1 eval nim < <(iconv -f UTF-16 -t UTF-8 utf16.txt)
    refuses 'gzip -dc' eval nim < <(echo 5 6 | gzip)
    rejects '\x28\xb5\x2f\xfd\x04' 1:1 'zstd -dc' nim
    rejects '\xfd7zXZ\x00\x00' 1:1 'xz -dc' nim
    rejects 'BZh51AY&SY' 1:1 'bzip2 -dc' nim
    rejects 'PK\x03\x04' 1:1 'unzip -p' nim
    refuses 'zip archive' table graph:in.txt
    echo 5 6 >plain.txt
    refuses 'zip archive' check nim plain.txt in.txt
    reads 'BZh5 games\nPK\n5 6' 3
}

@test "a last count of 0 is refused, until --until says what it is" {
    rejects '2\n1 2\n2\n4 4\n0' 5:1 '--until 0 (a mark) or --until eof' nim --layout counted
    same "$(paste -sd '|' out.txt)" '1|0'
    gives '1|0' eval nim in.txt --layout counted --until 0
    gives '1|0|0' eval nim in.txt --layout counted --until eof
    is_empty "$(cat err.txt)"
    answers '0\n0\n1 0\n' '0|0|0' nim --layout counted
    answers '2\n1 5\n0\n' '1|0' nim --layout t-counted
    { yes $'0\n1 5' | head -n 40000 && echo 0; } >in.txt
    refuses in.txt:40001:1: eval nim in.txt --layout counted
    same "$(wc -l <out.txt)" 40000
}

@test "a last line of zeros is a position, and --until ends the input there" {
    answers '1 0 0 0\n0 0 0 0\n' '1|0' wand
    noted '--until'
    gives 1 eval wand in.txt --until '0 0 0 0'
    is_empty "$(cat err.txt)"
    reads '5 6\n0 1\n0 0 7\n\n# done\n' '3|1' --until '0 0'
    reads '5 6\n0 1\n' '3|1' --until '0 0'
    reads 'n,a\nx,5\nend,0' 5 --until 0 --columns a
}

@test "text after the query of --until is an error, also for its shard" {
    rejects '5 6\n0 0\n7 7\n7 7\n7 7\n' 3:1 '--until' nim --until '0 0'
    same "$(cat out.txt)" 1
    refuses '--until' eval nim in.txt --until '0 0' --shard 1/2
    for numbers in '' -1 x 9223372036854775808 '1 2 3 4 5 6 7 8 9'; do
        refuses '1 to 8 numbers' eval nim in.txt --until "$numbers"
    done
    refuses 'no query could match' eval wand in.txt --until '0 0 0 0 0'
}

@test "--columns picks names, numbers and ranges, among any text" {
    text='Games,,,\nname,a,b,note\nAnn,5,6,"x, ""y"""\n"B, 2",8,1,caf\xe9\n,4,4,\n'
    for list in a,b A,B 2,3 2..3 a..b b,2; do
        reads "$text" '3|9|0' --columns $list
    done
    reads 'Ann 5 6\nBo 1 2 4\n' '3|7' --columns 2..
    reads 'first name\ta\nJo Bo, Jr\t5' 5 --columns a
    reads 'a;note\n5;x,y' 5 --columns a
    reads '"a" "b"\n"1" 5 6' 6 --columns b
    reads '# a,b\n5,6' 6 --columns b
    reads 'n,a\n你好，世界,5' 5 --columns a
    answers '2,,\nx,1,2\ny,3,3' '1|0' nim --columns 2.. --layout t-lines
}

@test "a column of text is refused, with a note that names --columns" {
    rejects ',left,right,note\nx,5,6,even' 2:7 'column 4 holds text; pick the numbers with --columns' nim
    rejects 'a,b,c\n5,,NA' 2:3 'empty cell' nim
    not_noted 'holds text'
}

@test "--columns gives the position its order" {
    answers 'a,b\n1,6\n' '1 5' nim --columns b,a --print move
    gives '2 5' eval nim in.txt --columns a,b --print move
}

@test "--columns loses no row, and refuses one whose columns are in doubt" {
    rejects 'n,a,b\nx,,\ny,6,7' 2:4 'only empty cells' nim --columns 2..
    rejects 'n,a,b\nx,?,?\ny,6,7' 2:3 "'?'" nim --columns 2..
    rejects 'n,a\n#1,5\nx,6' 2:1 'comment, or a row' nim --columns a
    rejects 'n,a\nx,6\n#1,5' 3:1 'comment, or a row' nim --columns a
    rejects 'name,a,b\n# 1,5,5\nx,6,7' 2:1 'comment, or a row' nim --columns a,b
    reads 'n,a\n # first, 5 games\n"#2",6' 6 --columns a
    rejects 'n,a\nx,5\ny,1,500' 3:5 'more than 2 cells' nim --columns a
    rejects 'n,a,b\nx,5,6\ny,5' 3:4 'column 3' nim --columns a,b
    rejects 'n,a,b\nx,,6' 2:3 'empty cell' nim --columns a,b
    rejects 'n,a\n"x\ny",5' 2:3 'one line' nim --columns a
}

@test "a list that does not suit the file or the game is refused" {
    rejects 'a,b,b\n5,6,7' 1:1 "names 'c'" nim --columns a,c
    refuses 'several columns' eval nim in.txt --columns b
    refuses 'count from 1' eval nim in.txt --columns 0
    refuses 'must rise' eval nim in.txt --columns 3..1
    refuses 'picks 2' eval wand in.txt --columns 1,2
    refuses 'lines or t-lines' eval nim in.txt --columns 1 --layout counted
    refuses '64 runs' eval nim in.txt --columns "$(seq -s , 1 2 129)"
    refuses '1023 bytes' eval nim in.txt --columns "$(seq -s , 300)"
    refuses 'layout of its own' eval judge:dag in.txt --columns 1
    refuses 'leave out --until' eval judge:dag in.txt --until eof
    rejects '5,6' 1:1 'no header' nim --columns a
}

@test "files that pandas, numpy and networkx save by default are read" {
    slow_when_sanitized
    /usr/bin/python3 "$ROOT/tests/support/save_files.py"
    for file in heaps-{named,two-headers,unnamed,no-index,ragged,tabs,numpy,numpy-header}; do
        gives '0|1|1234566' eval nim --print grundy "$file"
    done
    refuses '--header' eval nim heaps-unnamed-no-index
    for file in heaps-{printed,named-index}; do
        refuses '--columns 2..' eval nim "$file"
        gives '0|1|1234566' eval nim --print grundy "$file" --columns 2..
    done
    gives '0|1|1234566' eval nim --print grundy heaps-unnamed-no-index --header
    gives '0|1|1234566' eval nim --print grundy heaps-with-text --columns a,b
    refuses '--columns 1..' eval nim heaps-numpy-commas
    gives '0|1|1234566' eval nim --print grundy heaps-numpy-commas --columns 1..
    for game in graph:{edges,edges-with-data,edges-pandas} weighted:weights adjacency:successors; do
        gives '10 2|20 1|30 0' table "$game"
    done
}
