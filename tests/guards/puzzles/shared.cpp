#include "shared.h"

int throwsOwn(int code) {
  throw Failure{code};
}
int drawsTicket(int n) {
  return nextTicket(n);
}
