// Tests that are hard to record. The argument says which.
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int square(int n) {
  return n * n;
}
int first_of(const int* values) {
  return values[0] + 1;
}

static void* work(void* unused) {
  for (int i = 0; i < 20000; ++i) {
    int* values = malloc(64 * sizeof *values);
    values[0] = square(i % 100);
    first_of(values);
    free(values);
  }
  return unused;
}

int main(int count, char** words) {
  const char* mode = words[1];
  square(2);
  if (strcmp(mode, "threads") == 0) {
    pthread_t threads[4];
    for (int i = 0; i < 4; ++i) pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < 4; ++i) pthread_join(threads[i], NULL);
  } else if (strcmp(mode, "fork") == 0) {
    if (fork() == 0) _exit(square(3));
    wait(NULL);
    square(4);
  } else if (strcmp(mode, "crash") == 0) {
    return first_of(NULL);
  } else if (strcmp(mode, "killed") == 0) {
    raise(SIGKILL);
  } else if (strcmp(mode, "slow") == 0) {
    pause();
  } else if (strcmp(mode, "loud") == 0) {
    for (int i = 0; i < 1000000; ++i) fputs("123456789\n", stdout);
  } else if (strcmp(mode, "closes") == 0) {
    for (int descriptor = 0; descriptor < 256; ++descriptor) close(descriptor);
    square(5);
  } else if (strcmp(mode, "fails") == 0) {
    for (int i = 0; i < 99; ++i) square(i);
    return 1;
  } else if (strcmp(mode, "library") == 0) {
    void* library = dlopen("./libcubes.so", RTLD_NOW);
    const int result = ((int (*)(int))dlsym(library, "cube"))(3);
    dlclose(library);
    return square(result) != 729;
  }
  return 0;
}
