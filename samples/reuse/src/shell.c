#include "shell.h"

int argument_count(const char* command, size_t length) {
  int count = 0;
  for (size_t i = 0; i < length; i++) {
    if (command[i] != ' ' && (i + 1 == length || command[i + 1] == ' ')) count++;
  }
  return count;
}

static int signal_of(int status) {
  if (status == 139) return 11;
  return status - 128;
}

int exit_code(int status, int strict) {
  if (status > 128) return -signal_of(status);
  if (!strict) return 0;
  return status;
}
