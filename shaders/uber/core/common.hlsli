// What every shader of the engine starts with.
#pragma once

#include "config.hlsli"
#include "platform.hlsli"

#include "bindless.hlsli"
#include "colour.hlsli"
#include "debug.hlsli"
#include "geometry.hlsli"
#include "math.hlsli"
#include "packing.hlsli"
#include "random.hlsli"
#include "sampling.hlsli"

#include "../scene/instances.hlsli"
#include "../scene/view.hlsli"
