#include "driver/effect/effect.h"

#include <algorithm>

#include "backend/backend.h"
#include "backend/reflection/json.h"
#include "driver/effect/alpha_test.h"
#include "driver/effect/expression.h"
#include "driver/effect/field_value.h"
#include "driver/effect/shader_set.h"
#include "driver/effect/vulkan_state.h"
#include "driver/module_build.h"

namespace hlslc::driver {
namespace {

namespace reflection = backend::reflection;

constexpr uint32_t kManifestVersion = 1;
constexpr uint64_t kEveryLocation = ~uint64_t{0};

struct PassStage {
  Stage stage;
  std::string_view key;
  std::string_view state;
};

// In pipeline order.
constexpr PassStage kStages[] = {
    {Stage::Vertex, "vertex", "VertexShader"}, {Stage::Hull, "hull", "HullShader"},
    {Stage::Domain, "domain", "DomainShader"}, {Stage::Geometry, "geometry", "GeometryShader"},
    {Stage::Pixel, "pixel", "PixelShader"},    {Stage::Compute, "compute", "ComputeShader"}};
constexpr const PassStage& kVertexStage = kStages[0];
constexpr const PassStage& kPixelStage = kStages[4];

const State* shader_state(const States& states, const PassStage& stage) {
  return find_assigned_or_set(states, stage.state);
}

// What a pass leaves for the later passes of its technique, since Direct3D restores nothing between them.
struct Carried {
  std::map<std::string, uint32_t> locations;
  States states;
  SamplerRegisters samplers;
  std::optional<State> pixel_shader;
};

bool mentions(const Json& expression, uint32_t number) {
  if (!expression.is_object()) return expression == number;
  const Json arguments = expression.value("args", Json::array());
  return std::any_of(arguments.begin(), arguments.end(),
                     [&](const Json& argument) { return mentions(argument, number); });
}

class ManifestWriter {
 public:
  ManifestWriter(ir::Module& module, reflection::Shader layout, ShaderSet& shaders)
      : module_(module), effect_(module.effect), layout_(std::move(layout)), shaders_(shaders) {}

  Json run(std::string_view stem, const ModuleNamer& name_module, Result& result) {
    for (const ir::EffectObject& object : effect_.objects) objects_.push_back(describe_object(module_, object));
    Json techniques = Json::array();
    for (const ir::EffectTechnique& technique : effect_.techniques) techniques.push_back(describe_technique(technique));
    for (uint32_t i = 0; i < effect_.objects.size(); ++i) describe_shader(i);
    Json modules = describe_modules(stem, name_module, result);
    const Json layout = as_json(layout_);
    Json parameters = Json::array();
    for (const ir::EffectParameter& parameter : effect_.parameters)
      parameters.push_back(describe_parameter(parameter, layout));
    const Profile& profile = module_.compilation.options.profile;
    return {{"version", kManifestVersion},          {"profile", format_text("fx_{}_{}", profile.major, profile.minor)},
            {"techniques", std::move(techniques)},  {"modules", std::move(modules)},
            {"parameters", std::move(parameters)},  {"objects", std::move(objects_)},
            {"descriptors", layout["descriptors"]}, {"structs", layout["structs"]}};
  }

  const reflection::Shader& layout() const { return layout_; }

 private:
  Json texts(std::span<const Symbol> symbols) const {
    Json list = Json::array();
    for (const Symbol symbol : symbols) list.push_back(module_.text(symbol));
    return list;
  }

  Json named(Symbol name, std::span<const ir::Annotation> annotations) {
    Json result = {{"name", module_.text(name)}};
    for (const ir::Annotation& annotation : annotations) {
      Json value = annotation.value ? export_value(module_, {}, annotation.value, {}) : texts(annotation.strings);
      if (annotation.strings.size() == 1) value = Json(value[0]);
      result["annotations"].push_back({{"name", module_.text(annotation.name)},
                                       {"type", module_.text(annotation.type_name)},
                                       {"value", std::move(value)}});
    }
    return result;
  }

  Json describe_technique(const ir::EffectTechnique& technique) {
    Json result = named(technique.name, technique.annotations);
    if (technique.group) result["group"] = module_.text(technique.group);
    result["passes"] = Json::array();
    Carried carried;
    for (const ir::EffectPass& pass : technique.passes) {
      const States states = read_states(module_, pass.states, frontend::StateOwner::Pass);
      Json described = named(pass.name, pass.annotations);
      described["shaders"] = link_shaders(states, carried);
      described["states"] = written_states(states);
      Json fields = pass_fields(module_, carried.states, states);
      set_field(fields, "/samplers", register_sampler_fields(module_, states, carried.samplers));
      add_fields(described, std::move(fields));
      carried.states = overridden(std::move(carried.states), states);
      result["passes"].push_back(std::move(described));
    }
    return result;
  }

  const ir::EffectShader* shader_of(uint32_t object) const {
    const bool is_shader = object < effect_.objects.size() && effect_.objects[object].shader;
    return is_shader ? &effect_.shaders[*effect_.objects[object].shader] : nullptr;
  }

  // The shader objects that a state may select. A vertex shader with stream output, set as the geometry shader, adds no
  // stage and is left out.
  std::vector<uint32_t> candidates(const State* state, Stage stage) const {
    std::vector<uint32_t> found;
    for (uint32_t i = 0; state && i < effect_.objects.size(); ++i) {
      const Json& choice = state->arguments[0];
      if (!shader_of(i) || shader_of(i)->stage != stage) continue;
      if (mentions(choice, i) || (!choice.is_number() && effect_.objects[i].name)) found.push_back(i);
    }
    return found;
  }

  // The alpha test is part of the pixel shader, so a pass that changes only the test sets the earlier shader again.
  static void carry_alpha_test(States& states, Carried& carried) {
    if (const State* own = shader_state(states, kPixelStage)) {
      carried.pixel_shader = *own;
    } else if (sets_alpha_test(states) && carried.pixel_shader) {
      states.push_back(*carried.pixel_shader);
    }
  }

  Json link_shaders(States states, Carried& carried) {
    // A stage that the pass does not set stays from the pass before, and has that pass's locations.
    backend::Linkage linkage;
    if (!shader_state(states, kVertexStage) || !shader_state(states, kPixelStage))
      linkage.locations = carried.locations;
    carry_alpha_test(states, carried);
    const PassAlphaTest alpha = read_alpha_test(overridden(carried.states, states));
    const auto has = [&](const PassStage& stage) {
      return !candidates(shader_state(states, stage), stage.stage).empty();
    };
    Json result = Json::object();
    uint64_t written = kEveryLocation;
    std::optional<uint32_t> producer;  // the module of the stage before, unless that is chosen at run time
    for (const PassStage& stage : kStages) {
      const State* state = shader_state(states, stage);
      if (!state) continue;
      linkage.feeds_rasteriser = std::ranges::none_of(kStages, [&](const PassStage& later) {
        return later.stage > stage.stage && later.stage < Stage::Pixel && has(later);
      });
      linkage.alpha_test = stage.stage == Stage::Pixel ? alpha.test : std::nullopt;
      Json entry = {{"object", state->arguments[0]}};
      if (stage.stage == Stage::Pixel) set_field(entry, "/specialisation", alpha.specialisation);
      uint64_t outputs = 0;
      std::optional<uint32_t> fixed;
      for (const uint32_t object : candidates(state, stage.stage)) {
        const uint32_t module = shaders_.add(*effect_.objects[object].shader, linkage, written);
        if (state->arguments[0].is_number() && stage.stage != Stage::Compute) fixed = module;
        if (producer && fixed) shaders_.check_link(*producer, module, *effect_.objects[object].shader, linkage);
        outputs |= shaders_.outputs(module);
        if (!objects_[object].contains("module")) objects_[object]["module"] = module;
        (state->arguments[0].is_number() ? entry["module"] : entry["modules"][std::to_string(object)]) = module;
      }
      if (has(stage)) written = outputs;
      if (has(stage)) producer = fixed;
      result[std::string(stage.key)] = std::move(entry);
    }
    carried.locations = std::move(linkage.locations);
    return result;
  }

  // A shader variable that no pass uses still gets a module, for the application to set.
  void describe_shader(uint32_t object) {
    const ir::EffectShader* shader = shader_of(object);
    if (!shader) return;
    Json& described = objects_[object];
    if (!described.contains("module") && effect_.objects[object].name) {
      backend::Linkage linkage;
      described["module"] = shaders_.add(*effect_.objects[object].shader, linkage, kEveryLocation);
    }
    described["function"] = module_.text(shader->function);
    described["profile"] = module_.text(shader->profile);
    if (shader->stream_output.empty()) return;
    described["stream_output"] = texts(shader->stream_output);
    described["rasterised_stream"] = shader->rasterised_stream;
  }

  // Merges one shader's use of a descriptor into the effect's layout. Only a use shows that a sampler is a combined
  // one.
  void note_use(const reflection::Descriptor& used) {
    for (reflection::Descriptor& declared : layout_.descriptors) {
      if (declared.name != used.name) continue;
      declared.is_used = true;
      if (used.descriptor_type != "combined_image_sampler") continue;
      declared.descriptor_type = used.descriptor_type;
      declared.resource = used.resource;
    }
  }

  Json describe_modules(std::string_view stem, const ModuleNamer& name_module, Result& result) {
    Json list = Json::array();
    for (ShaderSet::Module& module : shaders_.modules()) {
      const Json entry = as_json(module.reflection.entry_points.at(0));
      std::string file = name_module
                             ? name_module(module.words)
                             : format_text("{}.{}.{}.spv", stem, list.size(), entry["stage"].get<std::string>());
      Json described = {
          {"file", file}, {"stage", entry["stage"]}, {"entry_point", entry["name"]}, {"descriptors", Json::array()}};
      for (const reflection::Descriptor& descriptor : module.reflection.descriptors) {
        if (!descriptor.is_used) continue;
        note_use(descriptor);
        described["descriptors"].push_back(descriptor.name);
      }
      for (const char* key : {"workgroup_size", "groupshared_bytes", "groupshared_bytes_padded", "inputs", "outputs"}) {
        if (entry.contains(key)) described[key] = entry[key];
      }
      const reflection::Needs& needs = module.reflection.needs;
      described.update(as_json(needs));
      layout_.needs.capabilities.insert(needs.capabilities.begin(), needs.capabilities.end());
      layout_.needs.extensions.insert(needs.extensions.begin(), needs.extensions.end());
      list.push_back(std::move(described));
      if (!module.listing.empty()) result.listing += format_text("; {}\n{}\n", file, module.listing);
      result.effect_modules.push_back({std::move(file), std::move(module.words)});
    }
    return list;
  }

  static void add_storage(Json& parameter, const Json& layout) {
    for (const Json& descriptor : layout["descriptors"]) {
      const auto copy = [&](const Json& from, std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
          if (from.contains(key)) parameter[key] = from[key];
        }
      };
      if (descriptor["name"] == parameter["name"]) return copy(descriptor, {"set", "binding", "register"});
      if (descriptor["resource"] != "cbuffer" && descriptor["resource"] != "tbuffer") continue;
      for (const Json& member : layout["structs"][descriptor["element"]["struct"].get<size_t>()]["members"]) {
        if (member["name"] != parameter["name"]) continue;
        parameter["buffer"] = descriptor["name"];
        parameter["layout"] = member["type"];
        copy(descriptor, {"set", "binding"});
        return copy(member, {"offset", "size", "default"});
      }
    }
  }

  Json describe_parameter(const ir::EffectParameter& parameter, const Json& layout) {
    Json result = named(parameter.name, parameter.annotations);
    result["type"] = module_.text(parameter.type_name);
    if (parameter.semantic) result["semantic"] = module_.text(parameter.semantic);
    if (parameter.array_size) result["array_size"] = parameter.array_size;
    if (parameter.is_shared) result["shared"] = true;
    if (parameter.first_object) result["first_object"] = parameter.first_object;
    if (!parameter.strings.empty()) result["strings"] = texts(parameter.strings);
    add_storage(result, layout);
    return result;
  }

  ir::Module& module_;
  const ir::Effect& effect_;
  reflection::Shader layout_;
  ShaderSet& shaders_;
  Json objects_ = Json::array();
};

}  // namespace

void compile_effect(Compilation& compilation, std::span<const frontend::Token> tokens, const Products& products,
                    std::string_view stem, Inspector& inspector, Result& result) {
  ModuleBuild build(compilation, inspector);
  build.translate(tokens);
  build.optimise();

  ShaderSet shaders(compilation, tokens, products, inspector);
  ManifestWriter writer(build.module, build.reflect(), shaders);
  result.effect_manifest = json_text(writer.run(stem, products.name_effect_module, result));
  if (products.reflection) result.reflection = reflection_text(build.module, writer.layout());
  if (products.reflection_header)
    result.reflection_header = reflection_header(build.module, writer.layout(), stem, products);
  inspector.end_phase("manifest");
}

std::string reflection_text(ir::Module& module, const reflection::Shader& shader) {
  Json samplers;
  for (const ir::EffectObject& object : module.effect.objects) {
    if (object.kind == ir::EffectObjectKind::Sampler && object.states)
      samplers.push_back(describe_object(module, object));
  }
  if (samplers.empty()) return as_json_text(shader);
  Json document = as_json(shader);
  document["samplers"] = std::move(samplers);
  return json_text(document);
}

std::string reflection_header(const ir::Module& module, const reflection::Shader& shader, std::string_view stem,
                              const Products& products) {
  const std::string usual = module.compilation.options.entry_point + ".h";
  return to_cpp_header(shader, stem, products.header_name.empty() ? usual : products.header_name);
}

}  // namespace hlslc::driver
