/* The fields of one `read`, or of one row. */
#include "problem/generate/generator.h"

bool draw_field(struct generator *generator, const struct field *field, enum fill fill, char gap)
{
    struct chooser *chooser = &generator->chooser;
    const enum fill outer = chooser->fill;
    const uint64_t outer_scale = chooser->scale;
    chooser->fill = fill;
    chooser->scale = generator->fills[field->slot].scale;
    const bool drawn = (field->alphabet ? draw_word : draw_numbers)(generator, field, gap);
    chooser->fill = outer;
    chooser->scale = outer_scale;
    return drawn;
}

bool end_line(struct generator *generator, const struct statement *read, size_t start)
{
    struct buffer *text = &generator->text;
    for (const struct field *field = read->fields; field; field = field->next)
        generator->origins[field->slot].line_end = generator->chooser.at;
    if (text->nbytes > start)
        text->bytes[text->nbytes - 1] = '\n';
    return text->nbytes > start || read->has_line_each || buffer_append(text, "\n", 1) ||
           fail_memory(generator->run.scope.error);
}

bool draw_line(struct run *run, const struct statement *read)
{
    struct generator *generator = (struct generator *)run;
    const size_t start = generator->text.nbytes;
    for (const struct field *field = read->fields; field; field = field->next)
        if (!draw_field(generator, field, fill_of(generator, field->slot),
                        read->has_line_each ? '\n' : ' '))
            return false;
    return end_line(generator, read, start);
}
