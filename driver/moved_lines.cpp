#include "driver/moved_lines.h"

#include "backend/reflection/json.h"
#include "frontend/sharing/footprint.h"

namespace hlslc::driver {

using frontend::Footprint;

bool have_same_lines(std::string_view earlier_footprint, std::string_view footprint) {
  return Footprint::decode(earlier_footprint).lines == Footprint::decode(footprint).lines;
}

std::optional<std::string> move_lines(std::string_view reflection, std::string_view earlier_footprint,
                                      std::string_view footprint) {
  const Footprint before = Footprint::decode(earlier_footprint);
  const Footprint now = Footprint::decode(footprint);
  std::vector<backend::reflection::MovedLine> moves;
  for (const Footprint::File& file : now.files) {
    for (size_t i = moves.size(); i < file.end; ++i) moves.push_back({file.name, before.lines[i], now.lines[i]});
  }
  return backend::reflection::with_lines_moved(reflection, moves);
}

}  // namespace hlslc::driver
