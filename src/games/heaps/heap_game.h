/* What subtraction and octal games share: a table by heap size that grows until it repeats. */
#ifndef GAMES_HEAPS_HEAP_GAME_H
#define GAMES_HEAPS_HEAP_GAME_H

#include "games/cycle.h"
#include "games/game.h"
#include "games/heaps/notation.h"

struct heap_table {
    void *values;
    unsigned value_nbytes; /* 1, 2 or 4 */
    uint64_t count;
};

static inline uint32_t heap_table_at(const struct heap_table *table, uint64_t heap)
{
    if (table->value_nbytes == 1)
        return ((const uint8_t *)table->values)[heap];
    if (table->value_nbytes == 2)
        return ((const uint16_t *)table->values)[heap];
    return ((const uint32_t *)table->values)[heap];
}

static inline void heap_table_append(struct heap_table *table, uint32_t value)
{
    if (table->value_nbytes == 1)
        ((uint8_t *)table->values)[table->count++] = (uint8_t)value;
    else if (table->value_nbytes == 2)
        ((uint16_t *)table->values)[table->count++] = (uint16_t)value;
    else
        ((uint32_t *)table->values)[table->count++] = value;
}

static inline uint64_t heap_table_for(const struct heap_table *table, enum need need, uint64_t heap)
{
    return value_for(need, heap_table_at(table, heap));
}

struct heap_game;

struct heap_method {
    /* Appends values until there are `count`, it lowers a limit, or it is told to pause. The table
     * has room. It charges the meter, and may stop once that is spent. */
    bool (*fill)(struct heap_game *heaps, uint64_t count, grundy_error *error);
    /* The least cycle, if the table so far proves one; else one with period 0. */
    struct cycle (*prove)(const struct heap_game *heaps, enum need need);
    /* For --cache: appends a text that only these rules give. It must never change. NULL if it is
     * not saved. */
    bool (*spell_rules)(const struct heap_game *heaps, struct buffer *text);
    /* Takes on a table that it has not filled. False for lack of memory. */
    bool (*adopt)(struct heap_game *heaps);
    bool grows_no_further;   /* than it is asked to, since each heap is dear */
    bool proves_outcomes;    /* if not, their period only follows from the values' */
    unsigned growth_percent; /* between two attempts at a proof */
    unsigned least_count;    /* to which a table with a period is copied out, to spare folding */
    unsigned scratch_nbytes; /* per heap, beside the table */
};

struct heap_game {
    struct game game;
    const struct heap_method *method;
    struct heap_table table;
    struct cycle cycles[2];           /* by need */
    const char *why_no_proof;         /* NULL if a period is worth looking for */
    uint64_t max_count, search_count; /* limits for the table, and for a search for its period */
    uint64_t least_proof_count;       /* no table up to this size proves a period */
    uint64_t tried_at[2];             /* the table's size at the last attempt at a proof */
    struct meter meter; /* its budget ends the search for a period, but refuses no heap */
    enum bound bound;
    uint64_t goal; /* of the search under way */
    struct {
        struct buffer key;
        bool is_loaded, has_complained;
        uint64_t saved_count, nsaved_proofs;
        double due_seconds;
    } cache;
};

/* For a method, now and then. False if it should pause, to be saved or cancelled. */
static inline bool heap_game_report(const struct heap_game *heaps, uint64_t count)
{
    return observer_progress(&heaps->game.settings.observer, "table", count, heaps->goal) &&
           !(heaps->cache.is_loaded && machine_seconds() > heaps->cache.due_seconds);
}

static inline uint64_t heap_game_max_heap(const struct settings *settings, uint64_t by_default)
{
    return settings->max_heap == MAX_HEAP_UNSET ? by_default : settings->max_heap;
}

/* How many heaps a table may hold, and what keeps it from holding more. */
static inline uint64_t heap_game_max_count(const struct settings *settings, uint64_t max_heap,
                                           unsigned heap_nbytes, enum bound *bound)
{
    uint64_t affordable = settings->max_memory_nbytes / heap_nbytes;
    *bound = affordable <= max_heap      ? BOUND_BY_MEMORY
             : max_heap < MAX_HEAP_LIMIT ? BOUND_BY_HEAP
                                         : BOUND_FIXED;
    return larger(smaller(max_heap + 1, affordable), 1);
}

/* The budget is for a search for the period, and holds only without --max-heap. */
void heap_game_init(struct heap_game *heaps, const struct heap_method *method, uint64_t max_heap,
                    unsigned value_nbytes, uint64_t budget);

/* These serve as a game_class's functions. */
size_t heap_game_look_up(const struct game *game, enum need need, const uint64_t *numbers,
                         size_t count, uint64_t *xors);
bool heap_game_narrow_table(const struct game *game, enum need need, struct narrow_table *table);
bool heap_game_extend(struct game *game, enum need need, const uint64_t *heap, grundy_error *error);
bool heap_game_find_period(struct game *game, enum need need, uint64_t patience,
                           struct period *period, grundy_error *error);
bool heap_game_find_details(struct game *game, struct details *details, grundy_error *error);
void heap_game_destroy(struct game *game);

/* How many heaps the details are of. */
static inline uint64_t heap_game_nstudied(const struct heap_game *heaps)
{
    return heaps->cycles[NEED_VALUE].period.value ? cycle_length(heaps->cycles[NEED_VALUE])
                                                  : heaps->table.count;
}

/* The cycle that may answer for heaps beyond the table, or NULL. */
static inline const struct cycle *heap_game_cycle(const struct heap_game *heaps, enum need need)
{
    const struct cycle *cycle =
        &heaps->cycles[heaps->cycles[NEED_VALUE].period.value ? NEED_VALUE : need];
    return cycle->period.value ? cycle : NULL;
}

/* The heap must be in reach. */
static inline uint32_t heap_game_at(const struct heap_game *heaps, enum need need, uint64_t heap)
{
    if (heap >= heaps->table.count)
        heap = cycle_fold(*heap_game_cycle(heaps, need), heap);
    return heap_table_at(&heaps->table, heap);
}

/* The least cycle under which the last `length` entries stand earlier too, from `least_start` on.
 */
struct cycle heap_table_find_cycle(const struct heap_table *original, enum need need,
                                   uint64_t length, uint64_t least_start);

/* `--cache`: a heap table and its proofs, from one run to the next. A failure is only noted. */

/* These two enclose any work that may add to the table. The first reads the file, once. */
void cache_begin(struct heap_game *heaps);
void cache_end(struct heap_game *heaps);

/* If there is anything new. */
void cache_save(struct heap_game *heaps);

/* What the certificate of any heap table ends with. */
int64_t heap_proof_preperiod(const struct game *game, enum need need, uint64_t index);
int64_t heap_proof_period(const struct game *game, enum need need, uint64_t index);
int64_t heap_proof_entry(const struct game *game, enum need need, uint64_t index);
uint64_t heap_proof_count(const struct game *game, enum need need);

/* clang-format off */
#define HEAP_PROOF_PARTS \
    {"preperiod", PART_NUMBER, heap_proof_preperiod, NULL}, \
    {"period", PART_NUMBER, heap_proof_period, NULL}, \
    {"table", PART_TABLE, heap_proof_entry, heap_proof_count}
/* clang-format on */

#endif
