#pragma once

// Mathematical functions whose results have the same bits on every host, which those of C libraries do not. They take
// zeros, infinities and NaNs as C does. They work to about 100 bits, so an exact result such as pow(10, 2) is exact,
// and others are all but always the nearest double. Only a denormal result may be rounded twice.
namespace hlslc::ir::portable {

// Unlike C's, these are definite about +0 and -0.
double fmin(double a, double b);
double fmax(double a, double b);
double sqrt(double x);
double fma(double a, double b, double c);
double exp(double x);
double exp2(double x);
double log(double x);
double log2(double x);
double pow(double x, double y);
double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);
double sinh(double x);
double cosh(double x);
double tanh(double x);

}  // namespace hlslc::ir::portable
