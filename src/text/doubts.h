#include "text/titles.h"
#define doubts_raise titles_check
