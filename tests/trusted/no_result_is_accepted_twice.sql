-- A cell of a file may give only one measurement.
with repeated as (
    select reading_key, source_row
    from trusted.measurements
    group by reading_key, source_row
    having count(*) > 1
)

select origins.source_file, repeated.source_row, origins.source_column, parameters.parameter_name
from repeated
left join cleaned.reading_origins as origins using (reading_key)
left join trusted.parameters as parameters using (parameter_id)
