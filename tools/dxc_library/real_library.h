#pragma once

#include "support/messages/row.h"
#include "tools/dxc_library/object.h"

// The real DXC's library, for DXIL. It is loaded when it is first needed, and stays loaded.
namespace hlslc::dxc {

// Why nothing can be forwarded. Empty if it can.
MessageText forwarding_problem();

// As DxcCreateInstance2. If there is a problem, no class is known.
Status create_real(Allocator* allocator, const Guid& kind, const Guid& id, void** object);

// Null if there is a problem.
template <typename Interface>
Reference<Interface> make_real(const Guid& kind) {
  void* object = nullptr;
  create_real(nullptr, kind, Interface::kId, &object);
  return Reference<Interface>(static_cast<Interface*>(object));
}

}  // namespace hlslc::dxc
