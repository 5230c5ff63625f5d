#define CATCH_CONFIG_RUNNER
#include "tests/harness/catch.h"

int main(int count, char** values) { return Catch::Session().run(count, values); }
