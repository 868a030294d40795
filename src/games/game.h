/*
 * A game turns positions into values and moves; it knows nothing of files or text layouts.
 *
 * A position is a sum of components, each `width` numbers long. The game gives each a value, and
 * its sum rule makes a verdict of those.
 *
 * Tables are computed on demand and then shared read-only: a thread holds the game while it reads
 * them, and a thread that needs more waits until the others have let go.
 */
#ifndef GAMES_GAME_H
#define GAMES_GAME_H

#include <pthread.h>

#include "base/buffer.h"
#include "base/decimal.h"
#include "base/settings.h"
#include "games/lazy_index.h"
#include "games/move.h"
#include "games/proof.h"
#include "games/sum.h"
#include "kernels/kernel.h"

enum { MAX_WIDTH = GRUNDY_MAX_COUNTERS };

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
    /* If it is not proved: */
    uint64_t searched_to;
    const char *why_not; /* NULL if a larger budget might do */
    enum bound bound;
};

struct game_class {
    const struct notation *notation;
    const struct sum_rule *misere_rule; /* NULL if it has none */
    bool is_lone; /* a position is exactly one component; if not, `width` must be 1 */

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
    /* Searches the budget, up to about `patience` entries. */
    bool (*find_period)(struct game *game, enum need need, uint64_t patience, struct period *period,
                        grundy_error *error);
    const struct proof *proof;
    /* Where not every number is a component: appends those within a range, in rising order. */
    bool (*list_components)(const struct game *game, struct range range, struct buffer *list);
    /* For such a game: appends the components that one move leads to. */
    bool (*list_options)(const struct game *game, uint64_t component, struct buffer *list);
    /* Where a formula needs no table and can be turned round: a component with this value. */
    uint64_t (*component_with_value)(uint64_t value);
    void (*destroy)(struct game *game);
};

struct game {
    const struct game_class *class;
    struct settings settings;
    const struct sum_rule *sum_rule;
    unsigned width, move_length; /* how many numbers make a component, and spell a move */
    const char *const *columns;  /* a name for each number of a component */
    /* Gives the kernel that turns whole lines into outcomes, or NULL. May itself be NULL. */
    fused_fn *(*fused_kernel)(enum isa isa);
    bool outcomes_serve_misere; /* a look-up for an outcome is exact if the value is 0 or 1 */

    uint32_t moduli[2];   /* by need: a proved period to fold by, or 0. Once set, it stays. */
    double table_seconds; /* spent on extending */
    uint64_t nextensions;
    unsigned threads;            /* that the extension under way may use */
    struct lazy_index move_memo; /* kept here for those who print moves */
    pthread_rwlock_t lock;
};

/* For a class's constructor: `nbytes` of zeros that begin with a game of one column, n. */
void *game_allocate(size_t nbytes, const struct game_class *class, const struct settings *settings,
                    grundy_error *error);
void game_close(struct game *game);

/* Everything below needs the game held, once. */
void game_hold(struct game *game);
void game_release(struct game *game);

/* May a position have any number of components? */
static inline bool game_has_sums(const struct game *game)
{
    return !game->class->is_lone;
}

/* What a component that stands alone must be looked up for, when this is asked of its position. */
static inline enum need game_lone_need(const struct game *game, enum need asked)
{
    return game->sum_rule->gives_values || game->outcomes_serve_misere ? asked : NEED_VALUE;
}

static inline bool game_peek(const struct game *game, enum need need, const uint64_t *component,
                             uint64_t *value)
{
    uint64_t xors[2] = {0, 0};
    bool found = game->class->look_up(game, need, component, 1, xors);
    *value = xors[1];
    return found;
}

/* Calls the class's `extend`, with at most this many threads; 0 is what OpenMP offers. */
bool game_extend(struct game *game, enum need need, const uint64_t *component, unsigned threads,
                 grundy_error *error);

/* These extend the game if they must. `game_reach` takes in all numbers up to `most`. */
bool game_reach(struct game *game, enum need need, uint64_t most, grundy_error *error);
bool game_value(struct game *game, enum need need, const uint64_t *component, uint64_t *value,
                grundy_error *error);
bool game_modulus(struct game *game, enum need need, uint32_t *modulus, grundy_error *error);
bool game_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                 grundy_error *error);

/* Refuses to print what the sum rule cannot give. */
bool game_can_print(const struct game *game, enum print print, grundy_error *error);

/* For a class: why a heap or position is refused, and which option would help. */
bool fail_over_budget(grundy_error *error, const char *beyond, uint64_t limit, enum bound bound,
                      const char *no_period);

#endif
