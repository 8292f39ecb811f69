{{ config(materialized='ephemeral') }}
-- England's Water Quality Archive. The older export has "<" in a column of its own, and the newer one inside the result.
with file_rows as (
    {{ rows_by_role('england_ea', ['location', 'date', 'sample_type', 'medium', 'parameter', 'value', 'unit', 'qualifier']) }}
)

select * exclude (depth_note, value_note, limit_note)
from file_rows
