#include "check/wording_match.h"

#include <inttypes.h>

struct search {
    struct word_reader *reader;
    bool in_word;
    enum fit fit;
    struct buffer *text; /* the best so far */
    bool is_ambiguous;
};

/* One move's text may be the start of another's, so one that keeps to the lines is better. */
static bool try_variant(void *context, const char *text, size_t nbytes)
{
    struct search *search = context;
    enum fit fit = words_fit(search->reader, text, nbytes, search->in_word);
    bool is_joined = nbytes == 0 || text[nbytes - 1] != '\n';
    search->is_ambiguous |=
        is_joined && fit >= FIT_WORDS && search->fit >= FIT_WORDS && nbytes != search->text->nbytes;
    if (fit > search->fit) {
        search->text->nbytes = 0;
        search->fit = buffer_append(search->text, text, nbytes) ? fit : FIT_NONE;
    }
    return is_joined || search->fit != FIT_LINES;
}

static struct text show_given(void *context, size_t nbytes)
{
    return words_ahead(((struct search *)context)->reader, nbytes);
}

static bool begins_like(struct word_reader *reader, const char *start, bool in_word)
{
    size_t nbytes = strcspn(start, "\n");
    if (nbytes > strspn(start, WORD_SPACES))
        return words_fit(reader, start, nbytes, in_word) >= FIT_WORDS;
    return is_digit(words_peek(reader)) || words_peek(reader) == '-';
}

static bool is_well_formed(struct word_reader *reader, const struct wording *wording, bool in_word)
{
    bool minds_case = reader->minds_case;
    bool is_like = false;
    reader->minds_case = false;
    for (size_t i = 0; i < NOUTCOMES; i++)
        is_like |= wording->starts[i] && begins_like(reader, wording->starts[i], in_word);
    reader->minds_case = minds_case;
    return is_like;
}

static void add_word(struct word *found, struct word more, char gap)
{
    if (gap && found->nbytes > 0 && found->nbytes < sizeof found->bytes)
        found->bytes[found->nbytes++] = gap;
    for (size_t i = 0; i < more.nbytes && found->nbytes < sizeof found->bytes; i++)
        found->bytes[found->nbytes++] = more.bytes[i];
}

/* Takes as many lines as the right text has, or else as many characters, to get back in step. */
static struct word take_instead(struct word_reader *reader, const struct wording *wording,
                                bool *in_word)
{
    struct word found = {0};
    bool has_lines = wording->text[wording->nbytes - 1] == '\n';
    bool is_filled = *in_word && words_go_on(reader);
    for (size_t i = 0; i < wording->nbytes; i++) {
        char byte = wording->text[i];
        bool is_space = strchr(WORD_SPACES, byte);
        if (has_lines ? byte == '\n' && is_filled : !is_space && !continues_character(byte)) {
            words_skip_space(reader);
            add_word(&found, (has_lines ? words_take_line : words_take_character)(reader),
                     has_lines ? '\n' : 0);
        }
        is_filled = byte != '\n' && (is_filled || !is_space);
    }
    *in_word = words_go_on(reader) && !has_lines;
    return found;
}

bool wording_match(struct word_reader *reader, const struct wording *wording, bool *in_word,
                   struct buffer *scratch, struct wording_match *match, grundy_error *error)
{
    struct search search = {reader, *in_word, FIT_NONE, .text = scratch};
    scratch->nbytes = 0;
    if (try_variant(&search, wording->text, wording->nbytes) && wording->each_variant &&
        !wording->each_variant(wording->source,
                               (struct claimant){show_given, try_variant, &search}))
        return false;
    if (search.is_ambiguous)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "the texts of two winning moves both fit line %" PRIu64
                    " of the answers, so it has two readings; give each answer a line, or end its "
                    "text with a mark",
                    reader->line);
    match->line = reader->line;
    match->is_right =
        search.fit >= FIT_WORDS && words_match_on(reader, scratch->bytes, scratch->nbytes, in_word);
    if (match->is_right) {
        words_expect_spacing(reader, scratch->bytes, scratch->nbytes);
    } else {
        match->is_malformed =
            search.fit == FIT_CUT_SHORT || !is_well_formed(reader, wording, *in_word);
        match->found = take_instead(reader, wording, in_word);
    }
    return true;
}
