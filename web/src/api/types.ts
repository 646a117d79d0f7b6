import type { components, operations } from "./schema";

type Schemas = components["schemas"];

export type Config = Schemas["Config"];
export type ConfigField = Schemas["ConfigField"];
export type Design = Schemas["DesignInfo"];
export type DryRun = Schemas["DryRun"];
export type Job = Schemas["Job"];
export type JobRun = Schemas["JobRun"];
export type OperationFigures = Schemas["OperationFigures"];
export type Parameter = Schemas["ParameterInfo"];
export type ParameterSet = Schemas["SetInfo"];
export type Resources = Schemas["Resources"];
export type Result = Schemas["StoredResult"];
export type Sweep = Schemas["Sweep"];
export type Target = Schemas["Target"];
export type Timing = Schemas["Timing"];
export type Title = Schemas["Title"];

export type JobRequest = operations["create_job"]["requestBody"]["content"]["application/json"];
export type SweepRequest = operations["create_sweep"]["requestBody"]["content"]["application/json"];
export type Scalar = Parameter["default"];
export type Scope = Schemas["Access"]["scopes"][number];
export type Stage = Config["until"];
