// It ends the word, takes no room of its own and needs no initialiser.
// data input: uint 0x21 0x43
// expect output: uint 1 3 8 4 6
struct Tag {
  uint kind : 4;
  uint : 0;
  uint : 0;
  uint layer : 4;
};
struct Leading {
  uint : 0;
  uint only : 4;
  uint : 0;
};
StructuredBuffer<Tag> input;
RWStructuredBuffer<uint> output;

[numthreads(1, 1, 1)]
void main() {
  output[0] = input[0].kind;
  output[1] = input[0].layer;
  output[2] = sizeof(Tag);
  output[3] = sizeof(Leading);
  const Tag tag = {5, 6};
  output[4] = tag.layer;
}
