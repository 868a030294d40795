#include "games/search/searched.h"

/* 0 if it is not known, or for lack of memory. */
static uint32_t misere_cell(const struct game *game, const uint64_t *numbers, size_t count,
                            const struct play *play, struct buffer *key)
{
    if (count > MAX_SEARCHED_NUMBERS || !search_key(game, numbers, count, play, key))
        return 0;
    return store_get(&game->searched, buffer_numbers(key), buffer_count(key));
}

static bool judge(const struct game *game, enum need need, const uint64_t *numbers, size_t count,
                  struct verdict *verdict)
{
    (void)need;
    uint64_t value = 0;
    if (count % game->width)
        return false;
    if (!game->settings.misere) {
        bool known = searched_add_values(game, numbers, count, &value);
        *verdict = (struct verdict){.wins = value != 0, .value = value};
        return known;
    }
    struct buffer key = {0};
    const uint32_t cell = misere_cell(game, numbers, count, NULL, &key);
    *verdict = (struct verdict){.wins = cell != CELL_KNOWN};
    buffer_free(&key);
    return cell & CELL_KNOWN;
}

static bool extend(struct game *game, enum need need, const uint64_t *numbers, size_t count,
                   grundy_error *error)
{
    (void)need;
    if (!check_components(game, count, error))
        return false;
    if (count > MAX_SEARCHED_NUMBERS && (game->settings.misere || game->class->is_indivisible))
        return fail(error, GRUNDY_OUT_OF_REACH, "a search takes positions of up to %d numbers",
                    MAX_SEARCHED_NUMBERS);
    if (!game->settings.misere) {
        for (size_t i = 0, length = component_length(game, count); i < count; i += length)
            if (!search_in_budget(game, numbers + i, length, error))
                return false;
        return true;
    }
    struct buffer key = {0};
    bool solved = (search_key(game, numbers, count, NULL, &key) || fail_memory(error)) &&
                  search_in_budget(game, buffer_numbers(&key), count, error);
    buffer_free(&key);
    return solved;
}

struct filter {
    const struct game *game;
    const struct position *position;
    struct play_visitor visitor;
    size_t component;
    uint64_t target;
    struct buffer key;
    bool goes_on, lacks_memory;
};

static bool leaves_loss(struct filter *filter, const struct play *play)
{
    const struct position *position = filter->position;
    uint64_t value = 0;
    if (!filter->game->settings.misere)
        return searched_add_values(filter->game, play->after, play->nafter, &value) &&
               value == filter->target;
    const uint32_t cell =
        misere_cell(filter->game, position->numbers, position->count, play, &filter->key);
    filter->lacks_memory |= !cell;
    return cell == CELL_KNOWN;
}

static bool pass_if_winning(void *context, const struct play *option)
{
    struct filter *filter = context;
    struct play play = *option;
    play.component += filter->component;
    filter->goes_on = !leaves_loss(filter, &play) || visit_play(filter->visitor, play);
    return filter->goes_on;
}

static bool each_play(const struct game *game, const struct position *position,
                      struct play_visitor visitor, grundy_error *error)
{
    struct filter filter = {game, position, visitor, .goes_on = true};
    size_t length = component_length(game, position->count);
    bool listed = true;
    for (size_t i = 0; listed && filter.goes_on && i < position->count; i += length) {
        filter.component = i / length;
        filter.target = position->verdict.value;
        if (!game->settings.misere)
            searched_add_values(game, position->numbers + i, length, &filter.target);
        listed =
            game->class->each_option(game, position->numbers + i, length,
                                     (struct play_visitor){pass_if_winning, .context = &filter,
                                                           .wants_repeats = visitor.wants_repeats},
                                     error);
    }
    buffer_free(&filter.key);
    return listed && (!filter.lacks_memory || fail_memory(error));
}

const struct whole_rule searched_rule = {judge, extend, .each_play = each_play};

size_t searched_look_up(const struct game *game, enum need need, const uint64_t *numbers,
                        size_t ncomponents, uint64_t *xors)
{
    (void)need;
    for (size_t i = 0; i < ncomponents; i++) {
        xors[i + 1] = xors[i];
        if (!searched_add_values(game, numbers + i * game->width, game->width, &xors[i + 1]))
            return i;
    }
    return ncomponents;
}

struct finder {
    const struct game *game;
    uint64_t target;
    struct move *move;
    bool is_found;
};

static bool stop_at_target(void *context, const struct play *play)
{
    struct finder *finder = context;
    uint64_t value = 0;
    finder->is_found = !move_precedes(play->move, *finder->move) &&
                       searched_add_values(finder->game, play->after, play->nafter, &value) &&
                       value == finder->target;
    if (finder->is_found)
        *finder->move = play->move;
    return !finder->is_found;
}

bool searched_find_move(const struct game *game, const uint64_t *component, uint64_t target,
                        struct move *move)
{
    struct finder finder = {game, target, move, false};
    grundy_error unheard; /* the search has listed these options before */
    game->class->each_option(game, component, game->width,
                             (struct play_visitor){stop_at_target, .context = &finder}, &unheard);
    return finder.is_found;
}
