/* Reads the pack that `hlslc cook --pack` writes. This header is the whole reader: it is C99 and C++, allocates nothing
 * and needs no library. Whatever the bytes are, it reads nothing outside them and returns no pointer outside them.
 * Any number of threads may read one pack. docs/cook-formats.md gives the layout. */
#ifndef HLSLC_PACK_H
#define HLSLC_PACK_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HLSLC_PACK_MAGIC "HLSLPACK"
#define HLSLC_PACK_VERSION 1

typedef enum hlslc_pack_status {
  HLSLC_PACK_OK = 0,
  HLSLC_PACK_NOT_FOUND = 1,
  HLSLC_PACK_DAMAGED = 2, /* or not a pack at all */
  HLSLC_PACK_OTHER_VERSION = 3,
  HLSLC_PACK_MISALIGNED = 4 /* the bytes do not start at a multiple of 4 */
} hlslc_pack_status;

typedef struct hlslc_pack {
  const unsigned char* bytes;
  size_t size;
  size_t count; /* of permutations */
} hlslc_pack;

/* Names a permutation, in the config's own spelling. */
typedef struct hlslc_pack_key {
  const char* file;
  const char* entry;          /* null for "main" */
  const char* const* defines; /* all of the line's, such as "A=1", in any order */
  size_t define_count;
  const char* profile; /* such as "ps_6_5"; null for the first in the config */
  const char* suffix;  /* the line's -s; null for none */
} hlslc_pack_key;

typedef struct hlslc_pack_code {
  const uint32_t* words;
  size_t size; /* in bytes, as Vulkan wants it */
} hlslc_pack_code;

/* Everything here points into the pack, and each text ends with a NUL. */
typedef struct hlslc_pack_shader {
  const char* file;
  const char* entry;
  const char* suffix;
  const char* profile;
  const char* defines; /* define_count texts, one after the other */
  size_t define_count;
  const char* reflection; /* JSON */
  const char* effect;     /* an effect's manifest; empty for a shader */
  hlslc_pack_code code;   /* the first module, if there is one */
  size_t module_count;    /* 1 for a shader */
  const unsigned char* module_table;
} hlslc_pack_shader;

/* The names that end with an underscore are not part of the interface. */

enum { HLSLC_PACK_HEADER_ = 24, HLSLC_PACK_ROW_ = 32, HLSLC_PACK_SPAN_ = 16, HLSLC_PACK_CHECKSUM_ = 8 };

#define HLSLC_PACK_SEED_ UINT64_C(0xcbf29ce484222325)

/* FNV-1a */
static inline uint64_t hlslc_pack_hash_(uint64_t hash, const void* bytes, size_t size) {
  for (size_t i = 0; i < size; ++i) hash = (hash ^ ((const unsigned char*)bytes)[i]) * UINT64_C(0x100000001b3);
  return hash;
}

static inline uint64_t hlslc_pack_hash_text_(uint64_t hash, const char* text) {
  return hlslc_pack_hash_(hash, text, strlen(text) + 1);
}

/* A sum, so that the order of the defines does not matter. */
static inline uint64_t hlslc_pack_hash_key_(const hlslc_pack_key* key) {
  uint64_t sum = hlslc_pack_hash_text_(HLSLC_PACK_SEED_, key->file);
  sum = hlslc_pack_hash_text_(sum, key->entry ? key->entry : "main");
  sum = hlslc_pack_hash_text_(sum, key->suffix ? key->suffix : "");
  for (size_t i = 0; i < key->define_count; ++i) {
    const uint64_t hash = hlslc_pack_hash_text_(HLSLC_PACK_SEED_, key->defines[i]);
    /* Without the square, A=0 B=1 and A=1 B=0 would often have one sum. */
    sum += (hash ^ hash >> 32) * hash;
  }
  return sum;
}

static inline uint64_t hlslc_pack_number_(const unsigned char* bytes, int size) {
  uint64_t number = 0;
  while (size-- > 0) number = number << 8 | bytes[size];
  return number;
}

/* Null unless all of the range is in the pack. */
static inline const unsigned char* hlslc_pack_range_(const hlslc_pack* pack, uint64_t offset, uint64_t size) {
  return offset <= pack->size && size <= pack->size - offset ? pack->bytes + offset : NULL;
}

static inline const char* hlslc_pack_text_(const hlslc_pack* pack, uint64_t offset, uint64_t size) {
  const unsigned char* text = hlslc_pack_range_(pack, offset, size);
  return text && size > 0 && text[size - 1] == 0 ? (const char*)text : NULL;
}

static inline const char* hlslc_pack_span_text_(const hlslc_pack* pack, const unsigned char* span) {
  return hlslc_pack_text_(pack, hlslc_pack_number_(span, 8), hlslc_pack_number_(span + 8, 8));
}

static inline const unsigned char* hlslc_pack_row_(const hlslc_pack* pack, size_t index) {
  return pack->bytes + HLSLC_PACK_HEADER_ + index * HLSLC_PACK_ROW_;
}

static inline int hlslc_pack_read_key_(const hlslc_pack* pack, const unsigned char* row, hlslc_pack_shader* shader) {
  const char** names[] = {&shader->file, &shader->entry, &shader->suffix, &shader->profile};
  const uint64_t size = hlslc_pack_number_(row + 24, 4);
  const char* text = hlslc_pack_text_(pack, hlslc_pack_number_(row + 8, 8), size);
  if (!text) return 0;
  const char* end = text + size;
  for (size_t i = 0; i < sizeof names / sizeof *names; ++i, text += strlen(text) + 1) {
    if (text == end) return 0;
    *names[i] = text;
  }
  shader->defines = text == end ? end - 1 : text;
  for (shader->define_count = 0; text != end; text += strlen(text) + 1) ++shader->define_count;
  return 1;
}

static inline int hlslc_pack_matches_(const hlslc_pack_shader* shader, const hlslc_pack_key* key) {
  if (strcmp(shader->file, key->file) != 0 || strcmp(shader->entry, key->entry ? key->entry : "main") != 0 ||
      strcmp(shader->suffix, key->suffix ? key->suffix : "") != 0 || shader->define_count != key->define_count ||
      (key->profile && strcmp(shader->profile, key->profile) != 0)) {
    return 0;
  }
  for (size_t i = 0; i < key->define_count; ++i) {
    size_t asked = 0, stored = 0;
    const char* define = shader->defines;
    for (size_t j = 0; j < key->define_count; ++j, define += strlen(define) + 1) {
      if (strcmp(key->defines[j], key->defines[i]) == 0) ++asked;
      if (strcmp(define, key->defines[i]) == 0) ++stored;
    }
    if (asked != stored) return 0;
  }
  return 1;
}

/* Looks at the header alone, so that a mapped file is not paged in. The bytes must outlive the pack and stay as they
 * are. After a failure the pack is empty. */
static inline hlslc_pack_status hlslc_pack_open(hlslc_pack* pack, const void* bytes, size_t size) {
  const unsigned char* header = (const unsigned char*)bytes;
  const size_t fixed = HLSLC_PACK_HEADER_ + HLSLC_PACK_CHECKSUM_;
  memset(pack, 0, sizeof *pack);
  if (size < fixed || memcmp(header, HLSLC_PACK_MAGIC, 8) != 0) return HLSLC_PACK_DAMAGED;
  if (hlslc_pack_number_(header + 8, 4) != HLSLC_PACK_VERSION) return HLSLC_PACK_OTHER_VERSION;
  if ((uintptr_t)bytes % 4 != 0) return HLSLC_PACK_MISALIGNED;
  const uint64_t count = hlslc_pack_number_(header + 12, 4);
  if (hlslc_pack_number_(header + 16, 8) != size || count > (size - fixed) / HLSLC_PACK_ROW_) return HLSLC_PACK_DAMAGED;
  pack->bytes = header;
  pack->size = size;
  pack->count = (size_t)count;
  return HLSLC_PACK_OK;
}

/* Reads every byte, to find accidental damage inside modules and texts, which nothing else here notices. */
static inline hlslc_pack_status hlslc_pack_verify(const hlslc_pack* pack) {
  if (!pack->bytes) return HLSLC_PACK_DAMAGED;
  const size_t size = pack->size - HLSLC_PACK_CHECKSUM_;
  const uint64_t checksum = hlslc_pack_hash_(HLSLC_PACK_SEED_, pack->bytes, size);
  return checksum == hlslc_pack_number_(pack->bytes + size, 8) ? HLSLC_PACK_OK : HLSLC_PACK_DAMAGED;
}

/* One of a shader's modules. An effect's are in the order of its manifest. */
static inline hlslc_pack_status hlslc_pack_module(const hlslc_pack* pack, const hlslc_pack_shader* shader, size_t index,
                                                  hlslc_pack_code* code) {
  memset(code, 0, sizeof *code);
  if (index >= shader->module_count) return HLSLC_PACK_NOT_FOUND;
  const unsigned char* span = shader->module_table + index * HLSLC_PACK_SPAN_;
  const uint64_t offset = hlslc_pack_number_(span, 8);
  const uint64_t size = hlslc_pack_number_(span + 8, 8);
  const void* words = hlslc_pack_range_(pack, offset, size);
  if (!words || offset % 4 != 0 || size % 4 != 0) return HLSLC_PACK_DAMAGED;
  code->words = (const uint32_t*)words;
  code->size = (size_t)size;
  return HLSLC_PACK_OK;
}

/* Lists the permutations, in no useful order. Like hlslc_pack_find, it leaves the shader all zero after a failure. */
static inline hlslc_pack_status hlslc_pack_at(const hlslc_pack* pack, size_t index, hlslc_pack_shader* shader) {
  memset(shader, 0, sizeof *shader);
  if (index >= pack->count) return HLSLC_PACK_NOT_FOUND;
  const unsigned char* row = hlslc_pack_row_(pack, index);
  const uint64_t module_count = hlslc_pack_number_(row + 28, 4);
  const unsigned char* spans =
      hlslc_pack_range_(pack, hlslc_pack_number_(row + 16, 8), (2 + module_count) * HLSLC_PACK_SPAN_);
  if (spans && hlslc_pack_read_key_(pack, row, shader)) {
    shader->reflection = hlslc_pack_span_text_(pack, spans);
    shader->effect = hlslc_pack_span_text_(pack, spans + HLSLC_PACK_SPAN_);
    shader->module_table = spans + 2 * HLSLC_PACK_SPAN_;
    shader->module_count = (size_t)module_count;
    if (shader->reflection && shader->effect && hlslc_pack_module(pack, shader, 0, &shader->code) != HLSLC_PACK_DAMAGED)
      return HLSLC_PACK_OK;
  }
  memset(shader, 0, sizeof *shader);
  return HLSLC_PACK_DAMAGED;
}

/* A binary search of the index. */
static inline hlslc_pack_status hlslc_pack_find(const hlslc_pack* pack, const hlslc_pack_key* key,
                                                hlslc_pack_shader* shader) {
  const uint64_t hash = hlslc_pack_hash_key_(key);
  size_t first = 0;
  for (size_t end = pack->count; first < end;) {
    const size_t middle = first + (end - first) / 2;
    if (hlslc_pack_number_(hlslc_pack_row_(pack, middle), 8) < hash) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  for (; first < pack->count && hlslc_pack_number_(hlslc_pack_row_(pack, first), 8) == hash; ++first) {
    const hlslc_pack_status status = hlslc_pack_at(pack, first, shader);
    if (status != HLSLC_PACK_OK || hlslc_pack_matches_(shader, key)) return status;
  }
  memset(shader, 0, sizeof *shader);
  return HLSLC_PACK_NOT_FOUND;
}

#endif
