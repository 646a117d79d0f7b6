#include "core.h"

#include "Vcore.h"
#include "Vcore__Syms.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace {

constexpr int kHalfPeriod = 5;

VerilatedContext *context;
Vcore *core;
bool checks_assertions;
#if VM_TRACE
// Never destroyed: its destructor uses statics of Verilator's that may be gone by then.
VerilatedVcdC *trace;
#endif

template <typename Port>
uint8_t *bytes(Port &port) {
  return reinterpret_cast<uint8_t *>(&port);
}

template <typename Variable>
std::string_view view(const Variable &variable) {
  return {reinterpret_cast<const char *>(&variable), sizeof variable};
}

}  // namespace

Ports core_open(int seed, bool assertions, [[maybe_unused]] const char *wave) {
  context = new VerilatedContext;
  context->threads(1);
  context->randReset(2);
  context->randSeed(seed);
  context->traceEverOn(VM_TRACE);
  context->assertOn(false);  // Until reset has given the registers their values.
  checks_assertions = assertions;
  core = new Vcore{context};
#if VM_TRACE
  trace = new VerilatedVcdC;
  core->trace(trace, 99);
  trace->open(wave);
#endif
  return {
      bytes(core->clk_i),         bytes(core->rst_i),         bytes(core->s_axis_tvalid),
      bytes(core->s_axis_tready), bytes(core->s_axis_tlast),  bytes(core->m_axis_tvalid),
      bytes(core->m_axis_tready), bytes(core->m_axis_tlast),  bytes(core->s_axis_tdata),
      bytes(core->s_axis_tkeep),  bytes(core->s_axis_tuser),  bytes(core->m_axis_tdata),
      bytes(core->m_axis_tkeep),  bytes(core->busy_o),
  };
}

void core_eval() { core->eval(); }

void core_advance_time() {
#if VM_TRACE
  trace->dump(context->time());
#endif
  context->timeInc(kHalfPeriod);
  if (checks_assertions && !core->rst_i && !context->assertOn()) context->assertOn(true);
}

bool core_finished() { return context->gotFinish(); }

std::vector<std::string_view> core_variables() {
  [[maybe_unused]] const Vcore__Syms &scopes = *core->rootp->vlSymsp;
  return {
#include "variables.h"  // Written by variables.py.
  };
}

void core_close() {
#if VM_TRACE
  trace->close();
#endif
}
