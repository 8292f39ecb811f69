{{ config(materialized='ephemeral') }}
-- The US Water Quality Portal, in its legacy or WQX 3.0 columns.
with file_rows as (
    {{ rows_by_role('wqp', [
        'location', 'date', 'time', 'depth', 'depth_unit', 'result_depth', 'result_depth_unit', 'sample_id', 'sample_type', 'medium',
        'parameter', 'fraction', 'speciation', 'method', 'value', 'unit', 'qualifier', 'qualifier_code', 'status', 'limit', 'limit_unit'
    ]) }}
)

select * exclude (result_depth_text, result_depth_unit_text, qualifier_code_text, status_text, depth_note, value_note, limit_note) replace (
    -- In a profile, each result has a depth of its own.
    if(stated(result_depth_text) is not null, result_depth_text, depth_text) as depth_text,
    if(stated(result_depth_text) is not null, result_depth_unit_text, depth_unit_text) as depth_unit_text,
    -- Of the Portal's many qualifier codes, only these change what a value means.
    case
        when lower(trim(status_text)) = 'rejected' or upper(trim(qualifier_code_text)) = 'R' then 'rejected'
        when stated(qualifier_text) is not null then qualifier_text
        when upper(trim(qualifier_code_text)) in ('U', 'UJ', '<', '>', 'LT', 'GT') then qualifier_code_text
    end as qualifier_text
)
from file_rows
