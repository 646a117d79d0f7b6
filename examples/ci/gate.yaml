checks:
  - design: xnet
    set: saber
    parallelism: [1, 2]
    target: xcup
    budget: { cycles: 583 }
  - design: comba
    set: ntruhps2048509
    budget: { bram: 2, fmax_mhz: 100 }
tolerance:
  lut: 5%
