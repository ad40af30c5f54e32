#include "not_cxx.h"

int is_private(const struct flags* flags) {
  if (flags && flags->private) return 1;
  return 0;
}
