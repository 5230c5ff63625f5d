#pragma once

#include "effect.h"
#include "gpu.h"

namespace example {

struct Vertex {
  std::array<float, 4> position;  // POSITION
  std::array<float, 4> colour;    // COLOR
  std::array<float, 4> texcoord;  // any other semantic
};

// Draws an effect's techniques into one picture, which starts as transparent black at the far plane. It makes new
// pipelines for every draw, where an engine would keep them.
class Player {
 public:
  Player(Gpu& gpu, const Effect& effect, uint32_t width, uint32_t height);

  // `name` is a texture's, or that of a sampler that names none.
  void set_texture(const std::string& name, std::span<const Picture> levels) {
    textures_[name] = gpu_.make_texture(levels);
  }
  // Draws the triangles once for each pass.
  void draw(const Json& technique, std::span<const Vertex> vertices);
  Picture picture() { return gpu_.read(colour_, area_.extent.width, area_.extent.height); }

 private:
  void begin_rendering(VkAttachmentLoadOp load) const;
  VkDescriptorImageInfo image_for(const Json& descriptor, const Fields& pass);
  VkPipelineLayout bind_descriptors(const Fields& pass);
  VkPipeline make_pipeline(const PassState& state, VkPipelineLayout layout);

  Gpu& gpu_;
  const Effect& effect_;
  VkRect2D area_;
  Image colour_;
  Image depth_;
  std::map<std::string, Image> textures_;
};

}  // namespace example
