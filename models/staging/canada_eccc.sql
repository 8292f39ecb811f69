{{ config(materialized='ephemeral') }}
-- Canada's national long-term monitoring. The VMV code names the method, and the sample's own detection limit comes first.
with file_rows as (
    {{ rows_by_role('canada_eccc', [
        'location', 'date', 'sample_id', 'parameter', 'method', 'value', 'unit', 'qualifier', 'limit', 'method_limit'
    ]) }}
)

select * exclude (method_limit_text, depth_note, value_note, limit_note) replace (
    coalesce(stated(limit_text), method_limit_text) as limit_text
)
from file_rows
