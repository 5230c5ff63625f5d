#pragma once

#include <functional>

#include "tools/lsp/workspace/unit.h"

// What is guessed where the flags are unknown or incomplete. Each guess answers one kind of error.
namespace hlslc::lsp {

// The profile of an effect, by its file's name and its techniques.
void guess_effect_profile(Command& command, const Text& text);
// Each of these returns whether it changed the setup.
// Adds the folders in which the workspace has the includes that were not found.
bool guess_include_folders(Setup& setup, const Unit& unit, const Listing& listing);
bool guess_16_bit_types(Setup& setup, const Unit& unit);
// Defines as 1 each unknown name that is spelled like a macro, is not near a known name, and passes the test.
bool guess_macros(Setup& setup, const Unit& unit, const std::function<bool(const std::string&)>& may_assume);

// Whether a message may be due to an assumed macro, as when the user has since declared that name.
bool doubts_assumption(const Unit& unit);
void drop_assumptions(Setup& setup);
// Gives each assumed macro a value of its own, other than 1.
void vary_assumptions(Setup& setup);

}  // namespace hlslc::lsp
