/* Compiles the shader named by its argument on several threads, and succeeds if each gets the module which the build
   embedded. */

#include <hlslc/hlslc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "tint.ps.h"

enum { kThreadCount = 4, kRounds = 5 };

struct Worker {
  pthread_t thread;
  hlslc_context* context;
  const char* path;
  int matches;
};

static int compiles_to_embedded_module(hlslc_context* context, const char* path) {
  const char* arguments[] = {"-T", "ps_6_0", "-E", "shade", "-DSCALE=2", path};
  const hlslc_request request = {.struct_size = sizeof request, .arguments = arguments, .argument_count = 6};
  hlslc_result* result = hlslc_compile(context, &request);
  fputs(hlslc_result_text(result, HLSLC_OUTPUT_MESSAGES), stderr);

  size_t word_count = 0;
  const uint32_t* words = hlslc_result_module(result, &word_count);
  const int same = word_count * sizeof *words == sizeof g_tint_ps && memcmp(words, g_tint_ps, sizeof g_tint_ps) == 0;
  hlslc_result_destroy(result);
  return same;
}

static void* work(void* argument) {
  struct Worker* worker = argument;
  for (int i = 0; i < kRounds; ++i) worker->matches += compiles_to_embedded_module(worker->context, worker->path);
  return NULL;
}

int main(int count, char** values) {
  hlslc_context* context = hlslc_context_create();
  struct Worker workers[kThreadCount];
  for (int i = 0; i < kThreadCount; ++i) {
    workers[i] = (struct Worker){.context = context, .path = values[count - 1]};
    if (pthread_create(&workers[i].thread, NULL, work, &workers[i]) != 0) return 1;
  }
  int matches = 0;
  for (int i = 0; i < kThreadCount; ++i) {
    pthread_join(workers[i].thread, NULL);
    matches += workers[i].matches;
  }
  hlslc_context_destroy(context);
  return matches == kThreadCount * kRounds ? 0 : 1;
}
