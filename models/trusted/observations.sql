{{ config(materialized='view') }}
-- The measurements, with their names and their origin joined in.
select
    locations.location,
    parameters.parameter_code,
    parameters.parameter_name,
    parameters.unit,
    parameters.speciation,
    origins.fraction,
    origins.method,
    measurements.* exclude (reading_key),
    samples.sample_id,
    origins.source_file,
    origins.source_sheet,
    origins.source_column,
    origins.raw_value,
    origins.value as original_value,
    origins.reported_parameter,
    origins.reported_unit,
    origins.reported_qualifier,
    origins.is_unit_assumed
from trusted.measurements as measurements
inner join trusted.locations as locations using (location_id)
inner join trusted.parameters as parameters using (parameter_id)
inner join cleaned.reading_origins as origins using (reading_key)
left join (select file_id, source_row, sample_id from cleaned.samples where sample_id is not null) as samples using (file_id, source_row)
