/* And, or, not and "there is a number". A variable that an automaton lacks may be any number. */
#ifndef AUTOMATA_LOGIC_H
#define AUTOMATA_LOGIC_H

#include "automata/automaton.h"

/* Accepts all numbers for these variables, or none. */
struct automaton *automaton_always(struct automata *all, uint64_t variables, bool accepts);

struct automaton *automaton_and(struct automaton *a, struct automaton *b);
struct automaton *automaton_or(struct automaton *a, struct automaton *b);
struct automaton *automaton_xor(struct automaton *a, struct automaton *b);
struct automaton *automaton_not(struct automaton *a);

/* Reads names[v] in place of each of its variables v. Two may get the same name. */
struct automaton *automaton_rename(struct automaton *a, const uint8_t names[NVARIABLES]);

/* There are numbers for these variables with which it accepts. */
struct automaton *automaton_hide(struct automaton *a, uint64_t variables);

/* Automata that all must accept. All zeros is none. */
struct facts {
    struct buffer list;
    bool failed;
};

void facts_add(struct facts *facts, struct automaton *fact);
struct facts facts_copy(const struct facts *facts);
void facts_free(struct facts *facts);

/* Joins the facts, and hides all variables but `kept`, each as early as it can. It frees them. */
struct automaton *facts_join(struct automata *all, struct facts *facts, uint64_t kept);

/* False if it is NULL. */
bool automaton_test_empty(struct automaton *a, bool *is_empty);

#endif
