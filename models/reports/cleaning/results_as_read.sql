{{ config(materialized='view') }}
-- Every result that was read, before any correction, and what became of it.
{% set shared = [
    'source_file', 'source_sheet', 'source_row', 'source_line', 'source_column', 'raw_value',
    'location', 'sample_date', 'date_precision', 'sample_time', 'depth_m', 'sample_id', 'parameter_code', 'censor'
] | join(', ') %}
select {{ shared }}, original_value as value, 'accepted' as outcome, null::varchar as reason
from trusted.observations
union all
select {{ shared }}, value, 'duplicate', null
from trusted.duplicate_rows
union all
select {{ shared }}, value, case when is_set_aside then 'set aside' else 'rejected' end, reason
from trusted.rejected_rows
