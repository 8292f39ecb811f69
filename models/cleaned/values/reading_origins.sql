{{ config(materialized='view') }}
-- Each reading with the file, column and words that it came from.
select
    readings.reading_key,
    file_id,
    files.source_file,
    files.source_sheet,
    headings.source_column,
    nullif(readings.value_text, '') as raw_value,
    headings.parameter_text as reported_parameter,
    headings.reported_unit,
    tidy_text(headings.qualifier_text) as reported_qualifier,
    headings.assumption is not null as is_unit_assumed,
    headings.unit_fault,
    headings.fraction,
    headings.method,
    readings.parameter_id,
    parameters.parameter_code,
    readings.value,
    readings.censor
from cleaned.readings as readings
inner join cleaned.headings as headings using (heading_key, file_id)
inner join staging.files as files using (file_id)
left join seeds.known_parameters as parameters on readings.parameter_id = parameters.parameter_id
