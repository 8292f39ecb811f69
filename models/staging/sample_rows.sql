{{ config(materialized='view') }}
-- The long form, part 1: where and when each row of any shape was sampled. A time of day is split off its date.
with all_rows as (
    select * from staging.monitoring_rows
    union all by name
    select * from staging.long_results where file_id in (select file_id from staging.files where source <> 'monitoring')
)

select
    file_id,
    row_key,
    location_text,
    without_clock(all_rows.date_text) as date_text,
    year_text,
    month_text,
    day_text,
    case when all_rows.time_text <> '' then coalesce(clock_of(all_rows.time_text), all_rows.time_text) else clock_of(all_rows.date_text) end
        as time_text,
    depth_text,
    depth_unit_text,
    nullif(concat(stated(sample_id_text), '#' || stated(replicate_text)), '') as sample_id,
    -- Many labs mark a blank only in its name.
    case
        when contains(lower(sample_id_text), 'blank') then concat_ws(' ', all_rows.sample_type_text, sample_id_text)
        else all_rows.sample_type_text
    end as sample_type_text,
    medium_text
from all_rows
