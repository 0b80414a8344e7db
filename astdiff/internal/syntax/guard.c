#include "guard.h"

#include <stdlib.h>
#include <string.h>

// Scanner callbacks carry no context of ours, but a parse stays on its thread.
static _Thread_local struct {
  const Guard *guard;
  bool tripped;
  void (*advance)(TSLexer *, bool);
  int32_t lookahead; // the true one, while the scanner sees it narrowed
} current;

void hooktui_guard_arm(const Guard *guard) {
  current.guard = guard;
  current.tripped = false;
}

bool hooktui_guard_tripped(void) { return current.tripped; }

static unsigned serialize(void *scanner, char *buffer) {
  // The previous state fitted in 1,024 bytes, and one token adds only a few.
  _Alignas(8) char roomy[4096];
  unsigned length = current.guard->original->external_scanner.serialize(scanner, roomy);
  if (length > current.guard->max_state) {
    current.tripped = true;
    return 0;
  }
  memcpy(buffer, roomy, length);
  return length;
}

static bool scan(void *scanner, TSLexer *lexer, const bool *valid) {
  return !current.tripped && current.guard->original->external_scanner.scan(scanner, lexer, valid);
}

static void narrow(TSLexer *lexer) {
  current.lookahead = lexer->lookahead;
  if (lexer->lookahead > 255) lexer->lookahead = 255;
}

static void advance_narrowly(TSLexer *lexer, bool skip) {
  current.advance(lexer, skip);
  narrow(lexer);
}

static bool scan_narrowly(void *scanner, TSLexer *lexer, const bool *valid) {
  current.advance = lexer->advance;
  lexer->advance = advance_narrowly;
  narrow(lexer);
  bool found = scan(scanner, lexer, valid);
  lexer->lookahead = current.lookahead;
  lexer->advance = current.advance;
  return found;
}

void hooktui_guard_init(Guard *guard, const TSLanguage *language, unsigned max_state, bool byte_scanner) {
  *guard = (Guard){.original = language, .max_state = max_state};
  // load, in grammar.go, has refused any ABI above 15.
  size_t size = language->abi_version >= 15   ? sizeof(TSLanguage)
                : language->abi_version == 14 ? offsetof(TSLanguage, since_abi_15)
                                              : offsetof(TSLanguage, primary_state_ids);
  memcpy(&guard->language, language, size);
  if (language->external_scanner.scan) {
    guard->language.external_scanner.scan = byte_scanner ? scan_narrowly : scan;
    guard->language.external_scanner.serialize = serialize;
  }
}

static void *create_counter(void) { return calloc(1, sizeof(uint32_t)); }

static void restore_counter(void *scanner, const char *buffer, unsigned length) {
  memset(scanner, 0, sizeof(uint32_t));
  current.guard->original->external_scanner.deserialize(scanner, buffer, length);
}

void hooktui_guard_clear_state(Guard *guard) {
  guard->language.external_scanner.create = create_counter;
  guard->language.external_scanner.deserialize = restore_counter;
}
