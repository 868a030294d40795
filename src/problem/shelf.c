#include "problem/shelf.h"

#include <stdlib.h>

enum {
    MEMORY_SHARE = 4,
    /* Keeping a game holds up the threads, so the more have been kept, the more the next must save.
     */
    FIRST_COSTLY_STEPS = 50000,
    GAMES_PER_DOUBLING = 16,
    /* Cases that each search anew are better off with games of their own, on all threads. */
    MAX_GROWTH = 64,
    NEXTENSIONS_ON_TRIAL = 64
};

struct shelved {
    struct game *game;
    size_t index, nowners; /* the shelf is one, until it drops the game */
    uint64_t nbytes, max_nsteps, last_trial_extension;
};

void shelf_open(struct shelf *shelf, const struct settings *settings)
{
    *shelf = (struct shelf){PTHREAD_MUTEX_INITIALIZER,
                            .max_nbytes = settings->max_memory_nbytes / MEMORY_SHARE};
}

static struct shelved **list_of(const struct shelf *shelf)
{
    return buffer_items(&shelf->list);
}

static void let_go(struct shelved *shelved)
{
    if (!shelved || __atomic_sub_fetch(&shelved->nowners, 1, __ATOMIC_ACQ_REL) > 0)
        return;
    game_close(shelved->game);
    free(shelved);
}

void shelf_close(struct shelf *shelf)
{
    for (size_t i = 0; i < shelf->list.nbytes / sizeof(struct shelved *); i++)
        let_go(list_of(shelf)[i]);
    buffer_free(&shelf->list);
    hash_table_free(&shelf->keys);
    pthread_mutex_destroy(&shelf->lock);
}

static uint64_t read_figure(const uint64_t *figure)
{
    return __atomic_load_n(figure, __ATOMIC_RELAXED);
}

bool shelf_wants(const struct shelf *shelf, const struct game *game, uint64_t nsteps)
{
    return nsteps >> smaller(read_figure(&shelf->nkept) / GAMES_PER_DOUBLING, 63) >=
               FIRST_COSTLY_STEPS &&
           game->class->count_nbytes &&
           read_figure(&shelf->nbytes) + game->class->count_nbytes(game) <= shelf->max_nbytes;
}

static void set_nbytes(struct shelf *shelf, struct shelved *shelved, uint64_t nbytes)
{
    if (nbytes != shelved->nbytes)
        __atomic_add_fetch(&shelf->nbytes, nbytes - shelved->nbytes, __ATOMIC_RELAXED);
    shelved->nbytes = nbytes;
}

/* False for lack of memory. */
static bool find_place(struct shelf *shelf, const struct buffer *key, size_t *index)
{
    const struct hash_entry *entry =
        hash_table_find(&shelf->keys, buffer_numbers(key), buffer_count(key));
    *index = entry ? entry->value : shelf->list.nbytes / sizeof(struct shelved *);
    return entry ||
           (buffer_append(&shelf->list, &(struct shelved *){NULL}, sizeof(struct shelved *)) &&
            hash_table_add(&shelf->keys, buffer_numbers(key), buffer_count(key), (uint32_t)*index));
}

void shelf_keep(struct shelf *shelf, const struct buffer *key, struct game *game, uint64_t nsteps)
{
    struct shelved *shelved = malloc(sizeof *shelved);
    size_t index = 0;
    pthread_mutex_lock(&shelf->lock);
    if (shelved && find_place(shelf, key, &index) && !list_of(shelf)[index]) {
        *shelved =
            (struct shelved){game, index, 1, .max_nsteps = saturating_multiply(MAX_GROWTH, nsteps),
                             game->nextensions + NEXTENSIONS_ON_TRIAL};
        list_of(shelf)[index] = shelved;
        set_nbytes(shelf, shelved, game->class->count_nbytes(game));
        __atomic_add_fetch(&shelf->nbytes, key->nbytes, __ATOMIC_RELAXED);
        __atomic_add_fetch(&shelf->nkept, 1, __ATOMIC_RELAXED);
        __atomic_add_fetch(&shelf->nchanges, 1, __ATOMIC_RELEASE);
    } else {
        free(shelved);
        game_close(game);
    }
    pthread_mutex_unlock(&shelf->lock);
}

struct shelved *shelf_take(struct shelf *shelf, const struct buffer *key, struct game **game)
{
    if (shelf_version(shelf) == 0)
        return NULL;
    pthread_mutex_lock(&shelf->lock);
    const struct hash_entry *entry =
        hash_table_find(&shelf->keys, buffer_numbers(key), buffer_count(key));
    struct shelved *shelved = entry ? list_of(shelf)[entry->value] : NULL;
    if (shelved) {
        __atomic_add_fetch(&shelved->nowners, 1, __ATOMIC_RELAXED);
        *game = shelved->game;
    }
    pthread_mutex_unlock(&shelf->lock);
    return shelved;
}

static void drop(struct shelf *shelf, struct shelved *shelved)
{
    pthread_mutex_lock(&shelf->lock);
    list_of(shelf)[shelved->index] = NULL;
    set_nbytes(shelf, shelved, 0);
    __atomic_sub_fetch(&shelved->nowners, 1, __ATOMIC_RELAXED);
    __atomic_add_fetch(&shelf->nchanges, 1, __ATOMIC_RELEASE);
    pthread_mutex_unlock(&shelf->lock);
}

void shelf_give_back(struct shelf *shelf, struct shelved *shelved, bool may_have_grown)
{
    const struct game *game = shelved->game;
    if (may_have_grown) {
        set_nbytes(shelf, shelved, game->class->count_nbytes(game));
        if (read_figure(&shelf->nbytes) > shelf->max_nbytes ||
            (game->nsteps > shelved->max_nsteps &&
             game->nextensions > shelved->last_trial_extension))
            drop(shelf, shelved);
    }
    let_go(shelved);
}
