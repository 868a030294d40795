/* GAME texts, apart from those that name a file. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t nbytes)
{
    char *text = strndup((const char *)bytes, nbytes);
    if (text && !grundy_game_file(text))
        try_game(text);
    free(text);
    return 0;
}
