load ../support/helpers

# The second run must restore the two parts that are taken away between the runs.
submit_and_rerun() {
    sbatch --wait job.sh &&
        cat answers.{1..16} >first.txt &&
        rm answers.1 answers.2 &&
        sbatch --wait --array=1,2 job.sh
}

@test "the manual's Slurm script answers the whole file, also when two shards are run again" {
    sed -n '/^#!\/bin\/sh/,/^```/p' "$ROOT/docs/clusters.md" | sed '$d' >job.sh
    grundy gen wand --queries 1000000 --losing 0.5 -o queries.txt
    baseline wand_contest <queries.txt >expected.txt

    export -f submit_and_rerun
    PATH=$(dirname "$GRUNDY"):$PATH run timeout -s KILL 600 \
        "$ROOT/tests/large/with-slurm.sh" "$PWD/slurm" bash -c submit_and_rerun
    [ "$status" -ne 77 ] || skip "Slurm cannot start: ${lines[-1]}"
    tail -n 20 slurm/*.log slurm-*.out || true
    same "$status" 0
    cmp first.txt expected.txt
    grep -A 1 "^cat answers" "$ROOT/docs/clusters.md" >join.sh
    bash join.sh
    [ -s answers.txt ]
    cmp answers.txt expected.txt
    sed -i 1d answers.7
    run -1 bash join.sh
}
