/* The grammar of KDL 2, without recursion. */
#ifndef TEXT_GRAMMAR_H
#define TEXT_GRAMMAR_H

#include "text/assembler.h"

/* Reads the assembler's whole text, and hands it every node that is not commented out. */
void read_nodes(struct assembler *assembler);

#endif
