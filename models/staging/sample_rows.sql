-- The long form, part 1: where and when each row of any shape was sampled.
select * from staging.monitoring_rows
union all by name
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
    sample_id_text,
    replicate_text,
    sample_type_text,
    medium_text
from staging.long_results
where file_id in (select file_id from staging.files where source <> 'monitoring')
