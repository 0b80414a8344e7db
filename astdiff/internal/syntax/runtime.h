// The part of tree-sitter's C API that this package uses. go-tree-sitter compiles
// the runtime into the program, but cgo cannot include another module's
// headers. parse.go checks the sizes of these types against the binding's.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct TSParser TSParser;
typedef struct TSTree TSTree;

typedef struct { uint32_t row, column; } TSPoint;
typedef struct { uint32_t context[4]; const void *id; const TSTree *tree; } TSNode;
typedef struct { const void *tree; const void *id; uint32_t context[3]; } TSTreeCursor;
typedef struct { void *payload; uint32_t current_byte_offset; bool has_error; } TSParseState;
typedef struct { void *payload; bool (*progress_callback)(TSParseState *); } TSParseOptions;
typedef struct {
  void *payload;
  const char *(*read)(void *payload, uint32_t offset, TSPoint position, uint32_t *length);
  int encoding; // 0 is UTF-8
  void *decode;
} TSInput;

// The first fields of a lexer.
typedef struct TSLexer {
  int32_t lookahead;
  uint16_t result_symbol;
  void (*advance)(struct TSLexer *, bool skip);
} TSLexer;

// A generated grammar, whose layout is fixed for each ABI version.
typedef struct {
  uint32_t abi_version, counts[8];
  uint16_t max_alias_sequence_length;
  const void *tables[15];
  uint16_t keyword_capture_token;
  struct {
    const void *states, *symbol_map;
    void *(*create)(void);
    const void *destroy;
    bool (*scan)(void *scanner, TSLexer *, const bool *valid);
    unsigned (*serialize)(void *scanner, char *buffer);
    void (*deserialize)(void *scanner, const char *buffer, unsigned length);
  } external_scanner;
  const void *primary_state_ids;
  struct {
    const void *name, *reserved_words;
    uint16_t max_reserved_word_set_size;
    uint32_t supertype_count;
    const void *supertype_tables[3];
    uint8_t version[3];
  } since_abi_15;
} TSLanguage;

void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));

TSParser *ts_parser_new(void);
void ts_parser_delete(TSParser *);
bool ts_parser_set_language(TSParser *, const TSLanguage *);
TSTree *ts_parser_parse_with_options(TSParser *, const TSTree *, TSInput, TSParseOptions);

TSNode ts_tree_root_node(const TSTree *);
void ts_tree_delete(TSTree *);

TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);

uint32_t ts_node_descendant_count(TSNode);
uint32_t ts_node_named_child_count(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint16_t ts_node_symbol(TSNode);
bool ts_node_is_named(TSNode);
bool ts_node_is_extra(TSNode);
bool ts_node_is_missing(TSNode);
