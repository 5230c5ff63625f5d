// A 16-bit store writes two bytes, wherever it starts and whoever writes beside it.
// flags: -T cs_6_2 -enable-16bit-types
// data singles: uint16 9*6
// expect singles: uint16 9 1 2 3 4 9
// data triples: uint16 9*14
// expect triples: uint16 9 10 11 12 20 21 22 30 31 32 40 41 42 9
// data pairs: uint16 9*10
// expect pairs: uint16 9 1 101 2 102 3 103 4 104 9
// data padded: uint16 9*8
// expect padded: uint16 5 9 6 0 7 8 9 9
RWByteAddressBuffer singles, triples, pairs, padded;

struct Padded {
  uint16_t first;
  uint word;
  uint16_t2 pair;
};

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  const uint16_t number = uint16_t(lane + 1);
  singles.Store(2 + 2 * lane, number);
  triples.Store(2 + 6 * lane, uint16_t3(0, 1, 2) + number * uint16_t(10));
  pairs.Store(2 + 4 * lane, uint16_t2(number, number + 100));
  const Padded value = {5, 6, 7, 8};
  if (lane == 0) padded.Store(0, value);
}
