/* Positions of arrays. They are packed on their way to the search, and its plays are unpacked. */
#include "games/rules/rules_game.h"

static bool pack_position(const struct game *game, const uint64_t *numbers, size_t count,
                          struct buffer *keys, grundy_error *error)
{
    return (game->takes_lengths ? pack_list : pack_array)(numbers, count, keys, error);
}

static bool judge_by(const struct whole_rule *rule, const struct game *game, enum need need,
                     const uint64_t *numbers, size_t count, struct verdict *verdict)
{
    struct buffer keys = {0};
    grundy_error unheard; /* extending meets it again */
    const bool judged =
        pack_position(game, numbers, count, &keys, &unheard) &&
        rule->judge(game, need, buffer_numbers(&keys), buffer_count(&keys), verdict);
    buffer_free(&keys);
    return judged;
}

static bool extend_by(const struct whole_rule *rule, struct game *game, enum need need,
                      const uint64_t *numbers, size_t count, grundy_error *error)
{
    struct buffer keys = {0};
    const bool extended =
        pack_position(game, numbers, count, &keys, error) &&
        rule->extend(game, need, buffer_numbers(&keys), buffer_count(&keys), error);
    buffer_free(&keys);
    return extended;
}

static bool judge(const struct game *game, enum need need, const uint64_t *numbers, size_t count,
                  struct verdict *verdict)
{
    return judge_by(&searched_rule, game, need, numbers, count, verdict);
}

static bool search_keys(struct game *game, enum need need, const uint64_t *keys, size_t count,
                        grundy_error *error)
{
    const bool stops_early = (need == NEED_OUTCOME || game->settings.misere) &&
                             !((const struct rules_game *)game)->lines.may_split &&
                             is_one_component(game, keys, count);
    return stops_early ? search_outcome(game, QUEST_FIRST_WIN, keys, count, DEFAULT_BUDGET, error)
                       : searched_rule.extend(game, need, keys, count, error);
}

static bool extend(struct game *game, enum need need, const uint64_t *numbers, size_t count,
                   grundy_error *error)
{
    return extend_by(&(struct whole_rule){.extend = search_keys}, game, need, numbers, count,
                     error);
}

struct unpacking {
    struct play_visitor visitor;
    struct buffer after;
    bool lacks_memory;
};

static bool show_unpacked(void *context, const struct play *packed)
{
    struct unpacking *unpacking = context;
    struct buffer *after = &unpacking->after;
    after->nbytes = 0;
    unpacking->lacks_memory = !unpack_list(packed->after, packed->nafter, after);
    return !unpacking->lacks_memory &&
           visit_play(unpacking->visitor,
                      (struct play){packed->component, packed->move, NULL, buffer_numbers(after),
                                    buffer_count(after)});
}

static struct position packed_position(struct position position, const struct buffer *keys)
{
    position.numbers = buffer_numbers(keys);
    position.count = buffer_count(keys);
    return position;
}

static bool each_play(const struct game *game, const struct position *position,
                      struct play_visitor visitor, grundy_error *error)
{
    struct buffer keys = {0};
    struct unpacking unpacking = {.visitor = visitor};
    bool listed = pack_position(game, position->numbers, position->count, &keys, error);
    const struct position packed = packed_position(*position, &keys);
    listed = listed &&
             searched_rule.each_play(game, &packed,
                                     (struct play_visitor){show_unpacked, &unpacking,
                                                           .wants_repeats = visitor.wants_repeats},
                                     error) &&
             (!unpacking.lacks_memory || fail_memory(error));
    buffer_free(&keys);
    buffer_free(&unpacking.after);
    return listed;
}

const struct whole_rule arrays_rule = {judge, extend, .each_play = each_play};

static bool has_all_plays(const struct game *game, enum need need, const uint64_t *numbers,
                          size_t count, struct verdict *verdict)
{
    return judge_by(&rules_plays_rule, game, need, numbers, count, verdict);
}

static bool reach_plays(struct game *game, enum need need, const uint64_t *numbers, size_t count,
                        grundy_error *error)
{
    return extend_by(&rules_plays_rule, game, need, numbers, count, error);
}

const struct whole_rule arrays_plays_rule = {.judge = has_all_plays, .extend = reach_plays};

static bool explain(struct play play, struct buffer *text)
{
    return buffer_printf(text, play.nafter ? "turn array %zu into " : "remove array %zu",
                         play.component + 1) &&
           write_list(play.after, play.nafter, SIZE_MAX, text);
}

/* A move may change an array's length, so none is made in place. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the type is a notation's */
static bool apply(const struct game *game, struct play play, uint64_t *numbers)
{
    (void)game, (void)play, (void)numbers;
    return false;
}

static size_t max_length(const struct game *game, size_t count)
{
    (void)game, (void)count;
    return ANY_LENGTH;
}

static bool is_list(const uint64_t *numbers, size_t count)
{
    size_t i = 0;
    while (i < count && numbers[i] < count - i)
        i += 1 + numbers[i];
    return i == count;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is a notation's */
static bool names_win(const struct game *game, const struct position *position, uint64_t *given,
                      size_t ngiven, struct play *play)
{
    struct buffer keys = {0};
    struct buffer after = {0};
    grundy_error unheard; /* no move leaves what cannot be packed */
    *play = (struct play){given[0] - 1, .after = given + 1, .nafter = ngiven - 1};
    bool wins = is_list(play->after, play->nafter) &&
                pack_list(play->after, play->nafter, &after, &unheard) &&
                pack_position(game, position->numbers, position->count, &keys, &unheard);
    const struct position packed = packed_position(*position, &keys);
    wins = wins && rules_play_wins(game, &packed,
                                   (struct play){play->component, .after = buffer_numbers(&after),
                                                 .nafter = buffer_count(&after)},
                                   buffer_numbers(&after));
    buffer_free(&keys);
    buffer_free(&after);
    return wins;
}

const struct notation arrays_notation = {.spell = rules_spell,
                                         .explain = explain,
                                         .apply = apply,
                                         .max_length = max_length,
                                         .names_win = names_win};
