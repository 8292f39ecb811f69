{{ config(materialized='view') }}
-- Wide sheets: where and when each row was sampled.
with file_rows as (
    {{ rows_by_role('monitoring', [
        'location', 'date', 'year', 'month', 'day', 'time', 'depth', 'depth_unit', 'sample_id', 'replicate', 'sample_type', 'medium'
    ]) }}
)

select
    file_id,
    file_rows.row_key,
    location_text,
    date_text,
    year_text,
    month_text,
    day_text,
    time_text,
    depth_text,
    coalesce(depth_unit_text, depth_note, units_rows.cells[layouts.depth_cell]) as depth_unit_text,
    sample_id_text,
    replicate_text,
    sample_type_text,
    medium_text
from file_rows
inner join (select file_id, depth_cell from staging.layouts) as layouts using (file_id)
left join staging.units_rows as units_rows using (file_id)
where file_rows.row_key is distinct from units_rows.row_key
