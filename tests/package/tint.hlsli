static const float kTint = 0.25;
