apiVersion: v2
name: pqhw
description: Benchmarks post-quantum cryptography hardware with open tools
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
