/* What `period` can say of move lines: a pattern that their table fits. */
#include <stdlib.h>

#include "games/rules/rules_game.h"
#include "games/search/searched.h"

enum { DEFAULT_LAST_HEAP = 10000, LEAST_REPEATS = 3 };

static uint64_t rise_at(const uint64_t *values, size_t heap)
{
    return values[heap + 1] - values[heap];
}

/* The least period of the rises, from the longest border, as Knuth, Morris and Pratt find it. */
static size_t least_period(const uint64_t *values, size_t nrises, uint32_t *borders)
{
    borders[0] = 0;
    for (size_t i = 1, border = 0; i < nrises; borders[i++] = (uint32_t)border) {
        while (border > 0 && rise_at(values, i) != rise_at(values, border))
            border = borders[border - 1];
        border += rise_at(values, i) == rise_at(values, border);
    }
    return nrises - borders[nrises - 1];
}

/* G(n + P) = G(n) + S just where the rises from one heap to the next have the period P. */
static bool guess(const uint64_t *values, size_t count, struct period *period)
{
    size_t start = count / 2;
    size_t nrises = count > start + 1 ? count - start - 1 : 0;
    if (nrises < LEAST_REPEATS)
        return true;
    uint32_t *borders = malloc(nrises * sizeof *borders);
    if (!borders)
        return false;
    size_t length = least_period(values + start, nrises, borders);
    free(borders);
    if (LEAST_REPEATS * length > nrises || values[start + length] < values[start])
        return true;
    period->saltus = values[start + length] - values[start];
    while (start > 0 && values[start - 1 + length] - values[start - 1] == period->saltus)
        start--;
    period->is_guessed = true;
    period->preperiod[0] = start;
    period->period[0] = length;
    return true;
}

bool rules_find_period(struct game *game, enum need need, uint64_t patience, struct period *period,
                       grundy_error *error)
{
    const struct settings *settings = &game->settings;
    uint64_t last = settings->max_heap == MAX_HEAP_UNSET ? DEFAULT_LAST_HEAP : settings->max_heap;
    last = smaller(smaller(last, patience), settings->max_memory_nbytes / 16);
    period->why_not = game->width > 1
                          ? "none is sought for several counters; `grundy plot` draws them"
                          : "none can be proved for move lines";
    struct buffer values = {0};
    bool searched = true;
    struct meter meter = search_meter(game, DEFAULT_BUDGET);
    for (uint64_t heap = 0; searched && game->width == 1 && heap <= last; heap++) {
        uint64_t value = 0;
        searched = search_within(game, &heap, 1, &meter, error) &&
                   searched_add_values(game, &heap, 1, &value) &&
                   (buffer_push(&values, value_for(need, value)) || fail_memory(error));
    }
    size_t count = buffer_count(&values);
    period->searched_to = count - (count > 0);
    searched = (searched || (error->status == GRUNDY_OUT_OF_REACH && count > 0)) &&
               (guess(buffer_numbers(&values), count, period) || fail_memory(error));
    buffer_free(&values);
    return searched;
}
