// A core as the harness sees it. Only core.cpp knows the Verilated class, so the harness compiles
// to the same object for every design and comes from the compiler cache.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

struct Ports {
  uint8_t *clk, *rst;
  uint8_t *in_valid, *in_ready, *in_last;
  uint8_t *out_valid, *out_ready, *out_last;
  // Verilator stores a port of any width as little-endian bytes.
  uint8_t *in_data, *in_keep, *in_user;
  uint8_t *out_data, *out_keep;
  uint8_t *busy;
};

// Registers and memories start from values drawn from `seed`. `wave` is a VCD path, or empty.
Ports core_open(int seed, bool assertions, const char *wave);
void core_eval();
void core_advance_time();
bool core_finished();
// The bytes of each variable that variables.h lists.
std::vector<std::string_view> core_variables();
void core_close();
