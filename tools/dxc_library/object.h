#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "tools/dxc_library/interfaces.h"

namespace hlslc::dxc {

struct Releaser {
  void operator()(Unknown* object) const { object->release(); }
};

template <typename Interface>
using Reference = std::unique_ptr<Interface, Releaser>;

// A reference-counted COM object. The count starts at 1, for its creator.
template <typename First, typename... Others>
class Object : public First, public Others... {
 public:
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;

  Status HLSLC_COM_CALL query_interface(const Guid& id, void** object) override {
    if (!object) return kNullPointer;
    *object = nullptr;
    if (id == Unknown::kId || first_serves(id)) *object = static_cast<First*>(this);
    ((*object = id == Others::kId ? static_cast<Others*>(this) : *object), ...);
    if (!*object) return kNoInterface;
    add_reference();
    return kOk;
  }

  unsigned long HLSLC_COM_CALL add_reference() override { return ++references_; }

  unsigned long HLSLC_COM_CALL release() override {
    const unsigned long left = --references_;
    if (left == 0) delete this;
    return left;
  }

 protected:
  // Whether the first interface answers to this id. Override it to add the interfaces that the first extends.
  virtual bool first_serves(const Guid& id) const { return id == First::kId; }

 private:
  std::atomic<unsigned long> references_{1};
};

// Null if the object lacks that interface.
template <typename Interface>
Reference<Interface> query(Unknown& object, const Guid& id = Interface::kId) {
  void* found = nullptr;
  return Reference<Interface>(object.query_interface(id, &found) == kOk ? static_cast<Interface*>(found) : nullptr);
}

// Runs `work` without letting an exception reach the client.
template <typename Work>
Status guard(Work&& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return kOutOfMemory;
  } catch (...) {
    return kFailed;
  }
}

// The same for work that fills in `*output`.
template <typename Output, typename Work>
Status guard(Output** output, Work&& work) {
  if (!output) return kNullPointer;
  *output = nullptr;
  return guard(work);
}

// text.cpp
std::string narrow(const wchar_t* text);
std::wstring widen(std::string_view text);
// The buffer's bytes, with a byte-order mark added if its encoding is UTF-16 or UTF-32, so that SourceFile decodes
// them.
std::string decode(const Buffer& buffer);
Buffer buffer_of(Blob& blob);

// Joins the separate parameters of IDxcCompiler's older methods into one command line.
std::vector<std::string> join_arguments(const wchar_t* source_name, const wchar_t* entry_point, const wchar_t* profile,
                                        WideList arguments, uint32_t argument_count, const Define* defines,
                                        uint32_t define_count);

// utils.cpp
Reference<Unknown> make_utils();
Reference<Unknown> make_arguments();

}  // namespace hlslc::dxc
