// C functions whose tests need each construct that saber translates from C++ to C.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define PARAMETERS(list) list

typedef enum { RED, GREEN } light;
enum mode { OFF, ON };
typedef struct {
  int x, y;
} point;
struct lamp {
  light now;
};
struct pole {
  struct lamp* lamp;
};
struct alarm {
  unsigned ready : 1;
  int level : 4;
};
struct box {
  int private;  // a keyword of C++
  int level;
};
// The head of a larger block.
struct shape {
  int kind;
};
extern int threshold;

double ratio(double a, double b);
void greet(int count);
int visit(int count, int (*visitor)(const point*, enum mode));
point flip(point p, enum mode how);
void arm(struct alarm* bell, int level);
size_t fill(unsigned short* out, size_t count);
char* copy_of(const char* text);
bool above(int x);
int may_go(struct pole* p);
int corner(int grid[2][2]);
struct shape* shape_new(int side);
int shape_area(const struct shape* shape);
extern int set_level PARAMETERS((struct box * b, int level));
