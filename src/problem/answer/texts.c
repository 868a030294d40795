#include "problem/answer/texts.h"

#include <stdlib.h>

#include "problem/answer/claimed_move.h"

enum { MOVE_SLOTS = 1 << SLOT_MOVE | 1 << SLOT_AFTER };

static bool is_word(const char *text, bool is_joined)
{
    size_t nbytes = strlen(text);
    return nbytes > 0 && nbytes <= WORD_MAX_NBYTES && text[0] > ' ' &&
           !strpbrk(text, is_joined ? " \t\n" : "\n");
}

static bool set_style(struct style *style, const struct answer_line *answer,
                      const struct settings *settings, bool may_draw)
{
    bool has_own_words = *settings->words[OUTCOME_WIN];
    bool is_plain = has_own_words || !answer->each.parts;
    *style = style_of(settings, "1", "0");
    for (size_t i = 0; i < NOUTCOMES && settings->print == PRINT_OUTCOME; i++) {
        const struct part *part = answer->texts[i].parts;
        if (has_own_words)
            style->words[i][style->word_nbytes[i] - 1] = 0;
        else if (part && !part->hole && is_word(part->bytes, answer->is_joined))
            memcpy(style->words[i], part->bytes, part->nbytes + 1);
        else
            is_plain &= !part && !may_draw;
        style->word_nbytes[i] = strcspn(style->words[i], "\n");
        style->words[i][style->word_nbytes[i]] = answer->is_joined ? 0 : '\n';
        style->word_nbytes[i] += !answer->is_joined;
    }
    return is_plain;
}

bool forms_open(struct answer_forms *forms, const struct problem *problem,
                const struct settings *settings, grundy_error *error)
{
    const struct program *program = problem->program;
    *forms =
        (struct answer_forms){settings->print, calloc(program->nanswers + 1, sizeof *forms->styles),
                              true, .has_own_words = *settings->words[OUTCOME_WIN]};
    for (size_t i = 0; forms->styles && i < program->nstatements; i++) {
        const struct statement *statement = problem->shortcuts.all[i];
        const struct answer_line *answer = &statement->answer;
        if (statement->kind == DO_PRINT)
            forms->is_plain &= !statement->text.parts->nbytes && !statement->text.parts->hole;
        if (statement->kind != DO_ANSWER)
            continue;
        forms->is_plain &= set_style(&forms->styles[answer->index], answer, settings,
                                     problem->has_draws || settings->draws);
        for (size_t j = 0; j < NOUTCOMES; j++)
            forms->needs |= answer->texts[j].needs;
        forms->needs |= answer->each.needs;
        forms->lists_moves |= answer->each.parts != NULL;
    }
    forms->is_plain |= settings->print != PRINT_OUTCOME;
    if (forms->is_plain || forms->has_own_words) {
        forms->needs = 0;
        forms->lists_moves = false;
    }
    return forms->styles || fail_memory(error);
}

void forms_close(struct answer_forms *forms)
{
    free(forms->styles);
}

void forms_instruct(const struct answer_forms *forms, struct game_state *state)
{
    bool needs_moves = forms->lists_moves || forms->needs & (MOVE_SLOTS | 1U << SLOT_COUNT);
    state->print = needs_moves ? PRINT_MOVE : forms->print;
    state->needs_value = forms->needs >> SLOT_VALUE & 1;
}

/* One text being filled in for a position. */
struct filling {
    struct text_writer *writer;
    const struct statement *statement;
    const struct position *position;
    const struct text_form *form;
    struct buffer *out;
    bool failed, is_filled;
    uint64_t nlisted;
    /* For a checker that tries other moves: */
    struct claimant claimant;
    size_t tail; /* where the lines of `each` begin in the writer's text */
};

static struct scope *scope_of(const struct filling *filling)
{
    return &filling->writer->state->run->scope;
}

static bool refuse(const struct filling *filling, const char *message)
{
    return fail_in(scope_of(filling), filling->statement->place, "%s", message);
}

static bool check_move_names_component(const struct game_state *state,
                                       const struct statement *answer,
                                       const struct position *position)
{
    return game_has_sums(state->game) || position->count <= state->game->width ||
           fail_in(&state->run->scope, answer->place,
                   "this game's moves do not name their component, so in a sum they say too "
                   "little; use {after}");
}

static bool refuse_split(const struct filling *filling)
{
    return refuse(filling, "{after} is for games without splits; use {move}");
}

/* The arrays' numbers follow each other, without their lengths. */
static bool set_arrays_after(const struct filling *filling, const struct play *play)
{
    const struct position *position = filling->position;
    struct value *value = &scope_of(filling)->values[SLOT_AFTER];
    bool is_set = true;
    if (play->nafter && play->nafter != 1 + *play->after)
        return refuse_split(filling);
    value->store.nbytes = 0;
    for (size_t i = 0, index = 0; is_set && i < position->count;
         i += 1 + position->numbers[i], index++) {
        const uint64_t *array = index == play->component ? play->after : position->numbers + i;
        is_set = (index == play->component && play->nafter == 0) ||
                 buffer_append(&value->store, array + 1, *array * sizeof *array);
    }
    value_use_store(value);
    return is_set || fail_memory(scope_of(filling)->error);
}

static bool set_after(const struct filling *filling, const struct play *play)
{
    const struct game *game = filling->writer->state->game;
    const struct position *position = filling->position;
    struct value *value = &scope_of(filling)->values[SLOT_AFTER];
    size_t count = play ? position->count : 0;
    if (play && game->class->has_arrays)
        return set_arrays_after(filling, play);
    if (!value_set_array(value, (struct array){(const int64_t *)position->numbers, count}))
        return fail_memory(scope_of(filling)->error);
    if (play && !game->class->notation->apply(game, *play, buffer_numbers(&value->store)))
        return refuse_split(filling);
    for (size_t i = 0; i < count; i++)
        if ((position->numbers[i] | buffer_numbers(&value->store)[i]) > INT64_MAX)
            return refuse(filling, "{after} needs numbers below 2^63; use {move}");
    return true;
}

static bool set_figures(const struct filling *filling, unsigned needs)
{
    const struct game *game = filling->writer->state->game;
    struct scope *scope = scope_of(filling);
    uint64_t count = 0;
    if (needs >> SLOT_VALUE & 1 && !position_has_value(game, filling->position))
        return refuse(filling,
                      "this position has no {value}: its play is misère, or may be endless");
    if (needs >> SLOT_VALUE & 1 && filling->position->verdict.value > INT64_MAX)
        return refuse(filling, "{value} is 2^63 or more; use --print grundy");
    if (needs >> SLOT_COUNT & 1 &&
        !(batch_reach_plays(&filling->writer->state->batch, filling->position, scope->error) &&
          position_count_plays(game, filling->position, &count, scope->error)))
        return false;
    value_set(&scope->values[SLOT_VALUE], (int64_t)filling->position->verdict.value);
    value_set(&scope->values[SLOT_COUNT], (int64_t)count);
    return true;
}

static bool end_line(const struct filling *filling)
{
    return filling->statement->answer.is_joined || buffer_append(filling->out, "\n", 1) ||
           fail_memory(scope_of(filling)->error);
}

/* `play` is NULL if there is none. The variable `move` spells it already. */
static bool fill_spelled(struct filling *filling, const struct play *play)
{
    const struct answer_line *answer = &filling->statement->answer;
    const struct part *separator = filling->form == &answer->each ? answer->separator.parts : NULL;
    return (!(filling->form->needs >> SLOT_AFTER & 1) || set_after(filling, play)) &&
           (!separator || filling->nlisted++ == 0 ||
            text_fill(scope_of(filling), separator, ' ', filling->out)) &&
           text_fill(scope_of(filling), filling->form->parts, ' ', filling->out) &&
           (separator || end_line(filling));
}

static bool fill_play(void *context, const struct play *play)
{
    struct filling *filling = context;
    const struct game_state *state = filling->writer->state;
    filling->is_filled = true;
    filling->failed =
        (filling->form->needs >> SLOT_MOVE & 1 &&
         !(check_move_names_component(state, filling->statement, filling->position) &&
           spell_in_scope(scope_of(filling), state->game, play, filling->statement->place))) ||
        !fill_spelled(filling, play);
    return !filling->failed;
}

static bool fill_plays(struct filling *filling, each_play_fn *lister)
{
    return lister(filling->writer->state->game, filling->position,
                  (struct play_visitor){fill_play, .context = filling}, scope_of(filling)->error) &&
           !filling->failed;
}

/* A move that has no text, such as a split under {after}, is one that nobody can claim. */
static bool fill_variant(void *context, const struct play *play)
{
    struct filling *filling = context;
    const struct buffer *text = &filling->writer->text;
    grundy_error *error = scope_of(filling)->error;
    filling->out->nbytes = 0;
    if (!fill_spelled(filling, play) ||
        !(buffer_append(filling->out, text->bytes + filling->tail, text->nbytes - filling->tail) ||
          fail_memory(error)))
        return !(filling->failed = error->status != GRUNDY_BAD_INPUT);
    return filling->claimant.take(filling->claimant.context, filling->out->bytes,
                                  filling->out->nbytes);
}

static bool each_variant(void *source, struct claimant claimant)
{
    struct filling *filling = source;
    filling->claimant = claimant;
    filling->out = &filling->writer->variant;
    return batch_reach_plays(&filling->writer->state->batch, filling->position,
                             scope_of(filling)->error) &&
           claim_each_play(&(struct claim){scope_of(filling), filling->writer->state->game,
                                           filling->position, filling->form->parts,
                                           filling->statement->answer.is_joined, claimant,
                                           .visitor = {fill_variant, .context = filling}}) &&
           !filling->failed;
}

static bool compose(struct filling *filling)
{
    const struct answer_line *answer = &filling->statement->answer;
    const struct text_form *form = filling->form;
    bool lists = answer->each.parts && filling->position->verdict.wins;
    if (!form->parts)
        return refuse(filling, "this position is a draw; give the answer a third text for that");
    if (!set_figures(filling, form->needs | (lists ? answer->each.needs | 1U << SLOT_COUNT : 0)) ||
        (form->needs & MOVE_SLOTS && !fill_plays(filling, position_best_play)) ||
        (!filling->is_filled && !fill_play(filling, NULL)))
        return false;
    filling->tail = filling->out->nbytes;
    filling->form = &answer->each;
    bool composed = !lists || (fill_plays(filling, position_each_play) &&
                               (!answer->separator.parts || end_line(filling)));
    filling->form = form;
    return composed;
}

static __attribute__((noinline)) bool write_texts(struct text_writer *writer,
                                                  const struct statement *statement,
                                                  const struct position *position, uint64_t line)
{
    const struct answer_line *answer = &statement->answer;
    const struct style *style = &writer->forms->styles[answer->index];
    enum outcome outcome = outcome_of(position->verdict);
    struct filling filling = {writer, statement, position, &answer->texts[outcome],
                              .out = &writer->text};
    struct wording wording = {style->words[outcome], style->word_nbytes[outcome],
                              &position->verdict, .line = line};
    for (size_t i = 0; i < NOUTCOMES; i++) {
        const struct part *part = answer->texts[i].parts;
        wording.starts[i] = writer->forms->has_own_words ? style->words[i]
                            : part                       ? part->bytes
                                                         : NULL;
    }
    if (!writer->forms->has_own_words) {
        writer->text.nbytes = 0;
        if (!compose(&filling))
            return false;
        wording.text = writer->text.bytes;
        wording.nbytes = writer->text.nbytes;
        wording.each_variant =
            outcome == OUTCOME_WIN && filling.form->needs & MOVE_SLOTS ? each_variant : NULL;
        wording.source = &filling;
    }
    return sink_take_wording(writer->sink, &wording, scope_of(&filling)->error);
}

bool write_answer(struct text_writer *writer, const struct statement *answer, uint64_t line)
{
    struct game_state *state = writer->state;
    struct position position;
    bool written =
        state_position(state, answer, &position) &&
        (writer->forms->print != PRINT_MOVE ||
         check_move_names_component(state, answer, &position)) &&
        (writer->forms->print != PRINT_MOVE_COUNT ||
         batch_reach_plays(&state->batch, &position, state->run->scope.error)) &&
        (writer->forms->is_plain
             ? sink_take_position(writer->sink, &writer->forms->styles[answer->answer.index],
                                  state->game, &position, line, state->run->scope.error)
             : write_texts(writer, answer, &position, line));
    state_clear(state);
    return written;
}

bool write_print(struct text_writer *writer, const struct statement *print)
{
    struct scope *scope = &writer->state->run->scope;
    struct buffer *text = &writer->text;
    if (writer->forms->print != PRINT_OUTCOME)
        return true;
    if (writer->forms->is_plain)
        return sink_end_line(writer->sink, scope->error);
    text->nbytes = 0;
    return text_fill(scope, print->text.parts, ' ', text) &&
           (buffer_append(text, "\n", 1) || fail_memory(scope->error)) &&
           sink_take_wording(writer->sink,
                             &(struct wording){.text = text->bytes, .nbytes = text->nbytes},
                             scope->error);
}

void text_writer_free(struct text_writer *writer)
{
    buffer_free(&writer->text);
    buffer_free(&writer->variant);
}
