#include <assert.h>
#include <ctype.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

int loops(int n) {
  for (;;) n ^= 1;
}

int recurses(int n) {
  volatile char frame[2000];
  frame[n] = 1;
  return recurses(n) + frame[n];
}

int floods(int n) {
  static const char block[1 << 16];
  for (;;) fwrite(block, 1, sizeof block - n, stdout);
}

int hoards(int n) {
  return *(char*)malloc((1UL << 40) + n);
}
int exits(int n) {
  exit(n);
}
int aborts(int n) {
  abort();
}

int asserts(int n) {
  assert(n);
  return n;
}

int readsCharacter(int n) {
  return getchar();
}
int forks(int n) {
  return fork();
}

static void triple(void* number) {
  *(int*)number *= 3;
}
static void* exitWithCleanup(void* number) {
  pthread_cleanup_push(triple, number);
  pthread_exit((void*)1);
  pthread_cleanup_pop(0);
}
int startsThread(int n) {
  pthread_t thread;
  void* result;
  pthread_create(&thread, NULL, exitWithCleanup, &n);
  pthread_join(thread, &result);
  return n + (int)(long)result;
}

int unlinks(int n) {
  return unlink("");
}

static jmp_buf place;
static void jumpBack(int n) {
  longjmp(place, n);
}

int jumps(int n) {
  const int value = setjmp(place);
  if (value == 0) jumpBack(n);
  return value;
}

int jumpsNowhere(int n) {
  jumpBack(n);
  return 0;
}

static void borrowPlace(void) {
  jmp_buf saved;
  memcpy(saved, place, sizeof saved);
  for (int i = 0; i < 5000; ++i) {
    if (setjmp(place) == 0) jumpBack(1);
  }
  memcpy(place, saved, sizeof saved);
}

int jumpsToASavedPlace(int n) {
  const int value = setjmp(place);
  if (value != 0) return value;
  borrowPlace();
  jumpBack(n);
  return 0;
}

// The libraries' own texts lie at random addresses, far above the globals.
int seesFixedAddresses(int n) {
  return ((unsigned long)strerror(n) - (unsigned long)place) >> 32 == 0;
}

int indexesLocal(int n) {
  int array[4];
  array[n] = n;
  return array[n];
}

int indexesHeap(int n) {
  return ((int*)calloc(4, sizeof(int)))[n];
}

static int table[] = {10, 20, 30};
int indexesGlobal(int n) {
  return table[n];
}
int classifies(int n) {
  return isalpha(n) != 0;
}

int rollsDice(int n) {
  return rand();
}
int tellsTime(int n) {
  return time(NULL);
}
int readsUninitialised(int n) {
  return *(int*)malloc(sizeof(int));
}

static int counter = 100;
int counts(int n) {
  return counter += n;
}

static _Thread_local int perThread = 1;
int countsPerThread(int n) {
  return perThread += n;
}
