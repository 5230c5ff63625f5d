#define GAIN 1.25
