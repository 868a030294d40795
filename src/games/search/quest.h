/* What a search is to find. */
#ifndef GAMES_SEARCH_QUEST_H
#define GAMES_SEARCH_QUEST_H

enum quest {
    QUEST_VALUE,
    QUEST_FIRST_WIN, /* the outcome, from the options up to the first that is a loss */
    QUEST_ALL_WINS   /* the outcome of every option */
};

#endif
