/* VICTIM is a file that the test makes. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

unsigned endless_loop(unsigned x) {
  for (;;) x = x * 3 + 1;
}

unsigned endless_recursion(unsigned x) {
  return endless_recursion(x + 1) + endless_recursion(x + 2);
}

void endless_output(int x) {
  for (;;) printf("noise %d\n", x);
}

int huge_allocation(int x) {
  const size_t size = (size_t)1 << 40;
  char* block = malloc(size);
  memset(block, x, size);
  return block[size - 1];
}

int calls_exit(int x) {
  exit(x / 2);
}

int calls_abort(int x) {
  printf("noise %d\n", x);
  abort();
}

int calls_getchar(int x) {
  return getchar() == x;
}

int calls_fork(int x) {
  if (fork() == 0) _exit(0);
  return x / 2;
}

static void* idle(void* argument) {
  return argument;
}

int starts_thread(int x) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, idle, NULL) == 0) pthread_join(thread, NULL);
  return x / 3;
}

int calls_unlink(int x) {
  return unlink(VICTIM) + x / 4;
}

int overwrites_file(int x) {
  FILE* file = fopen(VICTIM, "w");
  if (!file) return -1;
  fprintf(file, "%d", x);
  return fclose(file);
}

int calls_rand(int x) {
  return rand() % 100 + x / 5;
}

long calls_time(int x) {
  return time(NULL) + x / 6;
}

unsigned digits_by_loop(unsigned x) {
  unsigned digits = 1;
  for (; x >= 10; x /= 10) digits++;
  return digits;
}

unsigned digits_by_recursion(unsigned x) {
  return x < 10 ? 1 : 1 + digits_by_recursion(x / 10);
}
