/* Texts and GAMEs, in which {EXPR} stands for a value. */
#include "base/strings/decimal.h"
#include "language/compiler/parser.h"

/* Begins at the opening brace, and returns what follows the closing one. */
static const char *parse_hole(struct parser *parser, const char *at, struct part *part)
{
    scan_from(parser, at + 1);
    part->hole = parse_any(parser);
    part->as_characters = accept(parser, ":");
    if (part->as_characters)
        expect(parser, "s", "s, as in {w:s}, which shows an array as characters");
    if (!symbol_is(parser->symbol, "}"))
        complain_of_symbol(parser, "a closing }, or \\{ for a plain brace");
    return parser->symbol.end;
}

/* A text ends at its closing quote; a GAME has no escapes, and ends at `end`. */
static const char *parse_parts(struct parser *parser, const char *at, const char *end,
                               bool is_quoted, const struct part **link)
{
    for (struct part *part = NULL; !parser->failed && (!part || part->hole); link = &part->next) {
        const char *stop = at;
        while (stop < end && *stop != '{' && !(is_quoted && *stop == '"'))
            stop += is_quoted && *stop == '\\' && stop + 1 < end ? 2 : 1;
        char *bytes = new_block(parser, (size_t)(stop - at));
        *link = part = new_node(parser, sizeof *part);
        for (; bytes && at < stop; at++)
            bytes[part->nbytes++] = (char)(is_quoted && *at == '\\' ? unescape(parser, at++) : *at);
        part->bytes = bytes ? bytes : "";
        if (at < end && *at == '{')
            at = parse_hole(parser, at, part);
    }
    return at;
}

struct text_form parse_text(struct parser *parser, bool is_answer)
{
    struct text_form text = {0};
    const char *start = parser->symbol.start;
    if (!symbol_is(parser->symbol, "\"")) {
        complain_of_symbol(parser, "a text in double quotes");
        return text;
    }
    parser->needs = is_answer ? &text.needs : NULL;
    const char *end = parse_parts(parser, start + 1, parser->line_end, true, &text.parts);
    parser->needs = NULL;
    if (end >= parser->line_end)
        complain(parser, start, "this text has no closing quote; it must end on its line");
    else
        scan_from(parser, end + 1);
    return text;
}

/* Walks through a GAME's parts a character or a hole at a time. */
struct list_reader {
    const struct part *part;
    const char *at;
};

static const struct expression *take_term(struct parser *parser, struct list_reader *reader)
{
    uint64_t number = 0;
    const struct expression *term = NULL;
    reader->at += strspn(reader->at, " ");
    if (decimal_take(&reader->at, &number)) {
        term = number <= INT64_MAX ? number_node(parser, (int64_t)number) : NULL;
    } else if (!*reader->at && reader->part->hole && !reader->part->as_characters) {
        term = reader->part->hole;
        reader->part = reader->part->next;
        reader->at = reader->part->bytes;
    }
    return term;
}

/* Such a list can reach its game as numbers, without being written out and read again. */
static void recognise_list(struct parser *parser, struct game_line *game)
{
    const char *colon = strchr(game->text.parts->bytes, ':');
    struct list_reader reader = {game->text.parts, colon ? colon + 1 : ""};
    const struct amount_item *items = NULL;
    for (const struct amount_item **link = &items; colon; reader.at++) {
        struct amount_item *item = new_node(parser, sizeof *item);
        *link = item;
        link = &item->next;
        item->low = take_term(parser, &reader);
        if (!item->low)
            return;
        if (!strncmp(reader.at, "..", 2)) {
            reader.at += 2;
            item->high = take_term(parser, &reader);
            if (!item->high || is_array(item->low) || is_array(item->high))
                return;
        }
        if (*reader.at != ',')
            break;
    }
    if (colon && !*reader.at && !reader.part->hole) {
        game->amounts = items;
        game->prefix = new_string(parser, game->text.parts->bytes, colon + 1);
    }
}

static const char *trim(const char *start, const char *end)
{
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return end;
}

static bool cut_last_word(const char *start, const char **end, const char *word)
{
    size_t nbytes = strlen(word);
    if ((size_t)(*end - start) <= nbytes || memcmp(*end - nbytes, word, nbytes) != 0 ||
        trim(start, *end - nbytes) == *end - nbytes)
        return false;
    *end = trim(start, *end - nbytes);
    return true;
}

/* The range stops at `end`, before the words that may follow it. */
static void parse_vertices(struct parser *parser, struct sweep *vertices, const char *end)
{
    const char *line_end = parser->line_end;
    parser->line_end = end;
    take_symbol(parser);
    if (parser->symbol.kind != SYMBOL_END) {
        vertices->first = parse_number(parser);
        expect(parser, "..", "a range of vertices, as in: game graph 1..n");
        vertices->last = parse_number(parser);
    }
    if (parser->symbol.kind != SYMBOL_END)
        complain_of_symbol(parser, "misere, draws or the end of the line");
    parser->line_end = line_end;
}

void parse_game(struct parser *parser, struct statement *statement)
{
    struct game_line *game = &statement->game;
    const char *start = parser->symbol.start;
    if (parser->symbol.kind != SYMBOL_NAME) {
        complain_of_symbol(parser, "a game's name, or graph or rules");
        return;
    }
    const char *comment = memchr(start, '#', (size_t)(parser->line_end - start));
    const char *end = trim(start, comment ? comment : parser->line_end);
    game->misere = cut_last_word(start, &end, "misere");
    game->draws = cut_last_word(start, &end, "draws");
    game->misere |= cut_last_word(start, &end, "misere");
    struct symbol whole = {SYMBOL_NAME, start, end};
    bool names_file = parser->symbol.end < end && *parser->symbol.end == ':';
    game->kind = symbol_is(parser->symbol, "graph") && !names_file ? GAME_GRAPH
                 : symbol_is(whole, "rules")                       ? GAME_RULES
                                                                   : GAME_NAMED;
    if (game->kind == GAME_GRAPH) {
        parse_vertices(parser, &game->vertices, end);
    } else if (game->kind == GAME_NAMED) {
        parse_parts(parser, start, end, false, &game->text.parts);
        if (!parser->failed)
            recognise_list(parser, game);
    }
    scan_from(parser, parser->line_end);
}
