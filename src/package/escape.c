#include "package/escape.h"

#include "base/strings/utf8.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

void put_for_shell(struct sink *page, const char *text)
{
    if (*text && !text[strspn(text, LETTERS_AND_DIGITS "_-+=.,/:@")]) {
        sink_put(page, "%s", text);
        return;
    }
    sink_put(page, "'");
    for (; *text; text++)
        sink_put(page, *text == '\'' ? "'\\%c'" : "%c", *text);
    sink_put(page, "'");
}

static unsigned take_character(struct text *text)
{
    const struct character character = character_at(text->bytes, text->nbytes);
    const bool is_text = character.code != NOT_TEXT;
    *text = text_from(*text, is_text ? character.nbytes : 1);
    return is_text ? character.code : REPLACEMENT_CHARACTER;
}

static bool is_printable_ascii(unsigned code)
{
    return code >= ' ' && code <= '~';
}

void put_for_yaml(struct sink *page, struct text text)
{
    sink_put(page, "\"");
    while (text.nbytes > 0) {
        const unsigned code = take_character(&text);
        if (!is_printable_ascii(code))
            sink_put(page, code > 0xffff ? "\\U%08X" : "\\u%04X", code);
        else
            sink_put(page, code == '"' || code == '\\' ? "\\%c" : "%c", (char)code);
    }
    sink_put(page, "\"");
}

/* Those of Latin-1, but for eth and thorn, which the oldest fonts lack. */
static bool is_accented_letter(unsigned code)
{
    return code >= 0xc0 && code <= 0xff && !strchr("\xf0\xf7\xfe", (int)(code | 0x20));
}

static const char *latex_name_of(unsigned code)
{
    static const char *const names['~' + 1] = {
        ['\\'] = "textbackslash", ['^'] = "textasciicircum", ['~'] = "textasciitilde",
        ['<'] = "textless",       ['>'] = "textgreater",     ['|'] = "textbar"};
    return code < COUNT_OF(names) ? names[code] : NULL;
}

void put_for_latex(struct sink *page, struct text text)
{
    while (text.nbytes > 0) {
        const char *start = text.bytes;
        const unsigned code = take_character(&text);
        if (latex_name_of(code))
            sink_put(page, "\\%s{}", latex_name_of(code));
        else if (!is_printable_ascii(code) && !is_accented_letter(code))
            sink_put(page, "(U+%04X)", code);
        else if (strchr("#$%&_{}", *start))
            sink_put(page, "\\%c", *start);
        else /* The braces keep two characters from becoming a dash or a quotation mark. */
            sink_put(page, strchr("-`'", *start) ? "{%.*s}" : "%.*s", (int)(text.bytes - start),
                     start);
    }
}
