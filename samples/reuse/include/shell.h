#ifndef SHELL_H
#define SHELL_H

#include <stddef.h>

int argument_count(const char* command, size_t length);
int exit_code(int status, int strict);

#endif
