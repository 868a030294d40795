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

# is_set TEXT LIST: the file holds these amounts.
is_set() {
    printf '%b' "$1" >set.txt
    gives "$(grundy table "sub:$2" --to 999 | paste -sd '|')" table sub:@set.txt --to 999
    same "$(wc -l <out.txt)" 1000
}

# is_no_set TEXT MESSAGE
is_no_set() {
    printf '%b' "$1" >set.txt
    refuses "$2" table sub:@set.txt --to 1
}

@test "a header that names the two ends picks their columns" {
    for text in 'dst,src\n20,10' 'from_id,to_id\n10,20' 'Source,Target,Weight\n10,20,0.5' \
        'id;destination;label;source\n1;20;a b;10' 'to\tfrom\n20\t10' '# to from\n20 10' \
        ',source,target\n0,10,20' '"from" "to"\n"1" 10 20' 'to，from\n20，10'; do
        is_one_edge "$text"
    done
    is_refused 'to,from,weight\n20,10' 'put FROM before TO'
}

@test "the ends are found by the words in their names" {
    for text in 'to_node,from_node\n20,10' ':START_ID,:END_ID\n10,20' ':END_ID,:START_ID\n20,10' \
        '~id,~to,~from\n7,20,10' '_to,_from\n20,10' '# ToNodeId\tFromNodeId\n20\t10' \
        'target page,page\n20,10' 'source,target,start,end\n10,20,2,1' 'von,nach\n10,20'; do
        is_one_edge "$text"
    done
}

@test "names that leave the direction open are refused, and so is an undirected edge" {
    for text in 'parent,child\n10,20' 'child,parent,since\n10,20,May' 'node,ParentId\n10,20'; do
        is_refused "$text" 'which way a token moves'
    done
    is_refused 'edge,u,v\n1,10,20' 'which way a token moves' weighted
    is_one_edge 'Source,Target,Type\n10,20,Directed'
    is_refused 'Source,Target,Type\n10,20,Undirected' 'undirected edge'
    edges=$(seq -f '%g,0,Directed' 9000)
    is_refused "Source,Target,Type\n$edges\n1,2,undirected\n$edges" 'g.txt:9002:1: an undirected edge'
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

@test "a graph's first lines that could be counts are refused, unless a header says otherwise" {
    for text in '4 2\n1 2\n2 3' '3\n2\n0 1\n1 2' '3\n1 2\n2 3' '3 2\n10 20\n20 30'; do
        is_refused "$text" "put the header 'from to' above it"
    done
    is_refused '3 2\n1 2 7\n2 3 7' 'could be counts' weighted
    is_refused '3 3 2\n2 1 1\n3 1 1' 'could be counts' weighted
    is_refused '3\n1 2 3\n2 3\n3' 'could be counts' adjacency
    is_refused '0,1\n5,6' 'numbers the columns'
    for mark in % %%; do
        is_refused "${mark}MatrixMarket matrix\n3 3 2\n2 1 1" 'Matrix Market' weighted
    done
    for kind in graph weighted adjacency; do
        printf 'from to\n4 2\n1 2\n2 3' >g.txt
        gives '1 0|2 1|3 0|4 0' table $kind:g.txt
        printf '1 2\n1 3\n2 3' >g.txt
        gives '1 2|2 1|3 0' table $kind:g.txt
    done
}

@test "a set that could hold a count, indexes or thousands commas is refused" {
    for text in '3\n2 5 7' '3 2 5 7' '3\n2\n5\n7' '2\n5 7' '2 7\n3 4'; do
        is_no_set "$text" 'remove it if it is a count'
    done
    is_no_set '1 2\n2 3\n3 5' b-file
    is_no_set '# A000290\n1 1\n2 4\n3 9' b-file
    is_no_set '5, 7, 1,500' 'mark thousands'
    is_no_set '5\n7\n1,500' 'mark thousands'
    is_set '2\n5\n7' 2,5,7
    is_set '2 5 7' 2,5,7
    is_set '1 2\n3 4' 1..4
    is_set '1,2,500' 1,2,500
    is_set '100, 200' 100,200
    is_set '5 100' 5,100
}
