/*
 * A game turns positions into values and moves; it knows nothing of files or text layouts.
 *
 * A position is a sum of components, each `width` numbers long. The game gives each a value, and
 * its sum rule makes a verdict of those. Where no such rule exists, a whole rule judges all the
 * numbers together.
 *
 * Tables are computed on demand and then shared read-only: a thread holds the game while it reads
 * them, and a thread that needs more waits until the others have let go.
 */
#ifndef GAMES_GAME_H
#define GAMES_GAME_H

#include <pthread.h>

#include "base/buffer.h"
#include "base/meter.h"
#include "base/strings/decimal.h"
#include "games/lazy_index.h"
#include "games/move.h"
#include "games/proof.h"
#include "games/search/store.h"
#include "games/sum.h"
#include "kernels/kernel.h"

enum { MAX_WIDTH = GRUNDY_MAX_COUNTERS, MAX_SEARCHED_NUMBERS = 4096 /* in one position */ };

/* What keeps a table from growing. */
enum bound { BOUND_BY_HEAP, BOUND_BY_MEMORY, BOUND_FIXED };

static inline const char *bound_advice(enum bound bound)
{
    static const char *const advice[] = {"raise --max-heap", "raise --max-memory",
                                         "no option makes this table larger"};
    return advice[bound];
}

struct period {
    bool proved;
    uint64_t preperiod[MAX_WIDTH], period[MAX_WIDTH]; /* both the least, for each counter */
    const struct game
        *prover;    /* whose class may have a proof to certify: itself, or one within it */
    uint64_t order; /* of a misère quotient, or 0 */
    /* If it is not proved: */
    uint64_t searched_to;
    const char *why_not; /* NULL if a larger budget might do */
    enum bound bound;
    bool is_guessed; /* the table fits the figures above, with values that rise by `saltus` */
    uint64_t saltus;
};

/* Of the values up to the end of their first period, or as far as they were searched. */
struct details {
    bool has_largest, has_rare;
    uint64_t last_heap; /* that a table was made to */
    uint64_t largest_value, largest_at;
    uint64_t rare_mask, nrare, last_rare;
};

struct position {
    const uint64_t *numbers;
    size_t count;
    enum need need; /* that it was looked up for */
    struct sum sum; /* unless it was judged whole */
    struct verdict verdict;
};

/* Shows a won position's winning plays, least first. False if they cannot be found. */
typedef bool each_play_fn(const struct game *game, const struct position *position,
                          struct play_visitor visitor, grundy_error *error);

struct option_taker;

struct whole_rule {
    /* False if the position is out of reach, or is none. */
    bool (*judge)(const struct game *game, enum need need, const uint64_t *numbers, size_t count,
                  struct verdict *verdict);
    /* Brings it into reach, or refuses it. */
    bool (*extend)(struct game *game, enum need need, const uint64_t *numbers, size_t count,
                   grundy_error *error);
    each_play_fn *each_play;
    each_play_fn *best_play; /* shows just the one to print; NULL if that is the least */
    bool takes_stand_ins;    /* the class's `extend` may find a period to fold by */
    bool is_only_for_sums;   /* the class's `look_up` judges a lone component, with 0 for a loss */
};

/* What a built-in formula gives. */
enum theorem { NO_THEOREM, THEOREM_OF_OUTCOMES, THEOREM_OF_VALUES };

struct game_class {
    const struct notation *notation;
    const struct sum_rule *sum_rule;     /* NULL for XOR */
    const struct whole_rule *whole_rule; /* in its place */
    const struct sum_rule *misere_rule;  /* NULL to search */
    bool is_lone;                        /* a query is exactly one component */
    bool is_indivisible; /* a position's numbers affect each other, and so are one component */
    bool has_arrays;     /* its components are arrays of any length; see `takes_lengths` */
    bool is_formula;     /* it has no table, so `--solver table` searches */
    bool has_distinct_numbers, has_draws, has_misere_periods;
    enum theorem theorem;
    uint64_t least_number;

    /* Sets xors[i + 1] to xors[i] XOR component i's value. Returns how many were in reach. */
    size_t (*look_up)(const struct game *game, enum need need, const uint64_t *numbers,
                      size_t ncomponents, uint64_t *xors);

    /* Brings a component into reach, or refuses it. NULL stands for numbers of any length. */
    bool (*extend)(struct game *game, enum need need, const uint64_t *component,
                   grundy_error *error);

    /* Advances *move to the least move, not before it, that gives the component value `target`. */
    bool (*find_move)(const struct game *game, enum need need, const uint64_t *component,
                      uint64_t target, struct move *move);

    /* The rules in a sentence or two. */
    bool (*describe)(const struct game *game, struct buffer *text);

    /* The rest may be NULL. */

    each_play_fn *each_play; /* in place of `find_move` */
    /* The same values as `look_up` gives, until the game is extended. False if they do not fit. */
    bool (*narrow_table)(const struct game *game, enum need need, struct narrow_table *table);
    /* Where a search may stop at the first win: its `judge` says whether a won position's other
     * plays can be listed, and its `extend` searches them. */
    const struct whole_rule *plays_rule;
    /* For a search: shows each move from a component, least first, with what replaces it. */
    bool (*each_option)(const struct game *game, const uint64_t *component, size_t count,
                        struct play_visitor visitor, grundy_error *error);
    /* The search's quicker way to those. False if it fails, or if the taker stops it. */
    bool (*offer_options)(struct game *game, const uint64_t *component,
                          const struct option_taker *taker, struct meter *meter,
                          grundy_error *error);
    /* A search calls it once the game's steps pass `pause_nsteps`. True if it is needed no more. */
    bool (*outruns_search)(struct game *game, uint64_t nsteps);
    const struct sliding *sliding; /* see search/slide.h */
    /* A search from here would look at this many options or more, so it can be refused at once. */
    uint64_t (*least_options)(const uint64_t *component, size_t count);

    /*
     * In a lone game, like `look_up`. In place of a value it gives a rank: 1 plus the choice of the
     * least winning move, or 0 for a loss. False if it has no table of those for all positions.
     */
    bool (*look_up_moves)(const struct game *game, const uint64_t *numbers, size_t npositions,
                          uint64_t *xors);
    /* Where one component may be in reach and a smaller one not: `extend` for all up to a corner.
     */
    bool (*extend_box)(struct game *game, enum need need, const uint64_t *corner,
                       grundy_error *error);
    /* Before many queries: work that only those make up for. */
    bool (*warm_up)(struct game *game, enum need need, grundy_error *error);
    /* Searches the budget, up to about `patience` entries. */
    bool (*find_period)(struct game *game, enum need need, uint64_t patience, struct period *period,
                        grundy_error *error);
    /* Hunts for one, with the whole budget if it must. */
    bool (*find_automaton)(struct game *game, enum need need, struct proved_automaton *proved,
                           grundy_error *error);
    /* What that is proved from, as it was written. NULL past the last line. */
    const char *(*line_at)(const struct game *game, size_t index);
    /* After `find_period` has proved none: fills in a pattern that the table fits. */
    bool (*guess_period)(struct game *game, enum need need, struct period *period,
                         grundy_error *error);
    /* After `find_period`. It may extend the game. */
    bool (*find_details)(struct game *game, struct details *details, grundy_error *error);
    const struct proof *proof;
    /* Where not every number is a component: appends those within a range, in rising order. */
    bool (*list_components)(const struct game *game, struct range range, struct buffer *list);
    /* For such a game: appends the components that one move leads to. */
    bool (*list_options)(const struct game *game, uint64_t component, struct buffer *list);
    /* Where a formula needs no table and can be turned round: a component with this value. */
    uint64_t (*component_with_value)(uint64_t value);
    /* By its theorem: how many components lose alone, of those with all numbers in a range. */
    uint128 (*count_losses)(const struct game *game, struct range range);
    /* About what it holds. With this, a problem may keep it for the cases that start it again. */
    uint64_t (*count_nbytes)(const struct game *game);
    void (*destroy)(struct game *game);
};

struct game {
    const struct game_class *class;
    struct settings settings;
    const struct sum_rule *sum_rule;
    const struct whole_rule *whole_rule; /* NULL if the sum rule serves */
    unsigned width, move_length;         /* how many numbers make a component, and spell a move */
    const char *const *columns;          /* a name for each number of a component */
    /* Gives the kernel that turns whole lines into outcomes, or NULL. May itself be NULL. */
    fused_fn *(*fused_kernel)(enum isa isa);
    bool outcomes_serve_misere; /* a look-up for an outcome is exact if the value is 0 or 1 */
    bool is_recognised;         /* its lines amount to a built-in game, which answers for them */
    bool takes_lengths; /* a position of arrays is not one array, but several, each after its length
                         */

    uint64_t moduli[2];   /* by need: a proved period to fold by, or 0. Once set, it stays. */
    double table_seconds; /* spent on extending */
    uint64_t nextensions, nsteps; /* the second is the work that they took */
    unsigned threads;             /* that the extension under way may use */
    struct lazy_index move_memo;  /* kept here for those who print moves */
    struct store searched;        /* see search.h */
    struct walk *walk;
    uint64_t pause_nsteps;
    uint64_t swept[MAX_WIDTH], swept_nsteps; /* the corner that slides last reached, and when */
    uint32_t swept_bits;                     /* of all the values that they have found */
    bool cannot_slide, has_first_wins;
    pthread_rwlock_t lock;
};

void game_close(struct game *game);

/* Everything below needs the game held, once. */
void game_hold(struct game *game);
void game_release(struct game *game);

/* May a position have any number of components? */
static inline bool game_has_sums(const struct game *game)
{
    return !game->class->is_lone;
}

/* Is each number a component, whose value can be added to a sum and then forgotten? */
static inline bool game_adds_numbers(const struct game *game)
{
    return game_has_sums(game) && !game->whole_rule;
}

/* Misère play has outcomes and moves, but no values. */
static inline bool game_gives_values(const struct game *game)
{
    return !game->settings.misere;
}

/* Else misère play rests on a period that need not be its least, and that has no certificate. */
static inline bool game_has_own_periods(const struct game *game)
{
    return game_gives_values(game) || game->class->has_misere_periods;
}

/* What a component that stands alone must be looked up for, when this is asked of its position. */
static inline enum need game_lone_need(const struct game *game, enum need asked)
{
    return game_gives_values(game) || game->outcomes_serve_misere || game->whole_rule ? asked
                                                                                      : NEED_VALUE;
}

static inline bool game_peek(const struct game *game, enum need need, const uint64_t *component,
                             uint64_t *value)
{
    uint64_t xors[2] = {0, 0};
    bool found = game->class->look_up(game, need, component, 1, xors);
    *value = xors[1];
    return found;
}

static inline bool game_narrow_table(const struct game *game, enum need need,
                                     struct narrow_table *table)
{
    return game->class->narrow_table && game->class->narrow_table(game, need, table);
}

/* Calls the class's `extend`, with at most this many threads; 0 is what OpenMP offers. */
bool game_extend(struct game *game, enum need need, const uint64_t *component, unsigned threads,
                 grundy_error *error);

bool game_extend_whole(struct game *game, const struct whole_rule *rule, enum need need,
                       const uint64_t *numbers, size_t count, grundy_error *error);

/* These extend the game if they must. `game_reach` takes in all numbers up to `most`. */
bool game_reach(struct game *game, enum need need, uint64_t most, grundy_error *error);
bool game_value(struct game *game, enum need need, const uint64_t *component, uint64_t *value,
                grundy_error *error);
bool game_modulus(struct game *game, enum need need, uint64_t *modulus, grundy_error *error);
bool game_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                 grundy_error *error);

/* The same for the game's look-ups, whatever they mean under misère play. Any game may be asked. */
bool game_seek_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                      grundy_error *error);

/* After game_period, for those who report it. */
bool game_guess_period(struct game *game, enum need need, struct period *period,
                       grundy_error *error);

bool game_warm_up(struct game *game, enum need need, grundy_error *error);

/* Finding none is no error. */
bool game_automaton(struct game *game, enum need need, struct proved_automaton *proved,
                    grundy_error *error);

/* Leaves them all zeros where the game has none. */
bool game_details(struct game *game, struct details *details, grundy_error *error);

/* Refuses to print what the sum rule cannot give. */
bool game_can_print(const struct game *game, enum print print, grundy_error *error);

/* Refuses numbers that do not make whole components. */
bool check_components(const struct game *game, size_t count, grundy_error *error);

/* For a class: why a heap or position is refused, and which option would help. */
bool fail_over_budget(grundy_error *error, const char *beyond, uint64_t limit, enum bound bound,
                      const char *no_period);

#endif
