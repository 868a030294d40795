/* Guy and Smith's codes: `0.77`, `.77`, `4.07`. */
#include "catalog/parsers/parsers.h"
#include "games/octal/octal.h"

struct game *open_octal(const char *code, const struct settings *settings, grundy_error *error)
{
    struct octal_rules rules = {{*code == '4' ? LEAVES_TWO_HEAPS : 0}, 0, false};
    const char *point = code + (*code == '0' || *code == '4');
    size_t nplaces = *point == '.' ? strspn(point + 1, "01234567") : 0;
    if (point[(*point == '.') + nplaces] || (nplaces == 0 && point == code)) {
        fail(error, GRUNDY_BAD_ARGUMENT,
             "'%.60s' is no octal code; write 0 or 4, a point, and digits from 0 to 7, like "
             "octal:0.77",
             code);
        return NULL;
    }
    if (nplaces > MAX_OCTAL_PLACES) {
        fail(error, GRUNDY_BAD_ARGUMENT, "an octal code may have at most %d places; shorten it",
             MAX_OCTAL_PLACES);
        return NULL;
    }
    for (unsigned place = 1; place <= nplaces; place++) {
        rules.digits[place] = (uint8_t)(point[place] - '0');
        rules.last = rules.digits[place] ? place : rules.last;
    }
    return octal_open(&rules, settings, error);
}
