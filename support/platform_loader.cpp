// Apart from the other platform calls, since a program that is linked statically must not mention `dlopen`.
#ifndef _WIN32

#include <dlfcn.h>

#include "support/platform_process.h"

namespace hlslc::platform {

void* load_function(const std::string& library, const char* name, std::string& problem) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* function = handle ? dlsym(handle, name) : nullptr;
  if (const char* reason = function ? nullptr : dlerror()) problem = reason;
  return function;
}

}  // namespace hlslc::platform

#endif
