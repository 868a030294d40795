#include "text/read/signature.h"

#include "base/arithmetic.h"

#define BYTES(literal)                                                                             \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

/* A ? stands for any byte. */
static const struct signature {
    struct text start;
    const char *kind, *command;
} signatures[] = {
    {BYTES("\xff\xfe\0\0"), "UTF-32 text", "iconv -f UTF-32 -t UTF-8 FILE"},
    {BYTES("\0\0\xfe\xff"), "UTF-32 text", "iconv -f UTF-32 -t UTF-8 FILE"},
    {BYTES("\xff\xfe"), "UTF-16 text", "iconv -f UTF-16 -t UTF-8 FILE"},
    {BYTES("\xfe\xff"), "UTF-16 text", "iconv -f UTF-16 -t UTF-8 FILE"},
    {BYTES("\x1f\x8b\x08"), "gzip data", "gzip -dc FILE"},
    {BYTES("\x28\xb5\x2f\xfd"), "zstd data", "zstd -dc FILE"},
    {BYTES("\xfd\x37zXZ\0"), "xz data", "xz -dc FILE"},
    {BYTES("BZh?1AY&SY"), "bzip2 data", "bzip2 -dc FILE"},
    {BYTES("BZh?\x17\x72\x45\x38\x50\x90"), "bzip2 data", "bzip2 -dc FILE"},
    {BYTES("PK\x03\x04"), "a zip archive (if it is a spreadsheet, save it as CSV)",
     "unzip -p FILE"},
    {BYTES("%%MatrixMarket"), "a Matrix Market file", "grep -v '^%' FILE | tail -n +2"},
    {BYTES("%MatrixMarket"), "a Matrix Market file", "grep -v '^%' FILE | tail -n +2"},
};

static bool matches(struct text text, struct text signature)
{
    for (size_t i = 0; i < signature.nbytes; i++)
        if (i == text.nbytes || (signature.bytes[i] != '?' && signature.bytes[i] != text.bytes[i]))
            return false;
    return true;
}

static const struct signature *find_signature(struct text start)
{
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (matches(start, signatures[i].start))
            return &signatures[i];
    return NULL;
}

const char *signature_kind(struct text start)
{
    const struct signature *signature = find_signature(start);
    return signature ? signature->kind : NULL;
}

bool signature_check(struct text start, grundy_error *error)
{
    const struct signature *signature = find_signature(start);
    return !signature || fail_at(error, (struct place){1, 1},
                                 "this is %s; convert it with a pipe: %s | grundy ...",
                                 signature->kind, signature->command);
}
