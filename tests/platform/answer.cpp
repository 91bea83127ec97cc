// The library that platform_check loads.
extern "C" int answer() { return 42; }
