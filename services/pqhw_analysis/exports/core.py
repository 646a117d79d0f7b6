"""The files of a core that is taken away. Every name in them has passed a manifest's patterns."""

import io
import json
import re
import shlex
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path
from string import Template

from pqhw_analysis.exports.core_sources import CoreSources
from pqhw_analysis.gate.report import title
from pqhw_catalog import core_facts
from pqhw_catalog.choices import assignments
from pqhw_catalog.describe_models import describe_model
from pqhw_catalog.literals import literal
from pqhw_catalog.packages import licences_of
from pqhw_catalog.plan import Plan
from pqhw_catalog.reports import RecordReport, Standalone
from pqhw_catalog.requests import Circuit
from pqhw_catalog.sets import SETS
from pqhw_catalog.vivado.parts import is_vivado, part_of, speed_grade_of
from pqhw_db.results import StoredResult
from pqhw_models.registry import MODELS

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
    result: StoredResult,
    plan: Plan,
    contents: Mapping[str, bytes],
    recording: RecordReport,
    readmes: Mapping[str, bytes] | None = None,
) -> dict[str, bytes]:
    """The files of a download, by path. `readmes` is the design's field of that name."""
    circuit, standalone = plan.simulation.circuit, recording.standalone
    if standalone is None:
        raise ValueError("the recording has no standalone core")
    sources = CoreSources(circuit, contents, standalone)
    answers = [line for packet in recording.answers for line in _answer_lines(packet)]
    # The testbench and Vivado take the authors' files if they can, so that an edit there counts.
    top, parameters = standalone.top, []
    if sources.is_plain:
        top = circuit.top
        parameters = [(name, literal(value)) for name, value in sorted(circuit.parameters.items())]
    operation = next(iter(result.operations))
    values = {
        **result.config.model_dump(include={"design", "set"}),
        **recording.model_dump(include={"in_bytes", "out_bytes", "user_bits"}),
        **{"id": result.id, "title": title(result.config), "top": top},
        **{"own_top": circuit.top, "fixed_top": standalone.top},
        "bus_layout": _bus_layout(plan, recording.calls),
        "units": ", ".join(f"`{unit}`" for unit in plan.units),
        "caution": f"\nCaution: {result.caution}.\n" if result.caution else "",
        "command": result.command,
        "calls": ", ".join(recording.calls),
        "beats": recording.beats.count("\n"),
        "answers": len(answers),
        "max_cycles": plan.simulation.max_cycles,
        "overrides": ", ".join(f".{name}({value})" for name, value in parameters),
        "generics": " ".join(f"-generic {name}={_tcl_word(value)}" for name, value in parameters),
        "sources": " ".join(sources.own_files or standalone.compiled()[:1]),
        "part": _part_for(plan.synthesize.family),
        "max_dsp": -1 if result.config.dsp else 0,
        "operation": operation,
    }
    texts = {
        path.name.removesuffix(".in"): _Template(path.read_text("utf-8")).substitute(values)
        for path in sorted(_TEMPLATES.iterdir())
    }
    texts |= {
        "files.f": sources.file_list(),
        "parameters.json": json.dumps(circuit.parameters, indent=2, sort_keys=True) + "\n",
        "sources.json": json.dumps(_how_to_compile(circuit), indent=2) + "\n",
        "result.json": result.model_dump_json(indent=2) + "\n",
        core_facts.FILE_NAME: _facts(plan, recording, standalone).model_dump_json(indent=2) + "\n",
        "inputs.hex": recording.beats,
        "outputs.hex": "".join(f"{line}\n" for line in answers),
        **sources.fusesoc_files(result.config, title(result.config)),
    }
    notices = {**(readmes or {}), **licences_of(each.path for each in circuit.sources)}
    beside_rtl = {f"rtl/{path}": data for path, data in notices.items()}
    return beside_rtl | sources.files() | {name: text.encode() for name, text in texts.items()}


def _facts(plan: Plan, recording: RecordReport, standalone: Standalone) -> core_facts.CoreFacts:
    config, simulation = plan.config, plan.simulation
    params = (word for each in assignments(config.params) for word in ("-p", each))
    packet_bytes = (len(packet) // 2 for packet in recording.answers)
    return core_facts.CoreFacts(
        core_id=core_facts.core_id(simulation.circuit),
        subject=shlex.join([config.design, "--set", config.set, *params]),
        top=standalone.top,
        has_primitives=bool(standalone.primitives),
        dsp=config.dsp,
        routing_flags=plan.routing_flags,
        **recording.model_dump(include={"in_bytes", "out_bytes", "user_bits"}),
        units=simulation.units,
        max_cycles=simulation.max_cycles,
        in_beats=recording.beats.count("\n"),
        out_beats=sum(size // recording.out_bytes + 1 for size in packet_bytes),
    )


def _part_for(family: str) -> str:
    """The part that the Vivado script builds for by default."""
    if not is_vivado(family):
        return _PARTS.get(family, _DEFAULT_PART)
    grade = speed_grade_of(family)
    return part_of(family).replace(grade.lower(), grade)


def _how_to_compile(circuit: Circuit) -> dict[str, object]:
    """What a tool needs to read the authors' own files."""
    return {
        "top": circuit.top,
        "files": [f"rtl/{each.path}" for each in circuit.sources if each.is_compiled],
        "defines": {"SYNTHESIS": "1"} | circuit.defines,
        "include_dirs": [f"rtl/{each}" for each in (*circuit.include_dirs, ".")],
    }


def as_zip(folder: str, files: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(f"{folder}/{path}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _tcl_word(text: str) -> str:
    """Escapes all that Tcl could take for its own syntax."""
    return re.sub(r"[^\w.'-]", r"\\\g<0>", text)


def _answer_lines(packet: str) -> list[str]:
    return [*(packet[i : i + 2] for i in range(0, len(packet), 2)), _END_OF_PACKET]


def _bus_layout(plan: Plan, calls: Collection[str]) -> str:
    """The model's own description of the packets of these operations, as Markdown."""
    request = plan.simulation
    model = MODELS.get(request.model)
    if model is None:
        return f"The packets are those of the model `{request.model}`."
    sets = [SETS[request.set]] if request.set in SETS else []
    described = describe_model(request.model, model, sets, request.params)
    lines = [described.summary, ""]
    for operation in described.operations:
        if operation.name in calls:
            texts = [*(f"{each}." for each in operation.packets_by_set), operation.packets]
            lines.append(f"- `{operation.name}`: {' '.join(texts)}".rstrip())
    for name, effect in described.params.items():
        if name in request.params:
            lines.append(f"- The parameter `{name}` is {request.params[name]} here. {effect}")
    for name in request.declined_checks:
        demand = described.optional_checks.get(name, "")
        lines.append(f"- It declines `{name}`, so do not rely on this: {demand}")
    return "\n".join(lines)
