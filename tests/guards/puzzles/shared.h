#pragma once

struct Failure {
  int code;
};

int throwsOwn(int code);
int drawsTicket(int n);

inline int nextTicket(int first) {
  static int next = first;
  return ++next;
}
