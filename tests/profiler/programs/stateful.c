// Functions on large, linked or opaque state, which run on assumed memory.
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define TEN(prefix)                                                                                      \
  int prefix##0, prefix##1, prefix##2, prefix##3, prefix##4, prefix##5, prefix##6, prefix##7, prefix##8, \
      prefix##9;

struct session;
struct peer {
  struct session* session;
  struct peer* next;
  union {
    long count;
    const char* label;
  } extra;
  unsigned is_open : 1, kind : 3;
};

struct session {
  TEN(a) TEN(b) TEN(c) TEN(d) TEN(e) struct peer* peers, *owner;
  void* user_data;
  int (*on_close)(struct session*, int);
  int state;
  unsigned long flags;
  char name[];
};

struct settings {
  TEN(a) TEN(b) TEN(c) TEN(d) TEN(e) int limit;
  long served;
} settings;

int open_peers(const struct session* s) {
  int count = 0;
  for (const struct peer* p = s->peers; p; p = p->next) {
    if (p->is_open) ++count;
  }
  return count;
}

int open_peers_again(const struct session* s) {
  int count = 0;
  const struct peer* p = s->peers;
  while (p != NULL) {
    count += p->is_open ? 1 : 0;
    p = p->next;
  }
  return count;
}

int reads_every_kind(struct session* s) {
  if (s->state != 7341) return 1;
  if (!(s->flags & 1UL << 40)) return 2;
  if (s->owner->kind != 5) return 3;
  if (strcmp(s->owner->extra.label, "admin") != 0) return 4;
  if (((long*)s->user_data)[3] != 99) return 5;
  return s->name[0] == 'q' ? 6 : 7;
}

void set_state(struct session* s, int state) {
  s->state = state + 1;
  s->owner->session->a3 = 0;
}

void set_state_reordered(struct session* s, int state) {
  if (s->owner->session->a3 != 0) s->owner->session->a3 = 0;
  s->state = state + 1;
}

void set_state_elsewhere(struct session* s, int state) {
  s->state = state + 1;
  s->owner->session->a4 = 0;
}

void add_peer(struct session* s, long count) {
  struct peer* p = calloc(1, sizeof *p);
  p->extra.count = count;
  p->session = s;
  p->next = p;
  s->peers = p;
}

void add_peer_later(struct session* s, long count) {
  free(malloc(100));
  s->peers = calloc(1, sizeof(struct peer));
  s->peers->next = s->peers;
  s->peers->session = s;
  s->peers->extra.count = count;
}

void add_peer_unlinked(struct session* s, long count) {
  struct peer* p = calloc(1, sizeof *p);
  p->extra.count = count;
  p->session = s;
  s->peers = p;
}

void drop_session(struct session* s) {
  if (s->owner) free(s->owner);
  free(s);
}

void drop_session_leaking(struct session* s) {
  if (s->owner) s->owner = NULL;
  free(s);
}

int serve(int amount) {
  if (amount > settings.limit) return -1;
  settings.served += amount;
  return 0;
}

int event_add(void* event, int timeout);
int event_del(void* event, int timeout);
int query_size(int handle, long* size);

int arm(struct session* s, int seconds) {
  return event_add(s->user_data, seconds / 2) < 0 ? 3 : 4;
}

int arm_again(struct session* s, int seconds) {
  const int half = seconds / 2;
  if (event_add(s->user_data, half) >= 0) return 4;
  return 3;
}

int arm_longer(struct session* s, int seconds) {
  return event_add(s->user_data, seconds / 3) < 0 ? 3 : 4;
}

int disarm(struct session* s, int seconds) {
  return event_del(s->user_data, seconds / 2) < 0 ? 3 : 4;
}

int size_class(int handle) {
  long size;
  if (query_size(handle, &size) != 0) return -1;
  return size == 4096 ? 1 : 0;
}

int close_session(struct session* s) {
  if (s->on_close && s->on_close(s, 3) == 12) return 1;
  return 0;
}

int first_line_is_magic(const char* path) {
  char line[16];
  FILE* file = fopen(path, "r");
  if (!file) return -1;
  const int found = fgets(line, sizeof line, file) && strcmp(line, "magic") == 0;
  fclose(file);
  return found;
}

void save_count(const char* path, int count) {
  FILE* file = fopen(path, "w");
  if (!file) return;
  fprintf(file, "%d", count);
  fclose(file);
}

void save_count_in_hex(const char* path, int count) {
  FILE* file = fopen(path, "w");
  if (!file) return;
  fprintf(file, "%x", count);
  fclose(file);
}

long sum_of(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  long sum = 0;
  for (int i = 0; i < count && i < 3; ++i) sum += va_arg(arguments, int) % 100;
  va_end(arguments);
  return sum;
}

static int never_returns(struct session* s) {
  assert(s->a1 * 0 == 1);
  return s->a2;
}

int after_hopeless_callee(struct session* s) {
  if (never_returns(s) == 3) return 1;
  return s->state > 2 ? 2 : 3;
}

// A tiny parser, whose inner functions need a state that only it makes.
struct parser {
  TEN(a) TEN(b) TEN(c) TEN(d) TEN(e) const char* next;
  unsigned seal;
  int depth;
};

static unsigned seal_of(const struct parser* p) {
  unsigned seal = 2166136261U;
  for (int i = 0; i <= p->depth % 8; ++i) seal = (seal ^ (unsigned)*p->next) * 16777619U;
  return seal * seal >> 3;
}

int parse_item(struct parser* p) {
  if (p->seal * p->seal != seal_of(p) * seal_of(p)) return -1;
  if (*p->next == '(') return ++p->depth;
  if (*p->next == ')') return --p->depth;
  return 0;
}

int parse(const char* text) {
  struct parser p = {.next = text};
  for (; *p.next && p.depth >= 0; ++p.next) {
    p.seal = seal_of(&p);
    parse_item(&p);
  }
  return p.depth;
}

// Pairs that differ only in what a stored pointer or a large number stands for.
#define STORES(name, what)                   \
  void name(struct session* s, int x) {      \
    if (x > 3) s->user_data = (void*)(what); \
  }
static const int kLow[] = {1, 2}, kLowAgain[] = {1, 2}, kHigh[] = {1, 3};
STORES(store_strcmp, strcmp)
STORES(store_strcasecmp, strcasecmp)
STORES(store_low, kLow)
STORES(store_low_again, kLowAgain)
STORES(store_high, kHigh)
STORES(store_abc, "\0abc")
STORES(store_xyz, "\0xyz")

void flag_large(struct session* s, int x) {
  if (x > 3) s->flags = 100000000000000UL;
}

void flag_larger(struct session* s, int x) {
  if (x > 3) s->flags = 120000000000000UL;
}

void free_data(struct session* s) {
  if (s->user_data && s->state > 3) free(s->user_data);
}

void free_header(struct session* s) {
  if (s->user_data && s->state > 3) free((char*)s->user_data - 1);
}

int* share_count(struct session* s, int x) {
  int* count = malloc(sizeof *count);
  *count = x > 3 ? x : 0;
  s->user_data = count;
  return count;
}

int* copy_count(struct session* s, int x) {
  int* count = malloc(sizeof *count);
  *count = x > 3 ? x : 0;
  s->user_data = memcpy(malloc(sizeof *count), count, sizeof *count);
  return count;
}

void notify(struct session* s);

void notify_as_starting(struct session* s) {
  s->state = 1000;
  notify(s);
  s->state = 0;
}

void notify_as_stopping(struct session* s) {
  s->state = 2000;
  notify(s);
  s->state = 0;
}

int plus(int left, int right) {
  return left + right;
}
