#include "ir/print.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "ir/spelling.h"
#include "support/text.h"

namespace hlslc::ir {
namespace {

std::string identifier(std::string_view name) {
  std::string result(name.empty() ? "unnamed" : name);
  for (char& c : result) {
    if (!is_word_character(c) && c != '.' && c != '$') c = '_';
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
    result += is_plain ? std::string(1, c) : format_text("\\{:02x}", static_cast<unsigned>(static_cast<uint8_t>(c)));
  }
  return result + '"';
}

// Makes names unique by adding ".1", ".2" and so on.
class NameScope {
 public:
  std::string claim(std::string_view wanted) {
    const std::string base = identifier(wanted);
    std::string name = base;
    while (!uses_.try_emplace(name, 0).second) name = format_text("{}.{}", base, ++uses_[base]);
    return name;
  }

 private:
  std::unordered_map<std::string, uint32_t> uses_;
};

class Printer {
 public:
  explicit Printer(const Module& module) : module_(module), types_(module.types) {}

  std::string print() {
    choose_names();
    for (uint32_t i = 0; i < types_.size(); ++i) {
      if (!struct_names_[i].empty()) print_struct({i});
    }
    for (uint32_t i = 0; i < module_.globals.size(); ++i) print_global(i);
    for (uint32_t i = 0; i < module_.functions.size(); ++i) {
      if (!module_.functions[i].body.instructions.empty()) print_function(i);
    }
    return std::move(text_);
  }

 private:
  std::string_view name_of(DeclarationId declaration) const { return module_.text(module_[declaration].name); }

  void choose_names() {
    NameScope structs;
    struct_names_.resize(types_.size());
    for (uint32_t i = 0; i < types_.size(); ++i) {
      if (types_[{i}].kind != TypeKind::Struct || !types_.name({i})) continue;
      struct_names_[i] = '%' + structs.claim(module_.text(types_.name({i})));
    }
    NameScope globals;
    for (const Global& global : module_.globals)
      global_names_.push_back('@' + globals.claim(name_of(global.declaration)));
    NameScope functions;
    for (const Function& function : module_.functions) {
      function_names_.push_back(function.body.instructions.empty() ? "" : functions.claim(module_.text(function.name)));
    }
  }

  std::string resource_text(Type type) const {
    const ResourceInfo info = types_.resource_info(type);
    std::string text =
        format_text("{}<{}", spelling::kResourceKinds[static_cast<size_t>(info.kind)], type_text(types_[type].element));
    if (info.dimension != ImageDimension::None) {
      text += format_text(", {}", spelling::kDimensions[static_cast<size_t>(info.dimension)]);
    }
    if (info.arrayed) text += ", arrayed";
    if (info.multisampled) text += ", multisampled";
    if (info.writable) text += ", writable";
    if (info.rasterizer_ordered) text += ", ordered";
    if (info.comparison) text += ", comparison";
    if (info.combined) text += ", combined";
    if (info.tracked) text += ", tracked";
    return text + '>';
  }

  std::string type_text(Type type) const {
    const TypeInfo info = types_[type];
    const std::string_view scalar = spelling::kScalars[static_cast<size_t>(info.scalar)];
    switch (info.kind) {
      case TypeKind::Void: return "void";
      case TypeKind::Scalar: return std::string(scalar);
      case TypeKind::Vector: return format_text("{}x{}", scalar, info.count);
      case TypeKind::Matrix: return format_text("matrix<{}, {}>", type_text(info.element), info.count);
      case TypeKind::Array: return format_text("array<{}, {}>", type_text(info.element), info.count);
      case TypeKind::Pointer: return format_text("ptr<{}>", type_text(info.element));
      case TypeKind::Address: return format_text("address<{}, {}>", type_text(info.element), info.count);
      case TypeKind::Resource: return resource_text(type);
      case TypeKind::RayQuery: return "ray_query";
      case TypeKind::Opaque: return format_text("opaque<{}>", info.detail);
      case TypeKind::Struct: break;
    }
    if (types_.name(type)) return struct_names_[type.index];
    std::string members;
    for (const Field& field : types_.fields(type)) members += (members.empty() ? "" : ", ") + type_text(field.type);
    return format_text("tuple<{}>", members);
  }

  static std::string scalar_text(Scalar scalar, uint64_t bits) {
    if (scalar == Scalar::Bool) return bits ? "true" : "false";
    if (scalar == Scalar::U32) return format_text("{}u", bits);
    std::string text = is_signed(scalar) ? format_text("{}", integer_from_bits(scalar, bits)) : format_text("{}", bits);
    bool needs_type = scalar != Scalar::I32 && scalar != Scalar::F32;
    if (is_float(scalar)) {
      const double number = float_from_bits(scalar, bits);
      text = scalar == Scalar::F64 ? format_text("{}", number) : format_text("{}", static_cast<float>(number));
      if (text.find_first_of(".e") == std::string::npos) text += ".0";
      if (!std::isfinite(number)) text = format_text("{:#x}", bits);
      needs_type = needs_type || !std::isfinite(number);
    }
    return needs_type ? format_text("{}({})", spelling::kScalars[static_cast<size_t>(scalar)], text) : text;
  }

  std::string value_text(Value value) const {
    if (!value) return "_";
    if (value.is_instruction()) return format_text("%{}", value.index());
    if (value.is_global()) return global_names_[value.index()];
    const Constant& constant = module_.constants[value];
    switch (constant.kind) {
      case ConstantKind::Scalar: return scalar_text(types_[constant.type].scalar, constant.bits);
      case ConstantKind::Zero: return type_text(constant.type) + "(zero)";
      case ConstantKind::Undefined: return type_text(constant.type) + "(undefined)";
      case ConstantKind::Composite: break;
    }
    return format_text("{}({})", type_text(constant.type), list_text(constant.members));
  }

  std::string list_text(std::span<const Value> values) const {
    std::string text;
    for (const Value value : values) text += (text.empty() ? "" : ", ") + value_text(value);
    return text;
  }

  std::string immediate_text(const Instruction& instruction) const {
    const uint32_t immediate = instruction.immediate;
    std::string text;
    switch (instruction.op) {
      case Op::Call: return function_names_[immediate];
      case Op::State:
      case Op::Printf: return in_quotes(module_.text({immediate}));
      case Op::Extract:
      case Op::Insert: return format_text("{}", immediate);
      case Op::Case: return immediate ? "default" : "";
      case Op::Shuffle:
        for (uint32_t i = 0; i < types_[instruction.type].count; ++i) {
          text += format_text("{}{}", i ? " " : "", immediate >> (8 * i) & 0xFF);
        }
        return text;
      default: break;
    }
    if (!immediate) return text;
    if (!has_trait(instruction.op, trait::Opens)) return format_text("{}", immediate);
    text = spelling::kHints[static_cast<size_t>(control_hint(immediate))];
    return unroll_limit(immediate) ? format_text("{} {}", text, unroll_limit(immediate)) : text;
  }

  void print_decorations(DecorationList list) {
    for (; list; list = module_.decorations[list.index].next) {
      const Decoration& decoration = module_.decorations[list.index];
      switch (decoration.kind) {
        case DecorationKind::Declaration: text_ += " #" + identifier(name_of({decoration.value})); break;
        case DecorationKind::Scope: text_ += format_text(" #scope({})", identifier(name_of({decoration.value}))); break;
        case DecorationKind::InlinedAt: text_ += format_text(" #inlined_at({})", decoration.value); break;
      }
    }
  }

  void print_struct(Type type) {
    text_ += format_text("struct {} {{", struct_names_[type.index]);
    const char* separator = " ";
    for (const Field& field : types_.fields(type)) {
      text_ += format_text("{}{}: {}", separator, identifier(name_of(field.declaration)), type_text(field.type));
      separator = ", ";
    }
    text_ += " }\n";
  }

  void print_global(uint32_t index) {
    const Global& global = module_.globals[index];
    const Modifiers modifiers = module_[global.declaration].modifiers;
    text_ += format_text("global {}: {} {}", global_names_[index], type_text(global.type),
                         spelling::kSpaces[static_cast<size_t>(global.space)]);
    if (modifiers.globally_coherent) text_ += " coherent";
    if (modifiers.is_volatile) text_ += " volatile";
    if (global.initialiser) text_ += " = " + value_text(global.initialiser);
    text_ += '\n';
  }

  void print_instruction(const Body& body, const Instruction& instruction) {
    if (instruction.type) {
      text_ += format_text("{}: {} = ", value_text(body.result(instruction)), type_text(instruction.type));
    } else if (has_trait(instruction.op, trait::Opens)) {
      text_ += value_text(body.result(instruction)) + " = ";
    }
    text_ += info(instruction.op).text;
    if (instruction.flags.exact) text_ += '!';
    if (instruction.flags.relaxed) text_ += '~';
    if (instruction.operand_count) text_ += ' ' + list_text(body.operands(instruction));
    if (const std::string immediate = immediate_text(instruction); !immediate.empty()) text_ += " [" + immediate + ']';
    print_decorations(instruction.decorations);
    text_ += '\n';
  }

  void print_function(uint32_t index) {
    const Function& function = module_.functions[index];
    text_ += format_text("{}function {}", text_.empty() ? "" : "\n", function_names_[index]);
    if (function.result_type) text_ += ": " + type_text(function.result_type);
    if (std::any_of(module_.entry_points.begin(), module_.entry_points.end(),
                    [&](const EntryPoint& entry) { return entry.function == index; })) {
      text_ += " entry";
    }
    if (function.exported) text_ += " exported";
    if (function.no_inline) text_ += " no_inline";
    if (function.is_state_block) text_ += " state_block";
    text_ += " {\n";
    size_t depth = 1;
    for (const Instruction& instruction : function.body.instructions) {
      if (has_trait(instruction.op, trait::Divides | trait::Closes) && depth > 1) --depth;
      text_.append(2 * depth, ' ');
      print_instruction(function.body, instruction);
      if (has_trait(instruction.op, trait::Opens | trait::Divides)) ++depth;
    }
    text_ += "}\n";
  }

  const Module& module_;
  const TypeTable& types_;
  std::vector<std::string> struct_names_;  // by type
  std::vector<std::string> global_names_;
  std::vector<std::string> function_names_;
  std::string text_;
};

}  // namespace

std::string print(const Module& module) { return Printer(module).print(); }

}  // namespace hlslc::ir
