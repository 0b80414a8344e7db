// A guard stands between tree-sitter and a grammar's hand-written scanner.
// Several scanners overrun their state buffer or abort on deep nesting, and two
// index <ctype.h>'s table with whole code points. Either would end the process.
#pragma once
#include "runtime.h"

typedef struct {
  TSLanguage language; // a copy whose scanner calls go through the guard
  const TSLanguage *original;
  unsigned max_state;
} Guard;

// With byte_scanner, the scanner sees every code point above 255 as 255.
void hooktui_guard_init(Guard *, const TSLanguage *, unsigned max_state, bool byte_scanner);

// hooktui_guard_clear_state mends a scanner whose state is one counter, which it neither allocates nor resets.
void hooktui_guard_clear_state(Guard *);

// hooktui_guard_arm begins a parse on this thread.
void hooktui_guard_arm(const Guard *);

// hooktui_guard_tripped reports whether the scanner's state has outgrown
// max_state during this thread's parse, whose result is then worthless.
bool hooktui_guard_tripped(void);
