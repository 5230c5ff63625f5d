#include <algorithm>

#include "backend/interface/semantics.h"
#include "driver/link/mismatch.h"
#include "ir/spirv.h"
#include "support/messages/link.h"
#include "support/text.h"

namespace hlslc::driver {
namespace {

using backend::reflection::EntryPoint;
using backend::reflection::Varying;

bool have_same_semantic(const Varying& a, const Varying& b) {
  const backend::Semantic first = backend::split_semantic(a.semantic);
  const backend::Semantic second = backend::split_semantic(b.semantic);
  return first.index == second.index && same_but_for_case(first.name, second.name);
}

bool have_same_location(const Varying& a, const Varying& b) {
  return a.location == b.location && a.component == b.component;
}

std::string location_text(const Varying& varying) {
  if (!varying.component) return format_text("location {}", varying.location.value_or(0));
  return format_text("location {}, component {}", varying.location.value_or(0), varying.component);
}

// The dimensions of one vertex's value, as in "[2][3]".
std::string dimensions_text(const Varying& varying) {
  std::string text;
  for (const auto& dimension : std::span(varying.type.array).subspan(varying.vertex_count ? 1 : 0))
    text += format_text("[{}]", dimension.length);
  return text;
}

std::string type_text(const Varying& varying) { return varying.type.name + dimensions_text(varying); }

// A bool passes as a uint.
std::string_view passed_scalar(const Varying& varying) {
  return varying.type.scalar == "bool" ? std::string_view("uint") : varying.type.scalar;
}

class VaryingMatcher {
 public:
  VaryingMatcher(const EntryPoint& producer, const EntryPoint& consumer, LinkRules rules)
      : producer_(producer), consumer_(consumer), rules_(rules) {}

  std::vector<Mismatch> run() {
    for (const Varying& input : consumer_.inputs) input.built_in ? check_built_in(input) : check_input(input);
    const auto is_position = [](const Varying& output) { return output.built_in == spv::BuiltInPosition; };
    if (consumer_.stage == "pixel" && !find_output(is_position)) add(msg::link_no_position(producer_.stage));
    if (consumer_.stage == "domain" && producer_.stage == "hull") check_patch();
    return std::move(found_);
  }

 private:
  // Only the first stream goes on to the next stage.
  template <typename Test>
  const Varying* find_output(Test&& test) const {
    const auto found =
        std::ranges::find_if(producer_.outputs, [&](const Varying& output) { return !output.stream && test(output); });
    return found == producer_.outputs.end() ? nullptr : &*found;
  }

  void add(MessageText text) {
    found_.push_back({std::move(text), consumer_.place.location, producer_.place.location});
  }

  // An unused input is not in the module, so nothing can go wrong with it yet.
  void add(MessageText text, const Varying& input, const Varying* output, bool changes_scalar = false) {
    if (!input.is_used && (rules_.is_effect || text.row->level != MessageLevel::Error)) return;
    found_.push_back({input.is_used ? std::move(text) : msg::link_unused_input(text.text), input.place.location,
                      (output ? output->place : producer_.place).location, changes_scalar});
  }

  void check_built_in(const Varying& input) {
    const uint32_t built_in = *input.built_in;
    const bool is_distance = built_in == spv::BuiltInClipDistance || built_in == spv::BuiltInCullDistance;
    // After these two stages the device no longer numbers the primitives.
    const bool is_passed_id =
        built_in == spv::BuiltInPrimitiveId && (producer_.stage == "geometry" || producer_.stage == "mesh");
    if (!input.is_used || !(is_distance || is_passed_id || built_in == spv::BuiltInPosition)) return;
    const Varying* output = find_output([&](const Varying& candidate) {
      return candidate.built_in == built_in && (!is_distance || have_same_semantic(candidate, input));
    });
    if (!output) {
      add(msg::link_unwritten(consumer_.stage, input.semantic, producer_.stage), input, nullptr);
    } else if (is_distance &&
               (output->type.columns < input.type.columns || dimensions_text(*output) != dimensions_text(input))) {
      add(msg::link_type(consumer_.stage, input.semantic, type_text(input), producer_.stage, type_text(*output)), input,
          output);
    }
  }

  void check_input(const Varying& input) {
    const auto can_feed = [&](const Varying& output) {
      return output.location && (output.rate == Varying::Rate::Patch) == (input.rate == Varying::Rate::Patch);
    };
    const Varying* named =
        find_output([&](const Varying& output) { return can_feed(output) && have_same_semantic(output, input); });
    const Varying* placed =
        find_output([&](const Varying& output) { return can_feed(output) && have_same_location(output, input); });
    // Where both sides choose the location, the semantics are only labels, unless they show that two were swapped.
    const bool is_pinned = placed && placed != named && placed->has_explicit_location && input.has_explicit_location &&
                           (!named || placed->name == input.name);
    if (is_pinned) {
      add(msg::link_semantic_renamed(location_text(input), input.semantic, consumer_.stage, placed->semantic,
                                     producer_.stage),
          input, placed);
      check_pair(input, *placed);
    } else if (named && (!input.location || have_same_location(*named, input))) {
      check_pair(input, *named);
    } else if (named) {
      add(msg::link_location(consumer_.stage, input.semantic, location_text(input), producer_.stage,
                             location_text(*named)),
          input, named);
    } else if (placed && !rules_.is_effect) {
      add(msg::link_semantic(consumer_.stage, input.semantic, location_text(input), producer_.stage, placed->semantic),
          input, placed);
    } else if (!rules_.is_effect || !is_inside_output(input)) {
      add(msg::link_unwritten(consumer_.stage, input.semantic, producer_.stage), input, nullptr);
    }
  }

  // An effect's input may be one row or element of an output that has several semantic indices.
  bool is_inside_output(const Varying& input) const {
    return input.location && find_output([&](const Varying& output) {
             uint32_t count = std::max(output.type.rows, 1U);
             for (const auto& dimension : std::span(output.type.array).subspan(output.vertex_count ? 1 : 0))
               count *= dimension.length;
             return output.location && *input.location - *output.location < count;
           });
  }

  void check_pair(const Varying& input, const Varying& output) {
    const bool changes_scalar = passed_scalar(input) != passed_scalar(output);
    const bool are_vectors =
        !input.type.rows && !output.type.rows && dimensions_text(input).empty() && dimensions_text(output).empty();
    const bool is_narrower = input.type.columns < output.type.columns;
    const bool changes_shape = are_vectors
                                   ? input.type.columns > output.type.columns && !rules_.input_may_be_wider
                                   : input.type.rows != output.type.rows || input.type.columns != output.type.columns ||
                                         dimensions_text(input) != dimensions_text(output);
    if (changes_scalar || changes_shape) {
      return add(msg::link_type(consumer_.stage, input.semantic, type_text(input), producer_.stage, type_text(output)),
                 input, &output, changes_scalar);
    }
    if (is_narrower && !rules_.input_may_be_narrower)
      add(msg::link_narrower_input(consumer_.stage, type_text(input), type_text(output), input.semantic), input,
          &output);
    check_interpolation(input, output);
  }

  void check_interpolation(const Varying& input, const Varying& output) {
    const std::string_view scalar = input.type.scalar;
    const bool is_interpolated = consumer_.stage == "pixel" && output.rate == Varying::Rate::Vertex &&
                                 (scalar.starts_with("float") || scalar == "half") && scalar != "float64_t";
    // An effect is checked unasked, so there only a modifier that is lost counts.
    if (!is_interpolated || input.interpolation == output.interpolation ||
        (rules_.is_effect && output.interpolation == "linear"))
      return;
    add(msg::link_interpolation(input.semantic, input.interpolation, output.interpolation, producer_.stage), input,
        &output);
  }

  void check_patch() {
    if (!same_but_for_case(producer_.domain, consumer_.domain))
      add(msg::link_domain(consumer_.domain, producer_.domain));
    const auto is_control_point = [](const Varying& varying) { return varying.vertex_count != 0; };
    const Varying* output = find_output(is_control_point);
    const auto input = std::ranges::find_if(consumer_.inputs, is_control_point);
    if (output && input != consumer_.inputs.end() && input->vertex_count != output->vertex_count)
      add(msg::link_control_points(input->vertex_count, output->vertex_count));
  }

  const EntryPoint& producer_;
  const EntryPoint& consumer_;
  LinkRules rules_;
  std::vector<Mismatch> found_;
};

}  // namespace

std::vector<Mismatch> find_varying_mismatches(const backend::reflection::Shader& producer,
                                              const backend::reflection::Shader& consumer, LinkRules rules) {
  return VaryingMatcher(producer.entry_points.at(0), consumer.entry_points.at(0), rules).run();
}

}  // namespace hlslc::driver
