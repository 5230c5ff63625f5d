#pragma once

#include "frontend/check/context.h"
#include "frontend/check/effect/state_table.h"

// Effect syntax is checked in one of three ways. Under an effect's profile, every state name and value is. Under
// FXC's shader profiles, values are only type-checked. Under DXC's, which skips it all, nothing is an error.
namespace hlslc::frontend {

// parameter.cpp
// Deals with a variable's annotations and states, and with the initialiser of an effect object.
void check_effect_variable(Context& context, Variable& variable, const syntax::Declarator& declarator);
void check_effect_buffer(Context& context, const syntax::Container& buffer);
// Whether this initialiser is effect syntax, and no value for shaders.
bool is_effect_initialiser(const Context& context, const Variable& variable, const syntax::Expression& initialiser);
// The variable's first object in ir::Effect::objects, counted from one. Zero if it holds none.
uint32_t objects_of(Context& context, Variable& variable);
std::vector<ir::Annotation> check_effect_annotations(Context& context,
                                                     const syntax::List<syntax::Declaration>& written);

// state.cpp
// The index in Program::state_blocks. None if nothing is kept of these states.
std::optional<uint32_t> check_states(Context& context, const syntax::List<syntax::State>& states,
                                     std::optional<StateOwner> owner, syntax::Word name, Variable* variable);
// For a name that has no declaration, or that is one of the current state's values. None outside a state.
const Expression* find_state_value(Context& context, const syntax::Expression& name, bool is_declared);

// shader.cpp
bool is_shader_expression(const Context& context, const syntax::Expression& written);
// The index in Effect::shaders of a `compile`, CompileShader or ConstructGSWithSO. None after an error.
std::optional<uint32_t> check_shader(Context& context, const syntax::Expression& written);

// technique.cpp
void check_technique(Context& context, const syntax::Container& technique, Symbol group);
void check_technique_group(Context& context, const syntax::Container& group);
// For an effect whose techniques are all for other versions of Direct3D.
void warn_of_left_out_techniques(Context& context, const syntax::List<syntax::Declaration>& declarations);

}  // namespace hlslc::frontend
