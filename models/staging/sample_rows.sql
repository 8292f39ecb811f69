{{ config(materialized='view') }}
-- The long form, part 1: where and when each row of any shape was sampled.
with all_rows as (
    select * from staging.monitoring_rows
    union all by name
    select * from staging.long_results where file_id in (select file_id from staging.files where source <> 'monitoring')
)

select
    file_id,
    row_key,
    location_text,
    date_text,
    year_text,
    month_text,
    day_text,
    time_text,
    depth_text,
    depth_unit_text,
    nullif(concat(trim(sample_id_text), '#' || nullif(trim(replicate_text), '')), '') as sample_id,
    sample_type_text,
    medium_text
from all_rows
