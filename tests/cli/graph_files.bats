# Graph and set files as other tools save them.
load ../support/helpers

# is_one_edge TEXT [KIND]: the file holds just the edge from 10 to 20.
is_one_edge() {
    printf '%b' "$1" >g.txt
    gives '10 1|20 0' table "${2:-graph}:g.txt"
}

# is_refused TEXT MESSAGE [KIND]
is_refused() {
    printf '%b' "$1" >g.txt
    refuses "$2" table "${3:-graph}:g.txt"
}

# notes_of TEXT PREFIX
notes_of() {
    printf '%b' "$1" >rules.txt
    { grundy solve "${2}rules.txt" 1 >out.txt; } 2>&1
}

@test "a header that names the two ends picks their columns" {
    for text in 'dst,src\n20,10' 'from_id,to_id\n10,20' 'Source,Target,Weight\n10,20,0.5' \
        'id;destination;label;source\n1;20;a b;10' 'to\tfrom\n20\t10' '# to from\n20 10' \
        ',source,target\n0,10,20' '"from" "to"\n"1" 10 20' 'to，from\n20，10'; do
        is_one_edge "$text"
    done
    is_refused 'to,from,weight\n20,10' 'put FROM before TO'
}

@test "parent and child stay in the file's order, with a note" {
    for text in 'parent,child\n10,20' 'child,parent,since\n10,20,May'; do
        is_one_edge "$text"
        contains "$(cat err.txt)" 'from the first column to the second'
    done
}

@test "comments with % and a trailing {...} are skipped" {
    for text in '% directed\n10 20 % only' '10 20 {}' "10 20 {'weight': 3, 'a': {}}" '10,20,{}'; do
        is_one_edge "$text"
    done
    is_refused '10 20 {} 30' 'closed by a }'
}

@test "a third number is a weight or a successor, as the game's name says" {
    is_refused '10 20 30' 'weighted:FILE or adjacency:FILE'
    gives '10 1|20 0' table weighted:g.txt
    gives '10 1|20 0|30 0' table adjacency:g.txt
    is_one_edge '10 20 -1.5e-3' weighted
    is_one_edge 'weight,dst,src\n7,20,10' weighted
    is_one_edge '10 20\n20' adjacency
    is_refused '10 20 30 40' 'more than 3 cells' weighted
}

@test "DOT, DIMACS and named vertices are refused by name" {
    is_refused 'digraph G {\n1 -> 2\n}' DOT
    is_refused 'c a graph\np edge 2 1\ne 1 2' DIMACS
    for text in 'S 1\nS 2\n1 2' 'v1 2\n2 3' 'start,mid\nmid,end\n1,2'; do
        is_refused "$text" 'named vertices'
    done
    for title in 'Level 1' 'u v' 'node1,node2'; do
        is_one_edge "$title\n10 20"
    done
}

@test "first lines that could be counts, and a column that counts up, draw a note" {
    contains "$(notes_of '3\n2\n0 1\n1 2' graph:)" 'could be counts'
    contains "$(notes_of '1 7\n2 9\n3 9' graph:)" 'counts up'
    contains "$(notes_of '2 7\n3 4' sub:@)" 'if it holds a count'
    contains "$(notes_of '# A000290\n1 1\n2 4\n3 9' sub:@)" 'b-file'
    same "$(notes_of '1 5\n5 9\n1 9' graph:)" ''
    same "$(notes_of '5 7\n9 14' sub:@)" ''
}
