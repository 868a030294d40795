#include "problem/voice.h"

#include <stdlib.h>

#include "problem/claim.h"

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

bool voice_open(struct voice *voice, const struct problem *problem, const struct settings *settings,
                grundy_error *error)
{
    const struct program *program = problem->program;
    *voice = (struct voice){settings->print, calloc(program->nanswers + 1, sizeof *voice->styles),
                            true, .has_own_words = *settings->words[OUTCOME_WIN]};
    for (size_t i = 0; voice->styles && i < program->nstatements; i++) {
        const struct statement *statement = problem->hints.all[i];
        const struct answer_line *answer = &statement->answer;
        if (statement->kind == DO_PRINT)
            voice->is_plain &= !statement->text.parts->nbytes && !statement->text.parts->hole;
        if (statement->kind != DO_ANSWER)
            continue;
        voice->is_plain &= set_style(&voice->styles[answer->index], answer, settings,
                                     problem->has_draws || settings->draws);
        for (size_t j = 0; j < NOUTCOMES; j++)
            voice->needs |= answer->texts[j].needs;
        voice->needs |= answer->each.needs;
        voice->lists_moves |= answer->each.parts != NULL;
    }
    voice->is_plain |= settings->print != PRINT_OUTCOME;
    if (voice->is_plain || voice->has_own_words) {
        voice->needs = 0;
        voice->lists_moves = false;
    }
    return voice->styles || fail_memory(error);
}

void voice_close(struct voice *voice)
{
    free(voice->styles);
}

void voice_instruct(const struct voice *voice, struct board *board)
{
    bool needs_moves = voice->lists_moves || voice->needs & (MOVE_SLOTS | 1U << SLOT_COUNT);
    board->print = needs_moves ? PRINT_MOVE : voice->print;
    board->needs_value = voice->needs >> SLOT_VALUE & 1;
}

/* One text being filled in for a position. */
struct speech {
    struct speaker *speaker;
    const struct statement *statement;
    const struct position *position;
    const struct text_form *form;
    struct buffer *out;
    bool failed, has_spoken;
    /* For a checker that tries other moves: */
    struct claimant claimant;
    size_t tail; /* where the lines of `each` begin in the speaker's text */
};

static struct scope *scope_of(const struct speech *speech)
{
    return &speech->speaker->board->run->scope;
}

static bool refuse(const struct speech *speech, const char *message)
{
    return fail_in(scope_of(speech), speech->statement->place, "%s", message);
}

static bool check_move_names_component(const struct board *board, const struct statement *answer,
                                       const struct position *position)
{
    return game_has_sums(board->game) || position->count <= board->game->width ||
           fail_in(&board->run->scope, answer->place,
                   "this game's moves do not name their component, so in a sum they say too "
                   "little; use {after}");
}

static bool set_after(const struct speech *speech, const struct play *play)
{
    const struct game *game = speech->speaker->board->game;
    const struct position *position = speech->position;
    struct value *value = &scope_of(speech)->values[SLOT_AFTER];
    size_t count = play ? position->count : 0;
    if (!value_set_array(value, (struct array){(const int64_t *)position->numbers, count}))
        return fail_memory(scope_of(speech)->error);
    if (play && !game->class->notation->apply(game, *play, buffer_numbers(&value->store)))
        return refuse(speech, "{after} is for games without splits; use {move}");
    for (size_t i = 0; i < count; i++)
        if ((position->numbers[i] | buffer_numbers(&value->store)[i]) > INT64_MAX)
            return refuse(speech, "{after} needs numbers below 2^63; use {move}");
    return true;
}

static bool set_figures(const struct speech *speech, unsigned needs)
{
    const struct game *game = speech->speaker->board->game;
    struct scope *scope = scope_of(speech);
    uint64_t count = 0;
    if (needs >> SLOT_VALUE & 1 && !position_has_value(game, speech->position))
        return refuse(speech,
                      "this position has no {value}: its play is misère, or may be endless");
    if (needs >> SLOT_VALUE & 1 && speech->position->verdict.value > INT64_MAX)
        return refuse(speech, "{value} is 2^63 or more; use --print grundy");
    if (needs >> SLOT_COUNT & 1 &&
        !position_count_plays(game, speech->position, &count, scope->error))
        return false;
    value_set(&scope->values[SLOT_VALUE], (int64_t)speech->position->verdict.value);
    value_set(&scope->values[SLOT_COUNT], (int64_t)count);
    return true;
}

/* `play` is NULL if there is none. The variable `move` spells it already. */
static bool say_spelled(struct speech *speech, const struct play *play)
{
    return (!(speech->form->needs >> SLOT_AFTER & 1) || set_after(speech, play)) &&
           text_fill(scope_of(speech), speech->form->parts, ' ', speech->out) &&
           (speech->statement->answer.is_joined || buffer_append(speech->out, "\n", 1) ||
            fail_memory(scope_of(speech)->error));
}

static bool say_play(void *context, const struct play *play)
{
    struct speech *speech = context;
    const struct board *board = speech->speaker->board;
    speech->has_spoken = true;
    speech->failed =
        (speech->form->needs >> SLOT_MOVE & 1 &&
         !(check_move_names_component(board, speech->statement, speech->position) &&
           spell_in_scope(scope_of(speech), board->game, play, speech->statement->place))) ||
        !say_spelled(speech, play);
    return !speech->failed;
}

static bool say_plays(struct speech *speech, each_play_fn *lister)
{
    return lister(speech->speaker->board->game, speech->position,
                  (struct play_visitor){say_play, .context = speech}, scope_of(speech)->error) &&
           !speech->failed;
}

/* A move that has no text, such as a split under {after}, is one that nobody can claim. */
static bool say_variant(void *context, const struct play *play)
{
    struct speech *speech = context;
    const struct buffer *text = &speech->speaker->text;
    grundy_error *error = scope_of(speech)->error;
    speech->out->nbytes = 0;
    if (!say_spelled(speech, play) ||
        !(buffer_append(speech->out, text->bytes + speech->tail, text->nbytes - speech->tail) ||
          fail_memory(error)))
        return !(speech->failed = error->status != GRUNDY_BAD_INPUT);
    return speech->claimant.take(speech->claimant.context, speech->out->bytes, speech->out->nbytes);
}

static bool each_variant(void *source, struct claimant claimant)
{
    struct speech *speech = source;
    speech->claimant = claimant;
    speech->out = &speech->speaker->variant;
    return claim_each_play(&(struct claim){scope_of(speech), speech->speaker->board->game,
                                           speech->position, speech->form->parts,
                                           speech->statement->answer.is_joined, claimant,
                                           .visitor = {say_variant, .context = speech}}) &&
           !speech->failed;
}

static bool compose(struct speech *speech)
{
    const struct answer_line *answer = &speech->statement->answer;
    const struct text_form *form = speech->form;
    bool lists = answer->each.parts && speech->position->verdict.wins;
    if (!form->parts)
        return refuse(speech, "this position is a draw; give the answer a third text for that");
    if (!set_figures(speech, form->needs | (lists ? answer->each.needs | 1U << SLOT_COUNT : 0)) ||
        (form->needs & MOVE_SLOTS && !say_plays(speech, position_best_play)) ||
        (!speech->has_spoken && !say_play(speech, NULL)))
        return false;
    speech->tail = speech->out->nbytes;
    speech->form = &answer->each;
    bool composed = !lists || say_plays(speech, position_each_play);
    speech->form = form;
    return composed;
}

static bool speak_texts(struct speaker *speaker, const struct statement *statement,
                        const struct position *position, uint64_t line)
{
    const struct answer_line *answer = &statement->answer;
    const struct style *style = &speaker->voice->styles[answer->index];
    enum outcome outcome = outcome_of(position->verdict);
    struct speech speech = {speaker, statement, position, &answer->texts[outcome],
                            .out = &speaker->text};
    struct wording wording = {style->words[outcome], style->word_nbytes[outcome],
                              &position->verdict, .line = line};
    for (size_t i = 0; i < NOUTCOMES; i++) {
        const struct part *part = answer->texts[i].parts;
        wording.starts[i] = speaker->voice->has_own_words ? style->words[i]
                            : part                        ? part->bytes
                                                          : NULL;
    }
    if (!speaker->voice->has_own_words) {
        speaker->text.nbytes = 0;
        if (!compose(&speech))
            return false;
        wording.text = speaker->text.bytes;
        wording.nbytes = speaker->text.nbytes;
        wording.each_variant =
            outcome == OUTCOME_WIN && speech.form->needs & MOVE_SLOTS ? each_variant : NULL;
        wording.source = &speech;
    }
    return sink_take_wording(speaker->sink, &wording, scope_of(&speech)->error);
}

bool speak_answer(struct speaker *speaker, const struct statement *answer, uint64_t line)
{
    struct board *board = speaker->board;
    struct position position;
    bool spoken =
        board_position(board, answer, &position) &&
        (speaker->voice->print != PRINT_MOVE ||
         check_move_names_component(board, answer, &position)) &&
        (speaker->voice->is_plain
             ? sink_take_position(speaker->sink, &speaker->voice->styles[answer->answer.index],
                                  board->game, &position, line, board->run->scope.error)
             : speak_texts(speaker, answer, &position, line));
    board_clear(board);
    return spoken;
}

bool speak_print(struct speaker *speaker, const struct statement *print)
{
    struct scope *scope = &speaker->board->run->scope;
    struct buffer *text = &speaker->text;
    if (speaker->voice->print != PRINT_OUTCOME)
        return true;
    if (speaker->voice->is_plain)
        return sink_end_line(speaker->sink, scope->error);
    text->nbytes = 0;
    return text_fill(scope, print->text.parts, ' ', text) &&
           (buffer_append(text, "\n", 1) || fail_memory(scope->error)) &&
           sink_take_wording(speaker->sink,
                             &(struct wording){.text = text->bytes, .nbytes = text->nbytes},
                             scope->error);
}

void speaker_free(struct speaker *speaker)
{
    buffer_free(&speaker->text);
    buffer_free(&speaker->variant);
}
