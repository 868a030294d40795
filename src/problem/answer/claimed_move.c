/*
 * A position may have 10^17 winning moves, so they cannot be tried in turn. Each value in the text
 * that shows a number of the move, plus or minus others, is a clue that can be solved for it. With
 * a clue for each number there is one move to test. Otherwise the winning moves are listed, and
 * the clues correct or rule out each; the splits of a heap then still count as one.
 */
#include "problem/answer/claimed_move.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_TRIED_PLAYS = 1 << 20, PART = 3 /* its place in a split's spelling */ };

#define ANY_ITEM UINT64_MAX

/* move[item] is what makes `hole` come out as `given`. Without a hole, it is `given` itself. */
struct clue {
    const struct expression *hole;
    uint64_t item;
    int64_t given;
};

struct inquiry {
    const struct claim *claim;
    const char *at, *end;
    struct buffer clues, after, scratch;
    struct buffer lengths; /* whether a winning move has each; empty if any may */
    bool has_after, has_whole_move, is_too_large;
    uint64_t last_shown; /* the last number of the move that the text depends on */
    size_t changed;      /* the last component in which `after` differs */
    uint64_t nlisted;
    bool goes_on, failed;
};

bool spell_in_scope(struct scope *scope, const struct game *game, const struct play *play,
                    struct place place)
{
    struct value *move = &scope->values[SLOT_MOVE];
    struct spelling spelling = {0};
    if (play)
        spell_play(game, *play, &spelling);
    move->store.nbytes = 0;
    for (size_t i = 0; i < spelling_length(&spelling); i++) {
        struct spelled_number number = spelling_at(&spelling, i);
        if (number.magnitude > INT64_MAX)
            return fail_in(scope, place, "{move} has a number of 2^63 or more; use --print move");
        if (!buffer_push(&move->store, number.negative ? -number.magnitude : number.magnitude))
            return fail_memory(scope->error);
    }
    value_use_store(move);
    return true;
}

/* The greatest k of any move[k] in it: 0 for none, and ANY_ITEM if the text does not tell. */
static uint64_t last_item_in(const struct expression *expression)
{
    if (!expression)
        return 0;
    if (expression->operation == OP_ITEM && is_variable(expression->left, SLOT_MOVE) &&
        expression->right->operation == OP_NUMBER)
        return (uint64_t)expression->right->number;
    if (is_variable(expression, SLOT_MOVE) || is_variable(expression, SLOT_AFTER))
        return ANY_ITEM;
    return larger(last_item_in(expression->left), last_item_in(expression->right));
}

static bool only_adds(const struct expression *expression, uint64_t item)
{
    enum operation operation = expression->operation;
    if (operation != OP_ADD && operation != OP_SUBTRACT && operation != OP_NEGATE)
        return operation == OP_ITEM && is_variable(expression->left, SLOT_MOVE) &&
               expression->right->operation == OP_NUMBER;
    bool is_left = last_item_in(expression->left) == item;
    return is_left != (last_item_in(expression->right) == item) &&
           only_adds(is_left ? expression->left : expression->right, item);
}

static void skip_space(struct inquiry *inquiry)
{
    while (inquiry->at < inquiry->end && isspace((unsigned char)*inquiry->at))
        inquiry->at++;
}

/* The whole text is compared in the end, so here it is enough to keep in step. */
static void skip_words(struct inquiry *inquiry, const struct part *part)
{
    for (size_t i = 0; i < part->nbytes; i++) {
        skip_space(inquiry);
        inquiry->at += inquiry->at < inquiry->end && !isspace((unsigned char)part->bytes[i]);
    }
}

static bool take_number(struct inquiry *inquiry, int64_t *number)
{
    skip_space(inquiry);
    bool is_negative = inquiry->at < inquiry->end && *inquiry->at == '-';
    const char *digits = inquiry->at += is_negative;
    for (*number = 0; inquiry->at < inquiry->end && is_digit(*inquiry->at); inquiry->at++)
        inquiry->is_too_large |= __builtin_mul_overflow(*number, 10, number) ||
                                 __builtin_add_overflow(*number, *inquiry->at - '0', number);
    *number = is_negative && !inquiry->is_too_large ? -*number : *number;
    return inquiry->at > digits && !inquiry->is_too_large;
}

static bool keep(struct inquiry *inquiry, struct buffer *list, const void *item, size_t nbytes)
{
    inquiry->failed =
        !buffer_append(list, item, nbytes) && !fail_memory(inquiry->claim->scope->error);
    return !inquiry->failed;
}

static bool take_hole(struct inquiry *inquiry, const struct expression *hole, size_t length)
{
    const bool is_move = is_variable(hole, SLOT_MOVE);
    const bool is_after = is_variable(hole, SLOT_AFTER);
    struct clue clue = {is_move ? NULL : hole, last_item_in(hole), 0};
    struct array array = {.count = is_move    ? length
                                   : is_after ? inquiry->claim->position->count
                                              : 1};
    if (is_array(hole) && !clue.item && !evaluate_array(inquiry->claim->scope, hole, &array))
        return !(inquiry->failed = true);
    const bool is_clue =
        is_move || (clue.item && clue.item <= length && only_adds(hole, clue.item));
    inquiry->has_whole_move |= is_move;
    inquiry->has_after |= is_after;
    inquiry->after.nbytes = is_after ? 0 : inquiry->after.nbytes;
    for (size_t i = 0; i < array.count; i++) {
        clue.item = is_move ? i + 1 : clue.item;
        if (!take_number(inquiry, &clue.given) ||
            (is_clue && !keep(inquiry, &inquiry->clues, &clue, sizeof clue)) ||
            (is_after && !keep(inquiry, &inquiry->after, &clue.given, sizeof clue.given)))
            return false;
    }
    return true;
}

/* Can it be told where this value ends? */
static bool stands_apart(const struct claim *claim, const struct part *part)
{
    const struct part *next = part->next;
    if (part->as_characters ||
        (claim->game->class->has_arrays && is_variable(part->hole, SLOT_AFTER)) ||
        (is_array(part->hole) && part->hole->operation != OP_ARRAY && last_item_in(part->hole)))
        return false;
    return next->nbytes ? !is_digit(*next->bytes) : !next->hole && !claim->is_joined;
}

static int compare_clues(const void *a, const void *b)
{
    return compare_numbers(&((const struct clue *)a)->item, &((const struct clue *)b)->item);
}

/* For a move of `length` numbers. False if the text is that of none. */
static bool read_clues(struct inquiry *inquiry, size_t length)
{
    const struct claim *claim = inquiry->claim;
    struct text given = claim->claimant.given(
        claim->claimant.context, DECIMAL_MAX_DIGITS * (length + claim->position->count));
    inquiry->at = given.bytes;
    inquiry->end = given.bytes + given.nbytes;
    inquiry->clues.nbytes = 0;
    for (const struct part *part = claim->parts; part && part->hole && stands_apart(claim, part);
         part = part->next) {
        skip_words(inquiry, part);
        if (!take_hole(inquiry, part->hole, length))
            return false;
    }
    qsort(buffer_items(&inquiry->clues), inquiry->clues.nbytes / sizeof(struct clue),
          sizeof(struct clue), compare_clues);
    return true;
}

/* How many of the move's numbers, from `first` on, have a clue. */
static size_t count_solved(const struct inquiry *inquiry, uint64_t first)
{
    const struct clue *clues = buffer_items(&inquiry->clues);
    size_t count = 0;
    for (size_t i = 0; i < inquiry->clues.nbytes / sizeof *clues; i++)
        count += clues[i].item >= first && (i == 0 || clues[i].item != clues[i - 1].item);
    return count;
}

static bool solve_clue(struct scope *scope, const struct clue *clue, int64_t *number)
{
    int64_t at_zero = 0;
    int64_t at_one = 1;
    *number = 0;
    if (clue->hole && !evaluate_number(scope, clue->hole, &at_zero))
        return false;
    *number = 1;
    if (clue->hole && !evaluate_number(scope, clue->hole, &at_one))
        return false;
    return !__builtin_sub_overflow(clue->given, at_zero, number) &&
           !__builtin_mul_overflow(*number, at_one - at_zero, number);
}

/* Changes the variable `move` to agree with the clues. Gives the first number that changed, or 0.
 */
static uint64_t solve_clues(const struct inquiry *inquiry)
{
    struct value *move = &inquiry->claim->scope->values[SLOT_MOVE];
    int64_t *numbers = buffer_items(&move->store);
    const struct clue *clues = buffer_items(&inquiry->clues);
    uint64_t first_changed = 0;
    for (size_t i = 0; i < inquiry->clues.nbytes / sizeof *clues; i++) {
        if (clues[i].item > move->array.count)
            return ANY_ITEM;
        int64_t before = numbers[clues[i].item - 1];
        if (!solve_clue(inquiry->claim->scope, &clues[i], &numbers[clues[i].item - 1]))
            return ANY_ITEM;
        if (!first_changed && numbers[clues[i].item - 1] != before)
            first_changed = clues[i].item;
    }
    return first_changed;
}

/* Shows the play that the variable `move` spells, if it wins. */
static void try_spelling(struct inquiry *inquiry)
{
    const struct claim *claim = inquiry->claim;
    const struct buffer *move = &claim->scope->values[SLOT_MOVE].store;
    struct play play;
    inquiry->scratch.nbytes = 0;
    if (!inquiry->goes_on || !keep(inquiry, &inquiry->scratch, move->bytes, move->nbytes))
        return;
    enum reading reading = position_wins_by_numbers(
        claim->game, claim->position, buffer_numbers(&inquiry->scratch), buffer_count(move), &play);
    inquiry->is_too_large |= reading == READING_UNDECIDED;
    inquiry->goes_on = reading != READING_PLAY || visit_play(claim->visitor, play);
}

static bool spell(struct inquiry *inquiry, const struct play *play)
{
    return spell_in_scope(inquiry->claim->scope, inquiry->claim->game, play, (struct place){0});
}

static bool try_listed(void *context, const struct play *play)
{
    struct inquiry *inquiry = context;
    const struct claim *claim = inquiry->claim;
    const bool splits = claim->game->class->notation->splits;
    if (++inquiry->nlisted > MAX_TRIED_PLAYS + claim->position->count)
        inquiry->failed = !fail(claim->scope->error, GRUNDY_OUT_OF_REACH,
                                "this position has too many winning moves to try the text of each; "
                                "let the text show the move's numbers, as {move} does");
    if (inquiry->failed || (inquiry->has_after && play->component != inquiry->changed) ||
        !spell(inquiry, play))
        return !inquiry->failed;
    uint64_t first_changed = solve_clues(inquiry);
    if (first_changed == 0)
        inquiry->goes_on = visit_play(claim->visitor, *play);
    if (splits && first_changed == 0 && !count_solved(inquiry, PART) &&
        inquiry->last_shown >= PART) {
        buffer_numbers(&claim->scope->values[SLOT_MOVE].store)[PART - 1] =
            claim->position->numbers[play->component] - play->move.choice - play->move.part;
        first_changed = claim->position->numbers[play->component] <= INT64_MAX ? PART : 0;
    }
    if (splits && first_changed == PART)
        try_spelling(inquiry);
    return inquiry->goes_on && !inquiry->failed;
}

static void try_all(struct inquiry *inquiry)
{
    const struct claim *claim = inquiry->claim;
    struct play_visitor visitor = {try_listed, inquiry, .wants_repeats = true};
    visitor.skips_parts =
        claim->game->class->notation->splits &&
        (inquiry->has_after || inquiry->last_shown < PART || count_solved(inquiry, PART));
    inquiry->failed |=
        !position_each_play(claim->game, claim->position, visitor, claim->scope->error);
}

static bool are_zeros(const uint64_t *numbers, size_t count)
{
    return count == 0 || (numbers[0] == 0 && !memcmp(numbers, numbers + 1, 8 * (count - 1)));
}

/* A component that was all zeros looks the same once it is gone. */
static size_t find_changed(const struct position *position, const uint64_t *after, size_t length)
{
    size_t empty = 0;
    for (size_t i = position->count; i > 0; i -= length) {
        if (memcmp(position->numbers + i - length, after + i - length, 8 * length) != 0)
            return i / length - 1;
        empty = are_zeros(after + i - length, length) ? i / length - 1 : empty;
    }
    return empty;
}

/* A long play is made of the numbers that it leaves. Short ones are few for each component. */
static void try_after(struct inquiry *inquiry)
{
    const struct game *game = inquiry->claim->game;
    const struct position *position = inquiry->claim->position;
    const uint64_t *after = buffer_numbers(&inquiry->after);
    const bool is_long = game->class->notation->names_win;
    const size_t length = is_long && game->class->is_indivisible ? position->count : game->width;
    inquiry->changed = find_changed(position, after, length);
    if (!is_long) {
        try_all(inquiry);
        return;
    }
    const size_t start = inquiry->changed * length;
    struct play play = {inquiry->changed, {0, 0}, position->numbers + start, after + start, length};
    if (spell(inquiry, &play))
        try_spelling(inquiry);
    play.nafter = 0;
    if (are_zeros(play.after, length) && spell(inquiry, &play))
        try_spelling(inquiry);
}

static void try_length(struct inquiry *inquiry, size_t length)
{
    struct value *move = &inquiry->claim->scope->values[SLOT_MOVE];
    if (!read_clues(inquiry, length))
        return;
    if (count_solved(inquiry, 1) < length) {
        (inquiry->has_after ? try_after : try_all)(inquiry);
        return;
    }
    move->store.nbytes = 0;
    for (size_t i = 0; i < length; i++)
        if (!keep(inquiry, &move->store, &(int64_t){0}, sizeof(int64_t)))
            return;
    value_use_store(move);
    if (solve_clues(inquiry) != ANY_ITEM)
        try_spelling(inquiry);
}

static bool note_length(void *context, const struct play *play)
{
    struct inquiry *inquiry = context;
    struct buffer *lengths = &inquiry->lengths;
    while (lengths->nbytes <= 1 + play->nafter)
        if (!keep(inquiry, lengths, &(bool){false}, sizeof(bool)))
            return false;
    lengths->bytes[1 + play->nafter] = true;
    return true;
}

/* Where a move may have any length, only those of the winning ones are tried. */
static size_t list_lengths(struct inquiry *inquiry)
{
    const struct claim *claim = inquiry->claim;
    const size_t longest = longest_spelling(claim->game, claim->position->count);
    if (longest != ANY_LENGTH)
        return longest;
    inquiry->failed |= !position_each_play(claim->game, claim->position,
                                           (struct play_visitor){note_length, .context = inquiry},
                                           claim->scope->error);
    return larger(inquiry->lengths.nbytes, 2) - 1;
}

static bool has_large_number(const struct position *position)
{
    for (size_t i = 0; i < position->count; i++)
        if (position->numbers[i] > INT64_MAX)
            return true;
    return false;
}

bool claim_each_play(const struct claim *claim)
{
    const struct game *game = claim->game;
    struct inquiry inquiry = {claim, .goes_on = true};
    for (const struct part *part = claim->parts; part; part = part->next)
        inquiry.last_shown = larger(inquiry.last_shown, last_item_in(part->hole));
    const bool varies = game->class->has_arrays ||
                        (game->class->notation->max_length && !game->class->is_indivisible);
    for (size_t length = list_lengths(&inquiry); length > 0 && inquiry.goes_on && !inquiry.failed;
         length = varies && inquiry.has_whole_move ? length - 1 : 0)
        if (!inquiry.lengths.nbytes || inquiry.lengths.bytes[length])
            try_length(&inquiry, length);
    buffer_free(&inquiry.lengths);
    buffer_free(&inquiry.clues);
    buffer_free(&inquiry.after);
    buffer_free(&inquiry.scratch);
    if (inquiry.is_too_large && has_large_number(claim->position))
        return fail(claim->scope->error, GRUNDY_OUT_OF_REACH,
                    "a move with a part of 2^61 or more, or a number of 2^63 or more, cannot be "
                    "judged; lower it by a multiple of the period");
    return !inquiry.failed;
}
