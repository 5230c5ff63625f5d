static const float kWeights[2] = {1, 2};
