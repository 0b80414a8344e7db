#include "flatten.h"

#include <stdlib.h>
#include <time.h>

typedef struct {
  const char *text;
  uint32_t length;
  int64_t wall_deadline, cpu_deadline;
} Job;

static int64_t now(clockid_t clock) {
  struct timespec t = {0};
  clock_gettime(clock, &t);
  return (int64_t)t.tv_sec * 1000000000 + t.tv_nsec;
}

static const char *read_text(void *payload, uint32_t offset, TSPoint position, uint32_t *length) {
  const Job *job = payload;
  *length = offset < job->length ? job->length - offset : 0;
  return *length ? job->text + offset : "";
}

// The budget is CPU time, so that a busy machine gives the same answer as an
// idle one. The wall clock goes first because reading it is no system call.
static bool should_stop(TSParseState *state) {
  const Job *job = state->payload;
  if (hooktui_guard_tripped()) return true;
  return now(CLOCK_MONOTONIC) > job->wall_deadline && now(CLOCK_THREAD_CPUTIME_ID) > job->cpu_deadline;
}

// flatten does not recurse: while a node is open, its next field holds the
// index of its parent.
static FlatTree flatten(TSNode root) {
  FlatTree flat = {0};
  uint32_t capacity = 0, parent = 0;
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  for (bool more = true; more;) {
    if (flat.count == capacity) {
      capacity += ts_node_descendant_count(root);
      FlatNode *grown = realloc(flat.nodes, capacity * sizeof(FlatNode));
      if (!grown) {
        flat.status = FLAT_NO_MEMORY;
        break;
      }
      flat.nodes = grown;
    }
    TSNode node = ts_tree_cursor_current_node(&cursor);
    uint32_t at = flat.count++;
    flat.nodes[at] = (FlatNode){
        .start = ts_node_start_byte(node),
        .end = ts_node_end_byte(node),
        .next = parent,
        .kind = ts_node_symbol(node),
        .named = ts_node_is_named(node),
        .extra = ts_node_is_extra(node),
        .missing = ts_node_is_missing(node),
        .named_children = ts_node_named_child_count(node) > 0,
    };
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      parent = at;
      continue;
    }
    for (;; at = parent) {
      parent = flat.nodes[at].next;
      flat.nodes[at].next = flat.count;
      if (ts_tree_cursor_goto_next_sibling(&cursor)) break;
      if (!(more = ts_tree_cursor_goto_parent(&cursor))) break;
    }
  }
  ts_tree_cursor_delete(&cursor);
  return flat;
}

FlatTree hooktui_parse(TSParser *parser, const Guard *guard, const char *text, uint32_t length, int64_t budget_ns) {
  hooktui_guard_arm(guard);
  ts_parser_set_language(parser, &guard->language);
  Job job = {text, length, now(CLOCK_MONOTONIC) + budget_ns, now(CLOCK_THREAD_CPUTIME_ID) + budget_ns};
  TSTree *tree = ts_parser_parse_with_options(parser, NULL, (TSInput){.payload = &job, .read = read_text},
                                              (TSParseOptions){&job, should_stop});
  FlatTree flat = {.status = FLAT_TOO_SLOW};
  if (hooktui_guard_tripped()) {
    flat.status = FLAT_TOO_DEEP;
  } else if (tree) {
    flat = flatten(ts_tree_root_node(tree));
  }
  ts_tree_delete(tree);
  return flat;
}
