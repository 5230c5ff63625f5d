#include "ir/verify_signature.h"

namespace hlslc::ir {
namespace {

// ir/ops/all.def explains the patterns.
class SignatureMatcher {
 public:
  explicit SignatureMatcher(const TypeTable& types) : types_(types) {}

  bool matches(std::string_view pattern, Type type) {
    const TypeInfo info = types_[type];
    if (pattern.size() == 1) {
      if (!generic_) generic_ = type;
      return type == generic_ && is_of_class(pattern[0], type);
    }
    if (pattern == "any") return true;
    if (pattern == "void") return type == kVoid;
    if (pattern == "bool") return type == kBool;
    if (pattern == "u32") return type == kUint;
    if (pattern == "u32x4") return type == numeric_type(Scalar::U32, 4);
    if (pattern == "f32x2") return type == numeric_type(Scalar::F32, 2);
    if (pattern == "lane") return type == numeric_type(types_[generic_].scalar);
    if (pattern == "index") return is_of_class('I', type) && info.count == 1;
    if (pattern == "real") return is_of_class('F', type) && info.count == 1;
    if (pattern == "integers") return is_of_class('I', type);
    if (pattern == "reals") return is_of_class('F', type);
    const bool has_generic_lanes = info.count == types_[generic_].count;
    if (pattern == "bools") return is_of_class('B', type) && has_generic_lanes;
    if (pattern == "ints") return is_of_class('I', type) && has_generic_lanes;
    if (pattern == "numbers") return is_of_class('N', type) && has_generic_lanes;
    if (pattern == "matrix") return info.kind == TypeKind::Matrix;
    if (pattern == "pair") return info.kind == TypeKind::Struct && info.count == 2;
    if (pattern == "ptr") return info.kind == TypeKind::Pointer;
    if (pattern == "address") return info.kind == TypeKind::Address;
    return info.kind == TypeKind::Resource && pattern == pattern_of(types_.resource_info(type).kind);
  }

 private:
  bool is_of_class(char letter, Type type) const {
    const TypeInfo info = types_[type];
    if (letter == 'X') return type != kVoid;
    if (letter == 'M') return info.kind == TypeKind::Matrix && is_float(info.scalar);
    if (info.kind != TypeKind::Scalar && info.kind != TypeKind::Vector) return false;
    switch (letter) {
      case 'N': return info.scalar != Scalar::Bool;
      case 'F': return is_float(info.scalar);
      case 'I': return is_integer(info.scalar);
      case 'L': return !is_float(info.scalar);
      case 'B': return info.scalar == Scalar::Bool;
      default: return letter == 'A';
    }
  }

  static std::string_view pattern_of(ResourceKind kind) {
    switch (kind) {
      case ResourceKind::Image: return "image";
      case ResourceKind::Sampler: return "sampler";
      case ResourceKind::AccelerationStructure: return "scene";
      case ResourceKind::NodeOutput: return "nodes";
      case ResourceKind::PointStream:
      case ResourceKind::LineStream:
      case ResourceKind::TriangleStream: return "stream";
      default: return "buffer";
    }
  }

  const TypeTable& types_;
  Type generic_;  // what the signature's capital letter stands for
};

}  // namespace

std::string signature_fault(const Module& module, const Body& body, const Instruction& instruction) {
  const std::string_view signature = info(instruction.op).signature;
  const size_t open = signature.find('(');
  std::string_view rest = signature.substr(open + 1, signature.size() - open - 2);
  SignatureMatcher matcher(module.types);
  uint32_t position = 0;
  for (; !rest.empty() && rest != "..."; ++position) {
    std::string_view pattern = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(rest.size(), pattern.size() + 2));
    const Value operand = position < instruction.operand_count ? body.operand(instruction, position) : Value{};
    if (pattern.ends_with('?')) {
      if (!operand) continue;
      pattern.remove_suffix(1);
    }
    if (!operand || !matcher.matches(pattern, module.type_of(body, operand)))
      return format_text("has an operand {} that does not fit {}", position, signature);
  }
  if (rest.empty() && position < instruction.operand_count)
    return format_text("has too many operands for {}", signature);
  if (!matcher.matches(signature.substr(0, open), instruction.type))
    return format_text("has a result that does not fit {}", signature);
  return {};
}

}  // namespace hlslc::ir
