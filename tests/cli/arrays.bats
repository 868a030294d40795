load ../support/helpers
load ../support/problems

@test "arrays agree with Python on random expressions" {
    python3 -B "$ROOT/tests/support/random_arrays.py" p.game wanted.txt
    grundy eval problem:p.game /dev/null | same_bytes - wanted.txt
}

@test "characters, words and parts" {
    says '85 35 39|1 0|hello oll|[]' "print \"{'U'} {'#'} {'''}\"" 'let w = "hello"' 'print "{w == "hello"} {w != "hello"}"' \
        'print "{w:s} {reverse(w)[1..3]:s}"' 'print "[{w[9..8]}{[]}]"'
    says '2 3|2 3 2 3|2 3 2 3 3' 'let a = [1, 2, 3]' 'let a = a[2..3]' 'print "{a}"' 'let a = a + a' 'print "{a}"' 'let a = a + a[2..2]' 'print "{a}"'
    says '3 1 2 3 3 1 2 3' 'let a = [3, 1, 2, 3]' 'for x in a' 'let a = a + [x]' end 'print "{a}"'
}

@test "equal numbers are counted, one at a time and in blocks" {
    says '3|0 1 0 3 0 0 1|2 1 0 1 3 1|7 7' 'let a = [2, 500, 0, 2, 5, 500, 2]' 'let k = 2' 'print "{sum([k == c for c in a])}"' \
        'print "{[sum([c == x for c in a]) for x in -1..5]}"' 'print "{[sum([c == x for c in a]) for x in [500, 5, 128, 0, 2, 5]]}"' \
        'print "{sum([c == c for c in a])} {sum([k == 2 for c in a])}"'
}

@test "an array is built number by number in linear work" {
    says '1000000 500000500000' 'let a = []' 'for i in 1..1e6' 'let a = a + [i]' end 'print "{len(a)} {sum(a)}"'
}

@test "the new functions' names are still free for variables" {
    problem 'read rows, len, set[len], sum, of, xor, reverse, parents' 'print "{len(set(set)) + len} {rows + sum + of + xor + reverse + parents}"'
    answers '1 3 7 7 8 1 1 1 1 1' '5 6' problem:p.game
}

@test "parents roots a tree, and refuses what is none" {
    says '3 1 0 3 4|0' 'print "{parents([2, 1, 4, 4], [1, 3, 3, 5], 3)}"' 'print "{parents([], [], 1)}"'
    is_mistake 1:9 'these edges have a cycle' 'let p = parents([1, 2, 3], [2, 3, 1], 4)'
    is_mistake 1:9 'these edges have a cycle' 'let p = parents([1, 2], [1, 3], 3)'
    is_mistake 1:9 'there is no vertex 4; those of this tree run from 1 to 3' 'let p = parents([1, 2], [2, 4], 1)'
    is_mistake 1:9 'these arrays have 2 and 1 numbers' 'let p = parents([1, 2], [2], 1)'
}

@test "a wrong type is an error when the file is loaded" {
    is_mistake 2:9 'this is an array, where a number is needed' 'if 0' 'let x = [1] + 1' end
    is_mistake 1:10 'this is an array, where a number is needed' 'let x = [[1], [2]]'
    is_mistake 1:9 'this is an array, where a number is needed' 'let x = [1] < [2]'
    is_mistake 1:9 'len takes an array' 'let x = len(3)'
    is_mistake 2:13 'this is a number, where an array is needed' 'game rules' 'move s[] -> len(s)'
    is_mistake 2:11 'this is an array, where a number is needed' 'game rules' 'move x -> [x - 1]'
    is_mistake 1:11 'a range becomes an array by' 'let x = [1..3]'
    is_mistake 2:9 "there is no 'i' yet" 'let x = [i for i in 1..3]' 'let y = i'
}

@test "faults of arrays name their place" {
    is_mistake 1:9 'the index 4 is out of range; the array has 3 numbers' 'let x = [1, 2, 3][2..4]'
    is_mistake 1:10 'the index 11 is out of range' 'let x = [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0][i] for i in 1..20]'
    is_mistake 1:9 overflow 'let x = sum([9e18, 9e18])'
    says 9000000000000000000 'print "{sum([9e18, 9e18, -9e18])}"'
    is_mistake 1:9 '7 is no character' 'print "{[7]:s}"'
}

@test "arrays count against --max-memory" {
    is_mistake 1:10 'the arrays take too much memory; raise --max-memory' 'let x = [i for i in 1..1e18]'
    problem 'let a = [0]' 'repeat 18' 'let a = a + a' end 'print "{len(a)}"'
    gives 262144 eval problem:p.game /dev/null
    refuses 'raise --max-memory' eval problem:p.game --max-memory 1M /dev/null
}

@test "else if shares the end of its if, beyond the depth of blocks" {
    { echo 'for i in [0, 1, 40, 99]' && echo 'if i == 0' && echo 'print "zero"' &&
        for i in {1..40}; do printf 'else if i == %d\nfor j in [i]\nprint "is {j}"\nend\n' "$i"; done &&
        printf 'else\nprint "other"\nend\nend\n'; } >p.game
    gives 'zero|is 1|is 40|other' eval problem:p.game /dev/null
}

@test "separated puts the moves on one line" {
    problem 'game nim' 'repeat 2' 'read a, b, c' 'put a, b, c' 'answer "Yes" "No" each "{move[1]}" separated ", "' end
    answers '1 1 1 1 2 3' 'Yes|1, 2, 3|No' problem:p.game
    grundy check problem:p.game in.txt out.txt
}

@test "edge takes two arrays, or an array and a number" {
    problem 'game graph 0..4' 'edge [i for i in 1..3], [i - 1 for i in 1..3]' 'edge [2, 3], 0' 'put 3' 'answer "{value}" "0"'
    gives 1 eval problem:p.game /dev/null
    is_mistake 2:1 'these arrays have 2 and 1 numbers' 'game graph' 'edge [1, 2], [0]'
}

@test "a loop over a written array is recognised" {
    answers '700000000000000000000000000003\n' 1 'move x -> x - i for i in [2, 5]' --layout lines --print grundy
}
