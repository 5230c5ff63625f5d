#pragma once

#include <map>
#include <memory>
#include <optional>

#include "backend/reflection.h"
#include "driver/message.h"

namespace hlslc::driver {

// What linking needs of a shader once its compilation has ended.
struct Linkable {
  Stage stage;
  Environment environment;
  WarningOptions warnings;
  backend::reflection::Shader shader;
  std::map<uint32_t, Message> places;  // for each declaration's source location, a message there
};

std::shared_ptr<const Linkable> make_linkable(const Compilation& compilation, backend::reflection::Shader shader);

// A number that grows along a pipeline. None for a stage that is not of a graphics pipeline.
std::optional<uint32_t> pipeline_position(Stage stage);
bool can_follow(Stage earlier, Stage later);

// Appends what does not fit between two stages, each mismatch with a note at the earlier stage's declaration. Outputs
// are compared with inputs only if `are_adjacent`.
void link_stages(const Linkable& earlier, const Linkable& later, bool are_adjacent, std::vector<Message>& messages);

}  // namespace hlslc::driver
