#include "frontend/intrinsics/intrinsic.h"

// In the IR a 1xN or Nx1 matrix is a vector, and only float matrices have ops of their own.
namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Value;

bool is_matrix(const ir::Builder& builder, Value value) { return builder.info_of(value).kind == ir::TypeKind::Matrix; }

Value dot_product(ir::Builder& builder, Value left, Value right) {
  const ir::TypeInfo info = builder.info_of(left);
  if (ir::is_float(info.scalar) && info.count > 1) return builder.emit(Op::Dot, info.element, {left, right});
  const Value products = builder.binary(Op::Multiply, left, right);
  Value sum = builder.extract(products, 0);
  for (uint32_t i = 1; i < info.count; ++i) sum = builder.binary(Op::Add, sum, builder.extract(products, i));
  return sum;
}

Value scale(ir::Builder& builder, Value value, Value factor) {
  const ir::TypeInfo info = builder.info_of(value);
  if (ir::is_float(info.scalar) && info.count > 1) return builder.binary(Op::Scale, value, factor);
  if (info.kind != ir::TypeKind::Matrix) return builder.binary(Op::Multiply, value, builder.splat(factor, info.count));
  SmallVector<Value, 4> rows;
  for (uint32_t i = 0; i < info.count; ++i) rows.push_back(scale(builder, builder.extract(value, i), factor));
  return builder.construct(builder.type_of(value), rows);
}

// A row vector times a matrix: the sum of the matrix's rows, each scaled by one lane.
Value combine_rows(ir::Builder& builder, Value weights, Value matrix) {
  Value sum;
  for (uint32_t i = 0; i < builder.info_of(matrix).count; ++i) {
    const Value row = builder.extract(matrix, i);
    const Value term = scale(builder, row, builder.extract(weights, i));
    sum = sum ? builder.binary(Op::Add, sum, term) : term;
  }
  return sum;
}

Value multiply(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const Value left = call[0];
  const Value right = call[1];
  if (builder.info_of(right).count == 1) return scale(builder, left, right);
  if (builder.info_of(left).count == 1) return scale(builder, right, left);
  const bool left_is_matrix = is_matrix(builder, left);
  const bool right_is_matrix = is_matrix(builder, right);
  if (!left_is_matrix && !right_is_matrix) {
    const bool is_outer_product = builder.module.types[call.result].kind == ir::TypeKind::Matrix;
    if (!is_outer_product) return dot_product(builder, left, right);
    return call.by_lane([&](uint32_t i) { return scale(builder, right, builder.extract(left, i)); });
  }
  if (ir::is_float(builder.info_of(left).scalar)) return builder.emit(Op::MatrixMultiply, call.result, {left, right});
  if (!left_is_matrix) return combine_rows(builder, left, right);
  return call.by_lane([&](uint32_t i) {
    const Value row = builder.extract(left, i);
    return right_is_matrix ? combine_rows(builder, row, right) : dot_product(builder, row, right);
  });
}

Value dot(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const ir::TypeInfo info = builder.info_of(call[0]);
  if (info.kind != ir::TypeKind::Array) return dot_product(builder, call[0], call[1]);
  Value sum;
  for (uint32_t i = 0; i < info.count; ++i) {
    const Value left = builder.extract(call[0], i);
    const Value product = builder.binary(Op::Multiply, left, builder.extract(call[1], i));
    sum = sum ? builder.binary(Op::Add, sum, product) : product;
  }
  return sum;
}

Value transpose(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const ir::TypeInfo info = builder.info_of(call[0]);
  if (info.kind != ir::TypeKind::Matrix) return call[0];
  if (ir::is_float(info.scalar)) return builder.emit(Op::Transpose, call.result, {call[0]});
  return call.by_lane([&](uint32_t column) {
    SmallVector<Value, 4> cells;
    for (uint32_t row = 0; row < info.count; ++row)
      cells.push_back(builder.extract(builder.extract(call[0], row), column));
    return builder.construct(ir::numeric_type(info.scalar, info.count), cells);
  });
}

Value determinant(IntrinsicCall& call) {
  return is_matrix(call.builder, call[0]) ? call.builder.emit(Op::Determinant, call.result, {call[0]}) : call[0];
}

// any() and all().
Value reduce(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const Op op = call.row.lowering.op;
  Value lanes = call[0];
  if (builder.info_of(lanes).kind > ir::TypeKind::Vector) {
    lanes = builder.extract(call[0], 0);
    for (uint32_t i = 1; i < builder.info_of(call[0]).count; ++i) {
      lanes = builder.binary(op == Op::Any ? Op::Or : Op::And, lanes, builder.extract(call[0], i));
    }
  }
  return builder.info_of(lanes).count == 1 ? lanes : builder.emit(op, ir::kBool, {lanes});
}

constexpr Intrinsic kMatrixFunctions[] = {
    {"dot", "N(N#, N#)", dot, 0, Rule::Reduces},
    {"mul", "N(N, N)", multiply, 0, Rule::Multiply},
    {"any", "bool(bool*)", {reduce, Op::Any}, 0, Rule::Reduces},
    {"all", "bool(bool*)", {reduce, Op::All}, 0, Rule::Reduces},
    {"transpose", "A^(A*)", transpose},
    {"determinant", "F(F*)", determinant, 0, Rule::Square},
};

}  // namespace

std::span<const Intrinsic> matrix_intrinsics() { return kMatrixFunctions; }

}  // namespace hlslc::frontend
