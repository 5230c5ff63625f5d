// lavapipe crashes on a sparse load from an image that is not sparse.
// has 1: OpImageSparseFetch %* Lod
// has 1: OpCompositeExtract %uint %* 0
// has 1: OpImageSparseTexelsResident %bool
Texture2D<float> plane;

float main() : SV_Target {
  uint status;
  const float texel = plane.Load(int3(1, 0, 0), 0, status);
  return CheckAccessFullyMapped(status) ? texel : -1;
}
