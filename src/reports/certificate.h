/* A proof as JSON, with all that another program needs to prove it again. */
#ifndef REPORTS_CERTIFICATE_H
#define REPORTS_CERTIFICATE_H

#include "output/sink.h"

/* The game must have a proof for this need, and be held. */
bool certificate_write(struct sink *sink, const struct game *game, enum need need,
                       grundy_error *error);

#endif
