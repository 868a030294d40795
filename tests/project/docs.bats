load ../support/helpers

@test "the examples in the README and the manual print what they show" {
    ln -s "$DATA" "$ROOT/docs" .
    run_examples "$ROOT/README.md" docs/*.md
}

@test "make run shows the samples and a speed" {
    run -0 plain_make -C "$ROOT" run BUILD="$BUILT"
    contains "$output" 'period: 7'
    contains "$output" 'gb_per_second'
}

@test "links in the README and the manual lead to files" {
    for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
        while read -r link; do
            ls -d "$(dirname "$page")/$link"
        done < <(grep -o ']([^)#:]*' "$page" | cut -c 3-)
    done
}

@test "the manual names every option" {
    options=$(for command in eval solve check table period prove plot gen validate stress package; do grundy $command --help; done | grep -o -- '--[a-z-]*')
    for option in $options; do
        grep -q -- "$option" "$ROOT/docs/commands.md" || is_empty "no $option"
    done
}

@test "the checker of certificates reads random expressions as Python does" {
    same "$(python3 -B "$ROOT/tests/support/random_facts.py" "$ROOT/docs/examples" 120)" '120 agree'
}
