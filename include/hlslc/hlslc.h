/* libhlslc compiles HLSL to SPIR-V. All text is UTF-8. No function prints, exits or throws. */

#ifndef HLSLC_HLSLC_H
#define HLSLC_HLSLC_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(HLSLC_BUILDING_SHARED)
#define HLSLC_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define HLSLC_API __attribute__((visibility("default")))
#else
#define HLSLC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Holds the files read from disk, for any number of threads that compile at once. Changed files are read again. */
typedef struct hlslc_context hlslc_context;
/* Owns everything that its functions return. */
typedef struct hlslc_result hlslc_result;
/* One question to an include callback. */
typedef struct hlslc_include hlslc_include;

/* Text that a compilation can produce besides the module. */
typedef enum hlslc_output {
  HLSLC_OUTPUT_MESSAGES = 1,           /* the diagnostics as the program prints them; always there */
  HLSLC_OUTPUT_PREPROCESSED = 2,       /* asking for this stops before there is a module */
  HLSLC_OUTPUT_LISTING = 4,            /* SPIR-V assembly */
  HLSLC_OUTPUT_REFLECTION = 8,         /* JSON */
  HLSLC_OUTPUT_REFLECTION_HEADER = 16, /* C++ structs */
  HLSLC_OUTPUT_EFFECT = 32             /* the JSON manifest; always there under an fx profile */
} hlslc_output;

typedef enum hlslc_severity { HLSLC_NOTE, HLSLC_WARNING, HLSLC_ERROR } hlslc_severity;

/* Later versions may add fields at the end of each struct. */
typedef struct hlslc_diagnostic {
  hlslc_severity severity; /* a note explains the error or warning before it */
  const char* message;
  const char* warning_name; /* what follows -W, or "" */
  const char* file;         /* "" when no source is to blame */
  uint32_t line;            /* from 1 */
  uint32_t column;          /* in bytes, from 1 */
  uint32_t end_column;      /* just past the range */
} hlslc_diagnostic;

typedef struct hlslc_binding {
  const char* name;
  char register_class;     /* 'b', 't', 's' or 'u' */
  int32_t register_number; /* -1 if the source gives none */
  uint32_t space;
  int is_counter; /* whether this is the counter of the buffer `name` */
  uint32_t set;   /* these two hold the usual choice, and the callback may change them */
  uint32_t binding;
} hlslc_binding;

/* Called on the compiling thread, once for each path that an #include might mean. Doing nothing says that there is no
   such file. */
typedef void (*hlslc_include_callback)(void* user_data, const char* path, hlslc_include* include);
typedef void (*hlslc_binding_callback)(void* user_data, hlslc_binding* binding);

typedef struct hlslc_request {
  size_t struct_size;           /* sizeof(hlslc_request) */
  const char* const* arguments; /* as on the command line, without the program's name; no file is written */
  size_t argument_count;
  const char* source; /* or NULL to read the file that the arguments name, which otherwise only names the source */
  size_t source_size;
  uint32_t outputs;                  /* hlslc_output values, or-ed together */
  hlslc_include_callback on_include; /* or NULL to read from disk */
  hlslc_binding_callback on_binding; /* or NULL */
  void* user_data;
} hlslc_request;

HLSLC_API const char* hlslc_version(void);

/* NULL if memory ran out. */
HLSLC_API hlslc_context* hlslc_context_create(void);
HLSLC_API void hlslc_context_destroy(hlslc_context* context);

/* The context may be NULL. Returns NULL only if memory ran out; the functions below take that as a failed result. */
HLSLC_API hlslc_result* hlslc_compile(hlslc_context* context, const hlslc_request* request);

/* An include callback's answers. The text is copied. */
HLSLC_API void hlslc_include_provide(hlslc_include* include, const char* text, size_t size);
HLSLC_API void hlslc_include_from_disk(hlslc_include* include);

HLSLC_API int hlslc_result_succeeded(const hlslc_result* result);
/* NULL, and no words, if there is no module. */
HLSLC_API const uint32_t* hlslc_result_module(const hlslc_result* result, size_t* word_count);
/* The module at this index in an effect's manifest. NULL, and no words, once the index is past the last. */
HLSLC_API const uint32_t* hlslc_result_effect_module(const hlslc_result* result, size_t index, size_t* word_count);
/* "" if the output was not asked for or not reached. */
HLSLC_API const char* hlslc_result_text(const hlslc_result* result, hlslc_output output);
/* Each returns NULL once the index is past the last. The files are those read, even if the compilation failed. */
HLSLC_API const hlslc_diagnostic* hlslc_result_diagnostic(const hlslc_result* result, size_t index);
HLSLC_API const char* hlslc_result_file(const hlslc_result* result, size_t index);
HLSLC_API void hlslc_result_destroy(hlslc_result* result);

/* Gives one scalar of an effect's parameter, counting through its elements, rows and lanes. */
typedef double (*hlslc_parameter_callback)(void* user_data, const char* parameter, uint32_t element);
/* Evaluates an expression from an effect's manifest, given as JSON. Returns 0 if it has no value. */
HLSLC_API int hlslc_evaluate(const char* expression, hlslc_parameter_callback read, void* user_data, double* value);

#ifdef __cplusplus
}
#endif

#endif
