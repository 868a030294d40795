#include "games/heaps/heap_game.h"

#include <stdlib.h>

#include "base/saved.h"

enum { SECONDS_BETWEEN_SAVES = 60 };

static uint64_t count_proofs(const struct heap_game *heaps)
{
    return (uint64_t)(heaps->cycles[NEED_VALUE].period.value > 0) +
           (heaps->cycles[NEED_OUTCOME].period.value > 0);
}

static void mark_saved(struct heap_game *heaps)
{
    heaps->cache.saved_count = heaps->table.count;
    heaps->cache.nsaved_proofs = count_proofs(heaps);
    heaps->cache.due_seconds = machine_seconds() + (double)SECONDS_BETWEEN_SAVES;
}

/* Without --max-heap, all that was saved is within the budget, as far as memory allows. */
static void adopt(struct heap_game *heaps, const struct saved *saved, bool is_whole)
{
    free(heaps->table.values);
    heaps->table.values = saved->body;
    heaps->table.count = saved->nbytes / heaps->table.value_nbytes;
    if (!heaps->method->adopt(heaps))
        heaps->table.count = 0;
    heaps->max_count = larger(heaps->max_count, heaps->table.count);
    for (size_t need = 0; is_whole && !heaps->why_no_proof && need < COUNT_OF(heaps->cycles);
         need++) {
        const uint64_t *figures = saved->figures + 2 * need;
        if (figures[1] > 0 && saturating_add(figures[0], figures[1]) <= heaps->table.count)
            heaps->cycles[need] = cycle_of(figures[0], figures[1]);
    }
}

static void load(struct heap_game *heaps)
{
    const struct settings *settings = &heaps->game.settings;
    const unsigned value_nbytes = heaps->table.value_nbytes;
    struct saved saved = {.key = &heaps->cache.key};
    uint64_t most =
        heap_game_max_count(settings, heap_game_max_heap(settings, MAX_HEAP_LIMIT),
                            value_nbytes + heaps->method->scratch_nbytes, &(enum bound){0});
    bool is_whole = false;
    grundy_error error;
    heaps->cache.is_loaded = true;
    if (!buffer_printf(&heaps->cache.key, "%u bytes a heap; ", value_nbytes) ||
        !heaps->method->spell_rules(heaps, &heaps->cache.key))
        buffer_free(&heaps->cache.key);
    else if (!saved_read(settings->cache, &saved, most * value_nbytes, &is_whole, &error))
        observer_note(&settings->observer, "%s", error.message);
    else if (saved.body)
        adopt(heaps, &saved, is_whole);
    mark_saved(heaps);
}

static void tell(const struct heap_game *heaps, int change)
{
    const grundy_watcher *watcher = &heaps->game.settings.observer;
    if (watcher->unsaved)
        watcher->unsaved(watcher->context, change);
}

/* A cross-check must not rest on what it is to check. */
static bool has_cache(const struct heap_game *heaps)
{
    return heaps->game.settings.cache && heaps->method->spell_rules &&
           heaps->game.settings.solver != SOLVER_TABLE;
}

void cache_begin(struct heap_game *heaps)
{
    if (!has_cache(heaps))
        return;
    if (!heaps->cache.is_loaded)
        load(heaps);
    tell(heaps, 1);
}

void cache_save(struct heap_game *heaps)
{
    const struct settings *settings = &heaps->game.settings;
    const struct cycle *cycles = heaps->cycles;
    struct saved saved = {
        &heaps->cache.key,
        {cycles[0].preperiod, cycles[0].period.value, cycles[1].preperiod, cycles[1].period.value},
        heaps->table.values,
        heaps->table.count * heaps->table.value_nbytes,
        SAVED_TABLE};
    grundy_error error;
    if (!heaps->cache.is_loaded)
        return;
    bool has_news = heaps->table.count > heaps->cache.saved_count ||
                    count_proofs(heaps) > heaps->cache.nsaved_proofs;
    if (has_news && heaps->cache.key.nbytes && !saved_write(settings->cache, &saved, &error) &&
        !heaps->cache.has_complained) {
        observer_note(&settings->observer, "the table is not saved: %s", error.message);
        heaps->cache.has_complained = true;
    }
    mark_saved(heaps);
}

void cache_end(struct heap_game *heaps)
{
    cache_save(heaps);
    if (has_cache(heaps))
        tell(heaps, -1);
}
