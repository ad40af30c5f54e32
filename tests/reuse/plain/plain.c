#include "plain.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int threshold = 4;

double ratio(double a, double b) {
  if (b == 0) return INFINITY;
  return a / b + 0.1;
}

void greet(int count) {
  if (count > 1) {
    puts("hello all");
  } else {
    puts("hello");
  }
}

int visit(int count, int (*visitor)(const point*, enum mode)) {
  const point p = {1, 2};
  if (count > 2 && visitor(&p, ON) < 0) return 4;
  return 7;
}

point flip(point p, enum mode how) {
  const point flipped = {p.y, p.x};
  return how == ON ? flipped : p;
}

void arm(struct alarm* bell, int level) {
  if (level < 0) {
    bell->level = -3;
  } else {
    bell->ready = 1;
  }
}

size_t fill(unsigned short* out, size_t count) {
  for (size_t i = 0; i < count; ++i) out[i] = (unsigned short)(i + 3);
  return count;
}

char* copy_of(const char* text) {
  if (!*text) return NULL;
  return strcpy(malloc(strlen(text) + 1), text);
}

bool above(int x) {
  if (x > threshold) return true;
  return false;
}

int may_go(struct pole* p) {
  if (p->lamp->now == GREEN) return 1;
  return 0;
}

int corner(int grid[2][2]) {
  if (grid[1][1] > 5) return 1;
  return 0;
}

int set_level(struct box* b, int level) {
  if (level < 0) return -2;
  b->level = level;
  return 0;
}

struct square {
  struct shape head;
  int side;
};

struct shape* shape_new(int side) {
  struct square* square = malloc(sizeof *square);
  *square = (struct square){{1}, side % 100};
  return &square->head;
}

int shape_area(const struct shape* shape) {
  const struct square* square = (const struct square*)shape;
  if (square->side < 0) return 0;
  return square->side * square->side;
}
