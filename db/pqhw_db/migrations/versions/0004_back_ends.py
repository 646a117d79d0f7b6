"""A recipe for each FPGA family, routing by the netlist's content, and wrong netlists withdrawn."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# Results of different FPGA targets shared a lineage. Each target gets its own, whose recipe keys
# end in the family, or for routing in the target.
_LINEAGE_FOR_EACH_TARGET = """
    INSERT INTO lineages (id, design, rtl, tools, uploaded, recipe_keys)
    SELECT id || ':' || target, design, rtl, tools, uploaded, ARRAY(
        SELECT CASE
            WHEN target LIKE 'asic-%' OR key LIKE 'simulate:%' THEN key
            WHEN key = 'route' THEN key || ':' || target
            ELSE key || ':' || split_part(target, '-', 1)
        END
        FROM unnest(recipe_keys) AS key
    )
    FROM lineages JOIN (SELECT DISTINCT lineage_id, target FROM results) AS used ON lineage_id = id
"""
_RESULTS_TO_THEIR_TARGET = "UPDATE results SET lineage_id = lineage_id || ':' || target"
_DROP_SHARED_LINEAGES = "DELETE FROM lineages WHERE id NOT IN (SELECT lineage_id FROM results)"

# Faulty RTL could get too small an area. So an area is older unless its RTL is of a bundled design
# that has since passed the checks for faults: comba, hqc-mul, xnet and xnet-unified.
_AGE_UNCHECKED_AREAS = """
    UPDATE lineages SET tools = 'unchecked:' || tools
    WHERE EXISTS (SELECT FROM unnest(recipe_keys) AS key WHERE key LIKE 'synthesize%')
        AND rtl NOT IN (
            '4d3bc3488a3626b9024bc8d0b252c98cbfd312bfc4a0b5bd6b8aa63a614072d8',
            '529baab7436f9b710ab38316c29c89f55efb922397d640b14b54c0e6765e488f',
            '8199248f3e108189cbbbc4d8792742c79e2626ee67814f292a743d7780ccde55',
            '515208aba357acb598bccdee653dd6b59ec51f32616387787dca19f7b8686c9e'
        )
"""

# A worker claims a run by its recipe and device, so that workers can differ in their back ends.
_DEVICE_OF_OPEN_RUNS = """
    UPDATE runs SET recipe = recipe || ':' || coalesce(
        request ->> 'target', request ->> 'family', request -> 'synthesis' ->> 'family'
    )
    WHERE status IN ('queued', 'running') AND stage <> 'simulate'
"""

# A netlist with other cycle counts than its RTL failed only the job that asked for the check.
_WITHDRAW_WRONG_CYCLES = """
    WITH wrong AS (
        SELECT runs.fingerprint, split_part(jobs.error ->> 'message', chr(10), 1) AS message
        FROM jobs JOIN job_runs ON job_id = jobs.id JOIN runs ON runs.id = run_id
        WHERE jobs.error ->> 'message' LIKE 'the netlist gives the right outputs, but not%'
            AND runs.request ->> 'step' = 'netlist'
    ), withdrawn AS (
        UPDATE results SET withdrawn = wrong.message FROM wrong
        WHERE netlist_check = wrong.fingerprint AND withdrawn IS NULL
        RETURNING results.id, wrong.message
    )
    UPDATE jobs
    SET status = 'failed', result = NULL,
        error = json_build_object('kind', 'mismatch', 'message', withdrawn.message)
    FROM withdrawn WHERE result_id = withdrawn.id
"""


def upgrade() -> None:
    op.add_column(
        "toolchains", sa.Column("combined", sa.Boolean(), server_default="false", nullable=False)
    )
    op.add_column("netlists", sa.Column("digest", sa.Text()))
    op.create_index("ix_netlists_digest", "netlists", ["digest"])
    op.execute(_LINEAGE_FOR_EACH_TARGET)
    op.execute(_RESULTS_TO_THEIR_TARGET)
    op.execute(_DROP_SHARED_LINEAGES)
    op.execute(_AGE_UNCHECKED_AREAS)
    op.execute(_DEVICE_OF_OPEN_RUNS)
    op.execute(_WITHDRAW_WRONG_CYCLES)
