// Draws an effect's first technique over a whole picture, with a chequerboard in each texture.
//
//   hlslc -T fx_2_0 shaders/lantern.fx -Fo lantern.json
//   effect_host lantern.json lantern.ppm

#include <fstream>
#include <iostream>

#include "player.h"

int main(int count, char** arguments) try {
  if (count != 3) throw std::runtime_error("usage: effect_host MANIFEST PICTURE.ppm");
  constexpr uint32_t kSize = 256;
  example::Gpu gpu;
  const example::Effect effect(arguments[1]);
  example::Player player(gpu, effect, kSize, kSize);

  constexpr example::Pixel kLight{51, 102, 153, 255};
  constexpr example::Pixel kDark{26, 26, 51, 255};
  const example::Picture chequers[] = {{2, 2, {kLight, kDark, kDark, kLight}}};
  for (const example::Json& object : effect.manifest.at("objects")) {
    if (object.contains("name")) player.set_texture(object["name"], chequers);
  }
  const example::Vertex triangle[] = {{{-1, 1, 0, 1}, {1, 1, 1, 1}, {0, 0, 0, 1}},
                                      {{3, 1, 0, 1}, {1, 1, 1, 1}, {2, 0, 0, 1}},
                                      {{-1, -3, 0, 1}, {1, 1, 1, 1}, {0, 2, 0, 1}}};
  player.draw(effect.manifest.at("techniques").at(0), triangle);

  const example::Picture picture = player.picture();
  std::ofstream file(arguments[2], std::ios::binary);
  file << "P6 " << kSize << ' ' << kSize << " 255\n";
  for (const example::Pixel& pixel : picture.pixels) file << pixel[0] << pixel[1] << pixel[2];
  if (!file.flush()) throw std::runtime_error("cannot write the picture");
  return 0;
} catch (const std::exception& error) {
  std::cerr << "effect_host: " << error.what() << '\n';
  return 1;
}
