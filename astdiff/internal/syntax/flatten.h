#pragma once
#include "guard.h"

// FlatNode has the layout of Node in tree.go.
typedef struct {
  uint32_t start, end, next;
  uint16_t kind;
  bool named, extra, missing, named_children;
} FlatNode;

typedef enum { FLAT_OK, FLAT_TOO_SLOW, FLAT_TOO_DEEP, FLAT_NO_MEMORY } FlatStatus;

typedef struct {
  FlatNode *nodes; // the caller frees it
  uint32_t count;
  FlatStatus status;
} FlatTree;

// hooktui_parse parses text within a budget of CPU time and returns its nodes
// in pre-order. After a failure the parser is good only for deleting.
FlatTree hooktui_parse(TSParser *, const Guard *, const char *text, uint32_t length, int64_t budget_ns);
