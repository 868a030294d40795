/*
 * A game turns positions into values and moves; it knows nothing of files or text layouts.
 *
 * A position is a sum of components, each `width` numbers long. Its value is the XOR of theirs.
 * Tables are computed on demand and then shared read-only: a thread holds the game while it reads
 * them, and a thread that needs more waits until the others have let go.
 */
#ifndef GAMES_GAME_H
#define GAMES_GAME_H

#include <pthread.h>

#include "base/buffer.h"
#include "base/settings.h"

enum { MAX_WIDTH = GRUNDY_MAX_COUNTERS, MOVE_MAX_NUMBERS = MAX_WIDTH };

/* A lone component's outcome may be in reach where its value is not. */
enum need {
    NEED_VALUE,
    NEED_OUTCOME /* any nonzero "value" for a win; not to be added to others */
};

static inline uint64_t value_for(enum need need, uint64_t value)
{
    return need == NEED_VALUE ? value : value != 0;
}

static inline const char *need_name(enum need need)
{
    return need == NEED_VALUE ? "grundy" : "outcome";
}

/* Moves in one component, ordered by `choice`, then `part`. */
struct move {
    uint64_t choice; /* an amount, a vertex, or a rule's index */
    uint64_t part;   /* the smaller part of a split, else 0 */
};

/* A move as it is printed, without the component's index. */
struct spelling {
    uint64_t magnitudes[MOVE_MAX_NUMBERS];
    bool negative[MOVE_MAX_NUMBERS];
    unsigned count;
};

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

enum move_kind { MOVE_TAKE, MOVE_TAKE_AND_SPLIT, MOVE_TO_VERTEX, MOVE_BY_VECTOR };

struct game;

struct game_class {
    enum move_kind move_kind;

    /* Sets xors[i + 1] to xors[i] XOR component i's value. Returns how many were in reach. */
    size_t (*look_up)(const struct game *game, enum need need, const uint64_t *numbers,
                      size_t ncomponents, uint64_t *xors);

    /* Brings a component into reach, or refuses it. NULL stands for numbers of any length. */
    bool (*extend)(struct game *game, enum need need, const uint64_t *component,
                   grundy_error *error);

    /* Advances *move to the least move, not before it, that gives the component value `target`. */
    bool (*find_move)(const struct game *game, enum need need, const uint64_t *component,
                      uint64_t target, struct move *move);

    /* Searches the budget, up to about `patience` entries. NULL if periods mean nothing here. */
    bool (*find_period)(struct game *game, enum need need, uint64_t patience, struct period *period,
                        grundy_error *error);

    /* The rules in a sentence or two. */
    bool (*describe)(const struct game *game, struct buffer *text);

    void (*destroy)(struct game *game);
};

struct game {
    const struct game_class *class;
    struct settings settings;
    unsigned width;
    uint32_t moduli[2];   /* by need: a proved period to fold by, or 0. Once set, it stays. */
    double table_seconds; /* spent on extending */
    uint64_t nextensions;
    const char *columns; /* the counters' customary letters, or NULL */
    bool is_wand;        /* its outcomes are those of the kernels' fused path */
    pthread_rwlock_t lock;
};

/* For a class's constructor: `nbytes` of zeros that begin with a struct game. */
void *game_allocate(size_t nbytes, const struct game_class *class, const struct settings *settings,
                    grundy_error *error);
void game_close(struct game *game);

/* Everything below needs the game held, once. */
void game_hold(struct game *game);
void game_release(struct game *game);

/* May a position have any number of components? If not, it has one. */
static inline bool game_has_sums(const struct game *game)
{
    return game->class->move_kind != MOVE_BY_VECTOR;
}

static inline bool game_peek(const struct game *game, enum need need, const uint64_t *component,
                             uint64_t *value)
{
    uint64_t xors[2] = {0, 0};
    bool found = game->class->look_up(game, need, component, 1, xors);
    *value = xors[1];
    return found;
}

/* These extend the game if they must. `game_reach` takes in all numbers up to `most`. */
bool game_reach(struct game *game, enum need need, uint64_t most, grundy_error *error);
bool game_value(struct game *game, enum need need, const uint64_t *component, uint64_t *value,
                grundy_error *error);
bool game_modulus(struct game *game, enum need need, uint32_t *modulus, grundy_error *error);
bool game_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                 grundy_error *error);

/* For a class: why a heap or position is refused, and which option would help. */
bool fail_over_budget(const struct game *game, grundy_error *error, uint64_t limit,
                      enum bound bound, const char *no_period);

#endif
