# For a processor without AVX2. NATIVE is the program as this machine runs it.
load ../support/helpers

# as_native ARGUMENT...
as_native() {
    grundy "$@" >got.txt
    "$NATIVE" "$@" | same_bytes - got.txt
}

@test "the best kernel that this processor has is chosen, and others are refused" {
    local kernels=scalar
    [[ $EMULATOR != qemu-aarch64* ]] || kernels='scalar neon'
    contains "$(grundy --version | paste -sd '|')" "kernels: $kernels|default kernel: ${kernels#* }"
    refuses 'cannot run the avx2 kernel' eval wand --kernel avx2 /dev/null
    grundy eval wand "$DATA/wand.txt" --stats 2>err.txt | cmp - "$DATA/wand.answers"
    same "$(stat_of kernel)" "${kernels#* }"
}

@test "gen makes the same bytes, and eval the same answers" {
    for game in wand sub:1,6,14 kayles "vector:$DATA/rules/two-piles.txt"; do
        as_native gen "$game" --size 1M --digits 1..90 --losing 0.3
        mv got.txt in.txt
        as_native eval "$game" in.txt -j 2
        as_native eval "$game" in.txt --print move --reader fread
    done
}

@test "tables and proofs are the same" {
    as_native table officers --to 40000
    as_native table sub:3,77,301,1234,5000 --to 50000
    as_native period "vector:$DATA/rules/wand.txt" --certificate /dev/stdout -o /dev/null
}
