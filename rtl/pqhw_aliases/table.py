"""Everything that a release offered under one name and that has another today."""

MOVED_MODULES = {
    "pqhw_api.cells": "pqhw_analysis.exports.cells",
    "pqhw_api.resources.core.package": "pqhw_analysis.exports.core",
    "pqhw_api.resources.core.routes": "pqhw_api.resources.core",
    "pqhw_api.resources.results.export": "pqhw_analysis.exports.results",
    "pqhw_api.resources.scoreboard.export": "pqhw_analysis.exports.scoreboard",
    "pqhw_api.resources.scoreboard.routes": "pqhw_api.resources.scoreboard",
    "pqhw_catalog.gate": "pqhw_analysis.gate",
    "pqhw_db.literature": "pqhw_analysis.literature",
    "pqhw_db.points": "pqhw_api.resources.results.points",
    "pqhw_db.scoreboard": "pqhw_analysis.scoreboard",
    "pqhw_worker.dispatch": "pqhw_queue.dispatch",
    "pqhw_worker.logs": "pqhw_queue.logs",
    "pqhw_worker.reconciler": "pqhw_queue.reconciler",
}
"""An old module's name, and its new one. A package takes its modules along."""

MOVED_NAMES: dict[str, dict[str, str]] = {
    "pqhw_catalog.choices": {
        "folded": "pqhw_catalog.choices:normalize",
        "shown": "pqhw_catalog.choices:quote_value",
        "spelled": "pqhw_catalog.choices:format_value",
    },
    "pqhw_catalog.targets": {
        "AreaFigures": "pqhw_catalog.area:AreaFigures",
        "FpgaFamily": "pqhw_catalog.families:FpgaFamily",
    },
}
"""For a module, by today's name: each name that has left it, and `module:name` for where it is.

A module that no longer exists is listed under its old name, and offers just these names.
"""
