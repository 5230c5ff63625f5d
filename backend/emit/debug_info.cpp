#include "backend/emit/debug_info.h"

#include <algorithm>

#include "backend/interface/type_names.h"
#include "backend/spirv/debug_enumerants.h"
#include "ir/spirv.h"

namespace hlslc::backend {

using ir::DeclarationKind;
using ir::DecorationKind;
using ir::Scalar;
using ir::Type;
using ir::TypeKind;

namespace {

constexpr uint32_t kDwarfVersion = 4;
constexpr size_t kMaxStringBytes = 4 * (kMaxInstructionWords - 8);

// Takes as much text as one instruction holds, without splitting a character.
std::string_view take_chunk(std::string_view& text) {
  size_t length = std::min(text.size(), kMaxStringBytes);
  for (int i = 0; i < 3 && length < text.size() && (text[length] & 0xC0) == 0x80; ++i) --length;
  const std::string_view chunk = text.substr(0, length);
  text.remove_prefix(length);
  return chunk;
}

}  // namespace

bool DebugInfo::is_wanted(const Options& options) {
  const DebugOptions& debug = options.debug;
  return debug.file || debug.source || debug.line || debug.tool || debug.variables;
}

DebugInfo::DebugInfo(ModuleWriter& writer, Types& types)
    : writer_(writer), types_(types), module_(writer.module), options_(module_.compilation.options.debug) {
  if (options_.variables) {
    // Asking for debug information never makes a shader fail, so -fspv-extension does not apply.
    if (options_.non_semantic && writer_.features.version() < 6) {
      writer_.features.request_extension("SPV_KHR_non_semantic_info");
    }
    instruction_set_ = writer_.instruction_set(options_.non_semantic ? debug::kNonSemanticSet : debug::kOpenClSet);
    declaration_ids_.resize(module_.declarations.size());
    functions_.resize(module_.declarations.size());
    call_site_ids_.resize(module_.call_sites.size());
    for (const ir::Function& function : module_.functions) functions_[function.declaration.index] = &function;
  }
  const SourcePosition main = module_.compilation.sources.main_file();
  const File file = add_file(main.file, main.file_text);
  if (options_.variables) {
    unit_ = declare(debug::CompilationUnit,
                    {number(1), number(kDwarfVersion), file.source, number(spv::SourceLanguageHLSL)});
  }
  // A debugger recompiles the shader from these sources, so include even the headers that contribute no code.
  for (const SourcePosition& header :
       options_.source ? module_.compilation.sources.included_files() : std::vector<SourcePosition>{}) {
    if (std::ranges::find(files_, header.file, &File::name) == files_.end()) add_file(header.file, header.file_text);
  }
  if (options_.tool && writer_.features.version() >= 1) {
    writer_.processes.open(spv::OpModuleProcessed).add_string("hlslc").close();
  }
}

SpirvId DebugInfo::write(Words& section, uint32_t instruction, std::span<const uint32_t> operands, SpirvId id) {
  const SpirvId no_type = types_.value(ir::kVoid);
  if (!id) id = writer_.new_id();
  section.open(spv::OpExtInst, {no_type, id, instruction_set_, instruction}).add(operands).close();
  return id;
}

SpirvId DebugInfo::declare(uint32_t instruction, std::initializer_list<uint32_t> operands, SpirvId id) {
  return write(writer_.declarations, instruction, {operands.begin(), operands.size()}, id);
}

void DebugInfo::mark(uint32_t instruction, std::initializer_list<uint32_t> operands) {
  write(writer_.functions, instruction, {operands.begin(), operands.size()});
}

SpirvId DebugInfo::none() { return none_ ? none_ : none_ = declare(debug::InfoNone, {}); }

DebugInfo::File DebugInfo::add_file(std::string_view name, std::string_view text) {
  const bool is_named = options_.file || options_.source || options_.line || options_.variables;
  File file{name, is_named ? writer_.string(name) : 0, 0, text.data()};
  text = options_.source ? text.substr(0, text.find('\0')) : "";
  const bool holds_text = options_.variables && (options_.non_semantic || text.size() <= kMaxStringBytes);
  if (holds_text && !text.empty()) {
    file.source = declare(debug::Source, {file.string, writer_.string(take_chunk(text))});
    while (!text.empty()) declare(debug::SourceContinued, {writer_.string(take_chunk(text))});
  } else if (options_.variables) {
    file.source = declare(debug::Source, {file.string});
  }
  // A debugger would list a file twice if both instructions named it. OpSource still takes a text that is too long for
  // OpenCL's DebugSource.
  if (file.source && text.empty()) return files_.emplace_back(file);
  Words& words = writer_.sources;
  words.open(spv::OpSource, {spv::SourceLanguageHLSL, source_version(module_.compilation.options)});
  if (is_named) words.add(file.string);
  if (!text.empty()) words.add_string(take_chunk(text));
  words.close();
  while (!text.empty()) words.open(spv::OpSourceContinued).add_string(take_chunk(text)).close();
  return files_.emplace_back(file);
}

DebugInfo::Position DebugInfo::position(SourceLocation location) {
  if (!location) return {files_[0], 1, 1};
  const SourcePosition found = module_.compilation.sources.position(location);
  const auto known = std::ranges::find(files_, found.file, &File::name);
  if (known != files_.end()) return {*known, found.line, found.column};
  // A name given by `#line` shares its text with a file that is already listed, so it gets no text of its own.
  const bool is_renamed =
      std::ranges::any_of(files_, [&](const File& file) { return file.text == found.file_text.data(); });
  return {add_file(found.file, is_renamed ? "" : found.file_text), found.line, found.column};
}

SpirvId DebugInfo::type(Type type) {
  if (type.index >= type_ids_.size()) type_ids_.resize(module_.types.size());
  if (!type_ids_[type.index]) {
    const SpirvId id = describe_type(type);
    type_ids_[type.index] = id;
  }
  return type_ids_[type.index];
}

SpirvId DebugInfo::describe_type(Type described) {
  const ir::TypeInfo info = module_.types[described];
  switch (info.kind) {
    case TypeKind::Void: return types_.value(described);
    case TypeKind::Scalar: return describe_scalar(info.scalar);
    case TypeKind::Vector: return declare(debug::TypeVector, {type(info.element), number(info.count)});
    case TypeKind::Matrix:
      if (options_.non_semantic && ir::is_float(info.scalar)) {
        return declare(debug::TypeMatrix, {type(info.element), number(info.count), types_.number(ir::kBool, 1)});
      }
      [[fallthrough]];
    case TypeKind::Array:
      if (!info.count && !options_.non_semantic) return type(info.element);
      return declare(debug::TypeArray, {type(info.element), types_.uint32(info.count)});
    case TypeKind::Struct: return describe_struct(described);
    case TypeKind::Pointer: return type(info.element);
    case TypeKind::Address: return type(ir::numeric_type(Scalar::U64));
    case TypeKind::Resource: {
      const ir::ResourceInfo resource = module_.types.resource_info(described);
      if (resource.kind == ir::ResourceKind::ConstantBuffer || resource.kind == ir::ResourceKind::TextureBuffer) {
        return type(info.element);
      }
      return describe_opaque(module_.compilation.arena.copy_text("@" + resource_type_name(resource)));
    }
    case TypeKind::RayQuery: return describe_opaque("@RayQuery");
    case TypeKind::Opaque: break;
  }
  return describe_opaque("@SpirvType");
}

SpirvId DebugInfo::describe_scalar(Scalar scalar) {
  const uint32_t encoding = scalar == Scalar::Bool  ? debug::kBoolean
                            : ir::is_float(scalar)  ? debug::kFloat
                            : ir::is_signed(scalar) ? debug::kSigned
                                                    : debug::kUnsigned;
  SmallVector<uint32_t> operands{writer_.string(scalar_name(scalar)), types_.uint32(ir::bit_width(scalar)),
                                 number(encoding)};
  if (options_.non_semantic) operands.push_back(number(0));
  return write(writer_.declarations, debug::TypeBasic, operands);
}

SpirvId DebugInfo::describe_opaque(std::string_view text) {
  const SpirvId string = writer_.string(text);
  return declare(debug::TypeComposite, {string, number(debug::kClass), files_[0].source, number(1), number(1), unit_,
                                        string, none(), number(debug::kPublic)});
}

// In the OpenCL set, members refer to their struct and come after it. In the non-semantic set they come before it.
SpirvId DebugInfo::describe_struct(Type described) {
  ir::LayoutEngine engine(module_, ir::kNaturalLayout);
  const std::span<const ir::Field> fields = module_.types.fields(described);
  const SpirvId id = writer_.new_id();
  SmallVector<uint32_t> member_ids;
  Words members;
  for (uint32_t i = 0; i < fields.size(); ++i) {
    const ir::Declaration& field = module_[fields[i].declaration];
    const Position at = position(field.location);
    SmallVector<uint32_t, 12> operands{name(field.name), type(fields[i].type), at.file.source, number(at.line),
                                       number(at.column)};
    if (!options_.non_semantic) operands.push_back(id);
    operands.push_back(types_.uint32(8 * engine.field_offsets(described)[i]));
    operands.push_back(types_.uint32(8 * engine.layout(fields[i].type, field.shape).size));
    operands.push_back(number(debug::kPublic));
    member_ids.push_back(write(options_.non_semantic ? writer_.declarations : members, debug::TypeMember, operands));
  }
  const Position at = position(fields.empty() ? SourceLocation{} : module_[fields[0].declaration].location);
  const SpirvId string = name(module_.types.name(described));
  SmallVector<uint32_t, 16> operands{string,
                                     number(debug::kStructure),
                                     at.file.source,
                                     number(at.line),
                                     number(at.column),
                                     unit_,
                                     string,
                                     types_.uint32(8 * engine.layout(described).size),
                                     number(debug::kPublic)};
  operands.append(member_ids);
  write(writer_.declarations, debug::TypeComposite, operands, id);
  writer_.declarations.add(members.all());
  return id;
}

SpirvId DebugInfo::describe_function(const ir::Declaration& declaration, const ir::Function* function,
                                     SpirvId definition) {
  SmallVector<uint32_t> signature{number(debug::kPublic), type(function ? function->result_type : ir::kVoid)};
  if (function) {
    for (const ir::DeclarationId parameter : function->parameters) signature.push_back(type(module_[parameter].type));
  }
  const SpirvId function_type = write(writer_.declarations, debug::TypeFunction, signature);
  const Position at = position(declaration.location);
  const SpirvId string = name(declaration.name);
  SmallVector<uint32_t, 12> operands{string, function_type, at.file.source,         number(at.line), number(at.column),
                                     unit_,  string,        number(debug::kPublic), number(at.line)};
  if (!options_.non_semantic) operands.push_back(definition ? definition : none());
  return write(writer_.declarations, debug::Function, operands);
}

SpirvId DebugInfo::scope(ir::DeclarationId id) {
  if (!id) return function_scope_;
  if (declaration_ids_[id.index]) return declaration_ids_[id.index];
  const ir::Declaration& declaration = module_[id];
  if (declaration.kind != DeclarationKind::Scope) {
    return declaration_ids_[id.index] = describe_function(declaration, functions_[id.index], 0);
  }
  const Position at = position(declaration.location);
  return declaration_ids_[id.index] = declare(
             debug::LexicalBlock, {at.file.source, number(at.line), number(at.column), scope(declaration.parent)});
}

SpirvId DebugInfo::call_site(uint32_t index) {
  if (call_site_ids_[index]) return call_site_ids_[index];
  const ir::CallSite& site = module_.call_sites[index];
  SmallVector<uint32_t> operands{number(position(site.location).line),
                                 scope({module_.find_decoration(site.decorations, DecorationKind::Scope).value_or(0)})};
  if (const std::optional<uint32_t> outer = module_.find_decoration(site.decorations, DecorationKind::InlinedAt)) {
    operands.push_back(call_site(*outer));
  }
  return call_site_ids_[index] = write(writer_.declarations, debug::InlinedAt, operands);
}

SpirvId DebugInfo::local_variable(ir::DeclarationId id) {
  if (!empty_expression_) empty_expression_ = declare(debug::Expression, {});
  if (declaration_ids_[id.index]) return declaration_ids_[id.index];
  const ir::Declaration& declaration = module_[id];
  const Position at = position(declaration.location);
  SmallVector<uint32_t> operands{name(declaration.name), type(declaration.type), at.file.source,
                                 number(at.line),        number(at.column),      scope(declaration.parent),
                                 number(debug::kLocal)};
  if (const ir::Function* owner = declaration.parent ? functions_[declaration.parent.index] : nullptr) {
    const auto parameter = std::ranges::find(owner->parameters, id);
    if (parameter != owner->parameters.end()) {
      operands.push_back(number(static_cast<uint32_t>(parameter - owner->parameters.begin() + 1)));
    }
  }
  return declaration_ids_[id.index] = write(writer_.declarations, debug::LocalVariable, operands);
}

void DebugInfo::begin_function(uint32_t function_index, SpirvId definition) {
  if (!options_.variables) return;
  const ir::Function& function = module_.functions[function_index];
  const auto entry_point = std::ranges::find(module_.entry_points, function_index, &ir::EntryPoint::function);
  if (function.declaration) {
    SpirvId& known = declaration_ids_[function.declaration.index];
    function_scope_ = known = known ? known : describe_function(module_[function.declaration], &function, definition);
  } else {
    ir::Declaration wrapper{.name = function.name};
    if (entry_point != module_.entry_points.end()) {
      wrapper.location = module_[module_.functions[entry_point->source_function].declaration].location;
    }
    function_scope_ = describe_function(wrapper, &function, definition);
  }
  if (!options_.non_semantic) return;
  mark(debug::Scope, {current_scope_ = function_scope_});
  mark(debug::FunctionDefinition, {function_scope_, definition});
  if (entry_point == module_.entry_points.end()) return;
  declare(debug::EntryPoint, {function_scope_, unit_, writer_.string("hlslc"), writer_.string("")});
}

void DebugInfo::begin_block() {
  current_scope_ = current_call_site_ = 0;
  current_location_ = {};
}

void DebugInfo::set_scope(const ir::Instruction& instruction) {
  const SpirvId wanted = scope({module_.find_decoration(instruction.decorations, DecorationKind::Scope).value_or(0)});
  const std::optional<uint32_t> site = module_.find_decoration(instruction.decorations, DecorationKind::InlinedAt);
  const SpirvId inlined_at = site ? call_site(*site) : 0;
  if (wanted == current_scope_ && inlined_at == current_call_site_) return;
  current_scope_ = wanted;
  current_call_site_ = inlined_at;
  if (inlined_at) return mark(debug::Scope, {wanted, inlined_at});
  mark(debug::Scope, {wanted});
}

void DebugInfo::locate(const ir::Instruction& instruction) {
  if (options_.variables) set_scope(instruction);
  if (!options_.line || !instruction.location || instruction.location == current_location_) return;
  current_location_ = instruction.location;
  const Position at = position(instruction.location);
  if (options_.variables && options_.non_semantic) {
    return mark(debug::Line, {at.file.source, number(at.line), number(at.line), number(at.column), number(at.column)});
  }
  writer_.functions.instruction(spv::OpLine, {at.file.string, at.line, at.column});
}

void DebugInfo::describe_variable(ir::DeclarationId declaration, SpirvId variable) {
  if (!options_.variables) return;
  const SpirvId described = local_variable(declaration);
  mark(debug::Declare, {described, variable, empty_expression_});
}

void DebugInfo::describe_value(const ir::Instruction& instruction, SpirvId value) {
  const ir::DeclarationId declaration = declaration_of(module_, instruction);
  if (!options_.variables || !declaration || !value) return;
  const SpirvId described = local_variable(declaration);
  mark(debug::Value, {described, value, empty_expression_});
}

void DebugInfo::finish(const Variables& variables) {
  if (!options_.variables) return;
  for (const Variable& variable : variables.all()) {
    const ir::Declaration& declaration = module_[variable.declaration];
    if (!declaration.name || declaration.kind != DeclarationKind::Global || variable.heap ||
        declaration.find(ir::AttributeKind::ConstantId)) {
      continue;
    }
    const Position at = position(declaration.location);
    declare(debug::GlobalVariable,
            {name(declaration.name), type(variable.type), at.file.source, number(at.line), number(at.column), unit_,
             name(declaration.name), variable.id, number(debug::kDefinition)});
  }
}

}  // namespace hlslc::backend
