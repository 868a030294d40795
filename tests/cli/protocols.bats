# check and validate, as contest systems call them.
load ../support/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    printf '%s\n' 'game nim' 'read n in 1..9' 'put n' 'answer "Yes" "No"' >p.game
    echo 9 >in.txt && echo Yes >answer.txt && echo No >wrong.txt && mkdir feedback
}

# testlib STATUS ARGUMENT...
testlib() {
    run "-$1" grundy check --protocol testlib problem:p.game "${@:2}"
}

# kattis STATUS ANSWER ARGUMENT...
kattis() {
    run "-$1" grundy check --protocol kattis problem:p.game in.txt "$2" feedback "${@:3}"
}

@test "help, the version and a mistake in the arguments are never a verdict" {
    for word in -h --help --he --version -x --threads --protocol=own; do
        run -2 grundy validate --protocol kattis problem:p.game $word <in.txt
        run -3 grundy validate --protocol testlib problem:p.game $word <in.txt
        kattis 2 answer.txt $word <<<Yes
        testlib 3 in.txt answer.txt answer.txt $word
    done
    for words in --help -h help --version '--generate man' 'eval -h' 'solve nim 1'; do
        # shellcheck disable=SC2086
        run -2 grundy $words --protocol kattis
    done
    kattis 2 answer.txt --protocol testlib <<<Yes
    testlib 3 in.txt answer.txt answer.txt --protocol kattis
    run -2 grundy validate problem:p.game --testset --protocol=kattis <in.txt
    run -2 grundy validate --protocol kattis -h
    contains "$output" 'Usage: grundy validate'
}

@test "an empty ANSWER is not given, and the input is still checked" {
    : >empty.txt && printf '\xef\xbb\xbf\r\n' >blank.txt
    for answer in empty.txt blank.txt /dev/null; do
        echo 9 >in.txt
        testlib 0 in.txt answer.txt $answer
        testlib 1 in.txt wrong.txt $answer
        testlib 2 in.txt empty.txt $answer
        kattis 42 $answer <answer.txt
        kattis 43 $answer <wrong.txt
        echo x >in.txt
        testlib 3 in.txt answer.txt $answer
    done
    echo 9 >in.txt
    testlib 3 in.txt answer.txt missing.txt
    testlib 3 in.txt answer.txt <(cat wrong.txt)
}

@test "an INPUT that cannot be read twice gives no verdict" {
    : >empty.txt
    run -3 grundy check --protocol testlib nim <(echo 1 2) empty.txt <(echo 1)
    contains "$output" 'cannot be a pipe'
}

@test "a report never replaces a file that the checker reads" {
    echo 1 2 >set.txt && sed -i 's/nim/sub:@set.txt/; s/1\.\.9/1..10/' p.game && echo 10 >in.txt
    cp answer.txt output.txt && before=$(cksum ./*.*)
    for file in p.game set.txt in.txt output.txt answer.txt; do
        testlib 3 in.txt output.txt answer.txt $file
        contains "$output" "$file is both an input and the output"
        ln -sf ../$file feedback/judgemessage.txt
        kattis 2 answer.txt <output.txt
    done
    run -3 grundy check --protocol testlib no-game in.txt output.txt answer.txt output.txt
    same "$(cksum ./*.*)" "$before"
}

@test "testlib's log never replaces an input" {
    for file in p.game in.txt; do
        refuses 'both an input and the output' validate problem:p.game --testOverviewLogFileName $file <in.txt
    done
    refuses 'a file each' validate problem:p.game in.txt --testOverviewLogFileName log -o ./log
    same "$(cat in.txt) $(wc -l <p.game)" '9 4'
}

@test "a group is a subtask, if the problem has any" {
    run -42 grundy validate --protocol kattis problem:p.game small <in.txt
    sed -i '/^read/a subtask small: n in 1..5\nsubtask large: n in 5..9' p.game
    run -42 grundy validate --protocol kattis problem:p.game large <in.txt
    run -43 grundy validate --protocol kattis problem:p.game small large <in.txt
    run -43 grundy validate --protocol kattis problem:p.game large small <in.txt
    run -2 grundy validate --protocol kattis problem:p.game huge <in.txt
    run -1 grundy validate problem:p.game --group small <in.txt
    run -1 grundy validate problem:p.game --subtask small --subtask large <in.txt
    run -0 grundy validate problem:p.game --group '' <in.txt
    testlib 0 in.txt answer.txt answer.txt --testset tests --group small
}

@test "testlib's log lists the bounds that a valid file reaches" {
    arguments=(validate problem:p.game --testset tests --testMarkupFileName markup --testCase 1
        --testCaseFileName case --testOverviewLogFileName)
    gives_nothing "${arguments[@]}" log <in.txt
    same "$(cat log)" '"n": max-value-hit'
    gives '"n": min-value-hit' "${arguments[@]}" stdout <<<1
    gives_nothing "${arguments[@]}" stderr <<<1
    same "$(cat err.txt)" '"n": min-value-hit'
    run -1 grundy "${arguments[@]}" other <<<10
    contains "$output" '<stdin>:1:1'
    same "$(ls -d log markup case other 2>/dev/null)" log
}

@test "CMS gets a score, and a status only for the jury's faults" {
    cms=(check --protocol cms problem:p.game in.txt)
    gives 1.0 "${cms[@]}" answer.txt answer.txt
    contains "$(cat err.txt)" ok
    for output in wrong.txt in.txt /dev/null none.txt; do
        gives 0.0 "${cms[@]}" answer.txt $output
        [[ $(cat err.txt) == wrong:* && $(cat err.txt) != *[0-9\']* ]]
    done
    refuses "the jury's answer is not right" "${cms[@]}" wrong.txt wrong.txt
    is_empty "$(cat out.txt)"
    refuses 'usage: grundy check --protocol cms' "${cms[@]}" answer.txt
    refuses 'validate takes --protocol testlib|kattis' validate --protocol cms problem:p.game in.txt
}
