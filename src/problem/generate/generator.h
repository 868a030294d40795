/* What the files of this folder share. generate.c has the steps. */
#ifndef PROBLEM_GENERATE_GENERATOR_H
#define PROBLEM_GENERATE_GENERATOR_H

#include "output/sink.h"
#include "problem/bounds.h"
#include "problem/generate/choices.h"
#include "problem/state.h"

/* Where a variable's numbers came from, and what else they could have been. */
struct origin {
    size_t choice; /* the first, or NO_CHOICE */
    struct interval interval;
    size_t stride;   /* from the choice of one number to that of the next */
    size_t line_end; /* of the choices of its line, once that is complete */
    bool is_firm;    /* no winning move may change it */
    bool is_number;  /* each choice is the number itself, and not a letter's place or a step */
    bool is_only_put;
};

/* Outcomes that a planned test misses before its fills begin to give way. */
enum { FIRM_MISSES = 16 };

struct field_fill {
    enum fill numbers, length; /* the second is a word's */
    uint64_t scale;
    bool is_named, is_size, counts_cases;
    bool takes_all; /* of its total, but for the least that later rounds need */
    int64_t most;   /* rounds, where it counts those of a loop with totals */
    /* Under FILL_EQUAL: the number, and how many choices came before it. */
    int64_t equal;
    uint64_t equal_at;
};

struct pair {
    uint64_t ends[2];
};

struct edge_layout {
    const struct statement *loop;
    const struct field *ends[2]; /* the first is NULL where the loop's variable is an end */
    const struct field *counter; /* of the second, if that is an array; or NULL */
    struct buffer pairs;
    size_t start, end;              /* the pairs of this round */
    const struct field *offered[2]; /* the fields that have not yet taken them */
};

/* The last answer that was a loss, and is meant to be a win. */
struct closing {
    uint64_t nanswers, nchanges;
    struct buffer loss; /* the choices of its attempt */
    size_t choice;
    int64_t number; /* that this choice is changed to */
    bool is_won;
};

enum { ORDER_RISING, ORDER_FALLING }; /* any other order of vertices is a key to shuffle by */

enum { MAX_ATTEMPT_DEPTH = MAX_BLOCK_DEPTH + 2 };

/* What a field had added to its total before a draw. */
struct old_sum {
    int128 *sum, before;
};

struct generator {
    struct run run;
    const struct settings *settings;
    struct subtask subtask;
    struct chooser chooser;
    struct game_state state;
    struct buffer text, digits;
    struct buffer *extents; /* or NULL */
    struct sink *sink;      /* or NULL */

    struct origin origins[MAX_NAMES];
    struct buffer put_origins; /* for each number of the position */
    int128 *sums;              /* by field */
    struct buffer old_sums;    /* since the last flush */
    uint64_t rounds_ahead;     /* about how often the present statement will be reached again */
    uint64_t nanswers, npatched_answers; /* each is patched once for each draw */

    /* Some means would change the bytes that a seed has without them, and so wait for a failure:
     * picking losses from a formula within the search's reach, moves in long fields, and sums. */
    bool uses_all_means, has_more_means;

    /* For a planned test: one with --fill largest, a field's fill, --close or --shape. */
    bool is_planned, has_missed_total;
    struct field_fill fills[MAX_NAMES];
    struct edge_layout layout;
    struct closing closing;
    size_t attempt_start; /* the first choice of the innermost attempt */

    /* Under overrides: */
    bool streams; /* see positions.c */
    uint64_t nstreams;
    size_t count_end; /* in `text`, of the count that --size will decide; or 0 */
    unsigned vertices_slot, edges_slot;
    uint64_t nedges_left, nrounds_left; /* where the vertices share --edges */

    uint64_t vertex_order;
    bool has_vertex_order; /* rows have chosen it for the graph that follows them */
    struct hash_table edges;
    uint64_t npairs; /* of vertices, when an edge has just been refused; else 0 */

    bool is_unmet; /* the failure is that of a draw, and another might do */
    struct unmet {
        struct place place;
        const char *what; /* NULL if the error says it */
        bool is_of_total; /* which earlier lines have most often used up */
        bool is_of_count; /* so only an attempt that holds its choice can help */
        bool is_of_outcome;
    } unmet;
    size_t patched; /* the least choice that was changed so that the draw will do, or NO_CHOICE */
    struct meter waste; /* of the draws that did not, beyond what the kept ones make up for */
    uint64_t patience;  /* see problem_try; 0 for no end to it */
    bool has_given_up;
    uint64_t game_nsteps,
        greatest_nsteps;     /* of all positions, and of the costliest, up to a budget */
    uint64_t counted_nsteps; /* of the present game */
    uint64_t nflushed_choices, nflushes;
    const struct statement *done_until; /* the last condition that a read has run, or NULL */
    size_t until_counter;
    unsigned depth;
    struct value *saved_values[MAX_ATTEMPT_DEPTH];
};

static inline uint64_t count_vertices(const struct generator *generator)
{
    return (uint64_t)generator->run.scope.values[generator->vertices_slot].number;
}

static inline bool may_cycle(const struct generator *generator)
{
    return generator->state.game && generator->state.game->settings.draws;
}

/* A vertex's place in the order of the graph's vertices. */
static inline uint64_t rank_of(const struct generator *generator, int64_t vertex)
{
    const struct random key = {generator->vertex_order};
    const uint64_t rising = (uint64_t)vertex - (uint64_t)INT64_MIN;
    if (key.state <= ORDER_FALLING)
        return key.state == ORDER_RISING ? rising : ~rising;
    return random_branch(key, (uint64_t)vertex).state;
}

/* May an edge go this way? */
static inline bool precedes(const struct generator *generator, int64_t from, int64_t to)
{
    const uint64_t from_rank = rank_of(generator, from);
    const uint64_t to_rank = rank_of(generator, to);
    return from_rank != to_rank ? from_rank < to_rank : from < to;
}

/* fills.c */

/* The one number of FILL_EQUAL is random. */
static inline enum fill fill_of(const struct generator *generator, unsigned slot)
{
    const enum fill fill = generator->fills[slot].numbers;
    return fill == FILL_EQUAL ? FILL_RANDOM : fill;
}

bool fills_assign(struct generator *generator);
enum fill fill_of_rounds(struct generator *generator, const struct statement *loop);

/* Appends a size or a word's length. It gives way as little as it can to --losing. */
void choose_size(struct generator *generator, const struct field *field, struct interval interval,
                 struct buffer *list);

/* Does nothing unless the field has FILL_EQUAL. */
void suggest_equal(struct generator *generator, const struct field *field, struct interval interval,
                   uint64_t count);

/* The variable that a count is, but for a constant that is added; or NULL. */
const struct expression *variable_in(const struct expression *count);

/* What the count could have been. It is empty if no choice made it. */
struct interval interval_of_count(struct generator *generator, const struct expression *count,
                                  int64_t *offset);

/*
 * A count is drawn before it is known how many things there can be. This patches its choice, if it
 * can, so that it will be among those wanted. The attempt must then fail.
 */
bool patch_count(struct generator *generator, const struct expression *count,
                 struct interval wanted);

/* layout.c */

static inline enum shape shape_of(const struct generator *generator)
{
    return (enum shape)chosen_number(generator->settings->gen.shape, SHAPE_RANDOM);
}

/* Refuses a shape where there is nothing to give it to. */
bool check_shape(const struct generator *generator);

/* Before each round of any loop. */
bool layout_round(struct generator *generator, const struct statement *loop, uint64_t index,
                  uint64_t count);

/* The same for rows: once for all, and then before each. */
bool layout_pairs(struct generator *generator, const struct statement *loop,
                  const struct field *const ends[2], uint64_t count, bool may_cycle);
void layout_offer(struct generator *generator, const struct statement *loop, uint64_t index);

/* draw_field.c */

bool fail_unmet(struct generator *generator, struct place place, const char *what);
bool fail_outcome(struct generator *generator, const struct statement *answer, const char *what);

bool draw_numbers(struct generator *generator, const struct field *field, char gap);
bool write_number(struct generator *generator, struct long_number number, char gap);

/* Refuses so many more bytes, if --max-memory has no room for them. */
bool check_size(const struct generator *generator, const struct field *field, uint64_t nbytes);

/* For a field with a total: how much of that is left. The sum is saved, and may then be raised. */
bool open_total(struct generator *generator, const struct field *field, int128 *left);
bool fail_total(struct generator *generator, const struct field *field);

/* Leaves the rounds to come their share of a total. */
void fit_total(const struct generator *generator, const struct field *field, int128 left,
               uint64_t count, struct interval *interval);

/* As bounds_of, but within what the graph allows. */
bool generator_bounds(struct generator *generator, const struct field *field,
                      struct bounds *bounds);

/* The choice that a count follows, or NO_CHOICE. */
size_t counter_of(const struct generator *generator, const struct expression *count);
bool note_extent(struct generator *generator, struct extent extent);

/* draw_edges.c */

/* Where each vertex lists its successors, they share --edges. */
void share_edges(struct generator *generator);

/* Where no choice is played back, a list of edges is one sample of the pairs of vertices. */
bool draws_edges_at_once(const struct generator *generator, const struct statement *loop);
bool draw_edges(struct generator *generator, const struct statement *loop, uint64_t count);

/* draw_long.c */

struct long_number choose_long_item(struct generator *generator, const struct field *field,
                                    struct bounds bounds, bool is_last);

/* draw_word.c */

bool draw_word(struct generator *generator, const struct field *field, char gap);

/* draw_line.c */

step_fn draw_line;

/* Each field leaves the gap after it, and the line's end replaces the last gap since `start`. */
bool draw_field(struct generator *generator, const struct field *field, enum fill fill, char gap);
bool end_line(struct generator *generator, const struct statement *read, size_t start);

/* draw_rows.c */

/* All of `read COUNT rows`, from its DO_COLUMNS. */
step_fn draw_rows;

/* draw_tree.c */

struct tree_edge {
    size_t ends[2]; /* counted from 0 */
    size_t index;   /* of its extent */
};

/* A uniformly random tree's edges, in random order and direction. NULL for lack of memory. */
struct tree_edge *choose_tree(struct generator *generator, size_t nedges, size_t counter);

/* attempts.c */

/* Some statements of one block. */
struct attempt {
    const struct statement *first, *end;
    uint64_t first_line, last_line;
    const struct statement *until; /* whose closing numbers they may not begin with, or NULL */
    /* Where it is a `read` and its conditions: what draws that, and where those begin. */
    step_fn *draw;
    const struct statement *conditions;
};

bool attempt_once(struct generator *generator, struct attempt attempt);
bool make_attempts(struct generator *generator, struct attempt attempt);

/* The same for a case, whose fills need not give way for what has failed around it. */
bool make_case(struct generator *generator, struct attempt attempt);

/* Writes the text, which can then no longer be drawn again. */
bool generator_flush(struct generator *generator);

/* snapshot.c */

struct snapshot {
    size_t text_nbytes, extents_nbytes, old_sums_nbytes, at;
    uint64_t nput, narrays, nanswers, nflushes, nattempts, nmisses, nmisses_at_full_size;
};

struct snapshot snapshot_of(const struct generator *generator);

/* It leaves the tape and the variables as they are. */
void generator_rewind(struct generator *generator, const struct snapshot *snapshot);

/* Of the variables that the innermost attempt may set. */
bool save_values(struct generator *generator, struct attempt attempt);
bool restore_values(struct generator *generator, struct attempt attempt);

/* repair.c */

/* Is it a line with a word, or rows? Only these are repaired: other files have promised bytes. */
bool can_repair(struct attempt attempt);

/* Changes the line's choices until its conditions hold, and then sets `patched`; or gives up. */
bool repair(struct generator *generator, struct attempt attempt, const struct snapshot *snapshot);

/* sums.c */

/*
 * If the condition that has failed is like `sum(a) == S`, changes the choices from `start` on and
 * sets `patched`. False if so many numbers cannot have that sum.
 */
bool meet_sum(struct generator *generator, struct attempt attempt, size_t start);

/* positions.c */

/* A fill or a scale can give way to other limits only where each number is a choice. */
bool positions_are_streamed(const struct gen_request *request);

/* Writes the text so far, and then what `count` rounds of the read would make. */
bool stream_positions(struct generator *generator, const struct statement *read, uint64_t count);

/* losing.c */

/* For each of the last `count` numbers of the position, which this item has put. */
bool note_origins(struct generator *generator, const struct expression *item, uint64_t count);

/* Refuses the position unless it has the outcome that --losing means this answer to have. */
bool meet_outcome(struct generator *generator, const struct statement *answer);

/* close.c */

/* At the loss that a win is to be made from. It fails, so that the change is played. */
bool leave_loss(struct generator *generator, const struct statement *answer,
                const struct position *position);

/* At that answer after a change, and at earlier ones. */
bool meet_close_win(struct generator *generator, const struct statement *answer,
                    const struct position *position);

#endif
