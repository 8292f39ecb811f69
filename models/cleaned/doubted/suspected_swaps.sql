-- In a row with an impossible value, doubts the others that are far from their usual level: two columns may be swapped.
-- The usual level is the location's or, if that has few results, the file's.
with impossible_readings as (
    select reading_id
    from staging.readings
    inner join seeds.known_parameters using (parameter_code)
    where value < min_value or value > max_value
),

suspect_rows as materialized (
    select row_id, location
    from staging.samples
    where row_id in (select row_id from staging.result_cells semi join impossible_readings using (reading_id))
),

results as materialized (
    select result_id, row_id, source_file, location, parameter_code, value
    from staging.results
    where location in (select location from suspect_rows) and value > 0 and censor is null
),

location_levels as (
    select location, parameter_code, median(value) as level
    from results
    group by location, parameter_code
    having count(*) >= {{ var('min_values_for_swap') }}
),

file_levels as (
    select source_file, parameter_code, median(value) as level
    from staging.readings
    inner join staging.checked_files using (file_id)
    where source_file in (select source_file from results) and value > 0
    group by source_file, parameter_code
),

far_results as materialized (
    select result_id, coalesce(location_levels.level, file_levels.level) as usual_level
    from results
    semi join suspect_rows using (row_id)
    left join location_levels using (location, parameter_code)
    left join file_levels using (source_file, parameter_code)
    where greatest(value / usual_level, usual_level / value) > {{ var('swap_factor') }}
)

select
    result_id,
    'suspected_swap' as doubt,
    printf('Suspected swap: its row has an impossible value, and its usual level is %g', usual_level) as explanation
from far_results
anti join cleaned.rejections using (result_id)
anti join cleaned.duplicates using (result_id)
anti join cleaned.logger_readings using (result_id)
