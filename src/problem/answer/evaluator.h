/* For evaluate.c and its two shortcuts: whole layouts, and cases on all threads. */
#ifndef PROBLEM_ANSWER_EVALUATOR_H
#define PROBLEM_ANSWER_EVALUATOR_H

#include "batch/cases.h"
#include "problem/answer/input.h"
#include "problem/answer/texts.h"

struct original {
    const struct walker *walker;
    const struct answer_forms *forms;
    const struct settings *settings;
    struct shelf *shelf;
};

struct evaluator {
    struct run run;
    struct field_input input;
    struct game_state state;
    struct text_writer writer;
    struct evaluation *evaluation;
    uint64_t ndeferred;       /* the count of the array that waits for its `put` */
    struct place count_place; /* of the last count of such an array, if anyone needs it */
    uint64_t graph_line;      /* where the graph began */
    uint64_t query_line;      /* likewise, or 0 */
    bool is_finished;         /* the pipeline has read the rest */
    bool shares_words;        /* skimming them does not pay on one thread */

    /* While the rounds of a loop are cases: */
    const struct statement *loop;
    uint64_t nleft;
    const struct game_state *lender; /* of the game, unless each round has its own */
    struct original original;
    uint64_t shelf_version; /* when it began to answer, or was last asked to share out rounds */
    bool is_copy;
};

/* Its parts point to each other. */
void evaluator_connect(struct evaluator *evaluator, struct stream *numbers,
                       struct evaluation *evaluation, const struct answer_forms *forms,
                       grundy_error *error);
void evaluator_free(struct evaluator *evaluator);

/* An error about the numbers belongs at the last one that was read. Returns false. */
bool evaluator_place_error(const struct evaluator *evaluator);

/* One round of a `repeat`. Sets *ends in its place if the loop is over. */
bool evaluator_round(struct evaluator *evaluator, const struct statement *loop, uint64_t *nleft,
                     bool *ends);

/* layouts.c. These hand the rest of the input to the pipeline if they can, and finish the run. */
bool try_layout(struct evaluator *evaluator, const struct statement *loop, uint64_t nrounds);
bool try_last_query(struct evaluator *evaluator, const struct statement *answer, uint64_t count);

/* Threads get no longer case with words, since each keeps room for the longest that it has had. */
enum { LONGEST_SHARED_NBYTES = 32 << 10 };

/* cases.c. Answers the whole rounds that have been read ahead, if the loop allows that. */
bool answer_ready_rounds(struct evaluator *evaluator, struct cases *cases,
                         const struct statement *loop, uint64_t *nleft);

#endif
