/* Judges' files. The first two bytes choose the format and mode, and the chunk size. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t nbytes)
{
    static const char *const texts[] = {"judge:set-nim", "judge:s-nim", "judge:dag",
                                        "judge:chess-game"};
    if (nbytes < 2)
        return 0;
    struct settings settings = fuzz_settings();
    settings.print = bytes[0] / 64U;
    struct grundy_game game;
    grundy_error error;
    insist(catalog_open(&game, texts[bytes[0] % COUNT_OF(texts)], &settings, &error));
    compare_kernels(&game, settings, 40 + 16U * bytes[1], bytes + 2, nbytes - 2);
    catalog_close(&game);
    return 0;
}
