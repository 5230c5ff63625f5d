// expect output: int 4 6 6 1 11 12 3 5 2 7
RWStructuredBuffer<int> output;

struct Vec {
  int x, y;
  Vec operator+(Vec other) {
    Vec result = {x + other.x, y + other.y};
    return result;
  }
  int operator[](int i) { return i == 0 ? x : this.y; }
  bool operator<(Vec other) { return length() < other.length(); }
  int length() { return x + y; }
};

interface ICounter { int next(); };
class Counter : ICounter {
  int count;
  static int made;
  int next() { return ++count; }
  static int start();
};
int Counter::made = 3;
int Counter::start() { return made; }

struct Stepper : Counter {
  int next() { return Counter::next() + 1; }
};

enum Flags { kA = 1, kB = kA << 1, kC = 4 };
enum class Mode : uint { Off, On, Auto };

[numthreads(1, 1, 1)]
void main() {
  Vec a = {1, 2}, b = {3, 4};
  Vec c = a + b;
  output[0] = c.x;
  output[1] = c.y;
  output[2] = c[1];
  output[3] = a < b;
  Stepper stepper = {10};
  output[4] = stepper.Counter::next();
  output[5] = stepper.next() - 1;
  output[6] = Counter::start();
  Flags both = kA | kC;
  output[7] = both;
  output[8] = (int)Mode::Auto;
  struct Local {
    static int seven() { return 7; }
  };
  output[9] = Local::seven();
}
