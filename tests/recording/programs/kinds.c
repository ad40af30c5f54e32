// One call for each kind of C argument. The stack and the heap are dirtied first, with addresses.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Point {
  char tag;
  double x;
  unsigned low : 3;
};
struct Wide {
  long values[5];
};
struct Node {
  int value;
  struct Node* next;
};
union Either {
  long number;
  const char* text;
};

static int total;

int add(int a, short b) {
  a += b;
  return a;
}
bool is_odd(unsigned long n) {
  return n % 2 == 1;
}
int sum(const int* values, int count) {
  return count == 0 ? 0 : values[0] + sum(values + 1, count - 1);
}
int largest(const int* first, const int* last) {
  int best = *first;
  for (; first != last; ++first) best = *first > best ? *first : best;
  return best;
}
void shout(char* to, const char* from) {
  while ((*to++ = *from >= 'a' ? *from - 32 : *from)) ++from;
}
int zeros(const char* bytes, int count) {
  int found = 0;
  while (count-- > 0) found += bytes[count] == 0;
  return found;
}
struct Point mirror(struct Point p) {
  p.x = -p.x;
  return p;
}
struct Wide doubled(struct Wide w) {
  for (int i = 0; i < 5; ++i) w.values[i] *= 2;
  return w;
}
struct Node* push(struct Node* list, int value) {
  struct Node* node = malloc(sizeof *node);
  node->value = value;
  node->next = list;
  return node;
}
static int negate(int n) {
  return -n;
}
int twice(int (*f)(int), int n) {
  return f(f(n) + 1);
}
long number_of(const union Either* either) {
  return either->number + 1;
}
int count_up(int by) {
  return total += by;
}
int ignores(const int* freed, int n) {
  return freed ? n + 1 : n;
}
// No search guesses a text with this hash.
int is_password(const char* text) {
  unsigned long hash = 0;
  while (*text) hash = hash * 1099511628211u + (unsigned char)*text++;
  if (hash * hash % 1000000007 == 541802709) return 1;
  return 0;
}
int is_rude(const char* text) {
  return text[0] == '!' && text[1] == '!';
}
int step(int n) {
  return n * 3 % 1000003;
}

static void dirty(void) {
  void* volatile junk[512];
  for (int i = 0; i < 512; ++i) junk[i] = i % 2 ? (void*)&junk[i] : malloc(16 + i);
  for (int i = 0; i < 512; i += 2) {
    *((void**)junk[i] + 1) = junk[1];
    free(junk[i]);
  }
}

static long run(void) {
  int after[2] = {9, 9};
  int values[3] = {4, 7, 5};
  int before[2] = {8, 8};
  char room[16];
  struct Point p;
  p.tag = 'p';
  p.x = 1.5;
  p.low = 5;
  union Either either = {100000};
  int* freed = malloc(400);
  free(freed);

  long result = add(2, 3) + is_odd(7) + sum(values, 3) + largest(values, values + 3);
  result += largest(after, after + 2) + largest(before, before + 2);
  shout(room, "abc");
  result +=
      room[0] + zeros("a\0b", 3) + (long)mirror(p).x + doubled((struct Wide){{1, 2, 3, 4, 5}}).values[4];
  result += push(push(NULL, 1), 2)->value + twice(negate, 4) + number_of(&either);
  result += count_up(2);
  result += count_up(3) + ignores(freed, 1);
  result += is_password("open sesame");
  for (int i = 1; i <= 100000; ++i) result += step(i);
  return result;
}

int main(void) {
  dirty();
  printf("%ld\n", run());
  return 0;
}
