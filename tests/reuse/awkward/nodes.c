#include "nodes.h"

#include <stdlib.h>

struct node {
  int value;
  node* next;
};

node* node_new(int value) {
  node* made = calloc(1, sizeof *made);
  made->value = value;
  return made;
}

void node_append(node* list, node* last) {
  while (list->next) list = list->next;
  list->next = last;
}

int node_count(const node* list) {
  return list ? 1 + node_count(list->next) : 0;
}

void node_free(node* list) {
  if (list->next) node_free(list->next);
  free(list);
}

// In no header.
int is_sorted(const int a[static 4]) {
  if (a[0] <= a[1] && a[1] <= a[2] && a[2] <= a[3]) return 1;
  return 0;
}
