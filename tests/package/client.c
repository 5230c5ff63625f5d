/* Compiles the shader named by its argument, and succeeds if that gives the module which the build embedded. */

#include <hlslc/hlslc.h>
#include <stdio.h>
#include <string.h>

#include "tint.ps.h"

int main(int count, char** values) {
  const char* arguments[] = {"-T", "ps_6_0", "-E", "shade", "-DSCALE=2", values[count - 1]};
  const hlslc_request request = {.struct_size = sizeof request, .arguments = arguments, .argument_count = 6};
  hlslc_result* result = hlslc_compile(NULL, &request);
  fputs(hlslc_result_text(result, HLSLC_OUTPUT_MESSAGES), stderr);

  size_t word_count = 0;
  const uint32_t* words = hlslc_result_module(result, &word_count);
  const int same = word_count * sizeof *words == sizeof g_tint_ps && memcmp(words, g_tint_ps, sizeof g_tint_ps) == 0;
  hlslc_result_destroy(result);
  return same ? 0 : 1;
}
