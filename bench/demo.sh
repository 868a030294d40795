#!/usr/bin/env bash
# What `make run` shows: the samples, then the speed on a generated file.
set -euo pipefail

grundy=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

show() {
    printf '\n$ grundy %s\n' "$*"
    "$grundy" "$@"
}

printf '\n$ cat data/wand.txt\n'
cat data/wand.txt
show eval wand data/wand.txt
show eval wand data/wand.txt --print move

printf '\n$ cat data/set-nim.txt\n'
cat data/set-nim.txt
show eval sub:2,5 data/set-nim.txt --print move
show period sub:2,5
show gen wand --size 400M --digits 1..18 -o "$scratch/big.txt"
show eval wand "$scratch/big.txt" --print count --stats
