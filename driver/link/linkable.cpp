#include "driver/link/linkable.h"

#include <algorithm>

#include "driver/link/mismatch.h"
#include "support/compilation.h"
#include "support/messages/link.h"

namespace hlslc::driver {
namespace {

Message place_message(const Linkable& linkable, SourceLocation location, MessageText text) {
  Message message = make_message(std::move(text));
  const auto found = linkable.places.find(location.index);
  if (found == linkable.places.end()) return message;
  Message placed = found->second;
  placed.severity = message.severity;
  placed.text = std::move(message.text);
  placed.id = std::move(message.id);
  placed.warning_name = std::move(message.warning_name);
  return placed;
}

// The level that a shader's -W flags give a message. None if they hide it.
std::optional<Severity> severity_under(const WarningOptions& warnings, const MessageText& text) {
  const SourceManager no_sources;
  Diagnostics diagnostics(warnings, no_sources);
  diagnostics.report({}, text);
  return diagnostics.all().empty() ? std::nullopt : std::optional(diagnostics.all()[0].severity);
}

}  // namespace

std::shared_ptr<const Linkable> make_linkable(const Compilation& compilation, backend::reflection::Shader shader) {
  const Options& options = compilation.options;
  Linkable linkable{options.profile.stage, options.target.environment, options.warnings, std::move(shader)};
  const auto remember = [&](const auto& declarations) {
    for (const auto& declaration : declarations) {
      const SourceLocation location = declaration.place.location;
      if (location)
        linkable.places.emplace(location.index, make_message(compilation, location, msg::note_link_declaration("")));
    }
  };
  remember(linkable.shader.entry_points);
  remember(linkable.shader.descriptors);
  for (const backend::reflection::EntryPoint& entry_point : linkable.shader.entry_points) {
    remember(entry_point.inputs);
    remember(entry_point.outputs);
  }
  for (const backend::reflection::Struct& definition : linkable.shader.structs) remember(definition.members);
  return std::make_shared<const Linkable>(std::move(linkable));
}

std::optional<uint32_t> pipeline_position(Stage stage) {
  using enum Stage;
  constexpr std::array kOrder{Vertex, Hull, Domain, Geometry, Amplification, Mesh, Pixel};
  const auto position = static_cast<uint32_t>(std::ranges::find(kOrder, stage) - kOrder.begin());
  return position < kOrder.size() ? std::optional(position) : std::nullopt;
}

bool can_follow(Stage earlier, Stage later) {
  using enum Stage;
  switch (earlier) {
    case Vertex: return later == Hull || later == Geometry || later == Pixel;
    case Hull: return later == Domain;
    case Domain: return later == Geometry || later == Pixel;
    case Amplification: return later == Mesh;
    case Geometry:
    case Mesh: return later == Pixel;
    default: return false;
  }
}

void link_stages(const Linkable& earlier, const Linkable& later, bool are_adjacent, std::vector<Message>& messages) {
  const bool has_maintenance4 =
      later.environment == Environment::Vulkan1_3 || later.environment == Environment::Vulkan1_4;
  std::vector<Mismatch> found;
  if (are_adjacent)
    found = find_varying_mismatches(earlier.shader, later.shader, {.input_may_be_narrower = has_maintenance4});
  std::ranges::move(find_resource_mismatches(earlier.shader, later.shader), std::back_inserter(found));
  for (Mismatch& mismatch : found) {
    const std::optional<Severity> severity = severity_under(later.warnings, mismatch.text);
    if (!severity) continue;
    messages.push_back(place_message(later, mismatch.here, std::move(mismatch.text)));
    messages.back().severity = *severity;
    messages.push_back(
        place_message(earlier, mismatch.there, msg::note_link_declaration(earlier.shader.entry_points[0].stage)));
  }
}

}  // namespace hlslc::driver
