# Set PQHW_URL and PQHW_TOKEN as masked CI/CD variables, or add --local.
gate:
  image: python:3.12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - >-
      ./pqhw gate examples/ci/gate.yaml --rtl rtl/cores
      --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --junit gate.xml --markdown gate.md
  artifacts:
    when: always
    paths: [gate.md]
    reports:
      junit: gate.xml
