"""The files of a core that is taken away. Every name in them has passed a manifest's patterns."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from string import Template

from ruamel.yaml import YAML

from pqhw_analysis.gate.report import title
from pqhw_catalog.plan import Plan
from pqhw_catalog.reports import RecordReport
from pqhw_db.results import StoredResult

_TEMPLATES = Path(__file__).parent / "templates"
_END_OF_PACKET = "100"
_PARTS = {"xcup": "xczu7ev-ffvc1156-3-e"}
_DEFAULT_PART = "xc7a200tfbg484-3"


class _Template(Template):
    """SystemVerilog and Tcl have their own use for the dollar sign."""

    delimiter = "@@"


def folder_name(result: StoredResult) -> str:
    return f"{result.config.design}-{result.config.set}-{result.id[:8]}"


def package(
    result: StoredResult, plan: Plan, contents: Mapping[str, bytes], recording: RecordReport
) -> dict[str, bytes]:
    circuit = plan.simulate.circuit
    paths = [f"rtl/{source.path}" for source in circuit.sources]
    compiled = [path for path in paths if path.endswith((".sv", ".v"))]
    answers = [line for packet in recording.answers for line in _answer_lines(packet)]
    parameters = sorted(circuit.parameters.items())
    operation = next(iter(result.operations))
    values = {
        **result.config.model_dump(include={"design", "set"}),
        **recording.model_dump(include={"in_bytes", "out_bytes", "user_bits"}),
        **{"id": result.id, "title": title(result.config), "top": circuit.top},
        "command": result.config.command(result.config.until),
        "calls": ", ".join(recording.calls),
        "beats": recording.beats.count("\n"),
        "answers": len(answers),
        "max_cycles": plan.simulate.max_cycles,
        "overrides": ", ".join(f".{name}({value})" for name, value in parameters),
        "generics": " ".join(f"-generic {name}={value}" for name, value in parameters),
        "sources": " ".join(compiled),
        "part": _PARTS.get(plan.synthesize.family, _DEFAULT_PART),
        "max_dsp": -1 if result.config.dsp else 0,
        "operation": operation,
    }
    texts = {
        path.name.removesuffix(".in"): _Template(path.read_text("utf-8")).substitute(values)
        for path in sorted(_TEMPLATES.iterdir())
    }
    texts |= {
        "files.f": "".join(f"{line}\n" for line in ("+incdir+rtl", *compiled)),
        "parameters.json": json.dumps(dict(parameters), indent=2) + "\n",
        "result.json": result.model_dump_json(indent=2) + "\n",
        "inputs.hex": recording.beats,
        "outputs.hex": "".join(f"{line}\n" for line in answers),
        f"{result.config.design}.core": _fusesoc_core(result, plan, paths),
    }
    sources = {p: contents[each.digest] for p, each in zip(paths, circuit.sources, strict=True)}
    return sources | {name: text.encode() for name, text in texts.items()}


def as_zip(folder: str, files: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(f"{folder}/{path}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _answer_lines(packet: str) -> list[str]:
    return [*(packet[i : i + 2] for i in range(0, len(packet), 2)), _END_OF_PACKET]


def _fusesoc_core(result: StoredResult, plan: Plan, paths: list[str]) -> str:
    circuit = plan.simulate.circuit
    header = {"is_include_file": True, "include_path": "rtl"}
    vectors = [{n: {"file_type": "user", "copyto": n}} for n in ("inputs.hex", "outputs.hex")]
    top = {"filesets": ["rtl"], "toplevel": circuit.top, "parameters": list(circuit.parameters)}
    simulation = {"filesets": ["rtl", "testbench"], "toplevel": "testbench", "flow": "sim"}
    options = {"tool": "verilator", "mode": "binary", "verilator_options": ["-Wno-fatal"]}
    fields = {
        "name": f"pqhw:{result.config.set}:{result.config.design}:0",
        "description": title(result.config),
        "filesets": {
            "rtl": {
                "file_type": "systemVerilogSource",
                "files": [{path: header} if path.endswith("h") else path for path in paths],
            },
            "testbench": {"file_type": "systemVerilogSource", "files": ["testbench.sv", *vectors]},
        },
        "parameters": {
            name: {"datatype": "int", "paramtype": "vlogparam", "default": value}
            for name, value in circuit.parameters.items()
        },
        "targets": {"default": top, "sim": simulation | {"flow_options": options}},
    }
    text = io.StringIO("CAPI=2:\n")
    text.seek(0, io.SEEK_END)
    YAML().dump(fields, text)
    return text.getvalue()
